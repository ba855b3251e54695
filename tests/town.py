"""A variant with one of each kind of rule, for whatever shows them to players."""

from helpers import BASE_ONLY, variant

import subdivision_core as sub
from subdivision_core.testing import game_from_diagram


def trade(context, source):
    yield sub.Option("cash", source, [sub.Earn(2), sub.Award(1, "a <b>sale</b>")])
    for at in context.board.neighbours(source):
        yield sub.Option("park", at, [sub.Pay(1), sub.Put("park", at)])
        yield sub.Option("clear", at, [sub.Remove(at)])


def drainage(context, zone, at, price):
    return price + (zone != "civic" and context.board.layout.terrain(at) == "marsh")


def card(name, points):
    return sub.Card(
        id=f"town:{name}",
        text=f"The {name} scores {points}.",
        score=lambda _: [sub.ScoreItem(points, note=name)],
        secret=True,
    )


TRADE = sub.Ability(
    id="town:trade",
    text="Take $2 and an award, or buy a park beside it,\n    or <b>clear</b> a parcel beside it.",
    choices=["cash", "park", "clear"],
    options=trade,
)
LAW = sub.PlayRule(id="town:law", text="Only civic zones pay no $1 on a marsh.", price=drainage)
CARDS = [card("mayor", 7), card("banker", 11), card("farmer", 13)]
FEN = sub.BoardLayout(
    id="town:fen",
    diagram="""
        star-1  cross-1  star-1@marsh  circle-1@marsh  square-1
    square-2  diamond-2  tree+2  triangle-2@hill  star-2  cross-1
        star-1  cross-1  circle-1  diamond-1@hill  triangle-1
    highway: rim
    """,
)
TOWN = (
    variant(boards=[FEN], target=500)
    .with_zone("civic", ability=TRADE)
    .with_play_rule(LAW)
    .with_cards(*CARDS)
)
REGISTRY = BASE_ONLY.extended(TRADE, LAW, *CARDS, FEN, TOWN)


def town(seats=2):
    """A game in which seat 0, the mayor, can activate a civic zone beside a lake from A2."""
    first = (
        "civic\nlake\nmoney: 3\nround: 4\nturn: 3\ndie: star\nhand: civic luxury\ncard: town:mayor"
    )
    diagrams = [first, "card: town:banker", "card: town:farmer"]
    game = game_from_diagram(*diagrams[:seats], rules=REGISTRY.rules(TOWN.id))
    return game.with_names(["Ada", "Ben", "Cy"][:seats])
