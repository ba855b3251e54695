"""What play looks up in a set of rules, worked out once."""

from collections.abc import Callable, Container, Iterable, Mapping
from math import inf
from types import MappingProxyType as ReadOnly
from typing import NamedTuple

from attrs import field, frozen

from .._board import places
from .._board.board import Board
from .._board.places import EVERYWHERE, NOWHERE, Kinds, Places
from .._vocabulary.tiles import SIDEWALK
from .behaviour import Ability
from .effects import Option
from .kinds import ZoneKind
from .variant import Variant

Limit = tuple[str | None, int]
"""What counts toward a limit of the box (``None``: all improvements), and how many it holds."""
_NEIGHBOURS = 6


@frozen
class Site:
    """One kind of zone on one parcel: what it does from there."""

    source: str
    zone: ZoneKind
    piece: str = field(eq=False)
    """An improvement, ``sidewalk``, or the id of the zone's ability."""
    reach: Places = field(eq=False)
    """The parcels that it reaches on an empty board."""
    needs: tuple[int, ...] = field(eq=False)
    """For each number of pieces built, how many more there must be room and supply for."""


class Activated(NamedTuple):
    """An activated zone that has not been used up. A view shows it as an ``Activation``."""

    site: Site
    built: int
    targets: Places
    """Where it could build now."""
    options: tuple[Option, ...]
    """For an ability that is code, the options that are legal now."""


@frozen(eq=False)
class Lookups:
    """Tables by name."""

    activated: Mapping[tuple[str, str], Activated]
    """A fresh activation by parcel and kind, for the zones that have an ability."""
    abilities: Mapping[str, Ability]
    incomes: Mapping[str, int]
    """Of the kinds that have one."""
    all_kinds: Kinds
    paying_kinds: Kinds
    able_kinds: Kinds
    supplies: Mapping[str, tuple[Limit, ...]]
    """The limits on each piece."""
    limits: tuple[Limit, ...]
    most_in_a_turn: float
    """The most pieces that one seat could build in a turn."""
    prices: Mapping[str | None, Mapping[str, int]]
    """For each face of the die, what each parcel costs, play rules aside."""
    price_bands: Mapping[str | None, tuple[tuple[int, Places], ...]]
    """For each face, each of those prices, highest first, with the parcels that cost no more."""
    zones: frozenset[str]
    pieces: frozenset[str]
    """The improvements, and the choices of abilities."""
    parcels: frozenset[str]
    edges: Mapping[str, str]
    """From each name of an edge to the canonical one."""

    def known(self, field: str) -> Container[str]:
        """The names that a field of an action may hold."""
        names = {"zone": self.zones, "improvement": self.pieces, "edge": self.edges}
        return names.get(field, self.parcels)


def look_up(
    variant: Variant, board: Board, abilities: Iterable[Ability], price: Callable[[str, str], int]
) -> Lookups:
    """The tables of a variant, from its empty board, its abilities and its prices."""
    kinds, layout = variant.improvements, board.layout
    sites = {
        (at, zone.id): Site(at, zone, piece, _reach(board, at, zone), needs)
        for zone in variant.zones
        if (piece := zone.builds or zone.ability)
        for needs in [tuple(max(zone.at_least - built, 1) for built in range(zone.at_most))]
        for at in layout.parcels
    }
    supplies = {
        kind.id: _limits((kind.id, kind.supply), (None, variant.improvement_supply))
        for kind in kinds
    }
    supplies[SIDEWALK] = _limits((SIDEWALK, variant.sidewalk_supply))
    has_code = abilities or variant.play_rules or variant.cards
    prices = {die: {at: price(at, die) for at in layout.parcels} for die in {*variant.die}}
    choices = [choice for ability in abilities for choice in ability.choices]
    return Lookups(
        activated=ReadOnly({key: Activated(site, 0, NOWHERE, ()) for key, site in sites.items()}),
        abilities=ReadOnly({ability.id: ability for ability in abilities}),
        incomes=ReadOnly({kind.id: kind.income for kind in kinds if kind.income}),
        all_kinds=places.kinds(board, [kind.id for kind in variant.zones + kinds]),
        paying_kinds=places.kinds(board, [kind.id for kind in kinds if kind.income]),
        able_kinds=places.kinds(board, {zone for _, zone in sites}),
        supplies=ReadOnly(supplies),
        limits=tuple(dict.fromkeys(sum(supplies.values(), ()))),
        most_in_a_turn=inf if has_code else _NEIGHBOURS * max(z.at_most for z in variant.zones),
        prices=ReadOnly({die: ReadOnly(each) for die, each in prices.items()}),
        price_bands=ReadOnly({die: _bands(board, each) for die, each in prices.items()}),
        zones=frozenset(zone.id for zone in variant.zones),
        pieces=frozenset([*(kind.id for kind in kinds), *choices]),
        parcels=frozenset(layout.parcels),
        edges=ReadOnly(places.edge_names(layout)),
    )


def _reach(board: Board, at: str, zone: ZoneKind) -> Places:
    if zone.builds in (None, SIDEWALK):
        return EVERYWHERE
    return places.reach(board, at, zone.arrows, zone.reach)


def _limits(*limits: tuple[str | None, int | None]) -> tuple[Limit, ...]:
    return tuple((counted, most) for counted, most in limits if most is not None)


def _bands(board: Board, prices: Mapping[str, int]) -> tuple[tuple[int, Places], ...]:
    def up_to(most: int) -> tuple[int, Places]:
        return most, places.where(board, places.vacant(board), lambda at: prices[at] <= most)

    return tuple(map(up_to, sorted({*prices.values()}, reverse=True)))
