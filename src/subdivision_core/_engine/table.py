"""What every seat knows: the set-up of the game, and the table as a step begins."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import Factory, field, frozen

from .._board import places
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
    lookups = lookups_of(rules)
    shown = tuple([None if card and card.secret else card for card in dealt(rules, names, cards)])
    own_rules = [(card.rule,) if card and card.rule else () for card in shown]
    play_rules = tuple([rules.play_rules + own for own in own_rules])
    drawn = tuple(map(lookups.bonus_tiles.get, tiles))
    return Setup(rules, names, start, drawn, shown, tuple(range(len(names))), lookups, play_rules)


def dealt(rules: Rules, names: Sequence[str], ids: Ids) -> tuple[Card | None, ...]:
    """Each seat's card, from their ids if there are any."""
    by_id: dict[str | None, Card] = {card.id: card for card in rules.cards}
    return tuple(map(by_id.get, ids)) or (None,) * len(names)


def _has_plenty(table: "Table") -> bool:
    plenty = table.setup.lookups.plenty
    # Only a turn that begins with no activations is sure to keep within that margin.
    if plenty is None or not table.moment.turn or table.played:
        return False
    return places.stay_within([seat.board for seat in table.seats], *plenty)


@frozen(weakref_slot=False)
class Table:
    """The table as a turn or bonus step began, which is all that seats see of each other in it."""

    setup: Setup
    moment: Moment
    die: str | None
    seats: tuple[Seat, ...]
    bonus_winners: tuple[tuple[int, ...], ...]
    """For each bonus step so far, the seats that won its tile."""
    has_plenty: bool = field(init=False, default=Factory(_has_plenty, takes_self=True))
    """True only if nothing can run out in this step, so that play need not count the box."""

    @property
    def played(self) -> tuple[int, ...]:
        """The seats that had played their zone before it began, as a start position may say."""
        start = self.setup.start
        return start.played and (start.played if start.moment == self.moment else ())


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one seat's item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
