"""Where an activated zone can build, and what a new tile earns."""

from .._board.bits import flood, indices
from .._board.tables import Piece, Site, Tables
from .hands import Pick
from .state import Pending, Seat, Stage


def activate(tables: Tables, zones: int) -> tuple[Pending, ...]:
    """Fresh activations of some zones, given as their bits of the board."""
    pending: tuple[Pending, ...] = ()
    while zones:
        bit = zones.bit_length() - 1
        pending += ((tables.sites[bit - tables.zones_at], 0, 0),)
        zones ^= 1 << bit
    return pending


def settle(
    stage: Stage, player: int, money: int, bits: int, pending: tuple[Pending, ...], pick: Pick
) -> Seat:
    """A seat, with where each activation could build now. If none could, all are dropped."""
    surveyed: tuple[Pending, ...] = ()
    choices = 0
    for site, built, _ in pending:
        needed = site.needs[built]
        if stage.scarce and lacks_supply(stage, player, bits, site.piece, needed):
            targets = 0
        elif site.plain:
            targets = site.reach & bits
            if needed > 1 and targets.bit_count() < needed:
                targets = 0
        else:
            if site.piece.storeys:
                targets = open_parcels(site, bits)
            else:
                targets = open_edges(stage.tables, site, built, bits)
            if needed > 1:
                targets = _with_room(stage.tables, site, needed, targets, bits)
        if built and built < site.at_least:
            # It must go on before anything else, and the turn cannot end.
            surveyed = ((site, built, targets),)
            for other, _, _ in pending[1:]:
                surveyed += ((other, 0, 0),)
            return money, bits, surveyed, targets.bit_count(), pick
        surveyed += ((site, built, targets),)
        choices += targets.bit_count()
    return (money, bits, surveyed, choices + 1, pick) if choices else (money, bits, (), 0, pick)


def is_locked(pending: tuple[Pending, ...]) -> bool:
    """Whether an activation has begun and must go on before anything else."""
    site, built, _ = pending[0]
    return 0 < built < site.at_least


def lacks_supply(stage: Stage, player: int, bits: int, piece: Piece, needed: int) -> bool:
    """Whether the box is short of some pieces, given the other boards as this step began."""
    used = stage.total - stage.boards[player] + bits
    return used + needed * piece.cost & piece.overflow != 0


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
