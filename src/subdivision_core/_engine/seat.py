"""What one seat has."""

from typing import NamedTuple

from attrs import frozen

from .._board.board import Board
from .._rules.effects import Option
from .._rules.scoring import ScoreItem
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .._vocabulary.values import Immutable, whole

Hand = tuple[str, ...]


@frozen(weakref_slot=False)
class Activation(Immutable):
    """An activated zone that has not been used up."""

    source: str
    """The zone's parcel."""
    zone: str
    """Its kind."""
    builds: str
    """An improvement, ``sidewalk``, or the id of the zone's :class:`Ability`."""
    built: int
    """The pieces that it has built so far."""
    targets: tuple[str, ...]
    """The parcels or edges on which it could be used now; perhaps none."""
    options: tuple[Option, ...] = ()
    """For an :class:`Ability`, the options that are legal now."""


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
    activations: tuple[Activation, ...] = ()
    """None, unless one of them could be used. One that is part-used comes first."""
    reactivated: tuple[str, ...] = ()
    """The zones that an effect has activated in this step."""

    @property
    def awarded(self) -> int:
        """The points of its awards."""
        return sum([item.points for item in self.awards]) if self.awards else 0


def seat_number(player: object, seats: int) -> int:
    """The seat that a query is about. ``True`` and ``1.0`` equal 1, but are no seats."""
    if type(number := whole(player)) is not int or not 0 <= number < seats:
        known = "the only seat is 0" if seats == 1 else f"the seats are 0 to {seats - 1}"
        raise InvalidArgument(f"there is no seat {brief(player)}; {known}")
    return number
