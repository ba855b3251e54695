"""What one seat has: in the open, and in its hand."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from attrs import field, frozen

from .._board.board import Board
from .._board.places import Places
from .._rules.effects import Option
from .._rules.lookups import Activated, Lookups
from .._rules.scoring import ScoreItem
from .._vocabulary.checks import plain
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .._vocabulary.values import Memo, whole

Zones = tuple[str, ...]
Pending = tuple[tuple[str, int], ...]
"""A seat's activations as files list them: each zone's parcel, and the pieces it has built."""


class Seat(NamedTuple):
    """One player's holdings, at some point of a step."""

    board: Board
    money: int
    awards: tuple[ScoreItem, ...] = ()
    activations: tuple[Activated, ...] = ()
    """``settle`` keeps them only if one could be used. One that is part-used comes first."""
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

    @property
    def pending(self) -> Pending:
        """Its activations, without what they could do."""
        return tuple([(each.source, each.built) for each in self.activations])


# Every action makes one. As `_make`, this takes all the fields in order, in half the time.
make_seat: Callable[[Iterable[Any]], Seat] = partial(tuple.__new__, Seat)


def resumed(lookups: Lookups, seat: Seat, pending: Pending) -> Seat:
    """A seat with the activations that a file lists."""
    fresh = [(lookups.activated[at, seat.board.tile(at) or ""], built) for at, built in pending]
    return seat._replace(activations=tuple([each.after(built) for each, built in fresh]))


@frozen
class Hand:
    """One player's zones in a turn, and its pick once it has made one."""

    held: Zones
    """As the turn began. A log without secrets has none."""
    placed: str | None
    discarded: str | None
    zones: Zones = field(eq=False)
    """What it holds now."""
    kinds: Zones = field(eq=False)
    """The different zones that it held."""


def holding(held: Zones, zone: str | None = None, placed: bool = False) -> Hand:
    """A hand of some zones, perhaps with one of them placed or else discarded."""
    left, zone = list(held), zone and plain(zone)
    if held and zone:
        left.remove(zone)
    on_board, in_box = (zone, None) if placed else (None, zone)
    return Hand(held, on_board, in_box, tuple(left), tuple(dict.fromkeys(held)))


HANDS = Memo(holding)
PICKED = Memo(lambda pick: holding(*pick))
NO_HAND = holding(())


def seat_number(player: object, seats: int) -> int:
    """The seat that a query is about. ``True`` and ``1.0`` equal 1, but are no seats."""
    if type(number := whole(player)) is not int or not 0 <= number < seats:
        known = "the only seat is 0" if seats == 1 else f"the seats are 0 to {seats - 1}"
        raise InvalidArgument(f"there is no seat {brief(player)}; {known}")
    return number
