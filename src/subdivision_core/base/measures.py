"""The base game's measures, for bonus tiles of your own.

Each is a :class:`.Measure`, so you can also call it with a context inside your own function.
"""

from functools import partial

from .._rules.bonus import Measure
from .._rules.context import Context
from ._kinds import Improvement

__all__ = [
    "connected_zones",
    "covered_parcels",
    "finished_schools",
    "improvement_kinds",
    "money",
    "sidewalk_length",
    "tiles",
    "zone_kinds",
]


def tiles(kind: str) -> Measure:
    """The tiles of one kind of zone or improvement. Every tile of a stack counts."""
    return Measure(id=str(kind), label=f"{kind} tiles", count=partial(_tiles, kind))


def _tiles(kind: str, context: Context) -> int:
    return context.board.count(kind)


def _zone_kinds(context: Context) -> int:
    present = context.board.kinds()
    return sum([zone.id in present for zone in context.variant.zones])


def _improvement_kinds(context: Context) -> int:
    return len(context.board.kinds()) - _zone_kinds(context)


def _covered_parcels(context: Context) -> int:
    return len(context.board.covered)


def _finished_schools(context: Context) -> int:
    school = context.variant.improvement(Improvement.SCHOOL)
    return len(context.board.parcels(school.id, height=school.height))


def _connected_zones(context: Context) -> int:
    return len(context.board.connected_zones)


def _sidewalk_length(context: Context) -> int:
    walks = context.board.longest_sidewalks()
    return len(walks[0].edges) if walks else 0


def _money(context: Context) -> int:
    return context.money


zone_kinds = Measure(id="zone_kinds", label="kinds of zone", count=_zone_kinds)
"""Different kinds of zone on the board."""
improvement_kinds = Measure(
    id="improvement_kinds", label="kinds of improvement", count=_improvement_kinds
)
"""Different kinds of improvement on the board."""
covered_parcels = Measure(id="covered_parcels", label="covered parcels", count=_covered_parcels)
"""Parcels that hold a tile."""
finished_schools = Measure(id="finished_schools", label="finished schools", count=_finished_schools)
"""Schools at their full height."""
connected_zones = Measure(
    id="connected_zones", label="zones that reach the highway", count=_connected_zones
)
"""Zones that would score for the highway now."""
sidewalk_length = Measure(
    id="sidewalk_length", label="pieces in the longest sidewalk", count=_sidewalk_length
)
"""Pieces in the longest sidewalk."""
money = Measure(id="money", label="dollars", count=_money)
"""Dollars held."""
