"""Scores and winners, of a state, a view or a position alike."""

from .._rules.context import Context
from .._rules.holdings import Holdings
from .._rules.scoring import ScoreSheet, checked_items
from .calendar import Moment
from .rules import Rules, sheet_of
from .table import face_down


class Standing:
    """All that scoring reads."""

    def __init__(
        self, rules: Rules, holdings: tuple[Holdings, ...], moment: Moment, die: str | None
    ) -> None:
        self.rules, self.holdings, self.when = rules, holdings, (moment.round, moment.turn, die)
        is_open = moment.phase == "end" or not rules._lookups.secrets
        self.shown = holdings if is_open else tuple([face_down(each, rules) for each in holdings])

    def context(self, player: int) -> Context:
        """What rules may read about one seat."""
        own = self.shown[player]
        return Context(player, own.board, own, self.shown, *self.when)

    def sheet(self, player: int) -> ScoreSheet:
        """One seat's score."""
        own = self.holdings[player]
        awards = own.awards if any(each.awards for each in self.holdings) else None
        return sheet_of(self.rules, self.context(player), awards, own.all_cards)

    def sheets(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score."""
        return tuple(map(self.sheet, range(len(self.holdings))))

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
