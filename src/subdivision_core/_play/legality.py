"""The legal actions, as a sequence that makes only the actions asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._board import places
from .._board.places import ALL_PARCELS
from .._rules.calling import in_play
from .._vocabulary.checks import expect, seat_number
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import Immutable
from .actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import PLACING, allowed
from .decks import choices_of
from .seat import FROM_HAND, Hand, Offered, Seat
from .state import State
from .table import Table
from .turn import Turn

Row = tuple[Callable[..., Action], tuple[Any, ...], Sequence[Any]]
"""Actions that differ only in their last field: their class, the others, and each last one."""


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost far less than listing it.

    :raises InvalidArgument: if there is no such seat.
    """
    expect(state, State, "a state")
    player = seat_number(player, len(state._seats))
    return actions_of(state._table, player, state._seats[player], state._hands[player])


def actions_of(table: Table, player: int, seat: Seat, hand: Hand) -> Sequence[Action]:
    """A seat's cards to keep, or its zones to play and then all that it could use or decline."""
    must_play, keeping, activations, offers, *_ = seat.decisions
    is_bound = (activations and activations[0].must_go_on) or any(one.required for one in offers)
    rows: list[Row] = []
    if keeping:
        rows += _keeps(table, player, seat, hand)
    if must_play and not is_bound:
        rows += in_play(_picks, Turn(table, player, seat), hand)
    rows += _uses(player, seat)
    if seat.uses and not must_play and not is_bound:
        rows.append((EndTurn, (), (player,)))
    return Legal(rows) if rows else ()


def _keeps(table: Table, player: int, seat: Seat, hand: Hand) -> Iterator[Row]:
    for index, deck in enumerate(table.setup.rules.decks):
        if deck.id in seat.decisions.keeping:
            yield (
                Choose,
                (player, deck.id),
                choices_of(hand.drawn[index], seat.holdings.cards[index]),
            )


def _picks(turn: Turn, hand: Hand) -> list[Row]:
    rows: list[Row] = []
    for zone in dict.fromkeys(hand.held):
        parcels = allowed(PLACING, turn, zone, FROM_HAND, ALL_PARCELS)
        rows.append((PlaceZone, (turn.player, zone), places.parcels_in(turn.board, parcels)))
        rows.append((Discard, (turn.player,), (zone,)))
    return rows


def _uses(player: int, seat: Seat) -> Iterator[Row]:
    for by, targets, options in seat.uses:
        if isinstance(by, Offered):
            yield from ((Choose, (player, by.source, one.name), (one.at,)) for one in options)
        elif by.ability:
            yield from ((Build, (player, one.name, by.source), (one.at,)) for one in options)
        elif by.piece == SIDEWALK:
            yield LaySidewalk, (player, by.source), targets
        else:
            yield Build, (player, by.piece, by.source), targets


class Legal(Sequence[Action], Immutable):
    """The legal actions of a seat that is due. Behaves as a tuple, and equals a list too."""

    __slots__ = ("_length", "_rows")

    def __init__(self, rows: list[Row]) -> None:
        self._rows, self._length = rows, sum([len(row[2]) for row in rows])

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        return (kind(*fields, last) for kind, fields, lasts in self._rows for last in lasts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        index, row = range(self._length)[index], 0
        while index >= len(lasts := self._rows[row][2]):
            index, row = index - len(lasts), row + 1
        kind, fields, _ = self._rows[row]
        return kind(*fields, lasts[index])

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
