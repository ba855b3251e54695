"""Playing a match to its end with random moves."""

from typing import Any

from ._chance import below, reseed
from ._compiling import entry, inlined
from ._machine import lowest
from ._records import Match, Tables
from ._scoring import total
from ._steps import copy_match, play
from ._turn import count_moves, nth_move


@inlined
def random_move(tables: Tables, match: Match, player: int) -> int:
    """Any legal move of a seat that is due, each as likely as the next."""
    seat = match.seats[player]
    chosen = below(match, count_moves(tables, seat, match.matching))
    return nth_move(tables, seat, match.matching, chosen)


@entry
def play_randomly(
    tables: Tables, start: Match, match: Match, seed: int, first: int, totals: Any, log: Any
) -> int:
    """Play some numbered playouts, one for each row of ``totals``, and count their steps."""
    steps = 0
    for row in range(len(totals)):
        copy_match(tables, match, start)
        reseed(match, seed, first + row)
        while match.due:
            player = lowest(match.due)
            move = random_move(tables, match, player)
            if steps < len(log):
                log[steps, 0], log[steps, 1] = player, move
            play(tables, match, player, move)
            steps += 1
        for player in range(match.players):
            totals[row, player] = total(tables, match.seats[player])
    return steps
