"""The state of a game, split by how often each part changes so that states can share it."""

from typing import NamedTuple

from attrs import frozen

from .._board.board import Board
from .._rules.rules import Rules
from .._vocabulary.values import Immutable, slot_setters
from .calendar import Moment
from .deal import Deal
from .seat import Pick, Seat
from .table import Table

Picks = tuple[tuple[Pick, ...], ...]
"""The picks of the finished turns: turn by turn, and within a turn seat by seat."""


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


class Stage(NamedTuple):
    """What stays the same for one step: the table that all can see, and the secrets behind it."""

    table: Table
    deal: Deal
    """It has no hands if the game came from a log without secrets."""
    picks: Picks


@frozen(init=False, repr=False)
class State(Immutable):
    """A moment in a game. It knows everything, so give players a :class:`View` instead.

    States are immutable, hashable and picklable, and equal when play has led to the same
    place, in whatever order the seats acted.
    """

    _stage: Stage
    _seats: tuple[Seat, ...]
    to_act: tuple[int, ...]
    """The seats that have a decision to make, ascending."""

    def __init__(self, stage: Stage, seats: tuple[Seat, ...], to_act: tuple[int, ...]) -> None:
        _set_stage(self, stage)
        _set_seats(self, seats)
        _set_to_act(self, to_act)

    @property
    def players(self) -> tuple[PlayerState, ...]:
        """Each seat's money, hand and board."""
        return tuple(
            [PlayerState(seat.money, seat.hand, seat.board, seat.awarded) for seat in self._seats]
        )

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return not self.to_act

    @property
    def step(self) -> int:
        """The turns and bonus steps so far, counting bonus steps that needed no decision."""
        return self._stage.table.moment.step

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return self._stage.table.moment.round

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
        return self._stage.table.moment.turn

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` in a bonus step and at the end."""
        return self._stage.table.die

    @property
    def rules(self) -> Rules:
        """What the game is played by."""
        return self._stage.table.setup.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._stage.table.setup.names

    @property
    def deal(self) -> Deal:
        """All of the game's chance, what is still to come included."""
        return self._stage.deal

    def __repr__(self) -> str:
        return f"<State at {moment_of_state(self)}, to_act={self.to_act}>"


_set_stage, _set_seats, _set_to_act = slot_setters(State)


def moment_of_state(state: State) -> Moment:
    """Where a state stands; as text, that is in words."""
    return state._stage.table.moment
