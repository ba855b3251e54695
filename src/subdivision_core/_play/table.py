"""What every seat knows: the set-up of the game, and the table as a step begins."""

from typing import Any, NamedTuple

from attrs import field, frozen

from .._rules.bonus import BonusTile
from .._rules.holdings import Cards, Holdings
from .calendar import Moment, Start
from .lookups import Binding
from .rules import Rules
from .seat import Seat

Seats = tuple[Seat, ...]


@frozen(cache_hash=True)
class Setup:
    """What stays the same for a whole game, and is no secret."""

    rules: Rules
    names: tuple[str, ...]
    start: Start
    tiles: tuple[BonusTile | None, ...]


class Past(NamedTuple):
    """What everyone remembers, and the seats no longer show."""

    bonus_winners: tuple[tuple[int, ...], ...]
    """For each bonus step so far, the seats that won its tile."""
    cards: tuple[tuple[tuple[Cards, ...], ...], ...]
    """For each deck, and each of its draws that is no longer in force, each seat's cards."""


@frozen(weakref_slot=False)
class Table:
    """The table as a step began, which is all that seats see of each other in it."""

    setup: Setup
    moment: Moment
    die: str | None
    past: Past
    seats: Seats
    """With their secret cards face down, until the end."""
    holdings: tuple[Holdings, ...] = field(eq=False)
    binding: tuple[Binding, ...] = field(eq=False)
    tally: int = field(eq=False)
    """The pieces that these boards have taken from the box."""

    def __reduce__(self) -> tuple[Any, ...]:
        return set_table, (self.setup, self.moment, self.die, self.past, self.seats)


def set_table(setup: Setup, moment: Moment, die: str | None, past: Past, seats: Seats) -> Table:
    """The table at which some seats sit."""
    rules = setup.rules
    if rules._lookups.secrets and moment.phase != "end":
        seats = tuple([as_others_see(seat, rules) for seat in seats])
    holdings, binding, tally = [], [], 0
    for seat in seats:
        holdings.append(own := seat.holdings)
        binding.append(rules._binding[own.cards])
        tally += own.board._tally
    return Table(setup, moment, die, past, seats, tuple(holdings), tuple(binding), tally)


def as_others_see(seat: Seat, rules: Rules) -> Seat:
    """A seat with its secret cards face down."""
    return seat._replace(holdings=face_down(seat.holdings, rules))


def face_down(holdings: Holdings, rules: Rules) -> Holdings:
    """Some holdings with ``None`` for each secret card."""
    secrets = rules._lookups.secrets
    cards = [tuple([None if id in secrets else id for id in deck]) for deck in holdings.cards]
    return holdings._replace(cards=tuple(cards))
