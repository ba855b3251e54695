"""One seat while it acts: what rules ask about it, and the changes that they make to it."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from .._board import places
from .._board.board import add_sidewalk, add_tile, remove_tile
from .._rules.context import Context
from .._rules.effects import Award, Count, Pay
from .._rules.holdings import Holdings
from .._vocabulary.values import FrozenMap, packed
from .income import Neighbours, income
from .lookups import Bill
from .seat import NO_HAND, Activated, Decisions, Hand, Offered, Seat, Use
from .story import Notes, Story
from .table import Table

MONEY = "$"
"""What a seat may lack that is no counter."""


class Turn:
    """A working copy of a seat, which lasts for one action and then becomes a new ``Seat``.

    A change checks nothing: ``conditions`` and ``effects`` say when one is allowed. Each leaves a
    note for the story. Its ``source`` is the parcel of a zone, or the id of a rule or an ability.
    """

    __slots__ = (
        *Holdings._fields,
        *Decisions._fields,
        *("table", "player", "hand", "notes", "sent", "uses", "rules", "lookups", "layout"),
    )

    def __init__(
        self,
        table: Table,
        player: int,
        seat: Seat,
        hand: Hand = NO_HAND,
        notes: Notes | None = None,
    ) -> None:
        self.table, self.player, self.hand = table, player, hand
        self.notes = [] if notes is None else notes
        holdings, decisions, self.sent, self.uses = seat
        self.board, self.money, self.awards, self.counters, self.cards = holdings
        (
            self.must_play, self.keeping, self.activations, self.offers, self.reactivated,
            self.offered,
        ) = decisions  # fmt: skip
        self.rules = rules = table.binding[player]
        self.lookups, self.layout = rules.lookups, rules.layout

    @property
    def name(self) -> str:
        """The player's name."""
        return self.table.setup.names[self.player]

    def holdings(self) -> Holdings:
        """What the seat has now."""
        return packed(Holdings, (self.board, self.money, self.awards, self.counters, self.cards))

    def seat(self, uses: tuple[Use, ...] = ()) -> Seat:
        """The seat as it stands."""
        decisions = (
            self.must_play, self.keeping, self.activations, self.offers, self.reactivated,
            self.offered,
        )  # fmt: skip
        return packed(Seat, (self.holdings(), packed(Decisions, decisions), self.sent, uses))

    def context(self) -> Context:
        """What a plugin's function may read: this seat as it stands, among the others."""
        table, moment = self.table, self.table.moment
        own = self.holdings()
        return Context(
            self.player, self.board, own, table.holdings, moment.round, moment.turn, table.die
        )

    def supply(self, piece: str) -> float:
        """How many more of a piece the box has for this seat, perhaps below 0 or without limit.

        That is the box, less this board as it stands and the others as the step began.
        """
        table, board, fewest = self.table, self.board, inf
        taken = table.tally - table.holdings[self.player].board._tally + board._tally
        for counted in self.lookups.limits[piece]:
            left = self.lookups.box[counted] - places.pieces_in(taken, board, counted)
            fewest = left if left < fewest else fewest
        return fewest

    def lacks(self, bill: Bill) -> str | None:
        """What the seat has too little of to meet a bill: ``MONEY``, a counter, or nothing."""
        money, counters = self.money, self.counters
        for due in bill:
            if isinstance(due, Pay):
                if (money := money - due.amount) < 0:
                    return MONEY
            elif (counters := {**counters, due.name: counters[due.name] + due.amount})[
                due.name
            ] < 0:
                return due.name
        return None

    def tell(self, telling: Callable[..., None], *facts: Any) -> None:
        """Leave a note of what this seat did."""
        self.notes.append((telling, self.player, *facts))

    def earn(self, amount: int, telling: Callable[..., None], *facts: Any) -> None:
        """Take money from the bank, and say what for."""
        self.money += amount
        self.notes.append((telling, self.player, amount, *facts))

    def meet(self, bill: Bill) -> None:
        """Give money to the bank, and change counters."""
        for due in bill:
            if due.amount and type(due) is Count:
                value = self.counters[due.name] + due.amount
                self.counters = FrozenMap({**self.counters, due.name: value})
                self.tell(Story.counter_changed, due.name, due.amount, value)
            elif due.amount:
                self.money -= due.amount
                self.tell(Story.money_paid, due.amount)

    def award(self, award: Award, rule: str) -> None:
        """Score some points at once."""
        self.awards += (award,)
        self.tell(Story.points_awarded, award, rule)

    def put(self, kind: str, at: str, telling: Callable[..., None], *facts: Any) -> Neighbours:
        """Add a tile and, if it covers an empty parcel, take what it earns from its neighbours."""
        covers = self.layout.parcels[at] & places.vacant(self.board)
        self.board = board = add_tile(self.board, at, kind)
        self.notes.append((telling, self.player, board, at, *facts))
        neighbours = places.tiles_beside(board, at) if covers else []
        if paid := income(self.lookups.incomes, kind, at, neighbours):
            self.earn(sum(paid.values()), Story.income_earned, board, at, paid)
        return neighbours

    def replace_zone(self, zone: str, at: str, source: str) -> None:
        """Put a zone in the place of another, whose activation lapses."""
        replaced = self.board.tile(at)
        self.board = add_tile(remove_tile(self.board, at), at, zone)
        self.activations = tuple([each for each in self.activations if each.source != at])
        self.tell(Story.zone_put, self.board, at, source, replaced)

    def remove(self, at: str, source: str) -> None:
        """Return a parcel's top tile to the box."""
        self.tell(Story.improvement_removed, self.board, at, source)
        self.board = remove_tile(self.board, at)

    def pave(self, edge: str, source: str) -> None:
        """Add a sidewalk."""
        self.board = add_sidewalk(self.board, edge)
        self.tell(Story.sidewalk_laid, self.board, edge, source)

    def activate(self, tiles: Iterable[tuple[str, str | None]]) -> None:
        """Give an activation to each of some tiles that can use one, and has none."""
        able, fresh = self.layout.activated, []
        for tile in tiles:
            if tile in able:
                fresh.append(able[tile])
        for pending in self.activations:
            fresh = [each for each in fresh if each.source != pending.source]
        if fresh:
            self.activations += tuple(fresh)
            self.tell(Story.zones_activated, self.board, fresh)

    def offer(self, ability: str, at: str | None = None, required: bool = False) -> None:
        """Open an ability's options."""
        self.offers += (Offered(self.lookups.abilities[ability], at, required),)
        self.offered += (self.offers[-1].source,)

    def use_up(self, used: Activated | Offered) -> None:
        """Count one use of an offer, or of an activation, which gives up any other begun."""
        if isinstance(used, Offered):
            self.offers = tuple([each for each in self.offers if each.source != used.source])
            return
        left = used.rest
        for other in self.activations:
            if other.source != used.source and not other.built:
                left += (other,)
        self.activations = left
