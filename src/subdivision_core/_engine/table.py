"""What every seat knows: the set-up of the game, and the table as a step begins."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from attrs import field, frozen

from .._board import places
from .._board.board import Board
from .._rules.behaviour import Card, PlayRule, price_after
from .._rules.bonus import BonusTile
from .._rules.context import Context
from .._rules.lookups import Activated, Lookups
from .._rules.rules import Rules, lookups_of
from .._rules.scoring import ScoreItem
from .calendar import Moment, Start
from .seat import Seat

T = TypeVar("T")
Pending = tuple[tuple[str, int], ...]
"""A seat's activations: each zone's parcel, and the pieces that it has built."""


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
        tiles, cards = (
            [each and each.id for each in items] for items in (self.tiles, self.open_cards)
        )
        return set_up, (self.rules, self.names, self.start, tiles, cards)


def set_up(
    rules: Rules,
    names: tuple[str, ...],
    start: Start,
    tiles: Sequence[str | None],
    cards: Sequence[str | None],
) -> Setup:
    """The set-up with some bonus tiles and cards, given by id."""
    lookups = lookups_of(rules)
    shown = tuple([None if card and card.secret else card for card in dealt(rules, names, cards)])
    own_rules = [(card.rule,) if card and card.rule else () for card in shown]
    play_rules = tuple([rules.play_rules + own for own in own_rules])
    drawn = tuple(map(lookups.bonus_tiles.get, tiles))
    return Setup(rules, names, start, drawn, shown, tuple(range(len(names))), lookups, play_rules)


def dealt(rules: Rules, names: Sequence[str], ids: Sequence[str | None]) -> tuple[Card | None, ...]:
    """Each seat's card, from their ids if there are any."""
    if not ids:
        return (None,) * len(names)
    by_id: dict[str | None, Card] = {card.id: card for card in rules.cards}
    return tuple(map(by_id.get, ids))


@frozen(weakref_slot=False)
class Table:
    """The table as a turn or bonus step began, which is all that seats see of each other in it."""

    setup: Setup
    moment: Moment
    die: str | None
    boards: tuple[Board, ...]
    money: tuple[int, ...]
    awards: tuple[tuple[ScoreItem, ...], ...]
    bonus_winners: tuple[tuple[int, ...], ...]
    """For each bonus step so far, the seats that won its tile."""
    pending: tuple[Pending | None, ...] = ()
    """Each seat's activations, if any seat began with some; ``None`` if it has a zone to play."""
    has_plenty: bool = False
    """True only if nothing can run out in this step, so that play need not count the box."""

    def context(self, player: int, seat: Seat) -> Context:
        """What a plugin's function may read: a seat as it stands, among the others."""
        board, money, moment = seat.board, seat.money, self.moment
        boards, purses = replaced(self.boards, player, board), replaced(self.money, player, money)
        return Context(player, board, money, boards, purses, moment.round, moment.turn, self.die)

    def price(
        self, player: int, seat: Seat, zone: str, at: str, context: Context | None = None
    ) -> int:
        """What placing a zone costs a seat. Its context may be given, to save making it again."""
        setup = self.setup
        price = setup.lookups.prices[self.die][at]
        if rules := setup.play_rules[player]:
            return price_after(rules, context or self.context(player, seat), zone, at, price)
        return price

    def supply(self, player: int, board: Board, piece: str) -> int | None:
        """How many more of a piece the box has for a seat; ``None`` if there is no limit.

        That is the box, less the seat's board as it stands and the others' as the step began.
        """
        limits = self.setup.lookups.supplies[piece]
        boards = replaced(self.boards, player, board)
        return max(places.fewest_left(boards, limits), 0) if limits else None

    def has(self, player: int, board: Board, piece: str, needed: int) -> bool:
        """Whether the box has so many more of a piece for a seat."""
        left = self.supply(player, board, piece)
        return left is None or left >= needed


def lay_table(
    setup: Setup,
    moment: Moment,
    die: str | None,
    boards: tuple[Board, ...],
    money: tuple[int, ...],
    awards: tuple[tuple[ScoreItem, ...], ...],
    bonus_winners: tuple[tuple[int, ...], ...],
    pending: tuple[Pending | None, ...] = (),
) -> Table:
    """A table, with whether it has plenty worked out."""
    plenty, has_plenty = setup.lookups.plenty, False
    if moment.turn and not pending and plenty is not None:
        has_plenty = places.stay_within(boards, plenty)
    return Table(setup, moment, die, boards, money, awards, bonus_winners, pending, has_plenty)


def pending_of(activations: Iterable[Activated]) -> Pending:
    """Some activations, without what they could do."""
    return tuple([(each.source, each.built) for each in activations])


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one seat's item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
