"""The replay page, in headless Chromium."""

import re

import pytest
from city import BOOST, CITY, POWER, city, past_keeping
from helpers import FOUR_PLAYERS, play, random_game, table, variant
from playwright.sync_api import expect
from town import LAW, REGISTRY, town
from usability import small_targets, violations

import subdivision_core as sub
from subdivision_core.render import to_html
from subdivision_core.render._advice import Advice
from subdivision_core.render._viewer import replay_page

GAME = sub.load(FOUR_PLAYERS)
PAGE = to_html(GAME)
UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 844, "height": 390}


def open_viewer(page, folder, html, address=""):
    (path := folder / "game.html").write_text(html, "utf-8")
    page.context.set_offline(True)
    page.goto(path.as_uri() + address)
    return page


@pytest.fixture
def viewer(page, tmp_path):
    return lambda game, address="": open_viewer(
        page, tmp_path, PAGE if game is GAME else to_html(game, secrets=True), address
    )


def position(page):
    return int(page.input_value("#slider"))


def shown(seat, attribute):
    script = (
        "nodes => nodes.filter(n => n.getClientRects().length "
        f"&& n.getBBox().width + n.getBBox().height).map(n => n.getAttribute('{attribute}'))"
    )
    return set(seat.locator(f"[{attribute}]").evaluate_all(script))


def is_in_sight(locator):
    """Whether nothing covers a thing's top or its bottom, as a header or the page's edge could."""
    return locator.evaluate(
        """node => {
            const { left, right, top, bottom } = node.getBoundingClientRect();
            const at = (y) => document.elementFromPoint((left + right) / 2, y);
            return node.contains(at(top + 2)) && node.contains(at(bottom - 2));
        }"""
    )


def advice_on(number, points):
    before, played = GAME.at(number), GAME.actions[number]
    better = next(
        each
        for each in before.legal_actions(played.player)
        if getattr(each, "at", played.at) != played.at
    )
    return Advice(before, played, better, points, "search")


def test_clicking_through_a_whole_game_shows_each_moment(viewer):
    game = random_game(2, variant=variant(rounds=2, bonus_tiles=()))
    page = viewer(game)
    for moment in game.history()[1:]:
        page.click("#next-action")
        seat = moment.last_action.player
        panel, player = page.locator(".seat").nth(seat), moment.state.players[seat]
        assert shown(panel, "data-tile") == set(player.board.covered)
        assert shown(panel, "data-sidewalk") == set(player.board.sidewalks)
        assert panel.locator(".hand svg").count() == len(player.hand)
        assert panel.locator(".total").inner_text() == f"{moment.scores()[seat].total} pts"
    expect(page.locator("#next-action")).to_be_disabled()
    expect(page.locator("#latest")).to_contain_text("The game is over")


def test_turns_rounds_keys_and_the_slider(viewer):
    page, states = viewer(GAME), list(GAME.states())
    second_turn = next(n for n, state in enumerate(states) if state.step == 1)
    second_round = next(n for n, state in enumerate(states) if state.round == 2)
    for press, expected in [
        ("#next-turn", second_turn), ("#next-round", second_round), ("#previous-round", 0),
        ("Shift+ArrowRight", second_turn), ("ArrowLeft", second_turn - 1),
        ("PageDown", second_round),
        ("End", GAME.action_count), ("Home", 0),
    ]:  # fmt: skip
        (page.click if press.startswith("#") else page.keyboard.press)(press)
        assert position(page) == expected
    page.fill("#slider", "40")
    expect(page.locator("#die title")).to_have_text(states[40].die)
    expect(page.locator("#legend li")).to_have_text(list(GAME.names))
    styles = page.locator("polyline").evaluate_all(
        "lines => lines.map(line => line.outerHTML.replace(/points=\".*?\"/, ''))"
    )
    assert (len(set(styles)), styles[:4]) == (4, styles[4:])


def test_pointing_at_a_score_highlights_what_earned_it(viewer):
    page = viewer(GAME)
    page.keyboard.press("End")
    seat = page.locator(".seat").first
    seat.get_by_role("button", name="sidewalks").hover()
    (item,) = GAME.scores()[0].explain("sidewalks")
    assert shown(seat, "data-highlight") == {*item.parcels, *item.edges}


def test_on_a_phone_with_a_name_that_looks_like_markup(viewer, page):
    name = '</script><img src=x onerror="oops()">\'$last 城區'
    page.set_viewport_size({"width": 360, "height": 700})
    viewer(random_game([name, "Ben"])).keyboard.press("End")
    expect(page.locator(".seat h2").first).to_have_text(name)
    assert (page.locator("img").count(), page.evaluate("document.documentElement.scrollWidth")) == (
        0,
        360,
    )


