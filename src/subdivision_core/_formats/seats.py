"""The JSON form of one seat, which positions and views share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, get_args

from attrs import asdict, field, frozen

from .._board.board import Board, laid_on, written_tiles
from .._game.errors import InvalidLog
from .._play.asking import check_effect
from .._play.rules import Rules
from .._play.seat import Activated, Decisions, Offered, Seat, Sent
from .._rules.effects import Award, Effect, Send
from .._rules.holdings import Cards, Holdings
from .._variant.deck import PLAIN
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import a, as_id, brief, suggestion
from .._vocabulary.tiles import split_stack_name
from .._vocabulary.values import FrozenMap
from .names import resolve, tile_name
from .parsing import child
from .rows import tiles_in_rows
from .strict import ContentId, Place, check_range, located, structure, tagged

MOST = 2**53
"""Play can add up to more than a number that is typed, and JSON is exact this far."""
_EFFECTS: dict[str, Any] = {
    "put_zone" if kind.__name__ == "PutZone" else kind.__name__.lower(): kind
    for kind in get_args(Effect)
}
_TYPES = {kind: name for name, kind in _EFFECTS.items()}

ByDeck = dict[ContentId, tuple[ContentId | None, ...]]


@frozen
class _Pending:
    source: Place
    built: int = 0


@frozen
class _Offer:
    ability: ContentId
    at: Place | None = None
    required: bool = False


@frozen
class _Sent:
    to: int
    source: ContentId
    effects: tuple[dict[str, Any], ...]


@frozen(kw_only=True)
class SeatDocument:
    """A seat as a file gives it."""

    tiles: dict[Place, str] | None = None
    rows: tuple[str, ...] | None = None
    sidewalks: tuple[Place, ...] = ()
    money: int = 0
    awards: int = 0
    awarded_for: tuple[Award, ...] = ()
    counters: dict[str, int] = field(factory=dict)
    card: ContentId | None = None
    cards: ByDeck = field(factory=dict)
    pending: tuple[_Pending, ...] | None = None
    zone_to_play: bool = False
    offers: tuple[_Offer, ...] = ()
    reactivated: tuple[Place, ...] = ()
    offered: tuple[ContentId, ...] = ()
    sent: tuple[_Sent, ...] = ()


def effect_to_dict(effect: Effect) -> dict[str, Any]:
    """An effect's ``type``, and then its fields."""
    members = asdict(effect, recurse=False)
    if isinstance(effect, Send):
        members["effects"] = [*map(effect_to_dict, effect.effects)]
    return {"type": _TYPES[type(effect)], **members}


def write_seat(seat: Seat, rules: Rules) -> dict[str, Any]:
    """All that a seat has and has to decide. Keys with nothing to say are left out."""
    holdings, decisions, sent, _ = seat
    cards, awards = write_cards(holdings.cards, rules), holdings.awards
    has_notes = len(awards) > 1 or any(each.note or not each.points for each in awards)
    pending = [{"source": each.source, "built": each.built} for each in decisions.activations]
    more = {
        "awards": holdings.awarded,
        "awarded_for": has_notes and [*map(asdict, awards)],
        "counters": dict(holdings.counters),
        "card": any(cards.get(PLAIN, ())) and cards.pop(PLAIN)[0],
        "cards": cards,
        "zone_to_play": decisions.must_play and bool(pending),
        "offers": [
            {"ability": each.source, "at": each.at, "required": each.required}
            for each in decisions.offers
        ],
        "reactivated": [*decisions.reactivated],
        "offered": [*decisions.offered],
        "sent": [
            {"to": send.seat, "source": rule, "effects": [*map(effect_to_dict, send.effects)]}
            for send, rule in sent
        ],
    }
    return {
        "money": holdings.money,
        "tiles": written_tiles(holdings.board),
        "sidewalks": [*holdings.board.sidewalks],
        **({"pending": pending} if pending or not decisions.must_play else {}),
        **{key: value for key, value in more.items() if value},
    }


def write_cards(cards: tuple[Cards, ...], rules: Rules) -> dict[str, list[str | None]]:
    """Some cards of each deck, by its id."""
    return {deck.id: [*row] for deck, row in zip(rules.decks, cards, strict=False) if row}


