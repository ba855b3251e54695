"""Playing a match to its end, by random moves or by ``swift``'s."""

from typing import Any

from ._chance import below, reseed
from ._compiling import compiled, entry, inlined
from ._guessing import guess
from ._machine import lowest
from ._records import Match, Tables
from ._scoring import total
from ._steps import copy_match, finish_turn
from ._swift import swift_move
from ._turn import count_moves, make_move, nth_move
from ._value import Weights


@inlined
def random_move(tables: Tables, match: Match, player: int) -> int:
    """Any legal move of a seat that is due, each as likely as the next."""
    seat = match.seats[player]
    chosen = below(match, count_moves(tables, seat, match.matching))
    return nth_move(tables, seat, match.matching, chosen)


@entry
def play_out(
    tables: Tables,
    die: Any,
    weights: Weights | None,
    start: Match,
    hidden: Any,
    seed: int,
    first: int,
    match: Match,
    totals: Any,
    log: Any,
) -> int:
    """Play numbered playouts in a spare match, one for each row of ``totals``; count their steps.

    Without weights the moves are random. The first moves go into ``log``, as far as it has room.
    """
    steps = logged = 0
    for row in range(len(totals)):
        _begin(tables, die, start, hidden, seed, first + row, match)
        # Seats that the view shows to have finished play first, as part of the guess.
        behind = match.due & ~hidden.due
        while match.due:
            player = lowest(behind or match.due)
            seat, playing = match.seats[player], True
            while playing:
                if weights is None:  # noqa: SIM114 - Numba drops the other branches only so.
                    move = random_move(tables, match, player)
                elif behind:
                    move = random_move(tables, match, player)
                else:
                    move = swift_move(tables, weights, match, seat)
                if logged < len(log):
                    log[logged, 0], log[logged, 1] = player, move
                    logged += 1
                steps += not behind
                make_move(tables, seat, match.matching, move)
                playing = seat.pending != 0
            finish_turn(tables, match, player)
            behind &= ~(1 << player)
        for player in range(match.players):
            totals[row, player] = total(tables, match.seats[player])
    return steps


@entry
def begin(
    tables: Tables, die: Any, start: Match, hidden: Any, seed: int, number: int, match: Match
) -> None:
    """Set a match up as a numbered playout begins."""
    _begin(tables, die, start, hidden, seed, number, match)


@compiled
def _begin(
    tables: Tables, die: Any, start: Match, hidden: Any, seed: int, number: int, match: Match
) -> None:
    copy_match(tables, match, start)
    reseed(match, seed, number)
    if hidden.anything:
        guess(tables, die, hidden, match)
