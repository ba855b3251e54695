"""A bigger game: up to six players, five rounds, and a transit zone that builds stations."""

from collections.abc import Iterator

import subdivision_core as sub
from subdivision_core.base import BASE, measures

RIVERSIDE = sub.BoardLayout(
    id="metropolis:riverside",
    diagram="""
            star-1     cross-1    circle-1   .          square-1   diamond-1  triangle-1
        circle-1   square-2   diamond-2  triangle-1 star-2     cross-2    circle-2   star-1
            diamond-2  tree+2     star-3     square-3   circle-3   tree+2     square-1
        .          triangle-2 cross-3    .          .          diamond-3  triangle-2 cross-1
            square-1   circle-2   diamond-3  cross-3    triangle-3 star-2     diamond-1
        cross-1    star-2     triangle-2 circle-2   tree+2     square-2   .
            .          diamond-1  square-1   star-1     cross-1

        highway: rim
                 C3:SE C4:SW C4:SE C5:SW  # a bridge along the river
    """,
)

STATION = sub.ImprovementKind(id="station", colour="#f6d6e6", icon="M", carries_highway=True)
TRANSIT = sub.ZoneKind(
    id="transit", colour="#c2417c", icon="T", per_player=5, builds=STATION, arrows=["E", "W"]
)


def largest_neighbourhood(context: sub.Context) -> int:
    """The zones in the largest group of adjacent ones."""
    return max(map(len, context.board.groups(context.board.zones)), default=0)


def most_stations(context: sub.Context) -> Iterator[sub.ScoreItem]:
    counts = [board.count("station") for board in context.all_boards]
    if counts[context.player] == max(counts) > 0:
        points = 10 // counts.count(max(counts))
        yield sub.ScoreItem(points, context.board.parcels("station"), note="the most stations")


MAJORITY = sub.ScoringRule(
    id="metropolis:majority",
    category="stations",
    text="10 points, shared by the players who have the most stations.",
    score=most_stations,
)
TILES = [
    sub.BonusTile(
        id="metropolis:downtown",
        round=5,
        measure=largest_neighbourhood,
        at_least=7,
        money=2,
        activate=["transit", "civic"],
    ),
    sub.BonusTile(
        id="metropolis:rush-hour", round=5, measure=measures.tiles("station"), at_least=3, money=4
    ),
]
METROPOLIS = (
    BASE.derive(
        id="metropolis:metropolis",
        boards=RIVERSIDE,
        min_players=2,
        max_players=6,
        rounds=5,
        improvement_supply=240,
        sidewalk_supply=96,
    )
    .with_zone(TRANSIT)
    .with_improvement(STATION, supply=30)
    .with_bonus_tiles(*TILES)
    .with_scoring(MAJORITY)
)


@sub.hookimpl
def subdivision_variants() -> list[sub.Variant]:
    return [METROPOLIS]
