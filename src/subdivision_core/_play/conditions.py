"""Where each piece may go, stated once.

A condition narrows some places down, and stands beside the reason that it gives. Asked about
everywhere, what is left after them all is legal. Asked about one place, the first that leaves
nothing is why a player is refused.
"""

from collections.abc import Callable
from itertools import compress

from .._board import places
from .._board.board import Board, add_tile
from .._board.places import NO_EDGES, NO_PARCELS, Edges, Parcels, Places
from . import refusals
from .asking import objections
from .bills import bills
from .refusals import Refused
from .seat import Activated
from .turn import Turn

Reason = Callable[[Turn, str, Activated, str], Refused]
Conditions = tuple[tuple[Callable[[Turn, str, Activated, Places], Places], Reason], ...]
"""Both are given the seat, the piece, and the zone that builds it."""


def allowed(
    rule: Conditions[Places], turn: Turn, piece: str, by: Activated, among: Places
) -> Places:
    """Those of some places on which a piece may go."""
    for narrow, _ in rule:
        if not (among := narrow(turn, piece, by, among)):
            break
    return among


def require(
    rule: Conditions[Places], turn: Turn, piece: str, by: Activated, place: str, only: Places
) -> None:
    """Refuse a piece on one place, given by name and as a set, unless it may go there."""
    for narrow, reason in rule:
        if not narrow(turn, piece, by, only):
            raise reason(turn, piece, by, place)


def _empty(turn: Turn, _kind: str, _by: Activated, among: Parcels) -> Parcels:
    return among & places.vacant(turn.board)


def _not_improved(turn: Turn, _kind: str, _by: Activated, among: Parcels) -> Parcels:
    return among & places.without_improvements(turn.board)


def _has_room(turn: Turn, kind: str, _by: Activated, among: Parcels) -> Parcels:
    return among & places.with_room(turn.board, kind)


def _in_reach(turn: Turn, _kind: str, by: Activated, among: Parcels) -> Parcels:
    return among & _reach(turn.board, by)


def _in_box(turn: Turn, piece: str, by: Activated, among: Places) -> Places:
    left = turn.supply(piece)
    return among if left is None or left >= by.needed else type(among)(0)


def _permitted(turn: Turn, kind: str, _by: Activated, among: Parcels) -> Parcels:
    for rule in turn.rules.forbid:
        parcels = places.parcels_in(turn.board, among)
        banned = compress(parcels, objections(turn, rule, kind, parcels))
        among = Parcels(among ^ places.named(turn.board, banned))
    return among


def _affordable(turn: Turn, kind: str, by: Activated, among: Parcels) -> Parcels:
    affordable = NO_PARCELS
    for bill, parcels in bills(turn, kind, by, among):
        if not turn.lacks(bill):
            affordable |= parcels
    return affordable


def _rest_would_fit(turn: Turn, kind: str, by: Activated, among: Parcels) -> Parcels:
    if by.needed == 1:
        return among
    if not by.zone.blocked:
        return among if _fitting(turn, by, turn.board) >= by.needed else NO_PARCELS
    # A tile on a blocked arrow cuts off the parcels behind it.
    return places.where(
        turn.board,
        among,
        lambda at: _fitting(turn, by, add_tile(turn.board, at, kind)) >= by.needed - 1,
    )


def _unpaved(turn: Turn, _piece: str, _by: Activated, among: Edges) -> Edges:
    return among & places.unpaved(turn.board)


def _beside_a_tile(turn: Turn, _piece: str, _by: Activated, among: Edges) -> Edges:
    return among & places.beside_tiles(turn.board)


def _joined(turn: Turn, _piece: str, by: Activated, among: Edges) -> Edges:
    """A zone's sidewalk joins one of its networks, or is a first piece on one of its sides."""
    return among & places.joined_to(turn.board, by.source, not by.built) if by.source else among


def _rest_could_be_laid(turn: Turn, _piece: str, by: Activated, among: Edges) -> Edges:
    is_cramped = by.needed > 1 and places.sidewalks_that_fit(turn.board, by.source) < by.needed
    return NO_EDGES if is_cramped else among


PLACING: Conditions[Parcels] = (
    (_empty, refusals.occupied),
    (_permitted, refusals.forbidden),
    (_affordable, refusals.too_dear),
)
"""For a zone from the hand."""

ZONING: Conditions[Parcels] = (
    (_not_improved, refusals.occupied),
    (_permitted, refusals.forbidden),
    (_affordable, refusals.too_dear),
)
"""For a zone from outside the draft."""

BUILDING: Conditions[Parcels] = (
    (_in_box, refusals.out_of_supply),
    (_in_reach, refusals.out_of_reach),
    (_has_room, refusals.occupied),
    (_permitted, refusals.forbidden),
    (_affordable, refusals.too_dear),
    (_rest_would_fit, refusals.no_room),
)
"""For an improvement."""

PAVING: Conditions[Edges] = (
    (_in_box, refusals.out_of_supply),
    (_unpaved, refusals.paved),
    (_beside_a_tile, refusals.beside_no_tile),
    (_joined, refusals.not_joined),
    (_rest_could_be_laid, refusals.no_room),
)
"""For a sidewalk."""


def _reach(board: Board, by: Activated) -> Parcels:
    zone = by.zone
    return (
        places.reach(board, by.source, zone.arrows, zone.reach, True) if zone.blocked else by.reach
    )


def _fitting(turn: Turn, by: Activated, board: Board) -> int:
    """How many more tiles a zone has room for. Where one may not go, there is none."""
    room = _permitted(turn, by.piece, by, _reach(board, by) & places.with_room(board, by.piece))
    return places.tiles_that_fit(board, by.piece, _affordable(turn, by.piece, by, room))
