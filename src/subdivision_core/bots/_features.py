"""What the bots notice about a seat. Every feature is made from the variant itself.

A feature is a tuple: a name, then the kinds and small counts that it tells apart. None names a
parcel, so they serve any board. After changing any, learn the shipped weights again with
``tests/benchmarks/tune_bots.py``.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from .. import Activation, Board, BoardLayout, OpenOffer, Option, PlayerState, Sidewalk, Variant

Feature = tuple[str | int | None, ...]
Parcels = frozenset[str]
BROAD = frozenset(["tiles", "sides", "usable", "turns"])
"""The features that tell little apart, so that a few games show how a variant differs in them."""

# What stands in for a tile on an empty parcel, by whether it is sure to reach the highway.
_PLOT, _LOT, _RIM = "(plot)", "(lot)", "(rim)"
_DIRECTIONS = ("E", "SE", "SW", "W", "NW", "NE")


class Site(NamedTuple):
    """What lies under a parcel's tile."""

    served: bool
    """Whether it reaches the highway whatever is built."""
    points: int
    terrain: str | None


Spot = tuple[Site, tuple[str, ...]]
"""A parcel's site, with its tile and the six around it."""
Tiles = dict[str | None, str]
"""What the features call each parcel's tile. ``None`` is any place off the board."""


class Sight(NamedTuple):
    """A board, as the features read it."""

    board: Board
    tiles: Tiles
    empty: Parcels
    stacks: list[tuple[str, str]]
    """The parcel and the name of each unfinished stack."""
    spots: list[Spot]


def stack(kind: str, lacking: int) -> str:
    """What the features call a tile, or a stack that is so many tiles short."""
    return f"{kind} -{lacking}" if lacking else kind


def of_holdings(own: PlayerState) -> list[Feature]:
    """A seat's money and counters, and each card in force with each of its tiles."""
    features = _steps(("money",), own.money)
    for name, amount in own.counters.items():
        features += _steps(("counter", name), amount)
    tiles = own.board.tiles.values() if own.cards else ()
    for card in own.cards:
        features += [("card", card), *[("card with", card, tile) for tile in tiles]]
    return features


def of_offer(offer: OpenOffer) -> list[Feature]:
    """An offer that the seat could take."""
    options = _of_options(offer.source, offer.options)
    return [("offer", offer.source), *options] if options else []


def _of_options(source: str, options: Iterable[Option]) -> list[Feature]:
    return [("option", source, name) for name in dict.fromkeys([each.name for each in options])]


def _steps(name: Feature, amount: int) -> list[Feature]:
    """A feature for each step up to an amount. The steps are ones at first, and then grow."""
    return [(*name, step) for step in range(min(amount, 2 * amount.bit_length() + 2))]