def read_seat(given: SeatDocument, rules: Rules, seats: int, path: str) -> Seat:
    """A seat, if the game has all that it names."""
    check_range(given.money, 0, MOST, f"{path}.money")
    check_range(given.awards, -MOST, MOST, f"{path}.awards")
    unexplained = given.awards - sum(each.points for each in given.awarded_for)
    awards = given.awarded_for + ((Award(unexplained),) if unexplained else ())
    if given.card is not None:
        _known(given.card, rules.variant.cards, "a card", f"{path}.card")
    plain: ByDeck = {ContentId(PLAIN): (given.card,)} if given.card else {}
    cards = read_cards(given.cards | plain, rules, f"{path}.cards")
    board = laid_on(read_board(given, rules, path), rules._binding[cards].layout.empty_board)
    holdings = Holdings(board, given.money, awards, _counters(given.counters, rules, path), cards)
    decisions = _decisions(given, rules, board, path)
    if not (rules.abilities or rules.play_rules or rules.cards):
        for key in filter(partial(getattr, given), ("zone_to_play", "sent")):
            problem = f"{rules.variant.id!r} has no rule that could bring this about"
            raise InvalidLog(problem, path=f"{path}.{key}")
    sent = [
        _sent(each, rules, seats, f"{path}.sent[{index}]") for index, each in enumerate(given.sent)
    ]
    return Seat(holdings, decisions, tuple(sent))


def read_cards(given: ByDeck, rules: Rules, path: str) -> tuple[Cards, ...]:
    """Some cards of each deck, in the order of the decks."""
    decks = {deck.id: deck for deck in rules.decks}
    for id, row in given.items():
        _known(id, decks, "a deck", path)
        for card in filter(None, row):
            _known(card, decks[id].cards, f"a card of {id!r}", child(path, id))
    return tuple(tuple(card or None for card in given.get(ContentId(id), ())) for id in decks)


def read_zone(typed: str, rules: Rules, path: str) -> str:
    """The kind of zone that a name means."""
    zones = [zone.id for zone in rules.variant.zones]
    return _known(tile_name(typed, rules), zones, "a zone", path)


def unknown_names(
    given: SeatDocument, hand: Iterable[str], rules: Rules, path: str
) -> Iterator[InvalidLog]:
    """A fault for each name that a seat gives and the game does not have."""
    yield from (each for each in _stacks(given, rules, path) if isinstance(each, InvalidLog))
    for name, value in given.counters.items():
        yield from _fault_of(_counters, {name: value}, rules, path)
    if given.card is not None:
        yield from _fault_of(_known, given.card, rules.variant.cards, "a card", f"{path}.card")
    for deck, row in given.cards.items():
        # An unknown deck is one fault, whatever its cards.
        is_known = any(each.id == deck for each in rules.decks)
        for card in row if is_known else [None]:
            yield from _fault_of(read_cards, {deck: (card,)}, rules, f"{path}.cards")
    for zone in hand:
        yield from _fault_of(read_zone, zone, rules, f"{path}.hand")


def _fault_of(read: Callable[..., object], *arguments: object) -> Iterator[InvalidLog]:
    """The error that a reader raises, if it does."""
    try:
        read(*arguments)
    except InvalidLog as error:
        yield error


def read_board(given: SeatDocument, rules: Rules, path: str) -> Board:
    """A seat's board, if one could show its tiles and sidewalks."""
    if given.tiles is None and given.rows is None:
        raise InvalidLog("the key 'tiles' is missing; give it, or 'rows'", path=f"{path}.tiles")
    board = rules.empty_board()
    for stack in _stacks(given, rules, path):
        if isinstance(stack, InvalidLog):
            raise stack
        where, parcel, kind, height = stack
        most = 1 if kind in rules._lookups.zones else rules.variant.improvement(kind).height
        if height > most:
            raise InvalidLog(f"{a(kind)} stands at most {most} high", path=where)
        if board.tile(parcel):
            raise InvalidLog(f"{parcel} is given in both 'rows' and 'tiles'", path=where)
        for _ in range(height):
            board = board.with_tile(parcel, kind)
    for index, edge in enumerate(given.sidewalks):
        with located(f"{path}.sidewalks[{index}]"):
            board = board.with_sidewalk(edge)
    return board


