"""The questions that the rules of play ask of a board, mostly answered with whole sets of places.

Other packages only join and intersect such sets, and pass them from one function here to the next.
"""

from collections.abc import Callable, Iterable

from .bits import flood, select
from .board import Board
from .kit import DIGIT_BITS
from .layout import BoardLayout
from .sets import Edges, Parcels, Tiles

_DIGIT = (1 << DIGIT_BITS) - 1


def edge_names(layout: BoardLayout) -> dict[str, str]:
    """Both names of every edge, each with the canonical one."""
    grid = layout._grid
    return {name: grid.edges[index] for name, index in grid.edge_index.items()}


def single_parcels(layout: BoardLayout) -> dict[str, Parcels]:
    """The set of just one parcel, by its name."""
    return {name: Parcels(layout._grid.singles[name]) for name in layout.parcels}


def single_edges(layout: BoardLayout) -> dict[str, Edges]:
    """The set of just one edge, by either of its names."""
    return {name: Edges(layout._grid.singles[name]) for name in layout._grid.edge_index}


def parcels_in(board: Board, among: Parcels) -> tuple[str, ...]:
    """Some parcels, by name and in reading order."""
    return board._kit.grid.names(among)


def edges_in(board: Board, among: Edges) -> tuple[str, ...]:
    """Some edges, by name and in reading order."""
    return select(board._kit.grid.edges, among)


def named(board: Board, parcels: Iterable[str]) -> Parcels:
    """The set of some different parcels."""
    return Parcels(sum(map(board._kit.grid.singles.__getitem__, parcels)))


def where(board: Board, among: Parcels, holds: Callable[[str], object]) -> Parcels:
    """Those of some parcels that pass a test."""
    return named(board, filter(holds, parcels_in(board, among)))


def vacant(board: Board) -> Parcels:
    """The parcels with no tile."""
    return board._empty


def without_improvements(board: Board) -> Parcels:
    """The parcels that are empty, or hold a zone."""
    return Parcels(board._empty | board._holding(board._kit.zones))


def tiles_that_fit(board: Board, kind: str, room: Parcels) -> int:
    """How many more tiles of one kind there is room for, on parcels that have room for one."""
    fitting = 0
    for start in board._kit.storeys[kind]:
        fitting += (~(board._tiles >> start) & room).bit_count()
    return fitting


def reach(
    board: Board, source: str, arrows: tuple[str, ...], steps: int | None, blocked: bool = False
) -> Parcels:
    """The parcels along some arrows, or with none all round. A blocked arrow ends on a tile."""
    grid, parcels = board._kit.grid, 0
    parcel = grid.parcel_index[source]
    if not arrows:
        return Parcels(grid.disc(parcel, steps) if steps else grid.all_parcels ^ 1 << parcel)
    for arrow in arrows:
        for index in grid.ray(parcel, arrow, steps):
            parcels |= 1 << index
            if blocked and not board._empty >> index & 1:
                break
    return Parcels(parcels)


def unpaved(board: Board) -> Edges:
    """The edges with no sidewalk, for narrowing down."""
    return Edges(~board._sidewalks)


def beside_tiles(board: Board) -> Edges:
    """The edges that border a tile."""
    return Edges(board._bordered)


def joined_to(board: Board, source: str, or_sides: bool) -> Edges:
    """The edges joined to a network that belongs to a zone, and if wanted the zone's sides."""
    grid = board._kit.grid
    sides = grid.sides[grid.parcel_index[source]]
    joined = flood(sides, board._sidewalks, grid.joined)[1]
    return Edges(joined | sides if or_sides else joined)


def sidewalks_that_fit(board: Board, source: str) -> int:
    """How many more sidewalks could grow from a zone."""
    grid = board._kit.grid
    reachable, _ = flood(grid.sides[grid.parcel_index[source]], board._bordered, grid.joined)
    return (reachable & ~board._sidewalks).bit_count()


def has_stranded_sidewalk(board: Board) -> bool:
    """Whether any sidewalk borders no tile."""
    return bool(board._sidewalks & ~board._bordered)


def of_kinds(board: Board, kinds: Iterable[str]) -> Tiles:
    """Some kinds of tile, on any parcel."""
    kit = board._kit
    return Tiles(sum(kit.grid.all_parcels << kit.storeys[kind][0] for kind in kinds))


def tiles_beside(board: Board, parcel: str) -> list[tuple[str, str]]:
    """The parcel and kind of the tiles on a parcel's neighbours, in the order of ``tiles_on``."""
    return tiles_on(board, board._kit.around[parcel])


def tiles_on(board: Board, among: Tiles) -> list[tuple[str, str]]:
    """The parcel and kind of those of some tiles that a board does hold.

    The last kind comes first, and within a kind the last parcel. The promised order of legal
    actions follows from this one.
    """
    tiles, bits, ground = [], board._tiles & among, board._kit.ground
    while bits:
        bit = bits.bit_length() - 1
        tiles.append(ground[bit])
        bits ^= 1 << bit
    return tiles


def pieces_in(tally: int, board: Board, piece: str | None) -> int:
    """How many sidewalks, tiles of one kind or, with ``None``, improvements a tally counts."""
    return tally >> board._kit.digits[piece] & _DIGIT


def pieces_on(board: Board, piece: str | None) -> int:
    """How many of those a board holds."""
    return pieces_in(board._tally, board, piece)
