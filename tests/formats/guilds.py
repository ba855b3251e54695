"""A variant with one of each thing that version 3 brought. The frozen files rely on it."""

from functools import partial

import fen
from attrs import evolve

import subdivision_core as sub
from subdivision_core.base import BASE


def gift(context, _source):
    left = (context.player + 1) % len(context.all_boards)
    present = sub.Send(left, [sub.Count("favour", 1), sub.Award(1, "a present")])
    yield sub.Option("give", None, [sub.Count("favour", -1), present, sub.Award(2, "a gift")])


def rezone(context, _source):
    for at in context.board.zones[:2]:
        yield sub.Option("rezone", at, [sub.Count("favour", -1), sub.PutZone("civic", at)])
        yield sub.Option("wake", at, [sub.Count("favour", -1), sub.Activate(at)])


def custom(_context, event):
    if event.type == "zone_placed":
        yield sub.Count("favour", 1)
        yield sub.Offer(GIFT, event.at)


def dues(_context, kind, _at):
    return [sub.Count("favour", -1)] if kind == "school" else []


def windfall(_context):
    yield sub.Earn(1)


def worth(points, _context):
    return [sub.ScoreItem(points)]


def card(name, **fields):
    return sub.Card(id=f"guilds:{name}", name=name.title(), text=f"The {name}.", **fields)


def rule(name, **functions):
    return sub.PlayRule(id=f"guilds:{name}", text=f"The {name}.", **functions)


GIFT = sub.Ability(id="guilds:gift", text="Give a favour.", choices=["give"], options=gift)
REZONE = sub.Ability(id="guilds:rezone", text="Rezone.", choices=["rezone", "wake"], options=rezone)
BOG = evolve(fen.FEN, id="guilds:bog", diagram=fen.FEN.diagram.replace("star-1", "star-3"))
MASTERS = [
    card("planner", ability=REZONE),
    card("surveyor", board=BOG),
    card("banker", rule=rule("banker", each_turn=windfall)),
    card("drifter"),
]
GOALS = [card(f"goal-{n}", score=partial(worth, n), secret=True) for n in range(1, 9)]
NEWS = [card("dues", rule=rule("dues", cost=dues)), card("calm"), card("lull")]
CUSTOM = rule("custom", react=custom)
GUILDS = (
    BASE.derive(id="guilds:guilds", boards=[fen.FEN], rounds=2, passing=["left", "none"])
    .with_counter("favour", start=1)
    .with_play_rule(CUSTOM)
    .with_ability(GIFT)
    .with_deck(sub.Deck(id="guilds:masters", cards=MASTERS))
    .with_deck(sub.Deck(id="guilds:goals", cards=GOALS, draw=2, keep=1))
    .with_deck(sub.Deck(id="guilds:news", cards=NEWS, to="table", each="round"))
)
CODE = fen.CODE.extended(GIFT, CUSTOM, *MASTERS, *GOALS, *NEWS)
"""The code of both variants, and none of their data."""
