"""The legal actions, as a sequence that makes only the actions asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._board.places import parcels_in
from .._board.sets import ALL_PARCELS
from .._rules.effects import Option
from .._vocabulary.checks import expect, seat_number
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import Immutable
from .actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing
from .decks import choices_of
from .seat import FROM_HAND, Activated, Hand, Offered, Seat
from .state import State
from .table import Table
from .turn import Turn

Row = tuple[Callable[[int, Any, Any], Action], Any, Sequence[Any]]
"""Actions that differ in one thing: their maker, what they share, and that thing for each."""


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost far less than listing it.

    :raises InvalidArgument: if there is no such seat.
    """
    if type(state) is not State or type(player) is not int or player not in state.to_act:
        expect(state, State, "a state")
        player = seat_number(player, len(state._seats))
    return actions_of(state._table, player, state._seats[player], state._hands[player])


def actions_of(table: Table, player: int, seat: Seat, hand: Hand) -> Sequence[Action]:
    """A seat's cards to keep, or its zones to play and then all that it could use or decline."""
    decisions, uses = seat.decisions, seat.uses
    is_free = not (uses and uses[0].by.required)
    rows = _zone_plays(Turn(table, player, seat), hand) if decisions.must_play and is_free else []
    for use in uses:
        rows.append((_take, use.by, use.options) if use.options else (_build, use.by, use.targets))
    if uses and is_free and not decisions.must_play:
        rows.append((_end_turn, None, (None,)))
    if decisions.keeping:
        rows += _keeps(table, seat, hand)
    return Legal(player, rows) if rows else ()


def _zone_plays(turn: Turn, hand: Hand) -> list[Row]:
    """Where the first zone may go, so may the others, unless a rule is asked about each."""
    rows: list[Row] = []
    is_asked = turn.rules.forbid or turn.rules.price or turn.rules.cost
    previous = None
    for zone in hand.held:
        if zone != previous:
            if is_asked or not previous:
                parcels, _ = placing(turn, zone, FROM_HAND, ALL_PARCELS)
                places = (*parcels_in(turn.board, parcels), None)
            rows.append((_play_zone, previous := zone, places))
    return rows


def _keeps(table: Table, seat: Seat, hand: Hand) -> Iterator[Row]:
    decks = table.setup.rules.decks
    for deck, drawn, kept in zip(decks, hand.drawn, seat.holdings.cards, strict=True):
        if deck.id in seat.decisions.keeping:
            yield Choose, deck.id, choices_of(drawn, kept)


def _play_zone(player: int, zone: str, at: str | None) -> Action:
    return PlaceZone(player, zone, at) if at else Discard(player, zone)


def _build(player: int, by: Activated, place: str) -> Action:
    if by.piece == SIDEWALK:
        return LaySidewalk(player, by.source, place)
    return Build(player, by.piece, by.source, place)


def _take(player: int, by: Activated | Offered, option: Option) -> Action:
    if isinstance(by, Offered):
        return Choose(player, by.source, option.name, option.at)
    return Build(player, option.name, by.source, str(option.at))


def _end_turn(player: int, _shared: None, _own: None) -> Action:
    return EndTurn(player)


class Legal(Sequence[Action], Immutable):
    """The legal actions of a seat that is due. Behaves as a tuple, and equals a list too."""

    __slots__ = ("_length", "_player", "_rows")

    def __init__(self, player: int, rows: list[Row]) -> None:
        length = 0
        for _, _, differing in rows:
            length += len(differing)
        self._player, self._rows, self._length = player, rows, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        player = self._player
        return (make(player, shared, own) for make, shared, each in self._rows for own in each)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and index >= 0:
            rest = index
            for make, shared, differing in self._rows:
                if rest < (count := len(differing)):
                    return make(self._player, shared, differing[rest])
                rest -= count
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Legal | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
