"""Scores and winners, of a state, a view or a position alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._board.board import Board
from .._rules.behaviour import Card
from .._rules.context import Context
from .._rules.rules import Rules, sheet_of
from .._rules.scoring import ScoreItem, ScoreSheet, checked_items
from .._vocabulary.checks import expect
from .seat import seat_number
from .state import State
from .table import Table, dealt


class Standing(NamedTuple):
    """All that scoring reads."""

    rules: Rules
    boards: tuple[Board, ...]
    money: tuple[int, ...]
    awards: tuple[tuple[ScoreItem, ...], ...]
    cards: tuple[Card | None, ...]
    when: tuple[int | None, int | None, str | None]
    """The round, the turn and the die."""

    def context(self, seat: int) -> Context:
        """What rules may read about one seat."""
        boards, money = self.boards, self.money
        return Context(seat, boards[seat], money[seat], boards, money, *self.when)

    def sheet(self, seat: int) -> ScoreSheet:
        """One seat's score."""
        awards = self.awards[seat] if any(self.awards) else None
        return sheet_of(self.rules, self.context(seat), awards, self.cards[seat])

    def sheets(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score."""
        return tuple(map(self.sheet, range(len(self.boards))))

    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, after any tie-breaks. Alone, it takes the target."""
        points = {seat: sheet.total for seat, sheet in enumerate(self.sheets())}
        target = self.rules.variant.target
        if len(points) == 1 and target is not None and points[0] < target:
            return ()
        for rule in self.rules.tie_breaks:
            if len(tied := _leaders(points)) > 1:
                points = {
                    seat: sum(
                        item.points
                        for item in checked_items(
                            rule.score, self.context(seat), "tie-break", rule.id
                        )
                    )
                    for seat in tied
                }
        return _leaders(points)


def _leaders(points: dict[int, int]) -> tuple[int, ...]:
    return tuple(seat for seat in points if points[seat] == max(points.values()))


def standing_at(table: Table, cards: Sequence[str | None], now: Sequence[Any] = ()) -> Standing:
    """The standing of a table with the cards that are known, and perhaps with later holdings."""
    setup = table.setup
    known = dealt(setup.rules, setup.names, cards)
    when = (table.moment.round, table.moment.turn, table.die)
    boards, money, awards = now or (table.boards, table.money, table.awards)
    return Standing(setup.rules, boards, money, awards, known, when)


def standing_of(state: State) -> Standing:
    """The standing of the boards as they are now."""
    expect(state, State, "a state")
    table, deal, _ = state._stage
    boards, money, awards, *_ = zip(*state._seats)  # noqa: B905
    return standing_at(table, deal.cards, (boards, money, awards))


def score(state: State) -> tuple[ScoreSheet, ...]:
    """Every seat's score as the boards stand, at any point of a game.

    :raises PluginError: if a scoring rule fails.
    """
    return standing_of(state).sheets()


def score_player(state: State, player: int) -> ScoreSheet:
    """One seat's sheet from :func:`score`, without the work of scoring the others."""
    standing = standing_of(state)
    return standing.sheet(seat_number(player, len(standing.boards)))
