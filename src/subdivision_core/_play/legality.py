"""The legal actions, as a sequence that makes only the actions asked for."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from .._board.places import ALL_PARCELS, parcels_in
from .._vocabulary.checks import expect, seat_number
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import Immutable
from .actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing
from .decks import choices_of
from .seat import FROM_HAND, Hand, Offered, Seat
from .state import State
from .table import Table
from .turn import Turn

Row = tuple[Callable[..., Action], tuple[Any, ...], Sequence[Any]]
"""Actions that differ only in their last field: their maker, the others, and each last one."""
_LASTS = itemgetter(2)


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
    must_play, uses = seat.decisions.must_play, seat.uses
    is_bound = uses and uses[0].by.required
    rows = _picks(Turn(table, player, seat), hand) if must_play and not is_bound else []
    for by, targets, options in uses:
        if isinstance(by, Offered):
            rows += [(Choose, (player, by.source, one.name), (one.at,)) for one in options]
        elif by.ability:
            rows += [(Build, (player, one.name, by.source), (one.at,)) for one in options]
        elif by.piece == SIDEWALK:
            rows.append((LaySidewalk, (player, by.source), targets))
        else:
            rows.append((Build, (player, by.piece, by.source), targets))
    if uses and not must_play and not is_bound:
        rows.append((EndTurn, (), (player,)))
    if seat.decisions.keeping:
        rows += _keeps(table, player, seat, hand)
    return Legal(rows) if rows else ()


def _picks(turn: Turn, hand: Hand) -> list[Row]:
    """Where the first zone may go, so may the others, unless a rule is asked about each."""
    rows: list[Row] = []
    is_asked = turn.rules.forbid or turn.rules.price or turn.rules.cost
    for zone in dict.fromkeys(hand.held):
        if is_asked or not rows:
            places = (
                *parcels_in(turn.board, placing(turn, zone, FROM_HAND, ALL_PARCELS)[0]),
                None,
            )
        rows.append((_pick, (turn.player, zone), places))
    return rows


def _pick(player: int, zone: str, at: str | None) -> Action:
    return PlaceZone(player, zone, at) if at else Discard(player, zone)


def _keeps(table: Table, player: int, seat: Seat, hand: Hand) -> Iterator[Row]:
    for deck, drawn, kept in zip(
        table.setup.rules.decks, hand.drawn, seat.holdings.cards, strict=True
    ):
        if deck.id in seat.decisions.keeping:
            yield Choose, (player, deck.id), choices_of(drawn, kept)


class Legal(Sequence[Action], Immutable):
    """The legal actions of a seat that is due. Behaves as a tuple, and equals a list too."""

    __slots__ = ("_length", "_rows")

    def __init__(self, rows: list[Row]) -> None:
        self._rows, self._length = rows, sum(map(len, map(_LASTS, rows)))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        return (kind(*fields, last) for kind, fields, lasts in self._rows for last in lasts)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and index >= 0:
            rest = index
            for kind, fields, lasts in self._rows:
                if rest < len(lasts):
                    return kind(*fields, lasts[rest])
                rest -= len(lasts)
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
