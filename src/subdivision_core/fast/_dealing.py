"""Drawing a game's chance."""

from typing import Any

from .._vocabulary.limits import KINDS
from ._chance import below
from ._compiling import compiled, inlined
from ._machine import copy, on_stack
from ._records import NOTHING, SEAT, TILE, Hand, Match, Tables, record
from ._steps import no_hand, open_turn

BAG = record(size="i8", count=("i8", KINDS))
"""Zones to draw from."""

new_bag = on_stack(BAG, zeroed=True)
_no_seat, _no_tile = on_stack(SEAT, zeroed=True), on_stack(TILE, zeroed=True)


@compiled
def deal(tables: Tables, die: Any, tiles: Any, match: Match, players: int) -> None:
    """Set up a new game from the match's own chance. It is not the deal of ``new_game``'s seed."""
    match.players, match.round, match.turn = players, 0, 0
    for player in range(players):
        seat = match.seats[player]
        copy(seat, _no_seat())
        seat.money, seat.empty, seat.begun = tables.starting_money, tables.parcels, NOTHING
    bag = new_bag()
    for zone in range(tables.zone_kinds):
        bag.count[zone] = tables.per_player[zone] * players
        bag.size += bag.count[zone]
    deal_rounds(tables, match, bag, 0)
    roll_turns(tables, die, match, 0)
    for number in range(tables.rounds):
        match.winners[number] = 0
        _draw_tile(tiles, match, number)
    open_turn(tables, match)


@compiled
def deal_rounds(tables: Tables, match: Match, bag: Any, first: int) -> None:
    """Deal the hands of a round and of all later ones."""
    for index in range(first * match.players, tables.rounds * match.players):
        copy(match.dealt[index], no_hand())
        draw_into(tables, match, bag, match.dealt[index], tables.hand_size)


@inlined
def draw_into(tables: Tables, match: Match, bag: Any, hand: Hand, zones: int) -> None:
    """Move some random zones from a bag to a hand."""
    for _ in range(zones):
        place, zone = below(match, bag.size), 0
        for kind in range(tables.zone_kinds):
            place -= bag.count[kind]
            zone += place >= 0
        bag.count[zone] -= 1
        bag.size -= 1
        hand.count[zone] += 1
        hand.kinds |= 1 << zone


@inlined
def roll_turns(tables: Tables, die: Any, match: Match, first: int) -> None:
    """Roll for a turn of the game, counted from 0, and for all later ones."""
    for turn in range(first, tables.rounds * tables.turns):
        copy(match.rolls[turn], die[below(match, len(die))])


@inlined
def _draw_tile(tiles: Any, match: Match, number: int) -> None:
    copy(match.tiles[number], _no_tile())
    match.tiles[number].index = NOTHING
    seen = 0
    for index in range(len(tiles)):
        if tiles[index].round == number:
            seen += 1
            if below(match, seen) == 0:
                copy(match.tiles[number], tiles[index])