def _stacks(
    given: SeatDocument, rules: Rules, path: str
) -> Iterator[tuple[str, str, str, int] | InvalidLog]:
    """The path, parcel, kind and height of each of a seat's tiles, or why it is none."""
    board, kinds = rules.empty_board(), rules._lookups.zones | rules._lookups.improvements
    for row, _, stack in tiles_in_rows(given.rows or (), board):
        where = f"{path}.rows[{row}]"
        yield InvalidLog(stack, path=where) if isinstance(stack, str) else (where, *stack)
    for parcel, typed in (given.tiles or {}).items():
        name, height = split_stack_name(typed)
        if tile_name(name, rules) not in kinds:
            name, height = split_stack_name(as_id(typed))
        kind, where = tile_name(name, rules), child(f"{path}.tiles", parcel)
        try:
            board.with_tile(parcel, kind)
        except InvalidArgument as error:
            yield InvalidLog(str(error), path=where)
        else:
            yield where, parcel, kind, height
    for index, edge in enumerate(given.sidewalks):
        try:
            board.canonical_edge(edge)
        except InvalidArgument as error:
            yield InvalidLog(str(error), path=f"{path}.sidewalks[{index}]")


def _counters(given: dict[str, int], rules: Rules, path: str) -> Mapping[str, int]:
    counters = dict(rules.variant.counters)
    for typed, value in given.items():
        where = child(f"{path}.counters", typed)
        check_range(value, 0, MOST, where)
        counters[_known(resolve(typed, counters), counters, "a counter", where)] = value
    return FrozenMap(counters)


def _decisions(given: SeatDocument, rules: Rules, board: Board, path: str) -> Decisions:
    abilities, parcels = rules._lookups.abilities, board.layout.parcels
    offers = [
        Offered(
            abilities[_known(each.ability, abilities, "an ability", f"{path}.offers")],
            each.at and _known(each.at, parcels, "a parcel", f"{path}.offers"),
            each.required,
        )
        for each in given.offers
    ]
    offered = [_known(id, abilities, "an ability", f"{path}.offered") for id in given.offered]
    return Decisions(
        must_play=given.pending is None or given.zone_to_play,
        activations=tuple(_activated(each, rules, board, path) for each in given.pending or ()),
        offers=tuple(offers),
        reactivated=tuple(
            _known(at, parcels, "a parcel", f"{path}.reactivated") for at in given.reactivated
        ),
        offered=tuple(dict.fromkeys([*offered, *(each.source for each in offers)])),
    )


def _activated(given: _Pending, rules: Rules, board: Board, path: str) -> Activated:
    tile = given.source, board.tiles.get(given.source)
    if not (fresh := rules._layouts[board.layout.id].activated.get(tile)):
        problem = f"{brief(given.source)} holds no zone with an ability"
        raise InvalidLog(problem, path=f"{path}.pending")
    if not 0 <= given.built < fresh.zone.at_most:
        problem = f"{given.source} cannot be pending with {brief(given.built)} built"
        raise InvalidLog(problem, path=f"{path}.pending")
    return fresh.after(given.built)


def _sent(given: _Sent, rules: Rules, seats: int, path: str) -> Sent:
    effects = []
    for index, raw in enumerate(given.effects):
        where = f"{path}.effects[{index}]"
        if (kind := tagged(raw, _EFFECTS, "effect", where)) is Send:
            raise InvalidLog("Send cannot be sent", path=where)
        effects.append(structure({key: raw[key] for key in raw if key != "type"}, kind, where))
    with located(path):
        check_effect(send := Send(given.to, effects), rules, seats)
    return Sent(send, given.source)


def _known(name: str, known: Any, noun: str, path: str) -> str:
    if name not in known:
        raise InvalidLog(f"{brief(name)} is not {noun}{suggestion(name, known)}", path=path)
    return name
