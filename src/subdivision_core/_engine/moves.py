"""What each action does to the seat that takes it.

A move returns ``None`` for an illegal action and leaves the explaining to ``refusals``,
so that legal play pays nothing for good messages.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .._content.tables import Piece
from .abilities import activate, income, is_locked, settle
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .deal import Hand
from .state import Pending, Pick, Seat, Stage


def place_zone(stage: Stage, player: int, seat: Seat, action: PlaceZone) -> Seat | None:
    """Pay, place, collect income, and activate the neighbours."""
    money, bits, pending, _, _ = seat
    pick = _pick(stage.hands[player], action.zone, True)
    if pending or pick is None:
        return None
    tables = stage.tables
    parcel = tables.grid.parcel_index[action.at]
    money -= stage.roll.prices[parcel]
    if money < 0 or not bits & 1 << parcel:
        return None
    piece = tables.tiles[action.zone]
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
    pick = _pick(stage.hands[player], action.zone, False)
    if pending or pick is None:
        return None
    return money + stage.tables.variant.discard_income, bits, (), 0, pick


def build(stage: Stage, player: int, seat: Seat, action: Build) -> Seat | None:
    """Build one improvement, and collect income unless it only raises a stack."""
    money, bits, pending, _, pick = seat
    tables = stage.tables
    parcel = tables.grid.parcel_index[action.at]
    piece = tables.tiles[action.improvement]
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
    return settle(stage, player, money, tables.add_sidewalk(bits, edge), left, pick)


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


@lru_cache(maxsize=4096)
def _pick(hand: Hand, zone: str, placed: bool) -> Pick | None:
    if zone not in hand:
        return None
    position = hand.index(zone)
    left, zone = hand[:position] + hand[position + 1 :], hand[position]
    return Pick(hand, left, zone, None) if placed else Pick(hand, left, None, zone)


def _use(
    pending: tuple[Pending, ...], source: str, piece: Piece, target: int
) -> list[Pending] | None:
    """The activations left after one builds a piece, which gives up any other that had begun."""
    left: list[Pending] = []
    legal = False
    for activation in pending:
        site, built, targets = activation
        if site.source == source:
            legal = site.piece.id == piece.id and targets >> target & 1 == 1
            if built + 1 < site.at_most:
                left.insert(0, (site, built + 1, 0))
        elif not built:
            left.append(activation)
    return left if legal else None
