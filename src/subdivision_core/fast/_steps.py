"""The whole table: taking a move, and what happens between decisions."""

from ._compiling import compiled, inlined, merged
from ._machine import assign_counts, copy, members, on_stack, subtract_counts
from ._records import HAND, NOTHING, Match, Tables
from ._scoring import progress
from ._sets import has
from ._targets import survey
from ._turn import make_move

no_hand = on_stack(HAND, zeroed=True)


@merged
def play(tables: Tables, match: Match, player: int, move: int) -> None:
    """Take a legal move of a seat that is due, and go on to the next decision or the end."""
    make_move(tables, match.seats[player], match.matching, move)
    if not match.seats[player].pending:
        finish_turn(tables, match, player)


@merged
def finish_turn(tables: Tables, match: Match, player: int) -> None:
    """Mark a seat as done with this step. After the last seat, move on."""
    match.due &= ~(1 << player)
    if not match.due:
        _next_step(tables, match)


@compiled
def _next_step(tables: Tables, match: Match) -> None:
    if match.turn == tables.turns:
        for player in range(match.players):
            copy(match.seats[player].hand, no_hand())
        if match.round + 1 == tables.rounds:
            return
        match.round, match.turn = match.round + 1, 0
        _open_bonus_step(tables, match)
        if match.due:
            return
    if match.turn and tables.passes[match.round]:
        _pass_hands(tables, match)
    open_turn(tables, match)


@compiled
def open_turn(tables: Tables, match: Match) -> None:
    """Begin the round's next turn, with new hands if it is the first."""
    if not match.turn:
        for player in range(match.players):
            copy(match.seats[player].hand, match.dealt[match.round * match.players + player])
    match.matching = match.rolls[match.round * tables.turns + match.turn].matching
    match.turn += 1
    match.due = (1 << match.players) - 1
    count_supply(tables, match)


@inlined
def _pass_hands(tables: Tables, match: Match) -> None:
    last, leftward = match.players - 1, tables.passes[match.round] > 0
    spare = no_hand()
    copy(spare, match.seats[last if leftward else 0].hand)
    for n in range(last):
        taker = last - n if leftward else n
        copy(match.seats[taker].hand, match.seats[taker - tables.passes[match.round]].hand)
    copy(match.seats[0 if leftward else last].hand, spare)


@inlined
def count_supply(tables: Tables, match: Match) -> None:
    """Give each seat its own count of the box, so that the order of seats cannot matter."""
    left = match.seats[0].supply
    assign_counts(left, tables.box)
    for player in range(match.players):
        subtract_counts(left, match.seats[player].count)
    for player in range(1, match.players):
        assign_counts(match.seats[player].supply, left)


@merged
def _open_bonus_step(tables: Tables, match: Match) -> None:
    tile = match.tiles[match.round]
    match.winners[match.round] = 0
    if tile.index == NOTHING:
        return
    count_supply(tables, match)
    for player in range(match.players):
        seat = match.seats[player]
        if progress(tables, seat, tile) < tile.at_least:
            continue
        match.winners[match.round] |= 1 << player
        seat.money += tile.money
        seat.awards += tile.points
        for parcel in members(seat.able):
            seat.pending |= has(tile.activate, seat.kind[parcel]) << parcel
        survey(tables, seat)
        match.due |= (seat.pending != 0) << player


@compiled
def copy_match(tables: Tables, target: Match, source: Match) -> None:
    """Overwrite one match with another. Most of a record is room for larger games, and is left."""
    target.chance, target.players, target.due = source.chance, source.players, source.due
    target.round, target.turn, target.matching = source.round, source.turn, source.matching
    for player in range(source.players):
        copy(target.seats[player], source.seats[player])
    for number in range(tables.rounds):
        copy(target.tiles[number], source.tiles[number])
        target.winners[number] = source.winners[number]
    for turn in range(tables.rounds * tables.turns):
        copy(target.rolls[turn], source.rolls[turn])
    for hand in range(tables.rounds * source.players):
        copy(target.dealt[hand], source.dealt[hand])
