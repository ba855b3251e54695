"""The web example's page in headless Chromium, served by Flask."""

import re
import sqlite3
from contextlib import closing
from math import cos, sin, tau

import pytest
from app import app
from helpers import BASE_ONLY, EXAMPLES, variant
from playwright.sync_api import expect
from subdivision_web import storing
from subdivision_web.protocol import Record
from town import LAW, REGISTRY, TOWN, TRADE, town
from usability import small_targets, violations
from web_example import (
    CARD_TOWN,
    WITH_CARDS,
    choice,
    downloaded,
    game_where,
    middle,
    paving,
    place,
    serving,
    settled,
    tap,
    touch,
)
from werkzeug.serving import make_server

import subdivision_core as sub
from subdivision_core.testing import game_from_diagram


class Server:
    def __init__(self, url):
        self.url = url

    def query(self, sql, *values):
        with closing(sqlite3.connect(app.config["GAMES"])) as games, games:
            games.execute("CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, saved TEXT)")
            return games.execute(sql, values).fetchall()

    def seat(self, page, game, query=""):
        self.query("REPLACE INTO games VALUES ('test', ?)", storing.save(Record("", game, (0,))))
        page.goto(f"{self.url}/{query}#key=test")
        return settled(page)

    def game(self, page):
        key = page.url.partition("#key=")[2]
        [[saved]] = self.query("SELECT saved FROM games WHERE key = ?", key)
        return storing.restore(key, saved, app.config["REGISTRY"]).subject


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setitem(app.config, "GAMES", tmp_path / "games.sqlite")
    monkeypatch.setitem(app.config, "REGISTRY", BASE_ONLY)
    with serving(make_server("127.0.0.1", 0, app, threaded=True)) as url:
        yield Server(url)


def draft(page):
    moves = page.evaluate("import('./session.js').then(({ screen }) => screen.bookmark.draft)")
    return [sub.action_from_dict(move) for move in moves]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def is_usable(page):
    assert (violations(page), small_targets(page)) == ([], [])
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    return True


def play_to_the_end(page):
    """Take the first of everything, and return each way that the board and buttons have stood."""
    layouts = set()
    steps = ["#end.main", "#board [role=button]", "#take[aria-disabled=false]", "#choices button"]
    look = """steps => [
        steps.find(each => document.querySelector(each)),
        document.querySelector("#table.play") && JSON.stringify(
            ["#board svg", "#end"].map(each => document.querySelector(each).getBoundingClientRect())
        )]"""
    for second in range(1000):
        selector, layout = page.evaluate(look, steps)
        if not layout:
            break
        layouts.add(layout)
        page.clock.set_fixed_time(second)  # No two taps are a double tap.
        touch(page, *middle(page, selector))
    return layouts


def test_a_whole_game_on_a_phone(phone, server):
    phone.goto(server.url)
    tap(settled(phone), "#choices button")
    assert set(phone.locator("[data-highlight] text").all_text_contents()) == {"$0", "$2"}
    assert is_usable(phone)
    assert server.game(phone).seed is None
    short = variant(rounds=2, bonus_tiles=["mixed-use"])
    server.seat(phone, sub.new_game(2, variant=short, seed=1), "?lang=en")
    assert len(play_to_the_end(phone)) == 1

    game = sub.loads(downloaded(phone, "#download-now"))
    assert game.is_over
    totals = [str(sheet.total) for sheet in game.scores()]
    assert phone.locator("#sheet tr").last.inner_text().split() == ["total", *totals]
    assert {sub.PlaceZone, sub.Build} <= {type(each) for each in game.actions if each.player == 0}
    told = [each.text for each in game.events_since(0, 0) if each.type != "player_finished"]
    assert phone.locator("#story li").all_text_contents() == told[::-1]
    expect(phone.locator("#news")).to_have_text(told[-1])
    tap(phone, "#replay-over", "#later")
    expect(phone.locator("#news")).to_have_text(f"Move 1 of {game.action_count}.")


