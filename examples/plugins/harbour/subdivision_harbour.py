"""A town round a bay, where homes by the water are worth more."""

from collections.abc import Iterator

import subdivision_core as sub
from subdivision_core.base import BASE, measures

BAY = sub.BoardLayout(
    id="harbour:bay",
    diagram="""
              star-1      diamond-1   square-1    cross-1     circle-1
        circle-1    cross-2     triangle-2  star-2      square-2    diamond-1
              square-2    circle-3    tree+2      diamond-3   triangle-2  cross-1
        diamond-1   triangle-3  star-3      cross-3     circle-2    star-1
              cross-2     square-2    .           .           square-2    triangle-1
        triangle-1  circle-1    .           .           .           diamond-1
        highway: rim
    """,
)
MARINA = sub.BonusTile(
    id="harbour:marina", round=3, measure=measures.tiles("lake"), at_least=3, money=4
)


def lake_views(context: sub.Context) -> Iterator[sub.ScoreItem]:
    board = context.board
    for home in board.parcels("residential"):
        if lakes := [parcel for parcel in board.neighbours(home) if board.tile(parcel) == "lake"]:
            yield sub.ScoreItem(2, parcels=[home, *lakes], note="a home by the water")


VIEWS = sub.ScoringRule(
    id="harbour:views",
    category="views",
    text="2 points for each residential zone beside a lake.",
    score=lake_views,
)
HARBOUR = BASE.derive(id="harbour:harbour", boards=BAY).with_bonus_tiles(MARINA).with_scoring(VIEWS)


@sub.hookimpl
def subdivision_variants() -> list[sub.Variant]:
    return [HARBOUR]
