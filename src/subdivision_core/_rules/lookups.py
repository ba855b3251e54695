"""What play looks up in a set of rules, worked out once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from types import MappingProxyType as ReadOnly

from attrs import field, frozen

from .._board import places
from .._board.board import Board
from .._board.places import EVERYWHERE, Places, Spots
from .._vocabulary.tiles import SIDEWALK
from .behaviour import Ability, Card
from .bonus import BonusTile
from .kinds import ZoneKind
from .variant import Variant

Limit = tuple[str | None, int]
"""What counts toward a limit of the box (``None``: all improvements), and how many it holds."""
_NEIGHBOURS = 6


@frozen
class Activated:
    """An activated zone that has not been used up. A view shows it as an ``Activation``."""

    source: str
    zone: ZoneKind
    built: int
    piece: str = field(eq=False)
    """An improvement, ``sidewalk``, or the id of the zone's ability."""
    ability: Ability | None = field(eq=False, default=None)
    reach: Places = field(eq=False, default=EVERYWHERE)
    """The parcels that it reaches on an empty board."""
    blocked: bool = field(eq=False, default=False)
    needed: int = field(eq=False, default=1)
    """How many more pieces there must be room and supply for."""
    must_go_on: bool = field(eq=False, default=False)
    """Whether it has begun, and has not yet built as many pieces as it must."""
    rest: tuple[Activated, ...] = field(eq=False, default=())
    """What one more piece leaves of it: one activation, or none."""

    def after(self, pieces: int) -> Activated:
        """What is left of it after some more pieces."""
        return self.rest[0].after(pieces - 1) if pieces else self


BY_EFFECT = Activated("", ZoneKind(id="effect", per_player=0), 0, "")
"""Stands for the zone where an effect builds: one piece, at any distance."""


@frozen(eq=False)
class Lookups:
    """Tables by name."""

    activated: Mapping[tuple[str, str], Activated]
    """A fresh activation by parcel and kind, for the zones that build or have an ability."""
    incomes: Mapping[str, int]
    """Of the kinds that have one."""
    partners: Mapping[str, Spots]
    """For each kind, the tiles with which it makes a pair that has an income."""
    able: Spots
    """The zones that build, or have an ability."""
    supplies: Mapping[str, tuple[Limit, ...]]
    """The limits on each piece."""
    limits: tuple[Limit, ...]
    plenty: tuple[float, float]
    """With up to so many improvements and sidewalks in play, no turn can run out of any."""
    prices: Mapping[str | None, Mapping[str, int]]
    """For each face of the die, what each parcel costs, play rules aside."""
    price_bands: Mapping[str | None, tuple[tuple[int, Places], ...]]
    """For each face, each of those prices, highest first, with the parcels that cost no more."""
    tile_pools: tuple[tuple[str, ...], ...]
    """For each round after the first, the ids of the bonus tiles that could be drawn."""
    bonus_tiles: Mapping[str | None, BonusTile]
    cards: Mapping[str | None, Card]
    zones: frozenset[str]
    pieces: frozenset[str]
    """The improvements, and the choices of abilities."""
    parcels: frozenset[str]
    only: Mapping[str, Places]
    """The set of just one parcel or edge."""
    edges: Mapping[str, str]
    """From each name of an edge to the canonical one."""


def look_up(
    variant: Variant,
    board: Board,
    tiles: Sequence[BonusTile],
    abilities: Iterable[Ability],
    cards: Iterable[Card],
    price: Callable[[str, str], int],
) -> Lookups:
    """The tables of a variant, from its empty board, its content and its prices."""
    kinds, layout = variant.improvements, board.layout
    by_id: dict[str | None, Ability] = {ability.id: ability for ability in abilities}
    activated = {
        (at, zone.id): _activated(board, at, zone, piece, by_id.get(zone.ability))
        for zone in variant.zones
        if (piece := zone.builds or zone.ability)
        for at in layout.parcels
    }
    supplies = {
        kind.id: _limits((kind.id, kind.supply), (None, variant.improvement_supply))
        for kind in kinds
    }
    supplies[SIDEWALK] = _limits((SIDEWALK, variant.sidewalk_supply))
    incomes = {kind.id: kind.income for kind in kinds if kind.income}
    ids = [kind.id for kind in variant.zones + kinds]
    any_tile, paying = places.spots(board, ids), places.spots(board, incomes)
    limits = tuple(dict.fromkeys(sum(supplies.values(), ())))
    spare = {piece: _spare(variant, supplies, piece, most) for piece, most in limits}
    sidewalks = spare.pop(SIDEWALK, inf)
    has_code = abilities or variant.play_rules or variant.cards
    prices = {die: {at: price(at, die) for at in layout.parcels} for die in {*variant.die}}
    choices = [choice for ability in abilities for choice in ability.choices]
    return Lookups(
        activated=ReadOnly(activated),
        incomes=ReadOnly(incomes),
        partners=ReadOnly({kind: any_tile if kind in incomes else paying for kind in ids}),
        able=places.spots(board, {zone for _, zone in activated}),
        supplies=ReadOnly(supplies),
        limits=limits,
        plenty=(-1, -1) if has_code else (min(spare.values(), default=inf), sidewalks),
        prices=ReadOnly({die: ReadOnly(each) for die, each in prices.items()}),
        price_bands=ReadOnly({die: _bands(board, each) for die, each in prices.items()}),
        tile_pools=tuple(
            tuple(tile.id for tile in tiles if tile.round == number)
            for number in range(2, variant.rounds + 1)
        ),
        bonus_tiles=ReadOnly({tile.id: tile for tile in tiles}),
        cards=ReadOnly({card.id: card for card in cards}),
        zones=frozenset(zone.id for zone in variant.zones),
        pieces=frozenset([*(kind.id for kind in kinds), *choices]),
        parcels=frozenset(layout.parcels),
        only=places.singles(layout),
        edges=ReadOnly(places.edge_names(layout)),
    )


def _activated(
    board: Board, at: str, zone: ZoneKind, piece: str, ability: Ability | None
) -> Activated:
    builds_tiles = zone.builds not in (None, SIDEWALK)
    reach = places.reach(board, at, zone.arrows, zone.reach) if builds_tiles else EVERYWHERE
    rest: tuple[Activated, ...] = ()
    for built in reversed(range(zone.at_most)):
        needed, must_go_on = max(zone.at_least - built, 1), 0 < built < zone.at_least
        rest = (
            Activated(
                at, zone, built, piece, ability, reach, zone.blocked, needed, must_go_on, rest
            ),
        )
    return rest[0]


def _spare(
    variant: Variant, supplies: Mapping[str, tuple[Limit, ...]], piece: str | None, most: int
) -> float:
    """A limit, less all that the zones around one placement could take from it."""
    takers = [
        zone for zone in variant.zones if (piece, most) in supplies.get(zone.builds or "", ())
    ]
    return most - _NEIGHBOURS * max([zone.at_most for zone in takers], default=0)


def _limits(*limits: tuple[str | None, int | None]) -> tuple[Limit, ...]:
    return tuple((counted, most) for counted, most in limits if most is not None)


def _bands(board: Board, prices: Mapping[str, int]) -> tuple[tuple[int, Places], ...]:
    def up_to(most: int) -> tuple[int, Places]:
        return most, places.where(board, places.vacant(board), lambda at: prices[at] <= most)

    return tuple(map(up_to, sorted({*prices.values()}, reverse=True)))