def test_on_a_phone_the_page_follows_whoever_acted(viewer, page):
    page.set_viewport_size({"width": 360, "height": 700})
    viewer(GAME)
    for action in GAME.actions[:6]:
        page.click("#next-action")
        expect(page.locator(".board").nth(action.player)).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_a_score_and_each_of_its_items_is_explained_beside_its_board(phone, tmp_path):
    phone.set_viewport_size(UPRIGHT)
    open_viewer(phone, tmp_path, PAGE, f"#{GAME.action_count}")
    seat = phone.locator(".seat").nth(1)
    expect(seat.locator(".why")).to_contain_text("Choose a score")
    parks = seat.get_by_role("button", name="parks")
    parks.tap()
    items, buttons = GAME.scores()[1].explain("parks"), seat.locator(".why button")
    assert buttons.locator("b").all_inner_texts() == [f"+{each.points}" for each in items]
    assert all(map(is_in_sight, [seat.locator(".board"), parks, buttons.first]))
    for index, item in enumerate(items):
        buttons.nth(index).tap()
        assert shown(seat, "data-highlight") == set(item.parcels)
        assert is_in_sight(seat.locator(".board"))

    phone.tap("#previous-round")
    earlier = GAME.at(position(phone)).scores()[1].explain("parks")
    expect(parks).to_have_attribute("aria-pressed", "true")
    assert shown(seat, "data-highlight") == {at for item in earlier for at in item.parcels}
    parks.tap()
    expect(seat.locator(".why li")).to_have_count(0)


def test_on_a_phone_words_of_any_length_neither_move_nor_cover_the_board(phone, tmp_path):
    phone.set_viewport_size(UPRIGHT)
    game = random_game(1)
    wordiest = max(game.history(), key=lambda each: sum(len(event.text) for event in each.events()))
    number = wordiest.action_count
    game = game.with_comment(number - 2, "Well, well. " * 200)
    open_viewer(phone, tmp_path, to_html(game), f"#{number - 3}")
    board, places = phone.locator(".board"), []
    for _ in range(3):
        phone.tap("#next-action")
        places.append(board.bounding_box())
        assert is_in_sight(board)
    assert places == places[:1] * 3
    assert phone.locator("#latest .told").evaluate("node => node.scrollHeight <= node.clientHeight")
    assert [text.split()[-1] for text in phone.locator("nav button").all_inner_texts()] == [
        "Round", "Turn", "Action", "Action", "Turn", "Round",
    ]  # fmt: skip
    sizes = board.get_by_text("D4", exact=True).evaluate_all(
        "names => names.filter(name => name.tagName == 'text')"
        ".map(name => name.getAttribute('font-size') * name.getScreenCTM().a)"
    )
    assert min(sizes) >= 11


def test_an_unfinished_school_says_why_it_scores_nothing(viewer):
    page = viewer(table("sch3 sch2"))
    page.get_by_role("button", name="schools").click()
    expect(page.locator(".why li")).to_have_text(
        ["+8 a school 3 high", "0 the school on A2 is 2 high, not 3"]
    )
    expect(page.locator(".why small")).to_contain_text("A lower one scores nothing.")
    assert shown(page, "data-crossed") == {"A2"}


def test_the_highway_shows_its_routes_and_the_zones_that_fail(viewer):
    game = random_game(1, board="crosstown", seed=3)
    board = game.state.players[0].board
    failing = set(board.zones) - set(board.connected_zones)
    page = viewer(game, f"#{game.action_count}")
    seat = page.locator(".seat")
    seat.get_by_role("button", name="highway").click()
    assert shown(seat, "data-crossed") == failing != set()
    assert all(zone in seat.locator(".why li").last.inner_text() for zone in failing)
    assert {leg.split()[0] for leg in shown(seat, "data-route")} >= set(board.connected_zones)


def test_the_address_keeps_the_move(viewer):
    page = viewer(GAME, "#57")
    page.click("#next-action")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#59$"))
    page.reload()
    assert position(page) == 59
    for address, expected in [("#12", 12), ("#nonsense", 0), ("#99999", GAME.action_count)]:
        page.goto(page.url.partition("#")[0] + address)
        expect(page.locator("#slider")).to_have_value(str(expected))


