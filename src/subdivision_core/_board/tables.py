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

from .._rules.kinds import ZoneKind
from .._rules.variant import Variant
from .._vocabulary import limits
from .._vocabulary.tiles import SIDEWALK, TREE
from .grid import DIRECTIONS, Grid
from .layout import BoardLayout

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
    """Shifted to a parcel and XORed, this moves it from the empty layer to the ground layer."""
    cost: int
    """What one adds to the counters."""
    overflow: int
    paid_by: int
    """The layers that hold any neighbour with which it would earn income."""


@frozen
class Roll:
    """What placing a zone costs under one face of the die."""

    prices: tuple[int, ...] = ()
    bands: tuple[tuple[int, int], ...] = ()
    """Each price, highest first, with the parcels that cost no more."""


@frozen
class Site:
    """One kind of zone on one parcel: what it builds from there."""

    source: str
    zone: ZoneKind
    piece: Piece = field(eq=False)
    at_least: int = field(eq=False)
    at_most: int = field(eq=False)
    needs: tuple[int, ...] = field(eq=False)
    """For each number of pieces built, how many more there must be room and supply for."""
    reach: int = field(eq=False)
    """The parcels that it can build on; for sidewalks, its own sides."""
    rays: tuple[tuple[int, ...], ...] = field(eq=False)
    """Its arrows, parcel by parcel, if tiles block them."""
    plain: bool = field(eq=False)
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
    zones_at: int = field(eq=False)
    bordered_at: int = field(eq=False)
    sidewalks_at: int = field(eq=False)
    headroom: int = field(eq=False)
    overflow: int = field(eq=False)
    one_turn: int = field(eq=False)
    """The most that one seat could add to the counters in a turn."""
    sites: tuple[Site, ...] = field(eq=False)
    """In the order of the zones' layers."""
    around: tuple[int, ...] = field(eq=False)
    """For each parcel, its neighbours in the ground layer of every kind."""
    borders: tuple[int, ...] = field(eq=False)
    """For each parcel, its sides among the edges that border a tile."""
    able: int = field(eq=False)
    """The layers of the zones that have an ability."""
    earners: tuple[tuple[Piece, int, int], ...] = field(eq=False)
    """Each kind that pays, with its ground layer and its income."""
    carriers: tuple[Piece, ...] = field(eq=False)
    rolls: Mapping[str, Roll] = field(eq=False)
    on_highway: int = field(eq=False)
    by_points: tuple[tuple[int, int], ...] = field(eq=False)
    """Each printed number, with the parcels that show it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_for, self.key

    def add_tile(self, bits: int, parcel: int, piece: Piece) -> int:
        """A board with one more tile, on an empty parcel or on a stack that has room."""
        if bits & 1 << parcel:
            return (bits ^ piece.stamp << parcel | self.borders[parcel]) + piece.cost
        for storey in piece.storeys:
            if not bits >> storey + parcel & 1:
                break
        return bits + piece.cost + (1 << storey + parcel)

    def add_sidewalk(self, bits: int, edge: int) -> int:
        """A board with one more sidewalk."""
        return bits + self.sidewalk.cost + (1 << self.sidewalks_at + edge)


@lru_cache(maxsize=64)
def tables_for(variant: Variant, layout: BoardLayout) -> Tables:
    """The tables of a playable variant on a layout."""
    grid = layout._grid
    offsets = count(len(grid.parcels), len(grid.parcels))
    storeys = {kind.id: [next(offsets)] for kind in variant.zones + variant.improvements}
    every_ground = sum(1 << ground for (ground,) in storeys.values())
    for kind in variant.improvements:
        storeys[kind.id] += [next(offsets) for _ in range(kind.height - 1)]
    bordered_at = next(offsets)
    sidewalks_at = bordered_at + len(grid.edges)
    counters_at = sidewalks_at + len(grid.edges) + limits.SEATS.bit_length()

    supplies = {kind.id: kind.supply for kind in variant.improvements}
    supplies |= {"": variant.improvement_supply, SIDEWALK: variant.sidewalk_supply}
    units = {name: 1 << counters_at + _COUNTER_BITS * n for n, name in enumerate(supplies)}

    def layer(kind: str) -> int:
        return grid.all_parcels << storeys[kind][0]

    def overflow(*counters: str) -> int:
        return sum(units[name] * _CAPACITY for name in counters if supplies[name] is not None)

    paying = {kind.id: kind.income for kind in variant.improvements if kind.income}

    def piece(id: str, *counters: str) -> Piece:
        layers = tuple(storeys.get(id, ()))
        return Piece(
            id,
            layers,
            stamp=1 << layers[0] | 1 if layers else 0,
            cost=sum(units[name] for name in counters),
            overflow=overflow(*counters),
            paid_by=sum(map(layer, storeys if id in paying else paying)),
        )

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
        zones_at=len(grid.parcels),
        bordered_at=bordered_at,
        sidewalks_at=sidewalks_at,
        headroom=sum(
            unit * (_CAPACITY - 1 - (supplies[name] or 0)) for name, unit in units.items()
        ),
        overflow=overflow(*supplies),
        one_turn=sum(units.values())
        * len(DIRECTIONS)
        * max(zone.at_most for zone in variant.zones),
        sites=tuple(
            _site(grid, parcel, zone, tiles.get(zone.builds or SIDEWALK, sidewalk))
            for zone in variant.zones
            for parcel in range(len(grid.parcels))
        ),
        around=tuple(neighbours * every_ground for neighbours in grid.adjacent),
        borders=tuple(sides << bordered_at for sides in grid.sides),
        able=sum(layer(zone.id) for zone in variant.zones if zone.builds),
        earners=tuple((tiles[kind], layer(kind), amount) for kind, amount in paying.items()),
        carriers=tuple(tiles[kind.id] for kind in variant.improvements if kind.carries_highway),
        rolls=MappingProxyType(
            {face: _roll(variant, layout, face) for face in dict.fromkeys(variant.die)}
        ),
        on_highway=layout._mask(filter(layout.touches_highway, grid.parcels)),
        by_points=tuple(
            (points, layout._mask(names))
            for points, names in groupby(sorted(grid.parcels, key=layout.points), layout.points)
        ),
    )


def _roll(variant: Variant, layout: BoardLayout, face: str) -> Roll:
    prices = tuple(
        variant.matching_price if symbol in (face, TREE) else variant.placement_price
        for symbol in layout._drawing.symbols
    )
    bands = tuple(
        (most, sum(1 << parcel for parcel, price in enumerate(prices) if price <= most))
        for most in sorted({0, *prices}, reverse=True)
    )
    return Roll(prices, bands)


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
        zone=zone,
        piece=piece,
        needs=tuple(max(zone.at_least - built, 1) for built in range(zone.at_most)),
        at_least=zone.at_least,
        at_most=zone.at_most,
        reach=reach,
        rays=rays if zone.blocked else (),
        plain=len(piece.storeys) == 1 and not zone.blocked,
    )
