"""What play looks up, worked out once: for a variant and its content, and for each layout."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from attrs import frozen

from .._board import places
from .._board.board import Board
from .._board.places import ALL_PARCELS, Edges, Parcels
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.effects import Count, Pay
from .._rules.holdings import Cards
from .._variant.deck import Deck
from .._variant.kinds import ZoneKind
from .._variant.variant import Variant, decks_of
from .._vocabulary.tiles import SIDEWALK, TREE
from .._vocabulary.values import FrozenMap, Memo
from .box import Limit, limits_of
from .calendar import Moment, calendar
from .seat import Activated

Bill = tuple[Pay | Count, ...]
"""All that is due for one tile."""


class Binding(NamedTuple):
    """The play rules that bind one seat, by the function that they have, and its cards' powers."""

    forbid: tuple[PlayRule, ...]
    price: tuple[PlayRule, ...]
    cost: tuple[PlayRule, ...]
    react: tuple[PlayRule, ...]
    each_turn: tuple[PlayRule, ...]
    powers: tuple[str, ...]


@frozen(eq=False)
class VariantLookups:
    """Tables that hold on any layout."""

    calendar: tuple[Moment, ...]
    zones: frozenset[str]
    improvements: frozenset[str]
    pieces: frozenset[str]
    """The improvements, and the choices of abilities."""
    incomes: Mapping[str, int]
    """Of the kinds that have one."""
    limits: Mapping[str, tuple[Limit, ...]]
    """The limits of the box on each piece."""
    tile_pools: tuple[tuple[str, ...], ...]
    """For each round after the first, the ids of the bonus tiles that could be drawn."""
    bonus_tiles: Mapping[str | None, BonusTile]
    abilities: Mapping[str, Ability]
    decks: tuple[Deck, ...]
    cards: Mapping[str | None, Card]
    secrets: frozenset[str]
    """The ids of the secret cards."""
    binding: Mapping[tuple[Cards, ...], Binding]
    """What binds a seat that holds some cards."""


def look_up_variant(
    variant: Variant,
    tiles: Sequence[BonusTile],
    abilities: Sequence[Ability],
    play_rules: Sequence[PlayRule],
    cards: Sequence[Card],
) -> VariantLookups:
    """The tables of a variant and its content."""
    improvements = frozenset(kind.id for kind in variant.improvements)
    by_id: dict[str | None, Card] = FrozenMap({card.id: card for card in cards})
    return VariantLookups(
        calendar=tuple(calendar(variant)),
        zones=frozenset(zone.id for zone in variant.zones),
        improvements=improvements,
        pieces=improvements.union(*(ability.choices for ability in abilities)),
        incomes=FrozenMap({kind.id: kind.income for kind in variant.improvements if kind.income}),
        limits=limits_of(variant),
        tile_pools=tuple(
            tuple(tile.id for tile in tiles if tile.round == number)
            for number in range(2, variant.rounds + 1)
        ),
        bonus_tiles=FrozenMap({tile.id: tile for tile in tiles}),
        abilities=FrozenMap({ability.id: ability for ability in abilities}),
        decks=decks_of(variant),
        cards=by_id,
        secrets=frozenset(card.id for card in cards if card.secret),
        binding=Memo(partial(_binding, play_rules, by_id)),
    )


def _binding(
    play_rules: Sequence[PlayRule], cards: Mapping[str | None, Card], held: tuple[Cards, ...]
) -> Binding:
    own = [cards[id] for deck in held for id in deck if id]
    rules = [*play_rules, *(card.rule for card in own if card.rule)]
    having = {
        name: tuple(rule for rule in rules if getattr(rule, name)) for name in Binding._fields[:-1]
    }
    return Binding(**having, powers=tuple(card.ability.id for card in own if card.ability))


@frozen(eq=False)
class LayoutLookups:
    """Tables for one layout under a variant."""

    empty_board: Board
    names: Mapping[str, Mapping[str, str]]
    """For each kind of name that an action holds, from all that there are to their usual forms."""
    parcels: Mapping[str, Parcels]
    """The set of just one parcel, by its name. Likewise the next."""
    edges: Mapping[str, Edges]
    activated: Mapping[tuple[str, str | None], Activated]
    """A fresh activation by parcel and kind, for the zones that build or have an ability."""
    prices: Mapping[str | None, tuple[tuple[Bill, Parcels], ...]]
    """For each face of the die, each price with its parcels, play rules aside."""


def look_up_layout(board: Board, lookups: VariantLookups) -> LayoutLookups:
    """The tables of an empty board."""
    variant, layout, abilities = board.variant, board.layout, lookups.abilities
    names: dict[str, Iterable[str | None]] = {
        "zone": lookups.zones,
        "improvement": lookups.pieces,
        "parcel": layout.parcels,
        "source": [*abilities, *(deck.id for deck in lookups.decks)],
        "choice": [*lookups.pieces, *lookups.cards],
    }
    usual = {kind: FrozenMap({str(name): str(name) for name in names[kind]}) for kind in names}
    activated: dict[tuple[str, str | None], Activated] = {
        (at, zone.id): _activated(board, at, zone, piece, abilities.get(zone.ability or ""))
        for zone in variant.zones
        if (piece := zone.builds or zone.ability)
        for at in layout.parcels
    }
    return LayoutLookups(
        empty_board=board,
        names=FrozenMap({**usual, "edge": FrozenMap(places.edge_names(layout))}),
        parcels=FrozenMap(places.single_parcels(layout)),
        edges=FrozenMap(places.single_edges(layout)),
        activated=FrozenMap(activated),
        prices=FrozenMap({die: _prices(board, die) for die in variant.die}),
    )


def printed_price(board: Board, at: str, die: str) -> int:
    """What placing a zone on a parcel costs when the die shows a symbol, play rules aside."""
    matches = board.layout.symbol(at) in (die, TREE)
    return board.variant.matching_price if matches else board.variant.placement_price


def by_price(board: Board, prices: Iterable[tuple[str, int]]) -> tuple[tuple[Bill, Parcels], ...]:
    """Some parcels with their prices, as one bill for each price."""
    groups: dict[int, list[str]] = {}
    for at, price in prices:
        groups.setdefault(price, []).append(at)
    return tuple([((Pay(price),), places.named(board, groups[price])) for price in groups])


def _prices(board: Board, die: str) -> tuple[tuple[Bill, Parcels], ...]:
    return by_price(board, ((at, printed_price(board, at, die)) for at in board.layout.parcels))


def _activated(
    board: Board, at: str, zone: ZoneKind, piece: str, ability: Ability | None
) -> Activated:
    builds_tiles = zone.builds not in (None, SIDEWALK)
    reach = places.reach(board, at, zone.arrows, zone.reach) if builds_tiles else ALL_PARCELS
    rest: tuple[Activated, ...] = ()
    for built in reversed(range(zone.at_most)):
        needed, must_go_on = max(zone.at_least - built, 1), 0 < built < zone.at_least
        rest = (Activated(at, zone, built, str(piece), ability, reach, needed, must_go_on, rest),)
    return rest[0]
