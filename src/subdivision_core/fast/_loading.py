"""Between the engine's values and the kernel's records."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import Action, Board, Build, Discard, EndTurn, LaySidewalk, PlaceZone, State, View, view
from ._compiling import entry
from ._moves import BUILD, DISCARD, PAVE, PLACE, parts_of
from ._records import MATCH, NOTHING, SIDEWALK, Hand, Match, Tables, blank
from ._steps import count_supply
from ._tables import Kernel, kernel_for
from ._targets import survey
from ._turn import put_sidewalk, put_tile


def action_of(kernel: Kernel, player: int, move: int) -> Action:
    """The action that a move stands for."""
    verb, kind, source, target = parts_of(move)
    parcels = kernel.parcel_names
    if verb == PLACE:
        return PlaceZone(player, kernel.kind_names[kind], parcels[target])
    if verb == BUILD:
        return Build(player, kernel.kind_names[kind], parcels[source], parcels[target])
    if verb == PAVE:
        return LaySidewalk(player, parcels[source], kernel.edge_names[target])
    return Discard(player, kernel.kind_names[kind]) if verb == DISCARD else EndTurn(player)


def match_of(state: State) -> Match:
    """A state as a new match, with its deal."""
    kernel, seats = kernel_for(state.rules), len(state.names)
    opening = view(state, None)
    match = _match_of_view(kernel, opening)
    for player, holdings in enumerate(state.players):
        seen = view(state, player)
        if holdings.board == opening.boards[player]:
            _fill_seat(kernel, match, seen, player)
        else:
            # Its count of the supply has its own board as it stands, and the others as they were.
            match["seats"][player] = match_of_view(seen)["seats"][player]
        match["seats"]["awards"][player] = holdings.awards
    for number, hands in enumerate(state.deal.hands):
        for player, zones in enumerate(hands):
            _fill_hand(kernel, match["dealt"][number * seats + player], zones)
    _fill_rolls(kernel, match, [symbol for rolls in state.deal.rolls for symbol in rolls])
    return match


def match_of_view(seen: View) -> Match:
    """A view as a new match, without awards, others' hands and activations, or what is to come."""
    kernel = kernel_for(seen.rules)
    match = _match_of_view(kernel, seen)
    if seen.player is not None:
        _fill_seat(kernel, match, seen, seen.player)
    return match


def _fill_seat(kernel: Kernel, match: Match, seen: View, player: int) -> None:
    seat = match["seats"][player]
    seat["money"] = seen.money[player]
    _fill_hand(kernel, seat["hand"], seen.hand)
    if pending := seen.pending:
        seat["pending"] = kernel.parcel_set(each.source for each in pending)
        for begun in (each for each in pending if each.built):
            seat["begun"], seat["built"] = kernel.parcels[begun.source], begun.built
        _survey(kernel.tables, match, player)


def _fill_hand(kernel: Kernel, hand: Hand, zones: Iterable[str]) -> None:
    count, kinds = hand["count"], 0
    for zone in zones:
        count[kernel.kinds[zone]] += 1
        kinds |= 1 << kernel.kinds[zone]
    hand["kinds"] = kinds


def _match_of_view(kernel: Kernel, seen: View) -> Match:
    match = blank(MATCH)[0]
    turn = seen.rules.variant.turns if seen.is_over else seen.turn or 0
    match["players"], match["round"], match["turn"] = len(seen.names), seen.round - 1, turn
    match["due"] = sum(1 << player for player in seen.to_act)
    pieces = [
        (player, *piece) for player, board in enumerate(seen.boards) for piece in _on(kernel, board)
    ]
    _set_boards(kernel.tables, match, np.array(pieces, np.int64).reshape(-1, 3))
    match["seats"]["money"][: len(seen.names)] = seen.money
    tiles = match["tiles"]
    tiles["index"] = NOTHING
    for number, tile in enumerate(seen.bonus_tiles, 1):
        if tile is not None:
            tiles[number] = kernel.tiles[kernel.tile_numbers[tile.id]]
    if seen.die is not None:
        match["matching"] = kernel.die["matching"][kernel.faces[seen.die]]
    return match


def _fill_rolls(kernel: Kernel, match: Match, symbols: list[str]) -> None:
    match["rolls"][: len(symbols)] = kernel.die[[kernel.faces[symbol] for symbol in symbols]]


def _on(kernel: Kernel, board: Board) -> list[tuple[int, int]]:
    """The kind and place of every piece on a board."""
    pieces = [(SIDEWALK, kernel.edges[edge]) for edge in board.sidewalks]
    for kind in board.kinds():
        storey = 1
        while parcels := board.parcels(kind, height=storey):
            pieces += [(kernel.kinds[kind], kernel.parcels[parcel]) for parcel in parcels]
            storey += 1
    return pieces


@entry
def _set_boards(tables: Tables, match: Match, pieces: Any) -> None:
    for player in range(match.players):
        match.seats[player].empty, match.seats[player].begun = tables.parcels, NOTHING
    for index in range(len(pieces)):
        seat, kind, place = match.seats[pieces[index, 0]], pieces[index, 1], pieces[index, 2]
        if kind == SIDEWALK:
            put_sidewalk(seat, place)
        else:
            put_tile(tables, seat, kind, place)
    count_supply(tables, match)


@entry
def _survey(tables: Tables, match: Match, player: int) -> None:
    survey(tables, match.seats[player])
