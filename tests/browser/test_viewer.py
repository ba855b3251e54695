"""The replay page, in headless Chromium."""

import re

import pytest
from helpers import FOUR_PLAYERS, play, random_game, variant
from playwright.sync_api import expect
from town import LAW, REGISTRY, town
from usability import small_targets, violations

import subdivision_core as sub
from subdivision_core.render import to_html
from subdivision_core.render._viewer import replay_page

GAME = sub.load(FOUR_PLAYERS)


def open_viewer(page, folder, html, address=""):
    (path := folder / "game.html").write_text(html, "utf-8")
    page.context.set_offline(True)
    page.goto(path.as_uri() + address)
    return page


@pytest.fixture
def viewer(page, tmp_path):
    return lambda game, address="": open_viewer(page, tmp_path, to_html(game), address)


def position(page):
    return int(page.input_value("#slider"))


def shown(seat, attribute):
    script = (
        "nodes => nodes.filter(n => n.getClientRects().length "
        f"&& n.getBBox().width + n.getBBox().height).map(n => n.getAttribute('{attribute}'))"
    )
    return set(seat.locator(f"[{attribute}]").evaluate_all(script))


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
    assert page.locator("polyline").count() == 4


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


def test_on_a_phone_a_tap_pins_a_whole_explanation(phone, tmp_path):
    open_viewer(phone, tmp_path, to_html(GAME), f"#{GAME.action_count}")
    seat = phone.locator(".seat").nth(1)
    expect(seat.locator(".why")).to_contain_text("Choose a score")
    parks = seat.get_by_role("button", name="parks")
    parks.tap()
    items = GAME.scores()[1].explain("parks")
    assert seat.locator(".why li > b").all_inner_texts() == [f"+{each.points}" for each in items]
    expect(seat.locator(".why li").last).to_be_in_viewport(ratio=1)
    assert violations(phone) == []

    phone.tap("#previous-round")
    earlier = GAME.at(position(phone)).scores()[1].explain("parks")
    expect(parks).to_have_attribute("aria-pressed", "true")
    assert shown(seat, "data-highlight") == {at for item in earlier for at in item.parcels}
    parks.tap()
    expect(seat.locator(".why li")).to_have_count(0)


def test_on_a_phone_buttons_are_large_and_worded_and_the_header_is_whole(phone, tmp_path):
    wordiest = max(GAME.history(), key=lambda game: sum(len(each.text) for each in game.events()))
    open_viewer(phone, tmp_path, to_html(GAME), f"#{wordiest.action_count}")
    assert small_targets(phone) == []
    assert [text.split()[-1] for text in phone.locator("nav button").all_inner_texts()] == [
        "Round", "Turn", "Action", "Action", "Turn", "Round",
    ]  # fmt: skip
    assert phone.locator("#latest").evaluate("node => node.scrollHeight <= node.clientHeight")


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
    assert violations(page) == []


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


def test_a_reviewed_turn_is_one_tap_away(phone, tmp_path):
    advice = "<i>D4</i> was worth 6 more."
    open_viewer(phone, tmp_path, replay_page(GAME, {56: advice}))
    phone.locator("#review").get_by_role("button", name=advice).tap()
    assert position(phone) == 57
    expect(phone.locator("#latest .review")).to_have_text(advice)
    expect(phone.locator("#story .now .review")).to_have_text(advice)
    expect(phone.locator(".board").nth(GAME.actions[56].player)).to_be_in_viewport(ratio=0.9)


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
    expect(seat.locator(".card")).to_contain_text("The mayor scores 7.")
    seat.get_by_role("button", name="cards").click()
    expect(seat.locator(".why li")).to_have_text("+7 mayor")
    assert page.locator("#latest b, #rules b").count() == 0


def test_a_log_without_secrets_shows_no_hand_or_card(viewer):
    game = town()
    game = play(game, *(sub.Discard(seat, game.view(seat).hand[0]) for seat in (0, 1)))
    page = viewer(sub.loads(sub.dumps(game, secrets=False), registry=REGISTRY), "#2")
    expect(page.locator("#story")).to_contain_text("Ada discards a zone")
    expect(page.locator(".card")).to_have_text(["Card: a secret"] * 2)
    assert page.locator(".hand svg").count() == 0
    assert "mayor" not in page.content()
