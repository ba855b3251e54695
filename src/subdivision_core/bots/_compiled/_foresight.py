"""What a plan leads to: a few turns of ``swift``'s play, and then the learnt value."""

from typing import Any

from ...fast._chance import below, reseed
from ...fast._compiling import entry, inlined, merged
from ...fast._guessing import guess
from ...fast._machine import copy, lowest
from ...fast._records import NOTHING, Match, Tables
from ...fast._steps import copy_match, finish_turn
from ...fast._turn import take
from ._features import turns_left
from ._swift import new_seat, swift_move, try_move
from ._value import Weights, value


@entry
def foresee(
    tables: Tables,
    die: Any,
    weights: Weights,
    seen: Match,
    hidden: Any,
    player: int,
    seats: Any,
    seed: int,
    turns: int,
    spare: Any,
    outcomes: Any,
) -> None:
    """Fill in ``outcomes[sample, plan]``, given the seat after each plan and two spare matches.

    All plans meet the same samples, so that luck drops out of their differences.
    """
    guessed, match = spare[0], spare[1]
    for sample in range(len(outcomes)):
        copy_match(tables, guessed, seen)
        reseed(guessed, seed, sample)
        guess(tables, die, hidden, guessed)
        _spread_rolls(tables, die, guessed, seed + sample)
        for plan in range(len(seats)):
            copy_match(tables, match, guessed)
            copy(match.seats[player], seats[plan])
            outcomes[sample, plan] = _play_on(tables, weights, match, player, turns)


@inlined
def _spread_rolls(tables: Tables, die: Any, match: Match, sample: int) -> None:
    """Let consecutive samples go through every face, and every pair, for the next two rolls."""
    turn, faces = match.round * tables.turns + match.turn, len(die)
    for ahead in range(min(turns_left(tables, match), 2)):
        copy(match.rolls[turn + ahead], die[(sample + ahead * (sample // faces)) % faces])


@merged
def _play_on(tables: Tables, weights: Weights, match: Match, player: int, turns: int) -> float:
    """The worth of a seat that has just finished a step, after some more turns."""
    seat, after = match.seats[player], new_seat()
    horizon = max(turns_left(tables, match) - turns, 0)
    match.due = (1 << match.players) - 1
    while turns_left(tables, match) > horizon:
        finish_turn(tables, match, player)
        while not match.due >> player & 1:
            _stand_in(tables, match, lowest(match.due))
        playing = True
        while playing:
            try_move(tables, match, seat, swift_move(tables, weights, match, seat), after)
            copy(seat, after)
            playing = seat.pending != 0
    return value(tables, weights, match, seat)


@merged
def _stand_in(tables: Tables, match: Match, player: int) -> None:
    """Play for a rival. All that matters of it is the zone that it takes out of the draft."""
    seat, held = match.seats[player], 0
    for zone in range(tables.zone_kinds):
        held += seat.hand.count[zone]
    if match.turn and held > tables.hand_size - match.turn:
        place, taken = below(match, held), 0
        for zone in range(tables.zone_kinds):
            place -= seat.hand.count[zone]
            taken += place >= 0
        take(seat.hand, taken)
    seat.pending, seat.begun = 0, NOTHING
    finish_turn(tables, match, player)