def test_advice_is_listed_by_seat_and_drawn_on_the_position_before_its_move(phone, tmp_path):
    history = GAME.history()
    endings = [
        number
        for number, action in enumerate(GAME.actions)
        if hasattr(action, "at") and history[number].state.step != history[number + 1].state.step
    ]
    firsts = [n for n, action in enumerate(GAME.actions) if action.player == 0 and n < 20]
    slight, grave, other = map(advice_on, (firsts[0], firsts[1], endings[3]), (1.5, 9, 4))
    open_viewer(phone, tmp_path, replay_page(GAME, [other, slight, grave]))
    names = [GAME.names[0], GAME.names[other.played.player]]
    expect(phone.locator("#review h3")).to_have_text(names)
    assert phone.locator("#track i").count() == 3
    for index, advice in enumerate([grave, slight, other]):
        phone.locator("#review button").nth(index).tap()
        seat, state = phone.locator(".seat").nth(advice.played.player), advice.before.state
        assert position(phone) == advice.before.action_count
        expect(phone.locator("#latest .advice span")).to_have_text(list(advice.lines()))
        expect(phone.locator("#die title")).to_have_text(state.die)
        hand = seat.locator(".hand title").all_text_contents()
        assert tuple(hand) == state.players[advice.played.player].hand
        assert shown(seat, "data-played") == {advice.played.at}
        assert shown(seat, "data-suggested") == {advice.better.at}
        assert is_in_sight(seat.locator(".board"))


@pytest.mark.parametrize(("language", "size"), [("en", SIDEWAYS), ("zh-TW", UPRIGHT)])
def test_a_link_shows_the_board_the_advice_and_a_long_comment(phone, tmp_path, language, size):
    number = next(n for n in range(60, 99) if isinstance(GAME.actions[n], sub.PlaceZone))
    game = GAME.at(number + 1).with_comment(number - 1, "好棋, well played. " * 60)
    with sub.language(language):
        html = replay_page(game, [advice_on(number, 3)], secrets=True)
    phone.set_viewport_size(size)
    open_viewer(phone, tmp_path, html, f"#{number}")
    seat = phone.locator(".seat").nth(game.last_action.player)
    parts = [phone.locator(f"#latest .{name}") for name in ("comment", "played", "estimate")]
    assert all(map(is_in_sight, [*parts, seat.locator(".board"), phone.locator("#die")]))
    assert phone.evaluate("document.documentElement.scrollWidth") == size["width"]

    seat.locator("[data-category=highway]").tap()
    assert all(map(is_in_sight, [seat.locator(".board"), seat.locator(".why li").first]))
    assert small_targets(phone) == []
    assert violations(phone) == []


def test_the_printed_rules_fit_a_phone_and_pass_the_checker(phone, tmp_path):
    open_viewer(phone, tmp_path, to_html(CITY))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(phone) == []


def test_a_variant_from_a_position_with_a_removal_and_a_comment(viewer):
    comment = "<b>Bold</b> & rash.\nThe lake was paying."
    game = play(town(), sub.PlaceZone(0, "luxury", "A2"), sub.Build(0, "clear", "A1", "B1"))
    page = viewer(game.with_comment(1, comment))
    seat = page.locator(".seat").first
    for tiles in [{"A1", "B1"}, {"A1", "A2", "B1"}, {"A1", "A2"}]:
        assert shown(seat, "data-tile") == tiles
        page.keyboard.press("ArrowRight")
    assert page.locator("#latest .comment").inner_text() == comment
    expect(page.locator("#rules")).to_contain_text(LAW.text)
    expect(seat.locator(".notes")).to_contain_text("The mayor scores 7.")
    seat.get_by_role("button", name="cards").click()
    expect(seat.locator(".why li")).to_have_text("+7 mayor")
    assert page.locator("#latest b, #rules span b").count() == 0


def test_a_log_without_secrets_shows_no_hand_or_card(viewer):
    game = town()
    game = play(game, *(sub.Discard(seat, game.view(seat).hand[0]) for seat in (0, 1)))
    page = viewer(sub.loads(sub.dumps(game, secrets=False), registry=REGISTRY), "#2")
    expect(page.locator("#story")).to_contain_text("Ada discards a zone")
    expect(page.locator(".notes")).to_have_text(["a secret card"] * 2)
    assert page.locator(".hand svg").count() == 0
    assert "mayor" not in page.content()


def test_each_seat_has_its_own_board_counters_cards_and_offers(phone, tmp_path):
    game = past_keeping(city()).play(sub.Choose(1, BOOST.id, "rest"))
    open_viewer(phone, tmp_path, to_html(game, secrets=True))
    ada, ben = phone.locator(".seat").all()
    expect(ada.locator(".board")).to_contain_text("ice")
    expect(ben.locator(".board")).to_contain_text("sand")
    expect(ben.locator(".notes")).to_contain_text("Ben must keep")
    phone.tap("#next-turn")
    expect(ben.locator(".notes")).to_contain_text(f"Ben may choose: {BOOST.text}")
    phone.tap("#next-action")
    expect(phone.locator(".counters")).to_have_text(["energy 3", "energy 4"])
    expect(ben.locator(".notes li")).to_have_text(
        [re.compile(text) for text in ("^south: ", "is worth", "^Flood: ")]
    )
    ben.get_by_role("button", name="power").tap()
    expect(ben.locator(".why small")).to_have_text(POWER.text)
