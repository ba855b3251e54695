"""Where an activated zone can build, and what a new tile earns."""

from collections.abc import Iterable

from .._bits import flood, indices
from .._content.tables import Piece, Site, Tables
from .state import Pending


def activate(tables: Tables, zones: int, bits: int, others: int) -> tuple[Pending, ...]:
    """Activate some zones, given as their bits of the board."""
    pending = []
    zones >>= tables.zones[0].storeys[0]
    while zones:
        index = zones.bit_length() - 1
        pending.append((index, 0, 0))
        zones ^= 1 << index
    return survey(tables, pending, bits, others)


def survey(tables: Tables, pending: Iterable[Pending], bits: int, others: int) -> tuple[Pending, ...]:
    """Work out where each activation could build now. If none could, all are dropped.

    ``others`` is the sum of the headroom and the other seats' boards.
    """
    used = others + bits
    surveyed: tuple[Pending, ...] = ()
    possible = locked = False
    for index, built, _ in pending:
        site = tables.sites[index]
        piece = site.piece
        needed = site.at_least - built
        if locked or used + (piece.cost * needed if needed > 1 else piece.cost) & piece.overflow:
            targets = 0
        elif site.plain:
            targets = site.reach & bits
            if needed > 1 and targets.bit_count() < needed:
                targets = 0
        else:
            targets = open_parcels(site, bits) if piece.storeys else open_edges(tables, site, built, bits)
            if needed > 1:
                targets = _with_room(tables, site, needed, targets, bits)
        if targets:
            possible = True
        if built and needed > 0:
            locked = True
        surveyed += ((index, built, targets),)
    return surveyed if possible else ()


def is_locked(tables: Tables, pending: tuple[Pending, ...]) -> bool:
    """Whether an activation has begun and must go on before anything else."""
    index, built, _ = pending[0]
    return 0 < built < tables.sites[index].at_least


def open_parcels(site: Site, bits: int) -> int:
    """The parcels in reach that are empty, or hold a stack that the site could raise."""
    parcels = reach(site, bits) if site.rays else site.reach
    storeys = site.piece.storeys
    return parcels & bits | parcels & (bits >> storeys[0] ^ bits >> storeys[-1])


def reach(site: Site, bits: int) -> int:
    """The parcels that a site reaches. A blocked arrow ends on the first tile."""
    if not site.rays:
        return site.reach
    parcels = 0
    for ray in site.rays:
        for parcel in ray:
            parcels |= 1 << parcel
            if not bits >> parcel & 1:
                break
    return parcels


def open_edges(tables: Tables, site: Site, built: int, bits: int) -> int:
    """The edges on which the site could lay its next sidewalk."""
    grid = tables.grid
    sidewalks = bits >> tables.sidewalks_at & grid.all_edges
    if not sidewalks & site.reach:
        return site.reach
    _, joined = flood(site.reach, sidewalks, grid.joined)
    return (joined if built else joined | site.reach) & (bits >> tables.bordered_at ^ sidewalks)


def _with_room(tables: Tables, site: Site, needed: int, targets: int, bits: int) -> int:
    """The targets that leave room for the rest of what an activation must build."""
    if _room(tables, site, bits) < needed:
        return 0
    if not site.rays:
        return targets
    # A tile on a blocked arrow cuts off the parcels behind it.
    return sum(
        1 << parcel
        for parcel in indices(targets)
        if _room(tables, site, tables.add_tile(bits, parcel, site.piece)) >= needed - 1
    )


def _room(tables: Tables, site: Site, bits: int) -> int:
    if site.piece.storeys:
        parcels = open_parcels(site, bits)
        return sum((parcels & ~(bits >> storey)).bit_count() for storey in site.piece.storeys)
    bordered = bits >> tables.bordered_at & tables.grid.all_edges
    reachable, _ = flood(site.reach, bordered, tables.grid.joined)
    return (reachable & ~(bits >> tables.sidewalks_at)).bit_count()


def income(tables: Tables, near: int, piece: Piece) -> int:
    """What a tile earns on an empty parcel, given the board's bits around that parcel."""
    earned = 0
    for earner, layer, amount in tables.earners:
        if pairs := near & ~layer if earner is piece else near & layer:
            earned += amount * pairs.bit_count()
    return earned
