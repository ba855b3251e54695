"""Scoring a state."""

from .._board.board import Board, new_board
from .._rules.context import contexts, new_context
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet
from .state import State, check_seat


def score(state: State) -> tuple[ScoreSheet, ...]:
    """Every seat's score as the boards stand, at any point of a game.

    :raises PluginError: if a scoring rule fails.
    """
    return score_table(state.rules, *_holdings(state))


def score_player(state: State, player: int) -> ScoreSheet:
    """One seat's sheet from :func:`score`, without the work of scoring the others."""
    check_seat(player, len(state._seats))
    boards, money = _holdings(state)
    context = new_context(player, boards[player], money[player], boards, money)
    return state.rules.score(context)


def score_table(
    rules: Rules, boards: tuple[Board, ...], money: tuple[int, ...]
) -> tuple[ScoreSheet, ...]:
    """The sheets of some boards and purses."""
    return tuple([rules.score(seat) for seat in contexts(boards, money)])


def _holdings(state: State) -> tuple[tuple[Board, ...], tuple[int, ...]]:
    money, bits, *_ = zip(*state._seats, strict=True)
    return tuple([new_board(state._stage.tables, each) for each in bits]), money
