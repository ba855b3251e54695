"""The web example, in headless Chromium."""

import json
import runpy
from threading import Thread

import pytest
from helpers import EXAMPLES
from werkzeug.serving import make_server

import subdivision_core as sub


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
