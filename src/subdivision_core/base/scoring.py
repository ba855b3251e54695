"""The functions behind the base game's scoring rules.

To retune one, give a :class:`.ScoringRule` of your own ``partial(highway, points=4)``.
"""

from collections.abc import Iterable

from .._board.board import Sidewalk
from .._rules.context import Context
from .._rules.scoring import ScoreItem
from .._vocabulary.messages import tr
from ._kinds import Improvement

__all__ = ["best_sidewalk", "highway", "money", "parcels", "parks", "schools", "sidewalks"]

_PARK, _SCHOOL = Improvement.PARK.value, Improvement.SCHOOL.value


def parks(context: Context, *, points: int = 1) -> list[ScoreItem]:
    """Points for each pair of a park and an adjacent tile that is not a park."""
    board = context.board
    return [
        ScoreItem(
            points * len(tiles), (park, *tiles), (), tr("tiles beside the park on {at}", at=park)
        )
        for park in board.parcels(_PARK)
        if (tiles := board.adjacent_tiles(park, excluding=_PARK))
    ]


def sidewalks(context: Context) -> list[ScoreItem]:
    """Kinds of zone times kinds of improvement along the longest sidewalk."""
    return best_sidewalk(context.board.longest_sidewalks())


def best_sidewalk(candidates: Iterable[Sidewalk]) -> list[ScoreItem]:
    """Score whichever of some walks or networks is worth most, as :func:`sidewalks` does."""
    best = max(candidates, key=_worth, default=None)
    if best is None:
        return []
    note = tr(
        "{zones} × {built}: kinds of zone ({zone_kinds:and}) × of improvement ({built_kinds:and})",
        zones=len(best.zone_kinds),
        built=len(best.improvement_kinds),
        zone_kinds=best.zone_kinds,
        built_kinds=best.improvement_kinds,
    )
    return [ScoreItem(_worth(best), best.parcels, best.edges, note)]


def _worth(sidewalk: Sidewalk) -> int:
    return len(sidewalk.zone_kinds) * len(sidewalk.improvement_kinds)


def schools(context: Context, *, points: int = 8) -> list[ScoreItem]:
    """Points for each school at its full height."""
    height = context.variant.improvement(_SCHOOL).height
    finished = context.board.parcels(_SCHOOL, height=height)
    return [
        ScoreItem(points, (school,), (), tr("a school {height} high", height=height))
        for school in finished
    ]


def money(context: Context, *, dollars: int = 2) -> list[ScoreItem]:
    """A point for each whole lot of so many dollars."""
    note = tr("${money}, at 1 point for each whole ${rate}", money=context.money, rate=dollars)
    return [ScoreItem(context.money // dollars, (), (), note)]


def highway(context: Context, *, points: int = 5) -> list[ScoreItem]:
    """Points for each zone that reaches the highway."""
    zones = context.board.connected_zones
    note = tr("zones that reach the highway: {count} × {each}", count=len(zones), each=points)
    return [ScoreItem(points * len(zones), zones, (), note)] if zones else []


def parcels(context: Context) -> list[ScoreItem]:
    """The printed number of every empty parcel."""
    return [
        ScoreItem(
            points * len(names),
            names,
            (),
            tr("empty parcels: {count} × {each:+}", count=len(names), each=points),
        )
        for points, names in context.board.empty_by_points().items()
    ]
