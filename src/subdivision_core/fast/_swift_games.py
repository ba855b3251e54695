"""Whole games of ``swift`` in every seat, with no trip through Python for each action."""

from typing import Any

import numpy as np

from .. import Action, State
from ._compiling import entry
from ._playouts import course_of
from ._records import MATCH, NOTHING, Match, Tables, blank
from ._scoring import line_points
from ._tables import kernel_for


def swift_actions(state: State) -> tuple[Action, ...]:
    """The rest of the game."""
    return course_of(state, "swift", 0).replay(0)[1]


def swift_results(state: State) -> tuple[tuple[dict[str, int], ...], dict[str, int]]:
    """Each seat's final points by scoring rule and in all, and how many won each later tile."""
    rules, match = state.rules, blank(MATCH)[0]
    totals = np.empty((1, len(state.names)), np.int64)
    lines = np.empty((len(state.names), len(rules.scoring_rules)), np.int64)
    course_of(state, "swift", 0).play(0, totals, match)
    _fill_lines(kernel_for(rules).tables, match, lines)
    categories = [*(rule.category for rule in rules.scoring_rules), "total"]
    rows = np.hstack([lines, totals.T]).tolist()
    drawn = match["tiles"]["index"][: rules.variant.rounds]
    tiles = zip(drawn.tolist(), match["winners"].tolist(), strict=False)
    return (
        tuple(dict(zip(categories, row, strict=True)) for row in rows),
        {rules.bonus_tiles[tile].id: won.bit_count() for tile, won in tiles if tile != NOTHING},
    )


@entry
def _fill_lines(tables: Tables, match: Match, lines: Any) -> None:
    for player in range(match.players):
        for line in range(tables.lines):
            lines[player, line] = line_points(tables, match.seats[player], line)
