"""What every seat knows: the set-up of the game, and the table as a step begins."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import field, frozen

from .._rules.behaviour import Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.lookups import Lookups
from .._rules.rules import Rules, lookups_of
from .calendar import Moment, Start
from .seat import Seat

T = TypeVar("T")


@frozen(cache_hash=True)
class Setup:
    """What stays the same for a whole game, and is no secret."""

    rules: Rules
    names: tuple[str, ...]
    start: Start
    tiles: tuple[BonusTile | None, ...]
    open_cards: tuple[Card | None, ...]
    players: tuple[int, ...] = field(eq=False)
    lookups: Lookups = field(eq=False)
    play_rules: tuple[tuple[PlayRule, ...], ...] = field(eq=False)
    """Those that bind each seat."""

    def __reduce__(self) -> tuple[Any, ...]:
        ids = [[each and each.id for each in items] for items in (self.tiles, self.open_cards)]
        return set_up, (self.rules, self.names, self.start, *ids)


Ids = Sequence[str | None]


def set_up(rules: Rules, names: tuple[str, ...], start: Start, tiles: Ids, cards: Ids) -> Setup:
    """The set-up with some bonus tiles and cards."""
    lookups, seats = lookups_of(rules), len(names)
    shown: tuple[Card | None, ...] = (None,) * seats
    play_rules = (rules.play_rules,) * seats
    if cards:
        shown = tuple(None if c and c.secret else c for c in map(lookups.cards.get, cards))
        play_rules = tuple(rules.play_rules + ((c.rule,) if c and c.rule else ()) for c in shown)
    drawn = tuple(map(lookups.bonus_tiles.get, tiles))
    return Setup(rules, names, start, drawn, shown, tuple(range(seats)), lookups, play_rules)


@frozen(weakref_slot=False)
class Table:
    """The table as a turn or bonus step began, which is all that seats see of each other in it."""

    setup: Setup
    moment: Moment
    die: str | None
    seats: tuple[Seat, ...]
    bonus_winners: tuple[tuple[int, ...], ...]
    """For each bonus step so far, the seats that won its tile."""
    has_plenty: bool = field(default=False, eq=False)
    """True only if nothing can run out in this step, so that play need not count the box."""


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one seat's item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
