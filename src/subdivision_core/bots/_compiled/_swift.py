"""The policy of ``swift``: the move after which a seat is worth most."""

from math import inf

from ...fast._compiling import compiled, inlined, merged
from ...fast._machine import copy, lowest, members, on_stack
from ...fast._moves import DISCARD, PAVE, PLACE, move_of, parts_of
from ...fast._records import NOTHING, SEAT, Match, Seat, Tables
from ...fast._sets import around
from ...fast._turn import affordable, make_move, nth_move
from ._value import Weights, note_walk, value

new_seat = on_stack(SEAT)
Rated = tuple[float, int]
"""What a seat is worth after a move, and the move."""


@compiled
def swift_move(tables: Tables, weights: Weights, match: Match, seat: Seat) -> int:
    """The move of a seat that is due. It reads nothing that the seat could not know."""
    note_walk(tables, seat)
    if not seat.pending:
        return _best_play(tables, weights, match, seat)[1]
    best = -inf, NOTHING
    for n in range(seat.choices):
        move = nth_move(tables, seat, match.matching, n)
        best = better(best, rated(tables, weights, match, seat, move))
    return best[1]


@merged
def _best_play(tables: Tables, weights: Weights, match: Match, seat: Seat) -> Rated:
    """Try the likeliest zone everywhere, and the other zones on its two best parcels."""
    parcels = _worth_trying(tables, seat, match.matching)
    best, worst = (-inf, NOTHING), (inf, NOTHING)
    for zone in members(seat.hand.kinds):
        move = move_of(PLACE, zone, 0, lowest(parcels)) if parcels else move_of(DISCARD, zone, 0, 0)
        tried = rated(tables, weights, match, seat, move)
        best, worst = better(best, tried), tried if tried[0] < worst[0] else worst
    if not parcels:
        return best

    likeliest, second = parts_of(best[1])[1], (-inf, NOTHING)
    for parcel in members(parcels & ~(1 << lowest(parcels))):
        tried = rated(tables, weights, match, seat, move_of(PLACE, likeliest, 0, parcel))
        best, second = (tried, best) if tried[0] > best[0] else (best, better(second, tried))
    finalists = 1 << parts_of(best[1])[3] | (second[1] != NOTHING) << (parts_of(second[1])[3] & 63)
    for parcel in members(finalists & ~(1 << lowest(parcels))):
        for zone in members(seat.hand.kinds & ~(1 << likeliest)):
            best = better(
                best, rated(tables, weights, match, seat, move_of(PLACE, zone, 0, parcel))
            )
    discard = move_of(DISCARD, parts_of(worst[1])[1], 0, 0)
    return better(best, rated(tables, weights, match, seat, discard))


@inlined
def _worth_trying(tables: Tables, seat: Seat, matching: int) -> int:
    """The parcels with the matching price, and any others that would activate a zone."""
    parcels = affordable(tables, seat, matching)
    return parcels & (matching | around(tables, seat.able)) or parcels


@inlined
def better(first: Rated, second: Rated) -> Rated:
    """The move that is worth more, or else the first."""
    return second if second[0] > first[0] else first


@compiled
def rated(tables: Tables, weights: Weights, match: Match, seat: Seat, move: int) -> Rated:
    """A move with its worth."""
    after = new_seat()
    try_move(tables, match, seat, move, after)
    return value(tables, weights, match, after), move


@merged
def try_move(tables: Tables, match: Match, seat: Seat, move: int, after: Seat) -> None:
    """Make ``after`` what a seat would be after a move."""
    copy(after, seat)
    make_move(tables, after, match.matching, move)
    if parts_of(move)[0] == PAVE:
        note_walk(tables, after)
