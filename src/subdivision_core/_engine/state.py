"""The state of a game, split by how often each part changes so that states can share it."""

from typing import Any

from attrs import frozen

from .._board.board import Board
from .._rules.rules import Rules
from .._vocabulary.values import Immutable, slot_setters
from .calendar import Moment
from .deal import Deal
from .seat import Hand, Seat
from .table import Table


@frozen
class PlayerState(Immutable):
    """All that one seat has."""

    money: int
    """Its dollars."""
    hand: tuple[str, ...]
    """Its zones, sorted; empty in a bonus step and at the end."""
    board: Board
    """Its board."""
    awards: int = 0
    """The points that it has been awarded."""


@frozen(weakref_slot=False)
class Stage:
    """What stays the same for one step: the table that all can see, and the secrets behind it."""

    table: Table
    deal: Deal
    """It has no hands if the game came from a log without secrets."""
    picks: tuple[tuple[Hand, ...], ...]
    """Each seat's hand as each finished turn left it."""


class AtTable(Immutable):
    """What a state and a view have in common."""

    __slots__ = ()
    _known: Any
    to_act: tuple[int, ...]

    @property
    def _table(self) -> Table:
        table: Table = self._known.table
        return table

    @property
    def rules(self) -> Rules:
        """What the game is played by."""
        return self._table.setup.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._table.setup.names

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return not self.to_act

    @property
    def step(self) -> int:
        """The turns and bonus steps so far, needed or not; pass it back to :meth:`Game.play`."""
        return self._table.moment.step

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return self._table.moment.round

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
        return self._table.moment.turn

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` in a bonus step and at the end."""
        return self._table.die


@frozen(init=False, repr=False)
class State(AtTable):
    """A moment in a game. It knows everything, so give players a :class:`View` instead.

    States are immutable, hashable and picklable, and equal when play has led to the same
    place, in whatever order the seats acted.
    """

    _known: Stage
    _seats: tuple[Seat, ...]
    _hands: tuple[Hand, ...]
    to_act: tuple[int, ...]
    """The seats that have a decision to make, ascending."""

    def __init__(
        self,
        known: Stage,
        seats: tuple[Seat, ...],
        hands: tuple[Hand, ...],
        to_act: tuple[int, ...],
    ) -> None:
        _set_known(self, known)
        _set_seats(self, seats)
        _set_hands(self, hands)
        _set_to_act(self, to_act)

    @property
    def players(self) -> tuple[PlayerState, ...]:
        """Each seat's money, hand and board."""
        pairs = zip(self._seats, self._hands, strict=True)
        return tuple([PlayerState(s.money, hand.zones, s.board, s.awarded) for s, hand in pairs])

    @property
    def deal(self) -> Deal:
        """All of the game's chance, what is still to come included."""
        return self._known.deal

    def __repr__(self) -> str:
        return f"<State at {moment_of_state(self)}, to_act={self.to_act}>"


_set_known, _set_seats, _set_hands, _set_to_act = slot_setters(State)


def moment_of_state(state: State) -> Moment:
    """Where a state stands; as text, that is in words."""
    return state._table.moment