def test_taps_near_an_edge_hit_it_and_each_tap_of_undo_counts(phone, server):
    game = game_where(paving)
    server.seat(phone, game)
    source = next(each for each in game.view(0).pending if each.targets)
    slanted = [edge for edge in source.targets if edge[-2] in "NS"]
    for turn in range(4):
        edge = slanted[turn % len(slanted)]
        x, y = middle(phone, f"{place(edge)} circle")
        touch(phone, x + 7 * cos(turn * tau / 4 + 0.5), y + 7 * sin(turn * tau / 4 + 0.5))
        assert draft(phone) == [sub.LaySidewalk(0, source.source, edge)]
        tap(phone, "#undo")

    for second in range(3):
        phone.clock.set_fixed_time(2e9 + second)
        touch(phone, *middle(phone, "#board [role=button]"))
    first, *_ = draft(settled(phone.reload() and phone))
    phone.touchscreen.tap(*(undo := middle(phone, "#undo")))
    touch(phone, *undo)
    assert draft(phone) == [first]
    assert server.game(phone) == game


def test_a_slow_double_tap_plays_once_and_gives_nothing_up(phone, server):
    game = game_where(paving)
    server.seat(phone, game)
    source = next(each.source for each in game.view(0).pending if each.targets)
    prompt = phone.locator("#prompt")
    expect(prompt).to_contain_text(f"commercial zone on {source} builds: sidewalk, 3 left")
    spot = middle(phone, "[data-highlight]")
    for seconds in (1000, 1000.6):
        phone.clock.set_fixed_time(seconds)
        touch(phone, *spot)
    assert len(draft(phone)) == 1
    expect(phone.locator("#refusal")).to_be_empty()
    expect(prompt).to_contain_text("2 left")
    tap(phone, "#choices [aria-pressed=false]")
    expect(prompt).to_contain_text(f"gives up the rest from {source}")

    spot = middle(phone, "#end")
    for seconds in (1002, 1004):
        phone.clock.set_fixed_time(seconds)
        touch(phone, *spot)
    expect(phone.locator("#warning")).to_contain_text(f"{source} · sidewalk")
    assert server.game(phone) == game
    tap(phone, "#end-anyway")
    own = [each for each in server.game(phone).actions[game.action_count :] if each.player == 0]
    assert [type(each) for each in own] == [sub.LaySidewalk, sub.EndTurn]


def test_a_bonus_is_announced_and_a_refusal_leaves_the_prompt(phone, server):
    def has_just_won(view):
        return view.turn in (None, 1) and 0 in (view.bonuses()[0].winners or ()) and view.hand

    game = game_where(has_just_won)
    server.seat(phone, game)
    expect(phone.locator("#news")).to_contain_text(game.view(0).bonus_tiles[0].reward)
    tap(phone, "#choices button")
    taken = game.view(0).boards[0].covered[0]
    touch(phone, *middle(phone, f"#board [data-tile={taken}]"))
    with pytest.raises(sub.IllegalAction) as refusal:
        game.play(sub.PlaceZone(0, game.view(0).hand[0], taken))
    expect(phone.locator("#refusal")).to_have_text(str(refusal.value))
    expect(phone.get_by_text("or discard it.")).to_be_in_viewport(ratio=1)


def test_a_turn_by_keyboard_where_no_second_enter_plays(page, server):
    server.seat(page, game := sub.new_game(2, seed=1))
    press(page, *["Tab"] * 7, "Enter", "Enter", "ArrowRight", "ArrowRight")
    assert draft(page) == []
    expect(page.locator("#foresight")).to_contain_text("on A2. The score is then")
    page.keyboard.press("Enter")
    press(page, "Enter", "Enter")
    assert [move.at for move in draft(page)] == ["A2"]
    assert server.game(page) == game
    press(page, "Tab", "Enter", "Enter")
    expect(page.locator("#undo")).to_be_focused()
    assert draft(page) == []

    server.seat(page, game_where(paving), "?lang=en")
    page.focus("#board")
    press(page, "ArrowDown", "Enter", "Enter")
    assert len(draft(page)) == 1


