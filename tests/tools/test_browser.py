"""The replay page and the web example, in headless Chromium."""

import json
import os
import runpy
import shutil
from threading import Thread

import pytest
from helpers import EXAMPLES, FOUR_PLAYERS, random_game
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

import subdivision_core as sub
from subdivision_core.render import to_html

GAME = sub.load(FOUR_PLAYERS)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def viewer(page, tmp_path):
    def show(game):
        (path := tmp_path / "game.html").write_text(to_html(game), "utf-8")
        page.context.set_offline(True)
        page.goto(path.as_uri())
        return page

    return show


def position(page):
    return int(page.input_value("#slider"))


def shown(seat, attribute):
    script = (
        "nodes => nodes.filter(n => n.getClientRects().length "
        f"&& n.getBBox().width + n.getBBox().height).map(n => n.getAttribute('{attribute}'))"
    )
    return set(seat.locator(f"[{attribute}]").evaluate_all(script))


def test_clicking_through_a_whole_game_shows_each_moment(viewer):
    game = random_game(2)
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


@pytest.fixture
def web():
    example = runpy.run_path(str(EXAMPLES / "web" / "app.py"))
    example["app"].root_path = str(EXAMPLES / "web")
    server = make_server("127.0.0.1", 0, example["app"], threaded=True)
    Thread(target=server.serve_forever).start()
    yield example | {"url": f"http://127.0.0.1:{server.port}"}
    server.shutdown()
    server.server_close()


def click(page, selector, **options):
    page.locator(selector).first.click(**options)
    page.wait_for_selector("body[aria-busy=false]")


def test_a_whole_game_in_the_web_example(page, web):
    bodies = []
    page.on(
        "response", lambda response: bodies.append(response) if "/games" in response.url else None
    )
    page.goto(web["url"])
    page.wait_for_selector("body[aria-busy=false]")
    click(page, ".choice")
    assert set(page.locator("[data-highlight] text").all_text_contents()) == {"$0", "$2"}
    while not page.locator("#log").count():
        if not page.locator("[aria-pressed=true]").count():
            click(page, ".choice")
        marks = page.locator("[data-highlight]")
        # An upright edge has no width of its own, so it must be clicked by position.
        click(page, "[data-highlight]" if marks.count() else "#discard", force=True)
    with page.expect_download() as download:
        page.click("#log")
    game = sub.load(download.value.path())
    assert page.locator("#sheet tr").last.inner_text().split() == [
        "total",
        *(str(each.total) for each in game.scores()),
    ]
    assert {sub.PlaceZone, sub.Build} <= {type(each) for each in game.actions if each.player == 0}
    views = [sub.view_to_dict(moment.view(0)) for moment in game.history()]
    sent = [json.loads(each.body()) for each in bodies if not each.url.endswith("/log")]
    assert all(body["view"] in views for body in sent if "view" in body)
    assert {key for body in sent for key in body} == {
        "key",
        "view",
        "choice",
        "moves",
        "boards",
        "story",
    }


def test_a_double_click_or_a_retry_cannot_play_the_next_turn(page, web):
    page.goto(web["url"])
    page.wait_for_selector("body[aria-busy=false]")
    click(page, ".choice")
    click(page, "[data-highlight=D4]", click_count=2, delay=200)
    ((key, game),) = web["games"].items()
    assert (game.state.turn, game.to_act) == (2, (0,))
    client = web["app"].test_client()
    action = sub.action_to_dict(game.legal_actions(0)[0])
    assert client.post(f"/games/{key}/steps/0", json=action).json["code"] == "wrong_step"
    assert client.post(f"/games/{key}/steps/1", json=action | {"player": 1}).status_code == 403
    assert client.get(f"/games/{key}/log").status_code == 403