class Survey:
    """Finds the features of boards of one variant and layout."""

    def __init__(self, variant: Variant, layout: BoardLayout) -> None:
        self._layout = layout
        self._zones = {zone.id: zone for zone in variant.zones}
        self._layers = [(zone, 1, zone) for zone in self._zones] + [
            (kind.id, height, stack(kind.id, kind.height - height))
            for kind in variant.improvements
            for height in range(1, kind.height + 1)
        ]
        self._kinds = {tile: kind for kind, _, tile in self._layers}
        self._raisers = {
            tile: [zone.id for zone in variant.zones if zone.ability or zone.builds == kind]
            for tile, kind in self._kinds.items()
            if tile != kind
        }
        self._carriers = [kind.id for kind in variant.improvements if kind.carries_highway]
        self._pavers = [zone.id for zone in variant.zones if zone.builds == "sidewalk"]
        self._around = {at: frozenset(layout.neighbours(at)) for at in layout.parcels}
        self._by_highway = [*filter(layout.touches_highway, layout.parcels)]
        self._sites = {
            at: [Site(served, layout.points(at), layout.terrain(at)) for served in (False, True)]
            for at in layout.parcels
        }
        self._readers = [
            itemgetter(at, *(*layout.neighbours(at), *[None] * 6)[:6]) for at in layout.parcels
        ]
        self._reach, self._tips = cache(self._reach_of), cache(self._tips_of)
        self._ends, self._ground = lru_cache(self._ends_of), lru_cache(self._ground_with)

    def look(self, board: Board) -> Sight:
        """A board, as the other methods take it."""
        sites, blank = self._ground(*map(board.parcels, self._carriers))
        tiles = blank.copy()
        for kind, height, tile in self._layers:
            for at in board.parcels(kind, height=height):
                tiles[at] = tile
        stacks = [(at, tiles[at]) for at in board.improvements if tiles[at] in self._raisers]
        spots = [*zip(sites, [read(tiles) for read in self._readers], strict=True)]
        return Sight(board, tiles, frozenset(board.empty), stacks, spots)

    def of_spot(self, spot: Spot) -> Iterator[Feature]:
        """One parcel among its neighbours."""
        site, (own, *around) = spot
        plots, lots = around.count(_PLOT), around.count(_LOT)
        others = [tile for tile in around if tile not in (_PLOT, _LOT, _RIM)]
        if site.terrain:
            yield "terrain", own, site.terrain
        if own in (_PLOT, _LOT):
            yield "empty", own, plots + lots
            yield "printed", own, max(min(site.points, 3), -4)
            yield "activates", own, sum(map(self._zones.__contains__, others))
            for tile in dict.fromkeys(others):
                yield "beside", own, tile, min(others.count(tile), 3)
                if site.terrain:
                    yield "terrain beside", site.terrain, tile
            return
        yield "tiles", own
        yield from [("sides", own)] * (plots + lots)
        yield "tile", own, min(plots + lots, 4)
        if own in self._zones:
            yield "zone", own, min(plots, 3)
        if own in self._zones and not site.served:
            yield "inland", min(plots, 2), min(lots, 3)
        for tile in others:
            if own <= tile:
                yield "pair", own, tile

    def of_tiles(self, sight: Sight) -> Iterator[Feature]:
        """Which kinds there are, the room that is left, and each stack's chances to be raised."""
        board = sight.board
        yield "room", min(len(sight.empty), 16)
        for kind in board.kinds():
            yield "has", kind
        for at, tile in sight.stacks:
            ways = [
                sight.tiles[way]
                for kind in self._raisers[tile]
                for zone in board.parcels(kind)
                if at in self._reach(kind, zone)
                for way in self._around[zone]
            ]
            yield "raise", tile, min(ways.count(_PLOT), 3), min(ways.count(_LOT), 3)

    def of_walk(self, sight: Sight, pieces: int) -> tuple[list[Feature], list[Feature]]:
        """The longest sidewalk's promise, and that of so many pieces that could be laid now."""
        board, around = sight.board, self._around
        walk = max(board.longest_sidewalks(), key=_variety, default=None)
        if walk is None:
            return [], []
        ahead, beyond = self._ends(walk.edges)
        passed = (*walk.zone_kinds, *walk.improvement_kinds)
        near = {*map(sight.tiles.__getitem__, ahead)}
        far = {*map(sight.tiles.__getitem__, beyond)}
        near, far = (
            {*filter(None, map(self._kinds.get, each))} - {*passed} for each in (near, far)
        )
        pavers = [at for at in walk.parcels if sight.tiles[at] in self._pavers]
        chances = min(sum([len(around[at] & sight.empty) for at in pavers]), 3)
        zones, built = (
            min(len(near & self._zones.keys()), 2),
            min(len(near - self._zones.keys()), 2),
        )
        later = min(len(far - near), 3)
        lasting: list[Feature] = [
            ("walk", len(walk.zone_kinds), len(walk.improvement_kinds)),
            ("walk ahead", zones, built, chances),
            ("walk far", later, chances),
            *[("walk passes", kind) for kind in passed],
        ]
        now: list[Feature] = [
            ("paving ahead", zones, built, min(pieces, 3)),
            ("paving far", later, min(pieces, 4)),
        ]
        return lasting, now if pieces else []

    def of_activation(self, sight: Sight, activation: Activation) -> Iterator[Feature]:
        """What is open to a zone, and how good its best target looks."""
        zone, targets = activation.zone, activation.targets
        yield "pending", zone, activation.built, bool(targets)
        if targets:
            yield "usable", zone
        if activation.options:
            yield from _of_options(activation.builds, activation.options)
        elif targets and activation.builds != "sidewalk":
            around, empty = self._around, sight.empty
            yield "target", zone, max([len(around[at] - empty) for at in targets])
            for tile in dict.fromkeys(map(sight.tiles.__getitem__, targets)):
                yield "target holds", zone, tile

    def live_zones(self, sight: Sight) -> list[str]:
        """The kind of each zone that could still be activated."""
        return [sight.tiles[at] for at in sight.board.zones if self._around[at] & sight.empty]

    def _reach_of(self, kind: str, at: str) -> Parcels:
        """Where a zone builds. Code does not say, so for an ability it is a guess."""
        zone, layout = self._zones[kind], self._layout
        if zone.arrows:
            return frozenset(to for way in zone.arrows for to in layout.line(at, way)[: zone.reach])
        return frozenset(layout.within(at, 1 if zone.ability else zone.reach or len(self._around)))

    def _ends_of(self, edges: tuple[str, ...]) -> tuple[Parcels, Parcels]:
        """The parcels that a walk's ends point at, and their neighbours."""
        ahead = frozenset().union(*map(self._tips, edges))
        ahead = ahead.difference(*map(self._layout.borders, edges))
        return ahead, frozenset().union(*map(self._around.__getitem__, ahead))

    def _tips_of(self, edge: str) -> Parcels:
        at, side = edge.split(":")
        turn = _DIRECTIONS.index(side)
        lines = (self._layout.line(at, _DIRECTIONS[(turn + way) % 6]) for way in (-1, 1))
        return self._around[at].intersection(line[0] for line in lines if line)

    def _ground_with(self, *carriers: tuple[str, ...]) -> tuple[list[Site], Tiles]:
        """The sites, and a blank board, where the tiles on some parcels carry the highway."""
        layout = self._layout
        served = {*self._by_highway}
        for chain in layout.groups([at for parcels in carriers for at in parcels]):
            if not served.isdisjoint(chain):
                served.update(*map(self._around.__getitem__, chain))
        sites = [self._sites[at][at in served] for at in layout.parcels]
        return sites, {None: _RIM} | {at: _PLOT if at in served else _LOT for at in layout.parcels}


def _variety(walk: Sidewalk) -> int:
    return len(walk.zone_kinds) * len(walk.improvement_kinds)
