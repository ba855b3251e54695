"""What each action does to the seat that takes it.

A move returns ``None`` for an illegal action and leaves the explaining to ``refusals``,
so that legal play pays nothing for good messages.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .._content.tables import Piece, Tables
from .abilities import activate, income, is_locked, survey
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .deal import Hand
from .state import Pending, Pick, Seat, Stage


def place_zone(stage: Stage, player: int, seat: Seat, action: PlaceZone) -> Seat | None:
    """Pay, place, collect income, and activate the neighbours."""
    money, bits, pending, _ = seat
    tables = stage.tables
    parcel = tables.grid.parcel_index[action.at]
    variant = tables.variant
    money -= variant.matching_price if stage.matching >> parcel & 1 else variant.placement_price
    pick = _pick(stage.hands[player], action.zone, True)
    if pending or money < 0 or pick is None or not bits & 1 << parcel:
        return None
    piece = tables.tiles[action.zone]
    near = bits & tables.around[parcel]
    bits = tables.add_tile(bits, parcel, piece)
    if near:
        money += income(tables, near, piece)
        if zones := near & tables.able:
            pending = activate(tables, zones, bits, held_by_others(stage, player))
    return money, bits, pending, pick


def discard(stage: Stage, player: int, seat: Seat, action: Discard) -> Seat | None:
    """Give up a zone for money."""
    money, bits, pending, _ = seat
    pick = _pick(stage.hands[player], action.zone, False)
    if pending or pick is None:
        return None
    return money + stage.tables.variant.discard_income, bits, (), pick


def build(stage: Stage, player: int, seat: Seat, action: Build) -> Seat | None:
    """Build one improvement, and collect income unless it only raises a stack."""
    money, bits, pending, pick = seat
    tables = stage.tables
    parcel = tables.grid.parcel_index[action.at]
    piece = tables.tiles[action.improvement]
    left = _use(tables, pending, action.source, piece, parcel)
    if left is None:
        return None
    if bits & 1 << parcel:
        money += income(tables, bits & tables.around[parcel], piece)
    bits = tables.add_tile(bits, parcel, piece)
    return money, bits, left and survey(tables, left, bits, held_by_others(stage, player)), pick


def lay_sidewalk(stage: Stage, player: int, seat: Seat, action: LaySidewalk) -> Seat | None:
    """Lay one sidewalk."""
    money, bits, pending, pick = seat
    tables = stage.tables
    edge = tables.grid.edge_index[action.edge]
    left = _use(tables, pending, action.source, tables.sidewalk, edge)
    if left is None:
        return None
    bits = tables.add_sidewalk(bits, edge)
    return money, bits, left and survey(tables, left, bits, held_by_others(stage, player)), pick


def end_turn(stage: Stage, _player: int, seat: Seat, _action: EndTurn) -> Seat | None:
    """Decline what is left."""
    money, bits, pending, pick = seat
    if not pending or is_locked(stage.tables, pending):
        return None
    return money, bits, (), pick


MOVES: dict[type, Callable[[Stage, int, Seat, Any], Seat | None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def held_by_others(stage: Stage, player: int) -> int:
    """The sum of the headroom and the other seats' boards as this step began."""
    return stage.total - stage.boards[player]


@lru_cache(maxsize=4096)
def _pick(hand: Hand, zone: str, placed: bool) -> Pick | None:
    if zone not in hand:
        return None
    position = hand.index(zone)
    left, zone = hand[:position] + hand[position + 1 :], hand[position]
    return Pick(hand, left, zone, None) if placed else Pick(hand, left, None, zone)


def _use(
    tables: Tables, pending: tuple[Pending, ...], source: str, piece: Piece, target: int
) -> tuple[Pending, ...] | None:
    """The activations left after one builds a piece, which gives up any other that had begun."""
    left: tuple[Pending, ...] = ()
    legal = False
    for activation in pending:
        index, built, targets = activation
        site = tables.sites[index]
        if site.source == source:
            legal = site.piece is piece and targets >> target & 1 == 1
            if built + 1 < site.at_most:
                left = ((index, built + 1, 0),) + left  # noqa: RUF005 - quicker than unpacking
        elif not built:
            left += (activation,)
    return left if legal else None
