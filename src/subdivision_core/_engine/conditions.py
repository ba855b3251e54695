"""Where each piece may go, stated once.

Each rule here narrows some places down, condition by condition, and gives what is left after each.
Asked about everywhere, what is left at the end is legal. Asked about one place, the first
condition that leaves nothing is why a player is refused; the reasons stand above each rule.
"""

from collections.abc import Callable

from .._board import places
from .._board.board import Board, add_tile
from .._board.places import NOWHERE, Places
from .._rules.behaviour import objection
from .._rules.lookups import Site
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
    site: Site | None = None,
    built: int = 0,
) -> tuple[Places, ...]:
    """An improvement needs supply, and room that no rule forbids.

    From a zone it must also be in reach, and leave room for all that the zone must still build.
    """
    board, needed = seat.board, site.needs[built] if site else 1
    supplied = among if table.has_plenty or table.has(player, board, kind, needed) else NOWHERE
    reached = supplied
    if site:
        reached &= _reach(board, site) if site.zone.blocked else site.reach
    allowed = room = reached & places.room_for(board, kind)
    if table.setup.play_rules[player]:
        allowed = _permitted(table, player, seat, kind, room)
    if site and needed > 1:
        return supplied, reached, room, allowed, _roomy(table, player, seat, site, needed, allowed)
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
    site: Site | None = None,
    built: int = 0,
) -> tuple[Places, ...]:
    """A sidewalk needs supply, and a free edge beside a tile.

    From a zone it must join one of the zone's networks, unless it is a first piece on one of its
    sides, and leave room for all that the zone must still lay.
    """
    board, needed = seat.board, site.needs[built] if site else 1
    supplied = among if table.has_plenty or table.has(player, board, kind, needed) else NOWHERE
    free = supplied & places.unpaved(board)
    bordered = free & places.beside_tiles(board)
    joined = bordered & places.joined_to(board, site.source, not built) if site else bordered
    is_cramped = site and needed > 1 and places.sidewalks_that_fit(board, site.source) < needed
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


def _reach(board: Board, site: Site) -> Places:
    return places.reach(board, site.source, site.zone.arrows, site.zone.reach, site.zone.blocked)


def _roomy(table: Table, player: int, seat: Seat, site: Site, needed: int, among: Places) -> Places:
    """Those of some parcels after which the rest of a zone's tiles would fit."""
    if not site.zone.blocked:
        return among if _fitting(table, player, seat, site, seat.board) >= needed else NOWHERE
    # A tile on a blocked arrow cuts off the parcels behind it.
    for at in places.names(seat.board, among):
        if _fitting(table, player, seat, site, add_tile(seat.board, at, site.piece)) < needed - 1:
            among = places.without(among, places.only(seat.board, at))
    return among


def _fitting(table: Table, player: int, seat: Seat, site: Site, board: Board) -> int:
    room = _reach(board, site) if site.zone.blocked else site.reach
    room &= places.room_for(board, site.piece)
    if table.setup.play_rules[player]:
        room = _permitted(table, player, seat, site.piece, room)
    return places.tiles_that_fit(board, site.piece, room)
