"""The state of a game, split by how often each part changes so that states can share it."""

from __future__ import annotations

from attrs import field, frozen

from .._content.board import Board
from .._content.bonus import BonusTile
from .._content.rules import Rules
from .._content.variant import Variant
from .._errors import InvalidArgument
from .._text import brief
from .deal import Deal, Hand

Pick = tuple[Hand, str, bool]
"""A seat's choice in one turn: the hand that it held, the zone played, and whether it was placed."""

Pending = tuple[int, int, int]
"""An activation: its site's index, the pieces built so far, and where the next could go."""


@frozen(weakref_slot=False)
class PlayerState:
    """All that one seat has."""

    money: int
    """Its dollars."""
    hand: tuple[str, ...]
    """Its zones, sorted; empty in a bonus step and at the end."""
    board: Board
    """Its board."""
    _pick: Pick | None = field(default=None, repr=False)
    # Empty unless something could be built. One that is part-used comes first.
    _pending: tuple[Pending, ...] = field(default=(), repr=False)


@frozen(cache_hash=True)
class Setup:
    """What stays the same for a whole game."""

    rules: Rules
    names: tuple[str, ...]
    deal: Deal
    tiles: tuple[BonusTile | None, ...]


@frozen(weakref_slot=False)
class Stage:
    """What stays the same for one turn or bonus step."""

    setup: Setup
    step: int
    opening: tuple[PlayerState, ...]
    """The seats as the step began, which is all that they see of each other."""
    picks: tuple[tuple[Pick, ...], ...]
    """For each finished turn, each seat's pick."""
    bonus_winners: tuple[tuple[int, ...], ...]
    placed: tuple[tuple[str | None, ...], ...] = field(eq=False)
    """The public part of ``picks``."""
    matching: int = field(eq=False)
    """The parcels that match the die."""
    counters: int = field(eq=False)
    """The pieces on all the opening boards, on top of the headroom."""


@frozen(repr=False)
class State:
    """A moment in a game. It knows everything, so give players a :class:`View` instead.

    States are immutable, hashable and picklable, and equal when play has led to the same
    place, in whatever order the seats acted.
    """

    _stage: Stage
    players: tuple[PlayerState, ...]
    """Each seat's money, hand and board."""
    to_act: tuple[int, ...]
    """The seats that have a decision to make, ascending."""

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
