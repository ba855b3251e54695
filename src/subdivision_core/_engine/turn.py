"""One seat while it acts: what rules ask about it, and the changes that they make to it."""

from .._board import places
from .._board.board import add_sidewalk, add_tile, remove_tile
from .._rules.behaviour import price_after
from .._rules.context import Context
from .._rules.lookups import Activated
from .._rules.scoring import ScoreItem
from .income import income
from .seat import NO_HAND, Hand, Seat
from .story import Story
from .table import Table, replaced


class Turn:
    """A working copy of a seat, which lasts for one action and then becomes a new ``Seat``.

    A change checks nothing: ``conditions`` says when one is allowed. Each tells the story what
    it did, if there is one. Its ``source`` is the parcel of a zone, or the id of a rule.
    """

    __slots__ = (*Seat._fields, "hand", "lookups", "play_rules", "player", "story", "table")

    def __init__(
        self,
        table: Table,
        player: int,
        seat: Seat,
        hand: Hand = NO_HAND,
        story: Story | None = None,
    ) -> None:
        self.table, self.player, self.hand = table, player, hand
        self.lookups, self.play_rules = table.setup.lookups, table.setup.play_rules[player]
        (
            self.board, self.money, self.awards, self.activations, self.reactivated,
            self.targets, self.options,
        ) = seat  # fmt: skip
        self.story = story

    @property
    def name(self) -> str:
        """The player's name."""
        return self.table.setup.names[self.player]

    def seat(self) -> Seat:
        """The seat as it stands, before ``settle`` has looked at its activations."""
        return Seat(self.board, self.money, self.awards, self.activations, self.reactivated)

    def context(self) -> Context:
        """What a plugin's function may read: this seat as it stands, among the others."""
        table, player, board, money = self.table, self.player, self.board, self.money
        boards, purses, *_ = zip(*table.seats, strict=True)
        boards, purses = replaced(boards, player, board), replaced(purses, player, money)
        moment = table.moment
        return Context(player, board, money, boards, purses, moment.round, moment.turn, table.die)

    def price(self, zone: str, at: str, context: Context | None = None) -> int:
        """What placing a zone costs. The context may be given, to save making it again."""
        price = self.lookups.prices[self.table.die][at]
        if self.play_rules:
            return price_after(self.play_rules, context or self.context(), zone, at, price)
        return price

    def supply(self, piece: str) -> int | None:
        """How many more of a piece the box has for this seat; ``None`` if there is no limit.

        That is the box, less this board as it stands and the others as the step began.
        """
        boards = [seat.board for seat in self.table.seats]
        boards[self.player], limits = self.board, self.lookups.supplies[piece]
        left = [max(most - places.pieces_on(boards, counted), 0) for counted, most in limits]
        return min(left, default=None)

    def pay(self, amount: int) -> None:
        """Give money to the bank."""
        self.money -= amount
        if self.story and amount:
            self.story.money_paid(self.player, amount)

    def earn(self, amount: int, source: str) -> None:
        """Take money from the bank."""
        self.money += amount
        if self.story and amount:
            self.story.money_earned(self.player, amount, self.board, source)

    def award(self, points: int, note: str) -> None:
        """Score some points at once."""
        self.awards += (ScoreItem(points, note=note),)
        if self.story:
            self.story.points_awarded(self.player, points, note)

    def put(self, kind: str, at: str, source: str = "") -> places.Spots:
        """Add a tile, take what it earns, and give back its neighbours. A zone has no source."""
        neighbours, paid = places.beside(self.board, at), None
        if partners := neighbours & self.lookups.partners[kind]:
            paid = income(self.lookups, self.board, kind, at, partners)
            self.money += sum(paid.values())
        self.board = add_tile(self.board, at, kind)
        if self.story:
            self.story.tile_put(self.player, self.board, at, source, paid or {})
        return neighbours

    def remove(self, at: str, source: str) -> None:
        """Return a parcel's top tile to the box."""
        if self.story:
            self.story.tile_removed(self.player, self.board, at, source)
        self.board = remove_tile(self.board, at)

    def pave(self, edge: str, source: str) -> None:
        """Add a sidewalk."""
        self.board = add_sidewalk(self.board, edge)
        if self.story:
            self.story.sidewalk_laid(self.player, self.board.canonical_edge(edge), source)

    def activate(self, zones: places.Tiles) -> None:
        """Give an activation to each of some zones, which must build or have an ability."""
        for zone in zones:
            self.activations += (self.lookups.activated[zone],)
        if self.story and zones:
            self.story.zones_activated(self.player, self.board, dict(zones))

    def use_up(self, used: Activated) -> None:
        """Count one use of an activation, which gives up any other that had begun."""
        left = used.rest
        for other in self.activations:
            if other is not used and not other.built:
                left += (other,)
        self.activations = left