def test_a_new_game_keeps_the_old_one_and_a_tab_that_is_behind_plays_nothing(phone, server):
    server.seat(phone, sub.new_game(2, seed=1))
    tap(phone, "#choices button", "#take")
    other = phone.context.new_page()
    other.goto(server.url)
    tap(settled(other), "#end")
    game = server.game(other)
    assert game.state.turn == 2
    tap(phone, "#end")
    expect(phone.locator("#news")).to_contain_text("The game has moved on")
    expect(phone.locator("#heading")).to_contain_text("turn 2")
    assert server.game(phone) == game

    tap(phone, "#open-new")
    expect(phone.locator("#leaving")).to_be_visible()
    assert is_usable(phone)
    tap(phone, "#start")
    expect(phone.locator("#heading")).to_contain_text("turn 1")
    tap(phone, "#open-saved")
    assert is_usable(phone)
    tap(phone, "#kept button:has-text('turn 2')")
    assert server.game(phone) == game


def test_a_slow_stopped_or_emptied_server_is_explained(phone, server):
    server.seat(phone, sub.new_game(2, seed=1))
    held = []
    phone.route("**/answer", lambda route, _: held.append(route), times=1)
    phone.tap("#choices button >> nth=0")
    expect(phone.locator("#waiting")).to_be_visible()
    held[0].abort()
    trouble = settled(phone).locator("#trouble")
    expect(trouble).to_contain_text("The server does not answer")
    tap(phone, "#board", "#says")
    expect(trouble).to_be_visible()
    expect(phone.locator("#board svg")).to_be_visible()
    tap(phone, "#retry")
    expect(trouble).to_be_hidden()
    expect(phone.locator("#choices [aria-pressed=true]")).to_have_count(1)

    tap(phone, "#open-share")
    phone.context.set_offline(True)
    tap(phone, "#download")
    expect(trouble).to_be_visible()
    phone.context.set_offline(False)
    assert not sub.loads(downloaded(phone, "#retry")).secrets_known

    phone.evaluate("""() => {
        const saved = JSON.parse(localStorage["subdivision:test"]);
        saved.bookmark.draft = [{type: "discard", zone: "gone"}];
        localStorage["subdivision:test"] = JSON.stringify(saved)}""")
    phone.reload()
    expect(phone.locator("#heading")).to_contain_text("turn 1")

    server.query("DELETE FROM games")
    phone.reload()
    expect(phone.locator("#saved .refusal")).to_contain_text("not kept here")
    assert server.query("SELECT * FROM games") == []


def test_chinese_keeps_the_game_and_leaves_no_english(phone, server):
    def has_paved(view):
        return paving(view) and view.boards[0].sidewalks

    server.seat(phone, game := game_where(has_paved))
    phone.get_by_role("link", name="繁體中文").tap()
    expect(settled(phone).locator("#prompt")).to_contain_text("商業區")
    expect(phone.locator("html")).to_have_attribute("lang", "zh-TW")
    tap(phone, "#hint", "#open-new", "#new [data-close]", "#open-help")
    assert is_usable(phone)
    labels = phone.locator("[aria-label]").evaluate_all("all => all.map(each => each.ariaLabel)")
    words = " ".join([phone.locator("body").text_content(), phone.title(), *labels])
    assert set(re.findall(r"[A-Za-z]{2,}|:[EW]", words)) == {"Greta", "English", "Tab", "Enter"}
    phone.goto(server.url)
    expect(settled(phone).locator("#standing")).to_contain_text("玩家")
    assert server.game(phone) == game


