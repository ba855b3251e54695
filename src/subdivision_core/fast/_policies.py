"""Playing a match to its end, by random moves or by a policy's."""

from typing import Any

from ._chance import below, reseed
from ._compiling import compiled, entry, inlined, merged
from ._guessing import guess
from ._machine import lowest
from ._records import Match, Seat, Tables
from ._scoring import total
from ._steps import copy_match, finish_turn
from ._turn import count_moves, make_move, nth_move


@inlined
def random_move(tables: Tables, _knowledge: Any, match: Match, seat: Seat) -> int:
    """Any legal move of a seat that is due, each as likely as the next."""
    chosen = below(match, count_moves(tables, seat, match.matching))
    return nth_move(tables, seat, match.matching, chosen)


@entry
def play_at_random(
    tables: Tables, die: Any, course: Any, match: Match, totals: Any, log: Any
) -> int:
    """:func:`play_out` with random moves."""
    return play_out(random_move, None, tables, die, course, match, totals, log)


@merged
def play_out(
    policy: Any,
    knowledge: Any,
    tables: Tables,
    die: Any,
    course: tuple[Match, Any, int, int],
    match: Match,
    totals: Any,
    log: Any,
) -> int:
    """Play numbered playouts in a spare match, one for each row of ``totals``; count their steps.

    The policy is called as :func:`random_move` is. The course is the start, what is hidden in it,
    the seed and the first number. The first moves go into ``log``, as far as it has room.
    """
    start, hidden, seed, first = course
    steps = logged = 0
    for row in range(len(totals)):
        _begin(tables, die, start, hidden, seed, first + row, match)
        # Seats that the view shows to have finished play first, as part of the guess.
        behind = match.due & ~hidden.due
        while match.due:
            player = lowest(behind or match.due)
            seat, playing = match.seats[player], True
            while playing:
                if not behind:
                    move = policy(tables, knowledge, match, seat)
                else:
                    move = random_move(tables, None, match, seat)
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
