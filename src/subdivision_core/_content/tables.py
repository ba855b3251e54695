"""A variant's tiles and abilities on one layout, compiled to bitmasks once.

A player's whole board is one integer, its *bits*. From the low end these are:

- *Layers*, each with a bit for every parcel: the empty parcels; each kind of zone; each kind
  of improvement; each upper storey of a stack. So one ``&`` finds the empty parcels in a
  zone's reach, and one finds all the neighbours of a parcel, by kind.
- The edges that border a tile, then the edges with a sidewalk.
- *Counters* of the pieces used: each improvement, all improvements, and sidewalks. Added to
  ``headroom``, one piece more than the box holds carries into a counter's ``overflow`` bit.
  A gap below the counters lets boards be summed whole.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import count, groupby
from types import MappingProxyType
from typing import Any

from attrs import field, frozen

from .. import _limits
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
    stamp: int
    """Shifted to a parcel and added, this moves it from the empty layer to the ground layer."""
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
    plain: bool
    """Whether its targets are just the empty parcels in reach: the common, quick case."""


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
    bordered_at: int = field(eq=False)
    sidewalks_at: int = field(eq=False)
    headroom: int = field(eq=False)
    sites: tuple[Site, ...] = field(eq=False)
    """In the order of the zones' layers."""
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

    def add_tile(self, bits: int, parcel: int, piece: Piece) -> int:
        """A board with one more tile, on an empty parcel or on a stack that has room."""
        if bits & 1 << parcel:
            bits += piece.cost + (piece.stamp << parcel)
            return bits | self.grid.sides[parcel] << self.bordered_at
        storey = next(storey for storey in piece.storeys if not bits >> storey + parcel & 1)
        return bits + piece.cost + (1 << storey + parcel)

    def add_sidewalk(self, bits: int, edge: int) -> int:
        """A board with one more sidewalk."""
        return bits + self.sidewalk.cost + (1 << self.sidewalks_at + edge)


@lru_cache(maxsize=64)
def tables_for(variant: Variant, layout: BoardLayout) -> Tables:
    """The tables of a playable variant on a layout."""
    grid = layout._grid
    offsets = count(len(grid.parcels), len(grid.parcels))
    storeys = {kind.id: [next(offsets)] for kind in (*variant.zones, *variant.improvements)}
    every_ground = sum(1 << ground for (ground,) in storeys.values())
    for kind in variant.improvements:
        storeys[kind.id] += [next(offsets) for _ in range(kind.height - 1)]
    bordered_at = next(offsets)
    sidewalks_at = bordered_at + len(grid.edges)
    counters_at = sidewalks_at + len(grid.edges) + _limits.SEATS.bit_length()

    supplies = {kind.id: kind.supply for kind in variant.improvements}
    supplies |= {"": variant.improvement_supply, SIDEWALK: variant.sidewalk_supply}
    units = {name: 1 << counters_at + _COUNTER_BITS * n for n, name in enumerate(supplies)}

    def piece(id: str, *counters: str) -> Piece:
        layers = tuple(storeys.get(id, ()))
        return Piece(
            id,
            layers,
            stamp=(1 << layers[0]) - 1 if layers else 0,
            cost=sum(units[name] for name in counters),
            overflow=sum(units[name] * _CAPACITY for name in counters if supplies[name] is not None),
        )

    def layer(kind: str) -> int:
        return grid.all_parcels << storeys[kind][0]

    def showing(*symbols: str) -> int:
        return layout._mask(name for name in grid.parcels if layout.symbol(name) in symbols)

    zones = tuple(piece(zone.id) for zone in variant.zones)
    improvements = tuple(piece(kind.id, kind.id, "") for kind in variant.improvements)
    sidewalk = piece(SIDEWALK, SIDEWALK)
    tiles = {each.id: each for each in zones + improvements}
    return Tables(
        key=(variant, layout),
        variant=variant,
        layout=layout,
        grid=grid,
        tiles=MappingProxyType(tiles),
        zones=zones,
        improvements=improvements,
        sidewalk=sidewalk,
        bordered_at=bordered_at,
        sidewalks_at=sidewalks_at,
        headroom=sum(unit * (_CAPACITY - 1 - (supplies[name] or 0)) for name, unit in units.items()),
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
        plain=len(piece.storeys) == 1 and not zone.blocked,
    )
