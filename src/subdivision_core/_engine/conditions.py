"""Where each piece may go, stated once.

Each rule here narrows some places down, condition by condition, and gives what is left after each.
Asked about everywhere, what is left at the end is legal. Asked about one place, the first
condition that leaves nothing is why a player is refused; the reasons stand above each rule.
"""

from collections.abc import Callable

from .._board import places
from .._board.board import Board, add_tile, room_for
from .._board.places import NOWHERE, Places
from .._rules.behaviour import objection
from .._rules.lookups import Activated
from . import refusals
from .refusals import Case, Refused
from .seat import Seat
from .table import Table

Reasons = tuple[Callable[[Case], Refused], ...]

PLACING: Reasons = (refusals.occupied, refusals.forbidden, refusals.too_dear)


def placing(table: Table, player: int, seat: Seat, zone: str, among: Places) -> tuple[Places, ...]:
    """A zone needs an empty parcel that no rule forbids, and the money for it."""
    setup, empty = table.setup, among & places.vacant(seat.board)
    if setup.play_rules[player]:
        allowed = _permitted(table, player, seat, zone, empty)
        return empty, allowed, _affordable(table, player, seat, zone, allowed)
    for price, parcels in setup.lookups.price_bands[table.die]:
        if price <= seat.money:
            return empty, empty, empty & parcels
    return empty, empty, NOWHERE


PUTTING: Reasons = (
    refusals.out_of_supply,
    refusals.out_of_reach,
    refusals.occupied,
    refusals.forbidden,
    refusals.no_room,
)


def putting(
    table: Table,
    player: int,
    seat: Seat,
    kind: str,
    among: Places,
    by: Activated | None = None,
) -> tuple[Places, ...]:
    """An improvement needs supply, and room that no rule forbids.

    From a zone it must also be in reach, and leave room for all that the zone must still build.
    """
    board, needed = seat.board, by.needed if by else 1
    supplied = among if table.has_plenty or table.has(player, board, kind, needed) else NOWHERE
    reached = supplied
    if by:
        reached &= _reach(board, by) if by.zone.blocked else by.reach
    allowed = room = reached & room_for(board, kind)
    if table.setup.play_rules[player]:
        allowed = _permitted(table, player, seat, kind, room)
    if by and needed > 1:
        return supplied, reached, room, allowed, _roomy(table, player, seat, by, allowed)
    return supplied, reached, room, allowed


PAVING: Reasons = (
    refusals.out_of_supply,
    refusals.paved,
    refusals.beside_no_tile,
    refusals.not_joined,
    refusals.no_room,
)


def paving(
    table: Table,
    player: int,
    seat: Seat,
    kind: str,
    among: Places,
    by: Activated | None = None,
) -> tuple[Places, ...]:
    """A sidewalk needs supply, and a free edge beside a tile.

    From a zone it must join one of the zone's networks, unless it is a first piece on one of its
    sides, and leave room for all that the zone must still lay.
    """
    board, needed = seat.board, by.needed if by else 1
    supplied = among if table.has_plenty or table.has(player, board, kind, needed) else NOWHERE
    free = places.unpaved(board, supplied)
    bordered = places.beside_tiles(board, free)
    joined = bordered & places.joined_to(board, by.source, not by.built) if by else bordered
    is_cramped = by and needed > 1 and places.sidewalks_that_fit(board, by.source) < needed
    return supplied, free, bordered, joined, NOWHERE if is_cramped else joined


def first_failed(reasons: Reasons, left: tuple[Places, ...], case: Case) -> Refused:
    """The reason against the one place that a rule was asked about, and did not leave."""
    return reasons[left.index(NOWHERE)](case)


def _permitted(table: Table, player: int, seat: Seat, kind: str, among: Places) -> Places:
    rules = table.setup.play_rules[player]
    if not any(rule.forbid for rule in rules):
        return among
    context = table.context(player, seat)
    return places.where(seat.board, among, lambda at: not objection(rules, context, kind, at))


def _affordable(table: Table, player: int, seat: Seat, zone: str, among: Places) -> Places:
    context = table.context(player, seat)
    return places.where(
        seat.board, among, lambda at: table.price(player, seat, zone, at, context) <= seat.money
    )


def _reach(board: Board, by: Activated) -> Places:
    return places.reach(board, by.source, by.zone.arrows, by.zone.reach, by.zone.blocked)


def _roomy(table: Table, player: int, seat: Seat, by: Activated, among: Places) -> Places:
    """Those of some parcels after which the rest of a zone's tiles would fit."""
    if not by.zone.blocked:
        return among if _fitting(table, player, seat, by, seat.board) >= by.needed else NOWHERE
    # A tile on a blocked arrow cuts off the parcels behind it.
    for at in places.names(seat.board, among):
        if _fitting(table, player, seat, by, add_tile(seat.board, at, by.piece)) < by.needed - 1:
            among = places.without(among, table.setup.lookups.only[at])
    return among


def _fitting(table: Table, player: int, seat: Seat, by: Activated, board: Board) -> int:
    room = _reach(board, by) if by.zone.blocked else by.reach
    room &= room_for(board, by.piece)
    if table.setup.play_rules[player]:
        room = _permitted(table, player, seat, by.piece, room)
    return places.tiles_that_fit(board, by.piece, room)
