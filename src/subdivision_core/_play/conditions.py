"""Where each piece may go, stated once.

Each rule here narrows some places down, and each condition stands beside its reason. Asked about
everywhere, a rule gives the places that are legal. Asked about one place, it gives that place, or
else the reason against it.
"""

from collections.abc import Callable

from .._board import places
from .._board.board import Board, add_tile, room_for
from .._board.sets import NO_EDGES, NO_PARCELS, Edges, Parcels, Places
from .._rules.calling import in_play
from . import refusals
from .asking import objections
from .bills import bill_for, pay_and_build, prices, weight_of
from .refusals import Refused
from .seat import Activated
from .turn import Turn

Reason = Callable[[Turn, str, Activated, str], Refused]
"""It is given the seat, the piece, the zone that builds it, and the place."""
Verdict = tuple[Places, Reason | None]


def placing(turn: Turn, zone: str, by: Activated, among: Parcels) -> Verdict[Parcels]:
    """A zone from the hand needs an empty parcel, the rules' leave, and the money for it."""
    if not (among := among & places.vacant(turn.board)):
        return among, refusals.occupied
    if turn.rules.forbid and not (among := _permitted(turn, zone, among)):
        return among, refusals.forbidden
    affordable = NO_PARCELS
    for price, parcels in prices(turn, zone, among):
        if price <= turn.money:
            affordable |= parcels & among
    if turn.rules.cost:
        affordable = _costs_met(turn, zone, by, affordable)
    return affordable, None if affordable else refusals.too_dear


def zoning(turn: Turn, zone: str, by: Activated, among: Parcels) -> Verdict[Parcels]:
    """A zone from outside the draft may also take another's place, and has no price."""
    if not (among := among & places.without_improvements(turn.board)):
        return among, refusals.occupied
    return _lawful(turn, zone, by, among)


def building(turn: Turn, kind: str, by: Activated, among: Parcels) -> Verdict[Parcels]:
    """An improvement needs supply, reach, room and the rules' leave.

    It must also leave room for all that its zone must still build.
    """
    if turn.supply(kind) < by.needed:
        return NO_PARCELS, refusals.out_of_supply
    if not (among := among & _reach(turn.board, by)):
        return among, refusals.out_of_reach
    if not (among := among & room_for(turn.board, kind)):
        return among, refusals.occupied
    among, reason = _lawful(turn, kind, by, among)
    if among and by.needed > 1 and not (among := _leaving_room(turn, by, among)):
        return among, refusals.no_room
    return among, reason


def paving(turn: Turn, piece: str, by: Activated, among: Edges) -> Verdict[Edges]:
    """A sidewalk needs supply, and a free edge beside a tile.

    From a zone it must join one of the zone's networks, unless it is a first piece on one of its
    sides, and leave room for all that the zone must still lay.
    """
    board = turn.board
    if turn.supply(piece) < by.needed:
        return NO_EDGES, refusals.out_of_supply
    if not (among := among & places.unpaved(board)):
        return among, refusals.paved
    if not (among := among & places.beside_tiles(board)):
        return among, refusals.beside_no_tile
    if by.source and not (among := among & places.joined_to(board, by.source, not by.built)):
        return among, refusals.not_joined
    if by.needed > 1 and places.sidewalks_that_fit(board, by.source) < by.needed:
        return NO_EDGES, refusals.no_room
    return among, None


def require(
    rule: Callable[[Turn, str, Activated, Places], Verdict[Places]],
    turn: Turn,
    piece: str,
    by: Activated,
    place: str,
    only: Places,
) -> None:
    """Refuse a piece on one place, given by name and as a set, unless it may go there."""
    if reason := rule(turn, piece, by, only)[1]:
        raise reason(turn, piece, by, place)


def _lawful(turn: Turn, kind: str, by: Activated, among: Parcels) -> Verdict[Parcels]:
    if turn.rules.forbid and not (among := _permitted(turn, kind, among)):
        return among, refusals.forbidden
    if turn.rules.cost and not (among := _costs_met(turn, kind, by, among)):
        return among, refusals.too_dear
    return among, None


def _permitted(turn: Turn, kind: str, among: Parcels) -> Parcels:
    for rule in turn.rules.forbid:
        if banned := in_play(objections, turn, rule, kind, places.parcels_in(turn.board, among)):
            among = Parcels(among ^ places.named(turn.board, banned))
    return among


def _costs_met(turn: Turn, kind: str, by: Activated, among: Parcels) -> Parcels:
    return places.where(turn.board, among, lambda at: not turn.lacks(bill_for(turn, kind, by, at)))


def _reach(board: Board, by: Activated) -> Parcels:
    zone = by.zone
    return (
        places.reach(board, by.source, zone.arrows, zone.reach, True) if zone.blocked else by.reach
    )


def _leaving_room(turn: Turn, by: Activated, among: Parcels) -> Parcels:
    """Those of some parcels after which the rest of a zone's tiles would fit."""
    if turn.rules.cost:
        return places.where(turn.board, among, lambda at: _can_pay_for_all(turn, by, at))
    if not by.zone.blocked:
        return among if _fitting(turn, by, turn.board) >= by.needed else NO_PARCELS
    # A tile on a blocked arrow cuts off the parcels behind it.
    return places.where(
        turn.board,
        among,
        lambda at: _fitting(turn, by, add_tile(turn.board, at, by.piece)) >= by.needed - 1,
    )


def _can_pay_for_all(turn: Turn, by: Activated, first: str) -> bool:
    """Whether a zone could go on from one parcel, to the cheapest that is left each time."""
    trial, kind, at = Turn(turn.table, turn.player, turn.seat()), by.piece, first
    for _ in range(1, by.needed):
        pay_and_build(trial, kind, by, at, by.source)
        if not (room := _room(trial, by, trial.board)):
            return False
        bills = {at: bill_for(trial, kind, by, at) for at in places.parcels_in(trial.board, room)}
        at = min(bills, key=lambda at: weight_of(bills[at]))
    return True


def _fitting(turn: Turn, by: Activated, board: Board) -> int:
    """How many more tiles a zone has room for. Where one may not go, there is none."""
    return places.tiles_that_fit(board, by.piece, _room(turn, by, board))


def _room(turn: Turn, by: Activated, board: Board) -> Parcels:
    return _lawful(turn, by.piece, by, _reach(board, by) & room_for(board, by.piece))[0]
