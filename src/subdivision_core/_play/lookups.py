"""What play looks up, worked out once: for a variant and its content, and for each layout."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType as ReadOnly

from attrs import frozen

from .._board import places
from .._board.board import Board
from .._board.sets import ALL_PARCELS, Edges, Parcels
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.effects import Count, Pay
from .._rules.holdings import Cards
from .._variant.deck import Deck
from .._variant.kinds import ZoneKind
from .._variant.variant import Variant, decks_of
from .._vocabulary.tiles import SIDEWALK, TREE
from .actions import NAMES
from .box import Counted, limits_on, pieces_in_box
from .calendar import Moment, calendar
from .seat import Activated

Bill = tuple[Pay | Count, ...]
"""All that is due for one tile."""
Prices = tuple[tuple[int, Parcels], ...]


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
    box: Mapping[Counted, int]
    limits: Mapping[str, tuple[Counted, ...]]
    """The limits of the box that each piece counts toward."""
    tile_pools: tuple[tuple[str, ...], ...]
    """For each round after the first, the ids of the bonus tiles that could be drawn."""
    bonus_tiles: Mapping[str | None, BonusTile]
    abilities: Mapping[str, Ability]
    decks: tuple[Deck, ...]
    cards: Mapping[str | None, Card]
    secrets: frozenset[str]
    """The ids of the secret cards."""


def look_up_variant(
    variant: Variant,
    tiles: Sequence[BonusTile],
    abilities: Sequence[Ability],
    cards: Sequence[Card],
) -> VariantLookups:
    """The tables of a variant and its content."""
    improvements = frozenset(kind.id for kind in variant.improvements)
    box, pieces = pieces_in_box(variant), [*(kind.id for kind in variant.improvements), SIDEWALK]
    by_id: Mapping[str | None, Card] = ReadOnly({card.id: card for card in cards})
    return VariantLookups(
        calendar=tuple(calendar(variant)),
        zones=frozenset(zone.id for zone in variant.zones),
        improvements=improvements,
        pieces=improvements.union(*(ability.choices for ability in abilities)),
        incomes=ReadOnly({kind.id: kind.income for kind in variant.improvements if kind.income}),
        box=box,
        limits=ReadOnly({piece: limits_on(piece, box) for piece in pieces}),
        tile_pools=tuple(
            tuple(tile.id for tile in tiles if tile.round == number)
            for number in range(2, variant.rounds + 1)
        ),
        bonus_tiles=ReadOnly({tile.id: tile for tile in tiles}),
        abilities=ReadOnly({ability.id: ability for ability in abilities}),
        decks=decks_of(variant),
        cards=by_id,
        secrets=frozenset(card.id for card in cards if card.secret),
    )


@frozen(eq=False)
class LayoutLookups:
    """Tables for one layout under a variant."""

    empty_board: Board
    names: Mapping[type, tuple[tuple[str, Mapping[str, str]], ...]]
    """For each action its fields, each with the usual form of every name that it may hold."""
    parcels: Mapping[str, Parcels]
    """The set of just one parcel, by its name. Likewise the next."""
    edges: Mapping[str, Edges]
    activated: Mapping[tuple[str, str | None], Activated]
    """A fresh activation by parcel and kind, for the zones that build or have an ability."""
    prices: Mapping[str | None, Prices]
    """For each face of the die, each price with its parcels, play rules aside."""


@frozen(eq=False)
class Binding:
    """What one seat plays by: its play rules, by their functions, its cards' powers, its tables."""

    forbid: tuple[PlayRule, ...]
    price: tuple[PlayRule, ...]
    cost: tuple[PlayRule, ...]
    react: tuple[PlayRule, ...]
    each_turn: tuple[PlayRule, ...]
    powers: tuple[str, ...]
    lookups: VariantLookups
    layout: LayoutLookups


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
    usual = {kind: ReadOnly({str(name): str(name) for name in names[kind]}) for kind in names}
    usual["edge"] = ReadOnly(places.edge_names(layout))
    activated: dict[tuple[str, str | None], Activated] = {
        (at, zone.id): _activated(board, at, zone, piece, abilities.get(zone.ability or ""))
        for zone in variant.zones
        if (piece := zone.builds or zone.ability)
        for at in layout.parcels
    }
    return LayoutLookups(
        empty_board=board,
        names=ReadOnly(
            {
                action: tuple((field, usual[kind]) for field, kind in kinds.items())
                for action, kinds in NAMES.items()
            }
        ),
        parcels=ReadOnly(places.single_parcels(layout)),
        edges=ReadOnly(places.single_edges(layout)),
        activated=ReadOnly(activated),
        prices=ReadOnly({die: _prices(board, die) for die in variant.die}),
    )


def printed_price(board: Board, at: str, die: str) -> int:
    """What placing a zone on a parcel costs when the die shows a symbol, play rules aside."""
    matches = board.layout.symbol(at) in (die, TREE)
    return board.variant.matching_price if matches else board.variant.placement_price


def _prices(board: Board, die: str) -> Prices:
    groups: dict[int, list[str]] = {}
    for at in board.layout.parcels:
        groups.setdefault(printed_price(board, at, die), []).append(at)
    return tuple((price, places.named(board, groups[price])) for price in groups)


def _activated(
    board: Board, at: str, zone: ZoneKind, piece: str, ability: Ability | None
) -> Activated:
    builds_tiles = zone.builds not in (None, SIDEWALK)
    reach = places.reach(board, at, zone.arrows, zone.reach) if builds_tiles else ALL_PARCELS
    rest: tuple[Activated, ...] = ()
    for built in reversed(range(zone.at_most)):
        needed, required = max(zone.at_least - built, 1), 0 < built < zone.at_least
        rest = (Activated(at, zone, built, str(piece), ability, reach, needed, required, rest),)
    return rest[0]


def bind(
    play_rules: Sequence[PlayRule],
    lookups: VariantLookups,
    layouts: Mapping[str, LayoutLookups],
    held: tuple[Cards, ...],
) -> Binding:
    """What a seat with some cards plays by. The first layout is the game's."""
    cards = [lookups.cards[id] for deck in held for id in deck if id]
    rules = [*play_rules, *(card.rule for card in cards if card.rule)]
    boards = [*(card.board.id for card in cards if card.board), *layouts]
    return Binding(
        forbid=tuple(rule for rule in rules if rule.forbid),
        price=tuple(rule for rule in rules if rule.price),
        cost=tuple(rule for rule in rules if rule.cost),
        react=tuple(rule for rule in rules if rule.react),
        each_turn=tuple(rule for rule in rules if rule.each_turn),
        powers=tuple(card.ability.id for card in cards if card.ability),
        lookups=lookups,
        layout=layouts[boards[0]],
    )
