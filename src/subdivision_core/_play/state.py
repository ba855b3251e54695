"""The state of a game, and what a view has in common with it."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from .._board.board import Board
from .._rules.context import Context
from .._rules.holdings import Holdings
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect, seat_number
from .._vocabulary.values import Immutable
from .deal import Deal
from .rules import Rules
from .seat import Hand
from .standing import Standing
from .table import Seats, Table


@frozen
class PlayerState(Immutable):
    """All that one seat has."""

    money: int
    """Its dollars."""
    hand: tuple[str, ...]
    """Its zones, sorted; empty between turns and at the end."""
    board: Board
    """Its board."""
    awards: int
    """The points that it has been awarded."""
    counters: Mapping[str, int]
    """Its counters, by name."""
    cards: tuple[str | None, ...]
    """The ids of the cards in force for it, deck by deck."""


def player_state(holdings: Holdings, hand: Hand) -> PlayerState:
    """One seat's holdings and hand, as callers read them."""
    board, money, _, counters, _ = holdings
    return PlayerState(money, hand.zones, board, holdings.awarded, counters, holdings.all_cards)


@frozen
class AtTable(Immutable):
    """What a state and a view have in common."""

    _table: Table
    to_act: tuple[int, ...]
    """The seats that have a decision to make, ascending."""
    _seats: Seats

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
        return self._table.moment.phase == "end"

    @property
    def step(self) -> int:
        """How many steps have gone by, needed or not: turns, bonus steps and keep steps."""
        return self._table.moment.step

    @property
    def phase(self) -> Literal["turn", "bonus", "keep", "end"]:
        """Which kind of step is under way, or ``end``."""
        return self._table.moment.phase

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return self._table.moment.round

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step, a keep step and at the end."""
        return self._table.moment.turn

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` whenever :attr:`turn` is."""
        return self._table.die

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game is over, or if a solo target was missed."""
        return self._standing().winners() if self.is_over else ()

    def context(self, seat: int) -> Context:
        """What a scoring rule or a measure is given about a seat, as the boards stand here."""
        return self._standing().context(seat_number(seat, len(self._seats)))

    def _standing(self) -> Standing:
        table, holdings = self._table, tuple([seat.holdings for seat in self._seats])
        return Standing(table.setup.rules, holdings, table.moment, table.die)


@frozen(repr=False)
class State(AtTable):
    """A moment in a game. It knows everything, so give players a :class:`View` instead.

    States are immutable, hashable and picklable, and equal when play has led to the same
    place, in whatever order the seats acted.
    """

    _hands: tuple[Hand, ...]
    _picks: tuple[tuple[Hand, ...], ...]
    """Each seat's hand as each finished turn left it."""
    deal: Deal
    """All of the game's chance, what is still to come included."""

    @property
    def players(self) -> tuple[PlayerState, ...]:
        """What each seat has."""
        return tuple(map(player_state, [seat.holdings for seat in self._seats], self._hands))

    def __repr__(self) -> str:
        return f"<State at {self._table.moment}, to_act={self.to_act}>"


def score(state: State) -> tuple[ScoreSheet, ...]:
    """Every seat's score as the boards stand, at any point of a game.

    :raises PluginError: if a scoring rule fails.
    """
    expect(state, State, "a state")
    return state._standing().sheets()


def score_player(state: AtTable, player: int) -> ScoreSheet:
    """One seat's sheet, from a state or a view, without the work of scoring the others."""
    expect(state, AtTable, "a state or a view")
    return state._standing().sheet(seat_number(player, len(state._seats)))
