"""What each action does to the seat that takes it.

A move returns ``None`` for an illegal action and leaves the explaining to ``refusals``,
so that legal play pays nothing for good messages.
"""

from collections.abc import Callable
from typing import Any

from .._content.tables import Piece
from .abilities import activate, income, is_locked, survey
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .state import Pending, PlayerState, Stage


def place_zone(stage: Stage, seat: int, player: PlayerState, action: PlaceZone) -> PlayerState | None:
    """Pay, place, collect income, and activate the neighbours."""
    board, hand = player.board, player.hand
    tables = board._tables
    if player._pending or action.zone not in hand:
        return None
    parcel = tables.grid.parcel_index[action.at]
    variant = tables.variant
    price = variant.matching_price if stage.matching >> parcel & 1 else variant.placement_price
    if board._covered >> parcel & 1 or price > player.money:
        return None
    position = hand.index(action.zone)
    piece = tables.tiles[action.zone]
    after = board._with_tile(parcel, piece)
    zones = board._layers & tables.around[parcel] & tables.able
    return PlayerState(
        player.money - price + income(board, parcel, piece),
        hand[:position] + hand[position + 1 :],
        after,
        (hand, piece.id, True),
        activate(zones, after, held_by_others(stage, seat)) if zones else (),
    )


def discard(_stage: Stage, _seat: int, player: PlayerState, action: Discard) -> PlayerState | None:
    """Give up a zone for money."""
    hand = player.hand
    if player._pending or action.zone not in hand:
        return None
    position = hand.index(action.zone)
    return PlayerState(
        player.money + player.board._tables.variant.discard_income,
        hand[:position] + hand[position + 1 :],
        player.board,
        (hand, hand[position], False),
    )


def build(stage: Stage, seat: int, player: PlayerState, action: Build) -> PlayerState | None:
    """Build one improvement, and collect income unless it only raises a stack."""
    board = player.board
    tables = board._tables
    parcel = tables.grid.parcel_index[action.at]
    piece = tables.tiles[action.improvement]
    left = _use(player, action.source, piece, parcel)
    if left is None:
        return None
    after = board._with_tile(parcel, piece)
    return PlayerState(
        player.money + (0 if board._covered >> parcel & 1 else income(board, parcel, piece)),
        player.hand,
        after,
        player._pick,
        survey(left, after, held_by_others(stage, seat)) if left else (),
    )


def lay_sidewalk(
    stage: Stage, seat: int, player: PlayerState, action: LaySidewalk
) -> PlayerState | None:
    """Lay one sidewalk."""
    tables = player.board._tables
    edge = tables.grid.edge_index[action.edge]
    left = _use(player, action.source, tables.sidewalk, edge)
    if left is None:
        return None
    after = player.board._with_sidewalk(edge)
    pending = survey(left, after, held_by_others(stage, seat)) if left else ()
    return PlayerState(player.money, player.hand, after, player._pick, pending)


def end_turn(_stage: Stage, _seat: int, player: PlayerState, _action: EndTurn) -> PlayerState | None:
    """Decline what is left."""
    if not player._pending or is_locked(player._pending, player.board):
        return None
    return PlayerState(player.money, player.hand, player.board, player._pick)


MOVES: dict[type, Callable[[Stage, int, PlayerState, Any], PlayerState | None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def held_by_others(stage: Stage, seat: int) -> int:
    """The counters of the other seats' boards as this step began."""
    return stage.counters - stage.opening[seat].board._counters


def _use(player: PlayerState, source: str, piece: Piece, target: int) -> list[Pending] | None:
    """The activations left after one builds a piece, which gives up any other that had begun."""
    sites = player.board._tables.sites
    left: list[Pending] = []
    legal = False
    for pending in player._pending:
        index, built, targets = pending
        site = sites[index]
        if site.source == source:
            legal = site.piece is piece and targets >> target & 1 == 1
            if built + 1 < site.at_most:
                left.insert(0, (index, built + 1, 0))
        elif not built:
            left.append(pending)
    return left if legal else None
