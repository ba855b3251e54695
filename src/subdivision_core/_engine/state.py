"""The state of a game, split by how often each part changes so that states can share it."""

from __future__ import annotations

from typing import Final

from attrs import field, frozen

from .._board.board import Board, new_board
from .._board.tables import Roll, Site, Tables
from .._quick import quick
from .._rules.bonus import BonusTile
from .._rules.rules import Rules
from .._rules.variant import Variant
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .deal import Deal
from .hands import Hand, Pick

Picks = tuple[tuple[Pick, ...], ...]
"""The picks of the finished turns: turn by turn, and within a turn seat by seat."""
Winners = tuple[tuple[int, ...], ...]
"""For each bonus step so far, the seats that won its tile."""
Pending = tuple[Site, int, int]
"""An activation: its site, the pieces built so far, and where the next could go."""
Seat = tuple[int, int, tuple[Pending, ...], int, Pick]
"""A seat's money, its board's bits, its activations, how many actions they allow, its last pick.

It is a plain tuple because every action makes one. There are no activations unless something
could be built, and one that is part-used comes first.
"""
PENDING: Final = 2
"""Where the activations are in a seat."""


@frozen
class PlayerState:
    """All that one seat has."""

    money: int
    """Its dollars."""
    hand: tuple[str, ...]
    """Its zones, sorted; empty in a bonus step and at the end."""
    board: Board
    """Its board."""


@frozen(cache_hash=True)
class Setup:
    """What stays the same for a whole game."""

    rules: Rules
    names: tuple[str, ...]
    deal: Deal
    tiles: tuple[BonusTile | None, ...]


@frozen(weakref_slot=False)
class Stage:
    """What stays the same for one turn or bonus step.

    Its money and boards are as the step began, which is all that seats see of each other.
    """

    setup: Setup
    step: int
    money: tuple[int, ...]
    boards: tuple[int, ...]
    hands: tuple[Hand, ...]
    picks: Picks
    bonus_winners: Winners
    tables: Tables = field(eq=False)
    roll: Roll = field(eq=False)
    total: int = field(eq=False)
    """The sum of the headroom and the boards, whose counters show what the box has left."""
    scarce: bool = field(eq=False)
    """Whether anything could run out in this step. Mostly not, and play need not count."""


@frozen(repr=False)
class State:
    """A moment in a game. It knows everything, so give players a :class:`View` instead.

    States are immutable, hashable and picklable, and equal when play has led to the same
    place, in whatever order the seats acted.
    """

    _stage: Stage
    _seats: tuple[Seat, ...]
    to_act: tuple[int, ...]
    """The seats that have a decision to make, ascending."""

    @property
    def players(self) -> tuple[PlayerState, ...]:
        """Each seat's money, hand and board."""
        tables = self._stage.tables
        players: tuple[PlayerState, ...] = ()
        for player, (money, bits, _, _, _) in enumerate(self._seats):
            players += (_new_player(money, hand_of(self, player), new_board(tables, bits)),)
        return players

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return not self.to_act

    @property
    def step(self) -> int:
        """The turns and bonus steps so far, counting bonus steps that needed no decision."""
        return self._stage.step

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return round_and_turn(self.rules.variant, self.step)[0]

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
        return round_and_turn(self.rules.variant, self.step)[1]

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` in a bonus step and at the end."""
        number, turn = round_and_turn(self.rules.variant, self.step)
        return self.deal.rolls[number - 1][turn - 1] if turn else None

    @property
    def rules(self) -> Rules:
        """What the game is played by."""
        return self._stage.setup.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._stage.setup.names

    @property
    def deal(self) -> Deal:
        """All of the game's chance, what is still to come included."""
        return self._stage.setup.deal

    def __repr__(self) -> str:
        return f"<State at {moment(self.rules.variant, self.step)}, to_act={self.to_act}>"


_new_player = quick(PlayerState)
new_stage = quick(Stage)
new_state = quick(State)


def hand_of(state: State, player: int) -> Hand:
    """A seat's zones now: those that it began the step with, less any that it has played."""
    _, _, pending, _, pick = state._seats[player]
    hand = state._stage.hands[player]
    return pick.left if hand and (pending or player not in state.to_act) else hand


def round_and_turn(variant: Variant, step: int) -> tuple[int, int | None]:
    """Where a step falls. Every round but the first opens with a bonus step."""
    finished, turn = divmod(step + 1, variant.turns + 1)
    return min(finished + 1, variant.rounds), turn or None


def moment(variant: Variant, step: int) -> str:
    """A step in words."""
    number, turn = round_and_turn(variant, step)
    if turn:
        return f"round {number}, turn {turn}"
    if step + 1 == variant.rounds * (variant.turns + 1):
        return "the end of the game"
    return f"the bonus step of round {number}"


def is_seat(player: object, seats: int) -> bool:
    """Whether a value is a seat's index. ``True`` and ``1.0`` equal 1, but are not."""
    return type(player) is int and 0 <= player < seats


def no_seat(player: object, seats: int) -> str:
    """Why a value is no seat's index."""
    known = "the only seat is 0" if seats == 1 else f"the seats are 0 to {seats - 1}"
    return f"there is no seat {brief(player)}; {known}"


def check_seat(player: object, seats: int) -> None:
    """Refuse a query about a seat that does not exist."""
    if not is_seat(player, seats):
        raise InvalidArgument(no_seat(player, seats))
