"""Where each piece may go, stated once.

Each rule here yields its conditions in order: the places that meet one, and the reason that a
player is given for any other. The legal places are those that meet all, and a refusal is the
reason of the first that a place fails.
"""

from collections.abc import Callable, Iterable, Iterator

from .._board import places
from .._board.board import Board, add_tile
from .._board.places import NOWHERE, Places
from .._rules.behaviour import objection
from .._rules.kinds import ZoneKind
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .refusals import Refused
from .turn import Turn

Condition = tuple[Places, Callable[[Turn, str, str, str], Refused]]


def placing(turn: Turn, zone: str, among: Places) -> Iterator[Condition]:
    """A zone needs an empty parcel that no rule forbids, and the money for it."""
    room = places.room_for(turn.board, zone, among)
    yield room, refusals.occupied
    if turn.play_rules:
        yield (room := _permitted(turn, zone, room)), refusals.forbidden
    yield _affordable(turn, zone, room), refusals.too_dear


def putting(turn: Turn, kind: str, among: Places, needed: int = 1) -> Iterator[Condition]:
    """An improvement needs supply, and room that no rule forbids."""
    if _is_short(turn, kind, needed):
        yield NOWHERE, refusals.out_of_supply
    yield among, refusals.out_of_reach
    yield (room := places.room_for(turn.board, kind, among)), refusals.occupied
    if turn.play_rules:
        yield _permitted(turn, kind, room), refusals.forbidden


def paving(turn: Turn, needed: int = 1) -> Iterator[Condition]:
    """A sidewalk needs supply, and a free edge beside a tile."""
    if _is_short(turn, SIDEWALK, needed):
        yield NOWHERE, refusals.out_of_supply
    yield places.unpaved(turn.board), refusals.paved
    yield places.beside_tiles(turn.board), refusals.beside_no_tile


def building(turn: Turn, zone: ZoneKind, source: str, built: int) -> Iterator[Condition]:
    """A zone builds where it reaches, and only while there is room for all that it must build."""
    board, piece = turn.board, zone.builds or ""
    needed = zone.at_least - built if built < zone.at_least else 1
    if piece == SIDEWALK:
        yield from paving(turn, needed)
        yield places.joined_to(board, source, or_sides=not built), refusals.not_joined
        if needed > 1 and places.sidewalks_that_fit(board, source) < needed:
            yield NOWHERE, refusals.no_room
    else:
        reach = places.reach(board, source, zone.arrows, zone.reach, zone.blocked)
        yield from putting(turn, piece, reach, needed)
        if needed > 1:
            yield _leaving_room(turn, zone, source, reach, needed), refusals.no_room


def require(
    turn: Turn, conditions: Iterable[Condition], piece: str, place: str, source: str = ""
) -> None:
    """Refuse a place for the first condition that it fails."""
    if reason := places.first_failed(turn.board, place, conditions):
        raise reason(turn, piece, place, source)


def _is_short(turn: Turn, piece: str, needed: int) -> bool:
    left = turn.supply(piece)
    return left is not None and left < needed


def _permitted(turn: Turn, kind: str, among: Places) -> Places:
    if not any(rule.forbid for rule in turn.play_rules):
        return among
    rules, context = turn.play_rules, turn.context()
    return places.where(turn.board, among, lambda at: not objection(rules, context, kind, at))


def _affordable(turn: Turn, zone: str, among: Places) -> Places:
    if turn.play_rules and any(rule.price for rule in turn.play_rules):
        return places.where(turn.board, among, lambda at: turn.price(zone, at) <= turn.money)
    for price, parcels in turn.lookups.prices[turn.table.die or ""].bands:
        if price <= turn.money:
            return parcels
    return NOWHERE


def _leaving_room(turn: Turn, zone: ZoneKind, source: str, reach: Places, needed: int) -> Places:
    """The parcels in reach after which the rest of some tiles would fit."""
    kind = zone.builds or ""

    def fitting(board: Board, reach: Places) -> int:
        room = places.room_for(board, kind, reach)
        return places.tiles_that_fit(board, kind, _permitted(turn, kind, room))

    def leaves_room(at: str) -> bool:
        board = add_tile(turn.board, at, kind)
        shorter = places.reach(board, source, zone.arrows, zone.reach, zone.blocked)
        return fitting(board, shorter) >= needed - 1

    if fitting(turn.board, reach) < needed:
        return NOWHERE
    if not zone.blocked:
        return reach
    # A tile on a blocked arrow cuts off the parcels behind it.
    return places.where(turn.board, places.room_for(turn.board, kind, reach), leaves_room)
