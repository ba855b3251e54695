"""Where an activated zone can build, and what a new tile earns."""

from collections.abc import Iterable

from .._bits import flood, indices
from .._content.board import Board
from .._content.tables import Piece, Site
from .state import Pending


def activate(zones: int, board: Board, others: int) -> tuple[Pending, ...]:
    """Activate some zones, given as bits of the board's layers."""
    return survey([(index, 0, 0) for index in indices(zones)], board, others)


def survey(pending: Iterable[Pending], board: Board, others: int) -> tuple[Pending, ...]:
    """Work out where each activation could build now. If none could, all are dropped.

    ``others`` counts the pieces that the other seats hold, on top of the headroom.
    """
    sites = board._tables.sites
    counters = others + board._counters
    surveyed = []
    anywhere = 0
    locked = False
    for index, built, _ in pending:
        site = sites[index]
        needed = site.at_least - built if built < site.at_least else 1
        piece = site.piece
        if locked or (counters + needed * piece.cost) & piece.overflow:
            targets = 0
        elif not piece.storeys:
            targets = open_edges(site, built, board)
        else:
            targets = open_parcels(site, board)
        if needed > 1 and targets:
            targets = _with_room(site, needed, targets, board)
        locked = locked or 0 < built < site.at_least
        surveyed.append((index, built, targets))
        anywhere |= targets
    return tuple(surveyed) if anywhere else ()


def is_locked(pending: tuple[Pending, ...], board: Board) -> bool:
    """Whether an activation has begun and must go on before anything else."""
    index, built, _ = pending[0]
    return 0 < built < board._tables.sites[index].at_least


def open_parcels(site: Site, board: Board) -> int:
    """The parcels in reach that could take one more of the site's improvement."""
    parcels = reach(site, board) if site.rays else site.reach
    storeys = site.piece.storeys
    if len(storeys) == 1:
        return parcels & ~board._covered
    layers = board._layers
    return parcels & (~board._covered | layers >> storeys[0] & ~(layers >> storeys[-1]))


def reach(site: Site, board: Board) -> int:
    """The parcels that a site reaches. A blocked arrow ends on the first tile."""
    if not site.rays:
        return site.reach
    parcels = 0
    for ray in site.rays:
        for parcel in ray:
            parcels |= 1 << parcel
            if board._covered >> parcel & 1:
                break
    return parcels


def open_edges(site: Site, built: int, board: Board) -> int:
    """The edges on which the site could lay its next sidewalk."""
    sidewalks = board._sidewalks
    _, joined = flood(site.reach, sidewalks, board._tables.grid.joined)
    return (joined if built else joined | site.reach) & board._bordered & ~sidewalks


def _with_room(site: Site, needed: int, targets: int, board: Board) -> int:
    """The targets that leave room for the rest of what an activation must build."""
    if _room(site, targets, board) < needed:
        return 0
    if not site.rays:
        return targets
    # A tile on a blocked arrow cuts off the parcels behind it.
    afters = {parcel: board._with_tile(parcel, site.piece) for parcel in indices(targets)}
    return sum(
        1 << parcel
        for parcel, after in afters.items()
        if _room(site, open_parcels(site, after), after) >= needed - 1
    )


def _room(site: Site, targets: int, board: Board) -> int:
    storeys = site.piece.storeys
    if not storeys:
        reachable, _ = flood(site.reach, board._bordered, board._tables.grid.joined)
        return (reachable & ~board._sidewalks).bit_count()
    if len(storeys) == 1:
        return targets.bit_count()
    return sum((targets & ~(board._layers >> storey)).bit_count() for storey in storeys)


def income(board: Board, parcel: int, piece: Piece) -> int:
    """What a tile earns by going on an empty parcel of the board."""
    tables = board._tables
    near = board._layers & tables.around[parcel]
    earned = 0
    if near:
        for earner, layer, amount in tables.earners:
            earned += amount * (near & ~layer if earner is piece else near & layer).bit_count()
    return earned
