"""The questions that the rules of play ask of a board, mostly answered with whole sets of places.

Other packages only intersect such sets, and pass them from one of these functions to the next.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from .._vocabulary.tiles import SIDEWALK
from .bits import flood, indices
from .board import Board
from .layout import BoardLayout

Places: TypeAlias = int
"""A set of parcels, or of edges. It is false when empty, and ``&`` gives what two sets share."""
NOWHERE: Places = 0
EVERYWHERE: Places = -1
"""Only for narrowing down: it has no size or names."""
size = int.bit_count
"""How many places a set has."""

Spots: TypeAlias = int
"""A set of tiles that a board might hold: each is a kind of tile on a parcel."""
Tiles: TypeAlias = tuple[tuple[str, str], ...]
"""Some tiles, by parcel and kind."""


def edge_names(layout: BoardLayout) -> dict[str, str]:
    """Both names of every edge, each with the canonical one."""
    grid = layout._grid
    return {name: grid.edges[index] for name, index in grid.edge_index.items()}


def why_unknown(layout: BoardLayout, name: object, *, edge: bool = False) -> str:
    """Why a name is no parcel's, or no edge's."""
    return layout._grid.no_edge(name) if edge else layout._grid.no_parcel(name)


def singles(layout: BoardLayout) -> Mapping[str, Places]:
    """The set of just one parcel or edge, by any of its names."""
    return layout._grid.singles


def names(board: Board, among: Places, piece: str | None = None) -> tuple[str, ...]:
    """Some parcels, or for sidewalks some edges, by name and in reading order."""
    return board._kit.trace(among)[0] if piece == SIDEWALK else board._kit.grid.names(among)


def nth(board: Board, among: Places, rank: int, piece: str | None = None) -> str:
    """One of the :func:`names` of a few places, without the work of naming the others."""
    while rank:
        rank, among = rank - 1, among & among - 1
    grid = board._kit.grid
    return (grid.edges if piece == SIDEWALK else grid.parcels)[(among ^ among - 1).bit_length() - 1]


def nth_of_many(board: Board, among: Places, rank: int) -> str:
    """Likewise for parcels, eight at a time."""
    for chunk in board._kit.grid.names_by_bytes:
        names = chunk[among & 255]
        if rank < len(names):
            break
        rank, among = rank - len(names), among >> 8
    return names[rank]


def where(board: Board, among: Places, holds: Callable[[str], object]) -> Places:
    """Those of some parcels that pass a test."""
    names = board._kit.grid.parcels
    return sum([1 << index for index in indices(among) if holds(names[index])])


def vacant(board: Board) -> Places:
    """The parcels with no tile."""
    return board._empty


def tiles_that_fit(board: Board, kind: str, room: Places) -> int:
    """How many more tiles of one kind there is room for, on parcels that have room for one."""
    fitting = 0
    for start in board._kit.storeys[kind]:
        fitting += (room & ~(board._tiles >> start)).bit_count()
    return fitting


def reach(
    board: Board, source: str, arrows: tuple[str, ...], steps: int | None, blocked: bool = False
) -> Places:
    """The parcels along some arrows, or with none all round. A blocked arrow ends on a tile."""
    grid, parcels = board._kit.grid, 0
    parcel = grid.parcel_index[source]
    if not arrows:
        return grid.all_parcels ^ 1 << parcel if steps is None else grid.disc(parcel, steps)
    for arrow in arrows:
        for index in grid.ray(parcel, arrow, steps):
            parcels |= 1 << index
            if blocked and not board._empty >> index & 1:
                break
    return parcels


def unpaved(board: Board, among: Places) -> Places:
    """Those of some edges that have no sidewalk."""
    return among & ~board._sidewalks


def beside_tiles(board: Board, among: Places) -> Places:
    """Those of some edges that border a tile."""
    return among & board._tiles >> board._kit.bordered


def joined_to(board: Board, source: str, or_sides: bool) -> Places:
    """The edges joined to a network that belongs to a zone, and if wanted the zone's sides."""
    grid = board._kit.grid
    sides = grid.sides[grid.parcel_index[source]]
    joined = flood(sides, board._sidewalks, grid.joined)[1] if sides & board._sidewalks else 0
    return joined | sides if or_sides else joined


def sidewalks_that_fit(board: Board, source: str) -> int:
    """How many more sidewalks could grow from a zone."""
    grid = board._kit.grid
    reachable, _ = flood(grid.sides[grid.parcel_index[source]], board._bordered, grid.joined)
    return (reachable & ~board._sidewalks).bit_count()


def has_stranded_sidewalk(board: Board) -> bool:
    """Whether any sidewalk borders no tile."""
    return bool(board._sidewalks & ~board._bordered)


def spots(board: Board, kinds: Iterable[str]) -> Spots:
    """Some kinds of tile, on any parcel."""
    kit = board._kit
    return sum(kit.grid.all_parcels << kit.storeys[kind][0] for kind in kinds)


def beside(board: Board, parcel: str) -> Spots:
    """The tiles on a parcel's neighbours."""
    return board._tiles & board._kit.around[parcel]


def tiles_on(board: Board, among: Spots) -> Tiles:
    """Those of some spots that a board does hold.

    The last kind comes first, and within a kind the last parcel. The promised order of legal
    actions follows from this one.
    """
    tiles: Tiles = ()
    bits = among & board._tiles
    while bits:
        bit = bits.bit_length() - 1
        tiles += (board._kit.ground[bit],)
        bits ^= 1 << bit
    return tiles


def stay_within(boards: Iterable[Board], improvements: float, sidewalks: float) -> bool:
    """Whether some boards together hold no more than so many improvements and sidewalks."""
    for board in boards:
        improvements -= (board._tiles & board._kit.built).bit_count()
        sidewalks -= board._sidewalks.bit_count()
    return improvements >= 0 <= sidewalks


def pieces_on(boards: Sequence[Board], piece: str | None) -> int:
    """How many sidewalks, tiles of one kind or, with ``None``, improvements some boards hold."""
    if piece == SIDEWALK:
        return sum([board._sidewalks.bit_count() for board in boards])
    layers = boards[0]._kit.layers[piece] if piece else boards[0]._kit.built
    return sum([(board._tiles & layers).bit_count() for board in boards])
