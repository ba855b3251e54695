"""The web example: its routes, and its page in headless Chromium."""

import re
import runpy
from math import cos, sin, tau
from threading import Thread
from types import SimpleNamespace

import pytest
import subdivision_fenland
from helpers import BASE_ONLY, EXAMPLES
from playwright.sync_api import expect
from town import LAW, REGISTRY, TOWN, TRADE, town
from usability import small_targets, violations
from werkzeug.serving import make_server

import subdivision_core as sub

WEB = EXAMPLES / "web"


@pytest.fixture
def web(monkeypatch):
    monkeypatch.syspath_prepend(WEB)
    example = SimpleNamespace(**runpy.run_path(str(WEB / "app.py")))
    example.app.config["REGISTRY"] = BASE_ONLY
    example.server = make_server("127.0.0.1", 0, example.app, threaded=True)
    example.url = f"http://127.0.0.1:{example.server.port}"
    example.client = example.app.test_client()
    Thread(target=example.server.serve_forever, args=[0.05]).start()
    yield example
    example.server.shutdown()


def settled(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def tap(page, selector):
    page.locator(selector).first.tap()
    settled(page)


def touch(page, x, y):
    page.touchscreen.tap(x, y)
    settled(page)


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sit_down(page, web, game, query=""):
    web.games["test"] = game
    page.goto(f"{web.url}/{query}#test")
    return settled(page)


def game_where(wanted, **options):
    """The first moment at which seat 0's view is as wanted, as it takes its first legal actions."""
    for seed in range(50):
        game = sub.new_game(3, seed=seed, **{"registry": BASE_ONLY} | options)
        while not game.is_over:
            if wanted(game.view(0)):
                return game
            actions = game.legal_actions(game.to_act[0])
            game = game.play(actions[seed % 2 * len(actions) // 3])
    pytest.fail("no game came to that")


def paving(view):
    """Whether a commercial zone is about to lay sidewalks, and another zone could build."""
    able = [each for each in view.pending if each.targets]
    return len(able) > 1 and able[0].builds == "sidewalk" and not able[0].built


def play_to_the_end(page):
    """Take the first of everything, and return each place that the board has stood in."""
    places = set()
    steps = ["#log:not([hidden])", "#board [data-highlight]", "#end.main", "#discard:enabled"]
    look = """steps => [
        steps.find(each => document.querySelector(each)) ?? ".choice",
        JSON.stringify(document.querySelector("#board svg").getBoundingClientRect())]"""
    while True:
        selector, place = page.evaluate(look, steps)
        places.add(place)
        if selector.startswith("#log"):
            return places
        touch(page, *middle(page, selector))


def test_a_whole_game_on_a_phone(phone, web):
    replies = []
    phone.on("response", lambda reply: "/games/" in reply.url and replies.append(reply))
    phone.goto(web.url)
    tap(settled(phone), ".choice")
    assert set(phone.locator("[data-highlight] text").all_text_contents()) == {"$0", "$2"}
    assert (violations(phone), small_targets(phone)) == ([], [])
    assert len(play_to_the_end(phone)) == 1

    sent = [reply.json() for reply in replies if reply.request.method == "GET"]
    with phone.expect_download() as download:
        phone.tap("#log")
    game = sub.load(download.value.path())
    totals = [str(sheet.total) for sheet in game.scores()]
    assert phone.locator("#sheet tr").last.inner_text().split() == ["total", *totals]
    assert {sub.PlaceZone, sub.Build} <= {type(each) for each in game.actions if each.player == 0}
    views = [sub.view_to_dict(moment.view(0)) for moment in game.history()]
    assert all(body["view"] in views for body in sent)
    told = [each.text for each in game.events_since(0, 0) if each.type != "player_finished"]
    assert phone.locator("#story li").all_text_contents() == told[::-1]
    expect(phone.locator("#news")).to_have_text(told[-1])


def test_nothing_covers_the_board_and_taps_near_an_edge_hit_it(phone, web):
    game = game_where(paving)
    sit_down(phone, web, game)
    board = phone.locator("#board").bounding_box()
    assert phone.locator("#says").bounding_box()["y"] >= board["y"] + board["height"]
    expect(phone.locator("#end")).to_be_in_viewport(ratio=1)
    source = next(each for each in game.view(0).pending if each.targets)
    slanted = [edge for edge in source.targets if edge[-2] in "NS"]
    for turn in range(8):
        edge = slanted[turn % len(slanted)]
        x, y = middle(phone, f"[data-highlight='{edge}'] circle")
        touch(phone, x + 7 * cos(turn * tau / 8), y + 7 * sin(turn * tau / 8))
        assert web.games["test"].last_action == sub.LaySidewalk(0, source.source, edge)
        tap(phone, "#undo")
        assert web.games["test"] == game


def test_the_prompt_says_what_is_building_and_a_slow_double_tap_plays_once(phone, web):
    game = game_where(paving)
    sit_down(phone, web, game)
    source = next(each.source for each in game.view(0).pending if each.targets)
    prompt = phone.locator("#prompt")
    expect(prompt).to_contain_text(f"commercial zone on {source} builds: sidewalk, 3 left")
    spot = middle(phone, "[data-highlight]")
    for seconds in (1000, 1000.6):
        phone.clock.set_fixed_time(seconds)
        touch(phone, *spot)
    assert web.games["test"].previous == game
    expect(phone.locator("#message")).to_be_empty()
    expect(prompt).to_contain_text("2 left")
    tap(phone, ".choice[aria-pressed=false]")
    expect(prompt).to_contain_text(f"gives up the rest from {source}")


def test_a_bonus_is_announced_and_an_illegal_parcel_says_why(phone, web):
    def has_just_won(view):
        return view.turn in (None, 1) and 0 in (view.bonuses()[0].winners or ()) and view.hand

    game = game_where(has_just_won)
    sit_down(phone, web, game)
    expect(phone.locator("#news")).to_contain_text(game.view(0).bonus_tiles[0].reward)
    tap(phone, ".choice")
    taken = game.view(0).boards[0].covered[0]
    touch(phone, *middle(phone, f"#board [data-tile={taken}]"))
    with pytest.raises(sub.IllegalAction) as refusal:
        game.play(sub.PlaceZone(0, game.view(0).hand[0], taken))
    expect(phone.locator("#message")).to_have_text(str(refusal.value))


def test_a_turn_by_keyboard_and_a_new_game(page, web):
    sit_down(page, web, sub.new_game(3, seed=1))
    for key in ["Tab", "Tab", "Tab", "Enter", "ArrowRight", "ArrowRight", "Enter", "Enter"]:
        page.keyboard.press(key)
        settled(page)
    game = web.games["test"]
    assert (game.view(0).boards[0].covered, game.state.turn) == (("A3",), 2)
    page.click("#open-new")
    page.click("#start")
    expect(page.locator("#heading")).to_contain_text("turn 1")
    assert len(web.games) == 2
    page.goto(f"{web.url}/#test")
    expect(page.locator("#heading")).to_contain_text("turn 2")


def test_a_stopped_or_restarted_server_is_explained(phone, web):
    sit_down(phone, web, sub.new_game(3, seed=1))
    phone.context.set_offline(True)
    tap(phone, ".choice")
    expect(phone.locator("#message")).to_contain_text("The server does not answer")
    phone.context.set_offline(False)
    tap(phone, "#retry")
    expect(phone.locator("#message")).to_be_empty()
    web.games.clear()
    phone.reload()
    expect(phone.locator("#message")).to_contain_text("no longer has this game")
    assert web.games == {}


def test_help_and_a_change_of_language_keep_the_game(phone, web):
    game = game_where(paving)
    sit_down(phone, web, game)
    phone.get_by_role("link", name="繁體中文").tap()
    expect(phone.locator("#prompt")).to_contain_text("商業區")
    expect(phone.locator("html")).to_have_attribute("lang", "zh-TW")
    with sub.language("zh-TW"):
        latest = [each for each in game.events_since(0, 0) if each.type != "player_finished"][-1]
    expect(phone.locator("#story li").first).to_have_text(latest.text)
    assert not latest.text.isascii()
    phone.tap("#open-help")
    expect(phone.locator("#zones li")).to_have_count(5)
    assert violations(phone) == []


def test_a_plugin_s_variant_shows_its_rules_and_offers_its_choices(phone, web):
    web.app.config["REGISTRY"] = REGISTRY
    sit_down(phone, web, town(3))
    rules = phone.locator("#rules")
    for text in (TRADE.text, LAW.text, "Ada: The mayor scores 7."):
        expect(rules).to_contain_text(text)
    assert "The banker" not in phone.content()
    tap(phone, ".choice:has-text('luxury')")
    expect(phone.locator("[data-highlight=A3]")).to_have_text("$1")
    tap(phone, "[data-highlight=A2]")
    expect(phone.locator("#prompt")).to_contain_text(TRADE.text)
    tap(phone, ".choice:has-text('clear')")
    tap(phone, "[data-highlight=B1]")
    assert web.games["test"].last_action == sub.Build(0, "clear", "A1", "B1")
    expect(phone.locator("#board [data-tile=B1]")).to_have_count(0)

    phone.tap("#open-new")
    phone.select_option("#variant", TOWN.id)
    tap(phone, "#start")
    assert [game.rules.variant for game in web.games.values()] == [TOWN, TOWN]


def test_a_retry_plays_and_takes_back_nothing_more(web):
    game = web.games["test"] = game_where(paving)
    url, post = "/games/test", web.client.post
    for _ in range(2):
        action = next(iter(web.client.get(url).json["moves"].values()))
        post(f"{url}/steps/{game.state.step}?hold", json=action)
    assert [post(f"{url}/undo", json=action).status_code for _ in range(2)] == [200, 409]
    assert web.games["test"].previous == game


def test_the_first_release_s_routes_play_a_game(web):
    url = f"/games/{web.client.post('/games').json['key']}"
    while not (view := web.client.get(url).json["view"])["is_over"]:
        assert web.client.get(f"{url}/log").status_code == 403
        action, step = view["legal_actions"][0]["action"], f"{url}/steps/{view['step']}"
        assert web.client.post(step, json=action).json == {}
    assert web.client.post(step, json=action).json["code"] == "wrong_step"
    assert {"view", "choice", "moves", "boards", "story"} <= set(web.client.get(url).json)
    assert sub.loads(web.client.get(f"{url}/log").text).is_over


def test_the_example_expansion_offers_every_legal_move_under_some_choice(web):
    registry = BASE_ONLY.extended(subdivision_fenland)
    web.app.config["REGISTRY"] = registry
    url = f"/games/{web.client.post('/games?variant=fenland:fenland').json['key']}"
    assert subdivision_fenland.DRAINAGE.text in web.client.get(url).json["words"]["rules"]

    def has_three_choices(view):
        return any(len({option.name for option in each.options}) == 3 for each in view.pending)

    game = game_where(has_three_choices, variant="fenland:fenland", registry=registry)
    web.games["test"], get = game, web.client.get
    offered = {
        sub.action_from_dict(move)
        for choice in get("/games/test").json["choices"]
        for move in get("/games/test", query_string={"choice": choice}).json["moves"].values()
    }
    assert offered == set(game.legal_actions(0)) - {sub.EndTurn(0)}


def test_every_error_is_json(web):
    web.games["test"] = sub.new_game(3)
    get, post, step = web.client.get, web.client.post, "/games/test/steps/0"
    replies = [
        get("/games/gone"), get("/nowhere"), get("/games/test/log"), post("/games/test"),
        post(step, data="{", content_type="application/json"), post(step), post(step, json=[]),
        post(step, json={"type": "end_turn", "player": 1}), post("/games?variant=none"),
    ]  # fmt: skip
    assert [each.status_code for each in replies] == [404, 404, 403, 405, 400, 415, 409, 403, 400]
    assert all(each.json["code"] and each.json["message"] for each in replies)


def test_every_sentence_is_translated(web):
    source = "".join(path.read_text("utf-8") for path in [*WEB.glob("*.py"), *WEB.glob("*/*.html")])
    used = {text for _, text in re.findall(r"""\b_\(\s*(["'])(.+?)\1""", source)} - {"{text:term}"}
    assert len(used) > 30
    with sub.language("zh-TW"):
        assert [text for text in used if sub.translate("{text:term}", text=text) == text] == []
