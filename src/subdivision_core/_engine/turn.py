"""One seat at work: a draft of it, which an action changes, and which then becomes a new Seat."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from .._board import places
from .._board.board import add_sidewalk, add_tile, remove_tile
from .._rules.behaviour import price_after
from .._rules.context import Context
from .._rules.scoring import ScoreItem
from .income import income
from .seat import Pick, Seat
from .story import Story
from .table import Table, replaced


class Turn:
    """A seat's holdings, what it can find out, and each change that can be made to them.

    A change checks nothing; ``moves`` and ``effects`` say when one is allowed. Each change tells
    the story what it did, if anyone is listening, so events are the changes themselves.
    """

    __slots__ = (
        *("activations", "awards", "board", "hand", "lookups", "money", "pending", "pick"),
        *("play_rules", "player", "reactivated", "story", "table"),
    )

    def __init__(self, table: Table, player: int, seat: Seat, story: Story | None = None) -> None:
        setup = table.setup
        self.table, self.player, self.story = table, player, story
        self.lookups, self.play_rules = setup.lookups, setup.play_rules[player]
        (
            self.board,
            self.money,
            self.awards,
            self.hand,
            self.pick,
            self.activations,
            self.reactivated,
        ) = seat
        self.pending: dict[str, int] = {}
        """Each activated zone's parcel, with the pieces that it has built."""
        for activation in self.activations:
            self.pending[activation.source] = activation.built

    @property
    def name(self) -> str:
        """The player's name."""
        return self.table.setup.names[self.player]

    def trial(self) -> Turn:
        """A copy on which to try changes, unheard."""
        trial = copy(self)
        trial.story, trial.pending = None, {**self.pending}
        return trial

    def context(self) -> Context:
        """What a plugin's function may read now."""
        table, player = self.table, self.player
        boards = replaced(table.boards, player, self.board)
        money = replaced(table.money, player, self.money)
        _, number, turn, _ = table.moment
        return Context(player, self.board, self.money, boards, money, number, turn, table.die)

    def supply(self, piece: str) -> int | None:
        """How many more of a piece the box has for this seat; ``None`` if there is no limit.

        That is the box, less its own board as it stands and the others' as the step began.
        """
        boards, least = replaced(self.table.boards, self.player, self.board), None
        for counted, most in self.lookups.supplies[piece]:
            left = most - places.pieces_on(boards, counted)
            if least is None or left < least:
                least = left if left > 0 else 0
        return least

    def price(self, zone: str, at: str) -> int:
        """What placing a zone costs in this turn."""
        price = self.lookups.prices[self.table.die or ""].by_parcel[at]
        if self.play_rules:
            return price_after(self.play_rules, self.context(), zone, at, price)
        return price

    def play_from_hand(self, zone: str, *, placed: bool) -> None:
        """Make this turn's pick. In a log without secrets, the hand is not known."""
        hand = self.hand
        self.pick = Pick(hand, zone, None) if placed else Pick(hand, None, zone)
        if hand:
            position = hand.index(zone)
            self.hand = hand[:position] + hand[position + 1 :]

    def pay(self, amount: int) -> None:
        """Give money to the bank."""
        self.money -= amount
        if self.story and amount:
            self.story.money_paid(self.player, amount)

    def earn(self, amount: int, source: str) -> None:
        """Take money from the bank, thanks to a zone's parcel or a play rule."""
        self.money += amount
        if self.story and amount:
            self.story.money_earned(self.player, amount, self.board, source)

    def sell(self, zone: str) -> None:
        """Take the money for a discard."""
        amount = self.board.variant.discard_income
        self.money += amount
        if self.story:
            self.story.zone_discarded(self.player, zone, amount)

    def put(self, kind: str, at: str, source: str | None = None) -> list[tuple[str, str]]:
        """Put down a zone, or from a source an improvement, and collect its income.

        Returns the tiles that it now neighbours, and did not before.
        """
        board = self.board
        neighbours = places.new_neighbours(board, at)
        self.board = add_tile(board, at, kind)
        if self.story:
            self.story.tile_put(self.player, self.board, at, source)
        if neighbours and (paid := income(self.lookups.incomes, kind, at, neighbours)):
            self.money += sum(paid.values())
            if self.story:
                self.story.income_earned(self.player, self.board, at, paid)
        return neighbours

    def remove(self, at: str, source: str) -> None:
        """Return the top tile of a parcel to the box."""
        if self.story:
            self.story.tile_removed(self.player, self.board, at, source)
        self.board = remove_tile(self.board, at)

    def pave(self, edge: str, source: str) -> None:
        """Lay a sidewalk."""
        self.board = add_sidewalk(self.board, edge)
        if self.story:
            self.story.sidewalk_laid(self.player, self.board.canonical_edge(edge), source)

    def award(self, points: int, note: str) -> None:
        """Score at once."""
        self.awards += (ScoreItem(points, note=note),)
        if self.story:
            self.story.points_awarded(self.player, points, note)

    def activate(self, tiles: Iterable[tuple[str, str]]) -> None:
        """Give an activation to each of some tiles, by parcel and kind, that is an able zone."""
        able, parcels = self.lookups.able_zones, []
        for parcel, kind in tiles:
            if kind in able:
                self.pending[parcel] = 0
                parcels.append(parcel)
        if self.story and parcels:
            self.story.zones_activated(self.player, self.board, parcels)

    def use(self, source: str, at_most: int) -> None:
        """Count one use of an activation, which gives up any other that had begun."""
        built = self.pending[source] + 1
        left = {source: built} if built < at_most else {}
        for other, begun in self.pending.items():
            if other != source and not begun:
                left[other] = 0
        self.pending = left

    def decline(self) -> None:
        """Give up every activation."""
        if self.story:
            self.story.activations_declined(self.player, tuple(self.pending))
        self.pending = {}
