"""How boards of one layout and one set of tiles are stored, and what is worked out for them once.

A board's tiles are *layers* of one integer, each with a bit for every parcel: a layer for each kind
of tile, zones first, and then one for each upper storey of a stack. Above them are the edges
that border a tile.

Its *tally* counts its pieces in another integer, with a digit for sidewalks, one for each kind of
improvement, and one for them all. So the tallies of several boards add up.
"""

from collections.abc import Mapping
from itertools import count, groupby
from types import MappingProxyType
from typing import Any

from attrs import frozen

from .._variant.variant import Variant
from .._vocabulary.tiles import SIDEWALK
from .grid import Grid
from .layout import BoardLayout
from .sets import Parcels, Tiles

DIGIT_BITS = 24


@frozen(repr=False, eq=False)
class Kit:
    """The tables that boards look things up in."""

    variant: Variant
    layout: BoardLayout
    grid: Grid
    storeys: Mapping[str, tuple[int, ...]]
    """Where each layer of each kind starts, from the ground up."""
    layers: Mapping[str, int]
    """All the bits of each kind."""
    digits: Mapping[str | None, int]
    """Where each digit of a tally starts; for ``None``, that of all improvements."""
    tallies: Mapping[str, int]
    """What one piece of each kind adds to a tally."""
    bordered: int
    """Where the edges start."""
    covers: Mapping[str, tuple[Parcels, int]]
    """Each parcel's own bit, and its sides among those edges."""
    stacking: frozenset[str]
    zones: tuple[tuple[str, int], ...]
    """Each kind of zone, with where its layer starts. Likewise the next two."""
    improvements: tuple[tuple[str, int], ...]
    carriers: tuple[tuple[str, int], ...]
    columns: Mapping[str, int]
    """Each parcel's bit in the ground layer of every kind."""
    around: Mapping[str, Tiles]
    """For each parcel, its neighbours' bits in those layers."""
    stack: int
    """The first parcel's bit in every layer."""
    ground: tuple[tuple[str, str], ...]
    """The parcel and the kind of each bit of the ground layers."""
    by_points: tuple[tuple[int, int], ...]
    """Each printed number, with the parcels that show it."""
    on_highway: int

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Kit) and (self.variant, self.layout) == (other.variant, other.layout)
        )

    def __hash__(self) -> int:
        return hash((self.variant, self.layout))

    def __reduce__(self) -> tuple[Any, ...]:
        return make_kit, (self.variant, self.layout)


def make_kit(variant: Variant, layout: BoardLayout) -> Kit:
    """The kit for a variant's kinds of tile on a layout."""
    grid, built = layout._grid, variant.improvements
    heights = {zone.id: 1 for zone in variant.zones} | {kind.id: kind.height for kind in built}
    starts = count(0, len(grid.parcels))
    ground = {kind: next(starts) for kind in heights}
    storeys = {
        kind: (ground[kind], *(next(starts) for _ in range(1, heights[kind]))) for kind in heights
    }
    bordered = next(starts)
    layers = {kind: sum(grid.all_parcels << start for start in storeys[kind]) for kind in storeys}
    counted = [SIDEWALK, None, *(kind.id for kind in built)]
    digits = {each: DIGIT_BITS * n for n, each in enumerate(counted)}
    tallies = {zone.id: 0 for zone in variant.zones} | {SIDEWALK: 1 << digits[SIDEWALK]}
    tallies |= {kind.id: 1 << digits[kind.id] | 1 << digits[None] for kind in built}
    column = sum(1 << start for start in ground.values())
    by_points = groupby(sorted(grid.parcels, key=layout.points), layout.points)
    return Kit(
        variant,
        layout,
        grid,
        storeys=MappingProxyType(storeys),
        layers=MappingProxyType(layers),
        digits=MappingProxyType(digits),
        tallies=MappingProxyType(tallies),
        bordered=bordered,
        covers=MappingProxyType(
            {at: (Parcels(1 << n), grid.sides[n] << bordered) for n, at in enumerate(grid.parcels)}
        ),
        stacking=frozenset(kind.id for kind in built if kind.height > 1),
        zones=tuple((zone.id, ground[zone.id]) for zone in variant.zones),
        improvements=tuple((kind.id, ground[kind.id]) for kind in built),
        carriers=tuple((kind.id, ground[kind.id]) for kind in built if kind.carries_highway),
        columns=MappingProxyType({at: column << n for at, n in grid.parcel_index.items()}),
        around=MappingProxyType(
            {at: Tiles(column * grid.adjacent[n]) for at, n in grid.parcel_index.items()}
        ),
        stack=sum(1 << start for each in storeys.values() for start in each),
        ground=tuple((parcel, kind) for kind in ground for parcel in grid.parcels),
        by_points=tuple((points, layout._mask(parcels)) for points, parcels in by_points),
        on_highway=layout._mask(filter(layout.touches_highway, grid.parcels)),
    )