@pytest.mark.parametrize("size", [(390, 664), (844, 390), (1280, 800)])
def test_the_board_the_hand_and_the_buttons_fit_and_stay_put(phone, server, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    ring = """
              .  .  .  .
            .  .  .  .  .
          .  .  civic  luxury  .  .
        .  .  commercial  .  residential  .  .
          .  .  industrial  civic  .  .
            .  .  .  .  .
              .  .  .  .
    """
    server.seat(phone, game_from_diagram(ring))
    before = [phone.locator(part).bounding_box() for part in ("#board", "#end")]
    tap(phone, "#choices button", place("D4"))
    expect(phone.locator("#choices button")).to_have_count(6)
    assert [phone.locator(part).bounding_box() for part in ("#board", "#end")] == before
    for part in ("#board svg", "#says", "#choices button >> nth=5", "#end"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert before[0]["height"] > 280


def test_a_log_is_stepped_through_shared_and_played_on_with_a_hint(phone, server):
    log = sub.load(EXAMPLES / "four-players.json")
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    server.seat(phone, sub.new_game(1))
    tap(phone, "#open-saved")
    phone.set_input_files("#file", EXAMPLES / "my-box.toml")
    expect(phone.locator("#saved .refusal")).to_contain_text("not valid JSON")
    phone.set_input_files("#file", EXAMPLES / "four-players.json")
    expect(phone.locator("#news")).to_have_text("Move 187 of 187.")
    phone.fill("#move", "20")
    tap(phone, "#later", "#later")
    expect(phone.locator("#prompt")).to_contain_text("Ada builds a lake on E4, from F3.")
    assert is_usable(phone)

    tap(phone, "#open-share", "#copy")
    expect(phone.locator("#copied")).to_have_text("The link is copied.")
    assert is_usable(phone)
    friend = phone.context.new_page()
    friend.goto(phone.evaluate("navigator.clipboard.readText()"))
    expect(settled(friend).locator("#news")).to_have_text("Move 22 of 187.")
    assert server.game(friend) == log

    tap(friend, "#earlier", "#open-play-on", "#start-here", "#hint")
    assert server.game(friend).at(21) == log.at(21)
    expect(friend.locator("#news")).to_contain_text("A bot would play this: Ada")
    tap(friend, "#board .hinted")
    assert draft(friend)[0] in log.at(21).legal_actions(0)

    tap(friend, "#open-share")
    hidden = friend.input_value("#link")
    tap(friend, "#share-secrets")
    whole = friend.input_value("#link")
    games = [sub.loads(storing.from_link(each.partition("link=")[2])) for each in (hidden, whole)]
    assert not games[0].secrets_known
    assert games[1] == server.game(friend)


def test_a_real_table_is_scored_by_tapping(phone, server):
    server.seat(phone, sub.new_game(1))
    tap(phone, "#open-new")
    phone.set_input_files("#content", EXAMPLES / "my-box.toml")
    expect(phone.locator("#layout")).to_contain_text("front")
    phone.fill("#players", "2")
    tap(phone, "#start-scoring", place("A1"), place("G4"), choice("park"), place("A2"))
    tap(phone, choice("school"))
    for spot in [middle(phone, place("B2"))] * 3:
        phone.touchscreen.tap(*spot)
    tap(settled(phone), choice("sidewalk"), place("A1:E"), place("G4:E"))
    tap(phone, choice("(erase)"), place("G4"))
    phone.fill("[name=name]", "<b>Ada</b>")
    settled(phone).fill("input[name=money]", "-1")
    press(phone, "Enter")
    expect(phone.locator("#refusal")).to_have_text("Give a whole number, 0 or more.")
    expect(phone.locator("input[name=money]")).to_have_value("0")
    phone.fill("input[name=money]", "9")
    phone.select_option("#seat", "1")
    tap(settled(phone), choice("lake"), place("D4"))
    assert is_usable(phone)

    position = sub.loads_position(downloaded(phone, "#download-now"))
    ada, other = position.boards
    assert position.rules.variant.id == "home:my-box"
    assert (position.names, position.money) == (("<b>Ada</b>", "Player 2"), (9, 0))
    assert ada.tiles == {"A1": "civic", "A2": "park", "B2": "school"}
    assert (ada.height("B2"), ada.sidewalks, other.tiles) == (3, ("A1:E",), {"D4": "lake"})
    totals = [str(sheet.total) for sheet in position.scores()]
    assert phone.locator("#sheet tr").last.inner_text().split() == ["total", *totals]

    tap(phone, "[id='score:0:parks']", "#items button")
    expect(phone.locator("#explained")).to_have_text("<b>Ada</b> · parks · 2")
    marked = phone.locator("#explained-board [data-highlight]:visible")
    assert set(marked.evaluate_all("all => all.map(each => each.dataset.highlight)")) == {
        *ada.tiles
    }
    assert is_usable(phone)
    tap(phone, "#explanation [data-close]", "#open-play-on", "#start-here")
    assert server.game(phone).view(1).boards == position.boards


def test_a_plugin_s_variant_shows_its_rules_and_offers_its_choices(phone, server):
    app.config["REGISTRY"] = REGISTRY
    server.seat(phone, town(3))
    for text in (TRADE.text, LAW.text, "Ada: The mayor scores 7.", "Ben: a secret card"):
        expect(phone.locator("#panel")).to_contain_text(text)
    assert "The banker" not in phone.content()
    tap(phone, choice("luxury"))
    expect(phone.locator(place("A3"))).to_have_text("$1")
    tap(phone, place("A2"))
    expect(phone.locator("#prompt")).to_contain_text(TRADE.text)
    tap(phone, choice("A1 clear"), place("B1"))
    assert draft(phone)[-1] == sub.Build(0, "clear", "A1", "B1")
    expect(phone.locator("#board [data-tile=B1]")).to_have_count(0)

    tap(phone, "#open-new")
    phone.select_option("#variant", TOWN.id)
    tap(settled(phone), "#start")
    assert server.game(phone).rules.variant == TOWN


def test_counters_decks_and_offers_are_read_played_and_scored(phone, server):
    app.config["REGISTRY"] = WITH_CARDS
    server.seat(phone, game := sub.new_game(["Ada", "Ben"], variant=CARD_TOWN, seed=1))
    goal = game.legal_actions(0)[-1].name
    text = WITH_CARDS.find(sub.Card, goal).text
    tap(phone, choice(f"test:goals {goal}"))
    expect(phone.locator("#prompt")).to_have_text(text)
    assert is_usable(phone)
    tap(phone, "#take", "#end")
    for line in (f"Ada: {text}", "Ben: a secret card", "Everyone: The levy.", "Use energy."):
        expect(phone.locator("#cards")).to_contain_text(line)
    terrains = [board.layout.terrain("D4") for board in server.game(phone).view(0).boards]
    assert set(terrains) == {"hill", "marsh"}
    for part, terrain in zip(("#board", "#others"), terrains, strict=True):
        expect(phone.locator(f"{part} [data-parcel=D4]")).to_contain_text(terrain)

    expect(phone.locator("#prompt")).to_have_text("You must choose: Pay $1 or a point.")
    tap(phone, choice("test:tax shame"), "#take", "#choices button", place("D4"), "#end")
    expect(phone.locator("#warning")).to_contain_text("you give up charge and boost")
    tap(phone, "#give-up [data-close]", choice("test:boost boost"), place("D4"))
    expect(phone.locator("#standing")).to_contain_text("energy 0")
    assert draft(phone)[-1] == sub.Choose(0, "test:boost", "boost", "D4")
    tap(phone, "#open-help")
    expect(phone.frame_locator("#rules-sheet").locator("body")).to_contain_text("The goal-9.")

    tap(phone, "#help [data-close]", "#open-new")
    phone.select_option("#variant", CARD_TOWN.id)
    tap(settled(phone), "#start-scoring")
    phone.get_by_label("energy").fill("4")
    phone.get_by_label("goals").select_option("test:goal-7")
    phone.get_by_label("news").select_option("test:levy")
    tap(settled(phone), place("A1"))
    assert is_usable(phone)
    table = server.game(phone)
    assert (table.counters[0], table.scores()[0]["cards"]) == ({"energy": 4}, 7)
    assert table.cards_of(1) == ("test:levy",)


def test_every_error_is_json(server):
    client = app.test_client()
    replies = [
        client.get("/nowhere"),
        client.put("/answer"),
        client.post("/answer", data="{}"),
        client.post("/answer", data="{", content_type="application/json"),
        client.post("/answer", json={"file": "x" * 9_000_000}),
        client.post("/answer", json=[]),
    ]
    assert [each.status_code for each in replies] == [404, 405, 415, 400, 413, 200]
    assert all(each.json["refusal"] for each in replies)
