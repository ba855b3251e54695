"""Where each piece may go, stated once.

Each rule here narrows some places down, condition by condition, and gives what is left after each.
Asked about everywhere, what is left at the end is legal. Asked about one place, the first
condition that leaves nothing is why a player is refused; the reasons stand above each rule.
"""

from .._board import places
from .._board.board import Board, add_tile, room_for
from .._board.places import NOWHERE, Places
from .._rules.behaviour import objection
from .._rules.lookups import Activated
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .refusals import Case, forbidden, no_room, occupied, out_of_reach, out_of_supply, too_dear
from .seat import Seat
from .table import Table
from .turn import Turn

_PLACING = (occupied, forbidden, too_dear)


def placing(
    table: Table, player: int, seat: Seat | Turn, zone: str, among: Places
) -> tuple[Places, ...]:
    """A zone needs an empty parcel that no rule forbids, and the money for it."""
    empty, money = among & places.vacant(seat.board), seat.money
    if table.setup.play_rules[player]:
        turn = Turn(table, player, Seat(seat.board, money))
        allowed = _permitted(turn, zone, empty)
        return empty, allowed, _affordable(turn, zone, allowed)
    for price, parcels in table.setup.lookups.price_bands[table.die]:
        if price <= money:
            return empty, empty, empty & parcels
    return empty, empty, NOWHERE


_PUTTING = (out_of_supply, out_of_reach, occupied, forbidden, no_room)


def putting(turn: Turn, kind: str, among: Places, by: Activated) -> tuple[Places, ...]:
    """An improvement needs supply, reach, and room that no rule forbids.

    It must also leave room for all that its zone must still build.
    """
    supplied = among if turn.table.has_plenty or _in_box(turn, kind, by.needed) else NOWHERE
    reached = supplied & (_reach(turn.board, by) if by.blocked else by.reach)
    room = reached & room_for(turn.board, kind)
    allowed = _permitted(turn, kind, room) if turn.play_rules else room
    return supplied, reached, room, allowed, _roomy(turn, by, allowed) if by.needed > 1 else allowed


_PAVING = (out_of_supply, refusals.paved, refusals.beside_no_tile, refusals.not_joined, no_room)


def paving(turn: Turn, kind: str, among: Places, by: Activated) -> tuple[Places, ...]:
    """A sidewalk needs supply, and a free edge beside a tile.

    From a zone it must join one of the zone's networks, unless it is a first piece on one of its
    sides, and leave room for all that the zone must still lay.
    """
    board = turn.board
    supplied = among if turn.table.has_plenty or _in_box(turn, kind, by.needed) else NOWHERE
    free = places.unpaved(board, supplied)
    bordered = places.beside_tiles(board, free)
    joined = bordered & places.joined_to(board, by.source, not by.built) if by.source else bordered
    is_cramped = by.needed > 1 and places.sidewalks_that_fit(board, by.source) < by.needed
    return supplied, free, bordered, joined, NOWHERE if is_cramped else joined


def require_placing(turn: Turn, zone: str, at: str) -> None:
    """Refuse a zone on a parcel, unless it may go there."""
    left = placing(turn.table, turn.player, turn, zone, turn.lookups.only[at])
    if not left[-1]:
        raise _PLACING[left.index(NOWHERE)](Case(turn, zone, at))


def require_building(turn: Turn, piece: str, place: str, by: Activated) -> None:
    """Refuse an improvement on a parcel or a sidewalk on an edge, unless it may go there."""
    rule, reasons = (paving, _PAVING) if piece == SIDEWALK else (putting, _PUTTING)
    left = rule(turn, piece, turn.lookups.only[place], by)
    if not left[-1]:
        raise reasons[left.index(NOWHERE)](Case(turn, piece, place, by))


def _in_box(turn: Turn, piece: str, needed: int) -> bool:
    return (left := turn.supply(piece)) is None or left >= needed


def _permitted(turn: Turn, kind: str, among: Places) -> Places:
    if not (rules := [rule for rule in turn.play_rules if rule.forbid]):
        return among
    context = turn.context()
    return places.where(turn.board, among, lambda at: not objection(rules, context, kind, at))


def _affordable(turn: Turn, zone: str, among: Places) -> Places:
    context = turn.context()
    return places.where(turn.board, among, lambda at: turn.price(zone, at, context) <= turn.money)


def _reach(board: Board, by: Activated) -> Places:
    return places.reach(board, by.source, by.zone.arrows, by.zone.reach, by.blocked)


def _roomy(turn: Turn, by: Activated, among: Places) -> Places:
    """Those of some parcels after which the rest of a zone's tiles would fit."""
    if not by.blocked:
        return among if _fitting(turn, by, turn.board) >= by.needed else NOWHERE
    # A tile on a blocked arrow cuts off the parcels behind it.
    return places.where(
        turn.board,
        among,
        lambda at: _fitting(turn, by, add_tile(turn.board, at, by.piece)) >= by.needed - 1,
    )


def _fitting(turn: Turn, by: Activated, board: Board) -> int:
    room = (_reach(board, by) if by.blocked else by.reach) & room_for(board, by.piece)
    room = _permitted(turn, by.piece, room) if turn.play_rules else room
    return places.tiles_that_fit(board, by.piece, room)
