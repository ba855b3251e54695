"""Whole games of ``swift`` in every seat, with no trip through Python for each action."""

from typing import Any

from ... import Action, State
from ...fast._compiling import entry
from ...fast._playouts import course_of
from ...fast._policies import play_out
from ...fast._records import Match, Tables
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
