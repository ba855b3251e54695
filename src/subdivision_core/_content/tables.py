"""A variant's tiles and abilities on one layout, compiled to bitmasks once.

A board keeps its tiles in one integer of *layers*, each as wide as the board has parcels:
first one layer for each kind of zone, then one for each kind of improvement, then one for
each upper storey of a stack. So a single ``&`` finds all the neighbours of a parcel by kind,
and the position of a zone's bit is the index of its :class:`Site`.

It counts its pieces in one integer of *counters*: one for each improvement, one for all
improvements and one for sidewalks. Counters start at ``headroom``, set so that taking one
piece more than the box holds carries into that counter's ``overflow`` bit.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import count, groupby
from types import MappingProxyType
from typing import Any

from attrs import field, frozen

from .._geometry import Grid
from .._tiles import SIDEWALK, TREE
from .kinds import ZoneKind
from .layout import BoardLayout
from .variant import Variant

# A counter's capacity exceeds any supply, and all the pieces that the largest table can hold.
_CAPACITY = 1 << 20
_COUNTER_BITS = 22


@frozen(eq=False)
class Piece:
    """A kind of tile, or the sidewalk, as boards hold and count it."""

    id: str
    storeys: tuple[int, ...]
    """The offset of each of its layers, from the ground up; a sidewalk has none."""
    cost: int = 0
    """What one adds to the counters."""
    overflow: int = 0


@frozen(eq=False)
class Site:
    """One kind of zone on one parcel: what it builds from there."""

    source: str
    parcel: int
    zone: ZoneKind
    piece: Piece
    at_least: int
    at_most: int
    reach: int
    """The parcels that it can build on; for sidewalks, its own sides."""
    rays: tuple[tuple[int, ...], ...]
    """Its arrows, parcel by parcel, if tiles block them."""


@frozen(repr=False, cache_hash=True)
class Tables:
    """Everything that play looks up."""

    key: tuple[Variant, BoardLayout]
    variant: Variant = field(eq=False)
    layout: BoardLayout = field(eq=False)
    grid: Grid = field(eq=False)
    tiles: Mapping[str, Piece] = field(eq=False)
    zones: tuple[Piece, ...] = field(eq=False)
    improvements: tuple[Piece, ...] = field(eq=False)
    sidewalk: Piece = field(eq=False)
    headroom: int = field(eq=False)
    sites: tuple[Site, ...] = field(eq=False)
    around: tuple[int, ...] = field(eq=False)
    """For each parcel, its neighbours in the ground layer of every kind."""
    able: int = field(eq=False)
    """The layers of the zones that have an ability."""
    earners: tuple[tuple[Piece, int, int], ...] = field(eq=False)
    """Each kind that pays, with its ground layer and its income."""
    carriers: tuple[Piece, ...] = field(eq=False)
    matching: Mapping[str, int] = field(eq=False)
    """For each roll, the parcels that show it or a tree."""
    on_highway: int = field(eq=False)
    by_points: tuple[tuple[int, int], ...] = field(eq=False)
    """Each printed number, with the parcels that show it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_for, self.key


@lru_cache(maxsize=64)
def tables_for(variant: Variant, layout: BoardLayout) -> Tables:
    """The tables of a playable variant on a layout."""
    grid = layout._grid
    offsets = count(0, len(grid.parcels))
    zones = tuple(Piece(zone.id, (next(offsets),)) for zone in variant.zones)
    grounds = [next(offsets) for _ in variant.improvements]
    every_ground = sum(1 << offset for offset in (*(zone.storeys[0] for zone in zones), *grounds))

    supplies = [kind.supply for kind in variant.improvements]
    supplies += [variant.improvement_supply, variant.sidewalk_supply]
    units = [1 << _COUNTER_BITS * counter for counter in range(len(supplies))]
    limits = list(zip(units, supplies, strict=True))
    overflows = [0 if supply is None else unit * _CAPACITY for unit, supply in limits]
    improvements = tuple(
        Piece(
            kind.id,
            (grounds[index], *(next(offsets) for _ in range(kind.height - 1))),
            cost=units[index] | units[-2],
            overflow=overflows[index] | overflows[-2],
        )
        for index, kind in enumerate(variant.improvements)
    )
    sidewalk = Piece(SIDEWALK, (), cost=units[-1], overflow=overflows[-1])
    tiles = {piece.id: piece for piece in zones + improvements}

    def layer(kind: str) -> int:
        return grid.all_parcels << tiles[kind].storeys[0]

    def showing(*symbols: str) -> int:
        return layout._mask(name for name in grid.parcels if layout.symbol(name) in symbols)

    return Tables(
        key=(variant, layout),
        variant=variant,
        layout=layout,
        grid=grid,
        tiles=MappingProxyType(tiles),
        zones=zones,
        improvements=improvements,
        sidewalk=sidewalk,
        headroom=sum(unit * (_CAPACITY - 1 - (supply or 0)) for unit, supply in limits),
        sites=tuple(
            _site(grid, parcel, zone, tiles.get(zone.builds or SIDEWALK, sidewalk))
            for zone in variant.zones
            for parcel in range(len(grid.parcels))
        ),
        around=tuple(neighbours * every_ground for neighbours in grid.adjacent),
        able=sum(layer(zone.id) for zone in variant.zones if zone.builds),
        earners=tuple(
            (tiles[kind.id], layer(kind.id), kind.income)
            for kind in variant.improvements
            if kind.income
        ),
        carriers=tuple(tiles[kind.id] for kind in variant.improvements if kind.carries_highway),
        matching=MappingProxyType(
            {face: showing(face, TREE) for face in dict.fromkeys(variant.die)}
        ),
        on_highway=layout._mask(filter(layout.touches_highway, grid.parcels)),
        by_points=tuple(
            (points, layout._mask(names))
            for points, names in groupby(sorted(grid.parcels, key=layout.points), layout.points)
        ),
    )


def _site(grid: Grid, parcel: int, zone: ZoneKind, piece: Piece) -> Site:
    rays = tuple(grid.ray(parcel, arrow, zone.reach) for arrow in zone.arrows)
    if not piece.storeys:
        reach = grid.sides[parcel]
    elif rays:
        reach = sum(1 << index for ray in rays for index in ray)
    elif zone.reach is None:
        reach = grid.all_parcels ^ 1 << parcel
    else:
        reach = grid.disc(parcel, zone.reach)
    return Site(
        source=grid.parcels[parcel],
        parcel=parcel,
        zone=zone,
        piece=piece,
        at_least=zone.at_least,
        at_most=zone.at_most,
        reach=reach,
        rays=rays if zone.blocked else (),
    )
