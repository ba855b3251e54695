"""An expansion on wet ground: sell the marsh as peat, or drain it with windmills."""

from collections.abc import Iterator
from functools import partial

import subdivision_core as sub
from subdivision_core.base import BASE

FEN = sub.BoardLayout(
    id="fenland:fen",
    diagram="""
                    star-1  diamond-1  square-2@marsh  cross-1
              circle-1  cross-2  triangle-3@marsh  circle-3@marsh  star-1
        triangle-1  square-2  star-2  cross-3@marsh  diamond-2  triangle-1
  diamond-1  star-3@marsh  diamond-2  tree+2  circle-2  square-2  circle-1
        cross-2@marsh  circle-3@marsh  triangle-2  square-2  star-3@marsh  cross-1
              square-1  diamond-2  cross-2  triangle-3@marsh  diamond-2@marsh
                    triangle-1  star-1  circle-1  square-1
  highway: rim
    """,
)


def works(context: sub.Context, source: str) -> Iterator[sub.Option]:
    board = context.board
    yield sub.Option("peat", source, [sub.Earn(2)])
    for at in board.within(source, 2):
        if board.layout.terrain(at) == "marsh":
            yield sub.Option("windmill", at, [sub.Pay(1), sub.Put("windmill", at)])
    for direction in ("E", "SE", "SW", "W", "NW", "NE"):
        if line := board.line(source, direction)[:2]:
            yield sub.Option("causeway", line[0], [sub.Put("road", at) for at in line])


def is_drained(board: sub.Board, at: str) -> bool:
    return any(board.tile(beside) == "windmill" for beside in board.neighbours(at))


def too_wet(context: sub.Context, kind: str, at: str) -> str | None:
    board = context.board
    floats = kind in ("lake", "road", "windmill")
    if board.layout.terrain(at) == "marsh" and not floats and not is_drained(board, at):
        return sub.translate("{at} is marsh: drain it first, with a windmill beside it", at=at)
    return None


def new_land(context: sub.Context, event: sub.events.Event) -> Iterator[sub.Award]:
    if event.type == "zone_placed" and is_drained(context.board, event.at):
        yield sub.Award(3, "building by a windmill")


def pairs(context: sub.Context, kind: str, beside: str, points: int) -> Iterator[sub.ScoreItem]:
    board = context.board
    for at in board.parcels(kind):
        if found := [each for each in board.neighbours(at) if board.tile(each) == beside]:
            note = sub.translate("{kind:term} beside {beside:term}", kind=kind, beside=beside)
            yield sub.ScoreItem(points, [at, *found], note=note)


def goal(name: str, kind: str, beside: str, points: int) -> sub.Card:
    text = f"{points} points for each {kind} tile beside one or more {beside} tiles."
    score = partial(pairs, kind=kind, beside=beside, points=points)
    return sub.Card(id=f"fenland:{name}", text=text, score=score, secret=True)


WORKS = sub.Ability(
    id="fenland:works",
    text="Cut peat for $2; or pay $1 for a windmill on a marsh within 2 steps; "
    "or lay a causeway of roads on the next 2 parcels in a straight line.",
    choices=["peat", "windmill", "causeway"],
    options=works,
)
DRAINAGE = sub.PlayRule(
    id="fenland:drainage",
    text="Marsh takes only lakes, roads and windmills until a windmill stands beside it. "
    "A zone placed beside a windmill scores 3 points.",
    forbid=too_wet,
    react=new_land,
)
GOALS = [
    goal("miller", "windmill", "industrial", 4),
    goal("angler", "lake", "park", 3),
    goal("warden", "park", "windmill", 3),
    goal("carter", "commercial", "road", 3),
    goal("squire", "residential", "lake", 4),
]
FENLAND = (
    BASE.derive(id="fenland:fenland", boards=FEN, target=110)
    .with_improvement(sub.ImprovementKind(id="windmill", colour="#e8d9b0", icon="W"))
    .with_zone("industrial", ability=WORKS)
    .with_play_rule(DRAINAGE)
    .with_cards(*GOALS)
)


@sub.hookimpl
def subdivision_variants() -> list[sub.Variant]:
    return [FENLAND]
