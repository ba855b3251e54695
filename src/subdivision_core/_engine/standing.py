"""Scores and winners, of a state, a view or a position alike."""

from collections.abc import Sequence

from .._rules.context import Context
from .._rules.rules import Rules, sheet_of
from .._rules.scoring import ScoreSheet, checked_items
from .._vocabulary.checks import expect
from .seat import Seat, seat_number
from .state import State
from .table import Ids, Table

When = tuple[int | None, int | None, str | None]
"""The round, the turn and the die."""


class Standing:
    """All that scoring reads."""

    def __init__(self, rules: Rules, seats: Sequence[Seat], cards: Ids, when: When) -> None:
        self.boards, self.money, self.awards, *_ = zip(*seats) if seats else [()] * 3  # noqa: B905
        self.rules, self.cards, self.when = rules, cards, when

    def context(self, player: int) -> Context:
        """What rules may read about one seat."""
        boards, money = self.boards, self.money
        return Context(player, boards[player], money[player], boards, money, *self.when)

    def sheet(self, player: int) -> ScoreSheet:
        """One seat's score."""
        awards = self.awards[player] if any(self.awards) else None
        card = self.cards[player] if self.cards else None
        return sheet_of(self.rules, self.context(player), awards, card)

    def sheets(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score."""
        return tuple(map(self.sheet, range(len(self.boards))))

    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, after tie-breaks; none if a solo target is missed."""
        points = {seat: sheet.total for seat, sheet in enumerate(self.sheets())}
        target = self.rules.variant.target
        if len(points) == 1 and target is not None and points[0] < target:
            return ()
        for rule in self.rules.tie_breaks:
            if len(tied := _leaders(points)) > 1:
                points = {}
                for seat in tied:
                    items = checked_items(rule.score, self.context(seat), "tie-break", rule.id)
                    points[seat] = sum(item.points for item in items)
        return _leaders(points)


def _leaders(points: dict[int, int]) -> tuple[int, ...]:
    return tuple(seat for seat in points if points[seat] == max(points.values()))


def standing_at(table: Table, seats: tuple[Seat, ...], cards: Ids) -> Standing:
    """The standing of some seats at a table, with the cards that are known."""
    moment = table.moment
    return Standing(table.setup.rules, seats, cards, (moment.round, moment.turn, table.die))


def standing_of(state: State) -> Standing:
    """The standing of the boards as they are now."""
    expect(state, State, "a state")
    return standing_at(state._table, state._seats, state.deal.cards)


def score(state: State) -> tuple[ScoreSheet, ...]:
    """Every seat's score as the boards stand, at any point of a game.

    :raises PluginError: if a scoring rule fails.
    """
    return standing_of(state).sheets()


def score_player(state: State, player: int) -> ScoreSheet:
    """One seat's sheet from :func:`score`, without the work of scoring the others."""
    return standing_of(state).sheet(seat_number(player, len(state.names)))
