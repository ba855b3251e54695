"""What each action does to the seat that takes it.

For an illegal action a move returns ``None``, or fails to look up a name. It leaves the
explaining to ``refusals``, so that legal play pays nothing for good messages.
"""

from collections.abc import Callable
from typing import Any

from .._board.tables import Piece
from .abilities import activate, income, is_locked, settle
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .hands import CHOICES
from .state import Pending, Seat, Stage


def place_zone(stage: Stage, player: int, seat: Seat, action: PlaceZone) -> Seat | None:
    """Pay, place, collect income, and activate the neighbours."""
    money, bits, pending, _, _ = seat
    if pending:
        return None
    tables = stage.tables
    parcel = tables.grid.parcel_index[action.at]
    money -= stage.roll.prices[parcel]
    if money < 0 or not bits & 1 << parcel:
        return None
    _, placing, _ = CHOICES[stage.hands[player]]
    pick, piece = placing[action.zone], tables.tiles[action.zone]
    near = bits & tables.around[parcel]
    bits = tables.add_tile(bits, parcel, piece)
    if near & piece.paid_by:
        money += income(tables, near, piece)
    if zones := near & tables.able:
        return settle(stage, player, money, bits, activate(tables, zones), pick)
    return money, bits, (), 0, pick


def discard(stage: Stage, player: int, seat: Seat, action: Discard) -> Seat | None:
    """Give up a zone for money."""
    money, bits, pending, _, _ = seat
    if pending:
        return None
    _, _, discarding = CHOICES[stage.hands[player]]
    return money + stage.tables.variant.discard_income, bits, (), 0, discarding[action.zone]


def build(stage: Stage, player: int, seat: Seat, action: Build) -> Seat | None:
    """Build one improvement, and collect income unless it only raises a stack."""
    money, bits, pending, _, pick = seat
    tables = stage.tables
    parcel, piece = tables.grid.parcel_index[action.at], tables.tiles[action.improvement]
    left = _use(pending, action.source, piece, parcel)
    if left is None:
        return None
    near = bits & tables.around[parcel]
    if near & piece.paid_by and bits & 1 << parcel:
        money += income(tables, near, piece)
    bits = tables.add_tile(bits, parcel, piece)
    return settle(stage, player, money, bits, left, pick) if left else (money, bits, (), 0, pick)


def lay_sidewalk(stage: Stage, player: int, seat: Seat, action: LaySidewalk) -> Seat | None:
    """Lay one sidewalk."""
    money, bits, pending, _, pick = seat
    tables = stage.tables
    edge = tables.grid.edge_index[action.edge]
    left = _use(pending, action.source, tables.sidewalk, edge)
    if left is None:
        return None
    bits = tables.add_sidewalk(bits, edge)
    return settle(stage, player, money, bits, left, pick) if left else (money, bits, (), 0, pick)


def end_turn(_stage: Stage, _player: int, seat: Seat, _action: EndTurn) -> Seat | None:
    """Decline what is left."""
    money, bits, pending, _, pick = seat
    return (money, bits, (), 0, pick) if pending and not is_locked(pending) else None


MOVES: dict[type, Callable[[Stage, int, Seat, Any], Seat | None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def _use(
    pending: tuple[Pending, ...], source: str, piece: Piece, target: int
) -> tuple[Pending, ...] | None:
    """The activations left after one builds a piece, which gives up any other that had begun."""
    left: tuple[Pending, ...] = ()
    legal = False
    for activation in pending:
        site, built, targets = activation
        if site.source == source:
            legal = site.piece.id == piece.id and targets >> target & 1 == 1
            if built + 1 < site.at_most:
                left = ((site, built + 1, 0), *left)
        elif not built:
            left += (activation,)
    return left if legal else None
