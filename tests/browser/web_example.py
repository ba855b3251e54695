"""Driving the web example's page, and games worth showing on it."""

from contextlib import contextmanager
from threading import Thread

import pytest
from helpers import BASE_ONLY, card, play_rule, variant

import subdivision_core as sub


@contextmanager
def serving(server):
    Thread(target=server.serve_forever, args=[0.05]).start()
    try:
        yield f"http://127.0.0.1:{server.server_address[1]}"
    finally:
        server.shutdown()
        server.server_close()


def settled(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=180_000)
    return page


def tap(page, *selectors):
    for selector in selectors:
        page.locator(selector).first.tap()
        settled(page)


def touch(page, x, y):
    page.touchscreen.tap(x, y)
    settled(page)


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def choice(name):
    return f"#choices [value='{name}']"


def place(name):
    return f"#board [data-highlight='{name}']"


def downloaded(page, selector):
    with page.expect_download() as download:
        page.tap(selector)
    return download.value.path().read_text("utf-8")


def game_where(wanted, **options):
    """The first moment at which seat 0's view is as wanted, as it takes its first legal actions."""
    for seed in range(50):
        game = sub.new_game(["Player", "Greta"], seed=seed, **{"registry": BASE_ONLY} | options)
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


def _boost(context, source):
    yield sub.Option("charge", None, [sub.Count("energy", 2)])
    for at in context.board.zones:
        yield sub.Option("boost", at, [sub.Count("energy", -1), sub.Activate(at)])


def _tax(context, source):
    yield sub.Option("cash", None, [sub.Pay(1)])
    yield sub.Option("shame", None, [sub.Award(-1)])


def _goal(points):
    return card(f"goal-{points}", secret=True, score=lambda _: [sub.ScoreItem(points, note="goal")])


def _plot(terrain):
    diagram = BASE_ONLY.rules().layout.diagram.replace("tree+2", f"tree+2@{terrain}")
    return card(terrain, board=sub.BoardLayout(id=f"test:{terrain}", diagram=diagram))


BOOST = sub.Ability(
    id="test:boost", text="Use energy.", choices=["charge", "boost"], options=_boost
)
TAX = sub.Ability(id="test:tax", text="Pay $1 or a point.", choices=["cash", "shame"], options=_tax)
MAYOR = sub.Card(id="test:mayor", name="Mayor", text="Runs the town.", ability=BOOST)
TAX_DAY = play_rule("tax-day", each_turn=lambda _: [sub.Offer(TAX, required=True)])
CARD_TOWN = (
    variant(rounds=1, max_players=2, bonus_tiles=[])
    .with_counter("energy", start=1)
    .with_ability(TAX)
    .with_deck(sub.Deck(id="test:goals", cards=map(_goal, (3, 5, 7, 9)), draw=2, keep=1))
    .with_deck(sub.Deck(id="test:mayors", cards=[MAYOR] * 2))
    .with_deck(sub.Deck(id="test:plots", cards=[_plot("hill"), _plot("marsh")]))
    .with_deck(
        sub.Deck(id="test:news", cards=[card("levy", rule=TAX_DAY)], to="table", each="turn")
    )
)
"""One round with a counter, a keep step, offers, a table's card and a board for each seat."""
WITH_CARDS = sub.Registry([CARD_TOWN], installed=False)
