"""What one seat has."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from .._board.board import Board
from .._board.places import Places
from .._rules.effects import Option
from .._rules.lookups import Activated
from .._rules.scoring import ScoreItem
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .._vocabulary.values import whole

Hand = tuple[str, ...]


class Pick(NamedTuple):
    """A seat's choice in one turn."""

    held: Hand
    placed: str | None = None
    discarded: str | None = None


class Seat(NamedTuple):
    """One player, at some point of a step."""

    board: Board
    money: int
    awards: tuple[ScoreItem, ...]
    hand: Hand
    pick: Pick | None = None
    """``None`` until it has played its zone of this turn."""
    activations: tuple[Activated, ...] = ()
    """None, unless one of them could be used. One that is part-used comes first."""
    reactivated: tuple[str, ...] = ()
    """The zones that an effect has activated in this step."""
    targets: tuple[Places, ...] = ()
    """Where each activation could build now. This and the next are filled in by ``settle``."""
    options: tuple[tuple[str, Option], ...] = ()
    """The legal options of the abilities that are code, each with its source."""

    @property
    def awarded(self) -> int:
        """The points of its awards."""
        return sum([item.points for item in self.awards]) if self.awards else 0


# Every action makes one. As `_make`, this takes all the fields in order, in half the time.
make_seat: Callable[[Iterable[Any]], Seat] = partial(tuple.__new__, Seat)


@lru_cache(maxsize=4096)
def picked(hand: Hand, zone: str, placed: bool) -> tuple[Pick, Hand]:
    """A pick from a hand, and the zones that it leaves. A log without secrets has no hands."""
    left, zone = list(hand), zone and str(zone)
    if hand:
        left.remove(zone)
    return Pick(hand, zone, None) if placed else Pick(hand, None, zone), tuple(left)


def seat_number(player: object, seats: int) -> int:
    """The seat that a query is about. ``True`` and ``1.0`` equal 1, but are no seats."""
    if type(number := whole(player)) is not int or not 0 <= number < seats:
        known = "the only seat is 0" if seats == 1 else f"the seats are 0 to {seats - 1}"
        raise InvalidArgument(f"there is no seat {brief(player)}; {known}")
    return number
