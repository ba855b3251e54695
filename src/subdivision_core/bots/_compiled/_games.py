"""Whole games of ``swift`` in every seat, with no trip through Python for each action."""

from typing import Any

import numpy as np

from ... import Action, State
from ...fast._compiling import entry
from ...fast._playouts import course_of
from ...fast._policies import play_out
from ...fast._records import MATCH, NOTHING, Match, Tables, blank
from ...fast._scoring import line_points
from ...fast._tables import kernel_for
from ._swift import swift_move
from ._value import Weights, learnt_weights


def play_swiftly(*playouts: Any) -> int:
    """``swift`` as a policy for the kernel's playouts."""
    return _play_out(learnt_weights(), *playouts)


@entry
def _play_out(
    weights: Weights, tables: Tables, die: Any, course: Any, match: Match, totals: Any, log: Any
) -> int:
    return play_out(swift_move, weights, tables, die, course, match, totals, log)


def swift_actions(state: State) -> tuple[Action, ...]:
    """The rest of the game."""
    return course_of(state, play_swiftly, 0).replay(0)[1]


def swift_results(state: State) -> tuple[tuple[dict[str, int], ...], dict[str, int]]:
    """Each seat's final points by scoring rule and in all, and how many won each later tile."""
    rules, match = state.rules, blank(MATCH)[0]
    totals = np.empty((1, len(state.names)), np.int64)
    lines = np.empty((len(state.names), len(rules.scoring_rules)), np.int64)
    course_of(state, play_swiftly, 0).play(0, totals, match)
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
