"""The questions that the rules of play ask of a board, mostly answered with whole sets of places.

Other packages only pass such a set from one of these functions to the next.
"""

from collections.abc import Callable, Container, Iterable
from typing import TypeAlias, TypeVar

from .._vocabulary.tiles import SIDEWALK
from .bits import flood, indices
from .board import Board
from .layout import BoardLayout

Places: TypeAlias = int
"""A set of parcels, or of edges. It is false when empty."""
NOWHERE: Places = 0
T = TypeVar("T")


def parcel_names(layout: BoardLayout) -> Container[str]:
    """The name of every parcel."""
    return layout._grid.parcel_index


def edge_names(layout: BoardLayout) -> Container[str]:
    """Both names of every edge."""
    return layout._grid.edge_index


def why_unknown(layout: BoardLayout, name: object, *, edge: bool = False) -> str:
    """Why a name is no parcel's, or no edge's."""
    return layout._grid.no_edge(name) if edge else layout._grid.no_parcel(name)


def everywhere(board: Board) -> Places:
    """Every parcel."""
    return board._kit.grid.all_parcels


def only(board: Board, place: str) -> Places:
    """One parcel, or one edge."""
    grid = board._kit.grid
    return 1 << (grid.edge_index if ":" in place else grid.parcel_index)[place]


def passing(board: Board, conditions: Iterable[tuple[Places, T]], piece: str) -> tuple[str, ...]:
    """The places for a kind of piece that are in every set, by name and in reading order."""
    kept = -1
    for places, _ in conditions:
        kept &= places
        if not kept:
            return ()
    return board._kit.trace(kept)[0] if piece == SIDEWALK else board._kit.grid.names(kept)


def first_failed(board: Board, place: str, conditions: Iterable[tuple[Places, T]]) -> T | None:
    """What goes with the first set that lacks one place, if any does."""
    wanted = only(board, place)
    for places, reason in conditions:
        if not places & wanted:
            return reason
    return None


def where(board: Board, among: Places, holds: Callable[[str], object]) -> Places:
    """Those of some parcels that pass a test."""
    names = board._kit.grid.parcels
    return sum([1 << index for index in indices(among) if holds(names[index])])


def room_for(board: Board, kind: str, among: Places) -> Places:
    """Those of some parcels that are empty, or hold an unfinished stack of one kind."""
    return among & board._room_for(kind)


def tiles_that_fit(board: Board, kind: str, room: Places) -> int:
    """How many more tiles of one kind there is room for, on parcels that have room for one."""
    fitting = 0
    for start in board._kit.storeys[kind]:
        fitting += (room & ~(board._tiles >> start)).bit_count()
    return fitting


def reach(
    board: Board, source: str, arrows: tuple[str, ...], steps: int | None, blocked: bool
) -> Places:
    """The parcels along some arrows, or with none all round. A blocked arrow ends on a tile."""
    if not blocked:
        return board._kit.reach(source, arrows, steps)
    grid, parcels = board._kit.grid, 0
    for arrow in arrows:
        for index in grid.ray(grid.parcel_index[source], arrow, steps):
            parcels |= 1 << index
            if not board._empty >> index & 1:
                break
    return parcels


def unpaved(board: Board) -> Places:
    """The edges with no sidewalk."""
    return ~board._sidewalks


def beside_tiles(board: Board) -> Places:
    """The edges that border a tile."""
    return board._bordered


def joined_to(board: Board, source: str, *, or_sides: bool) -> Places:
    """The edges joined to a network that belongs to a zone, and if wanted the zone's sides."""
    grid = board._kit.grid
    sides = grid.sides[grid.parcel_index[source]]
    _, joined = flood(sides, board._sidewalks, grid.joined)
    return joined | sides if or_sides else joined


def sidewalks_that_fit(board: Board, source: str) -> int:
    """How many more sidewalks could grow from a zone."""
    grid = board._kit.grid
    reachable, _ = flood(grid.sides[grid.parcel_index[source]], board._bordered, grid.joined)
    return (reachable & ~board._sidewalks).bit_count()


def has_stranded_sidewalk(board: Board) -> bool:
    """Whether any sidewalk borders no tile."""
    return bool(board._sidewalks & ~board._bordered)


def new_neighbours(board: Board, parcel: str) -> list[tuple[str, str]]:
    """The tiles that one more on a parcel would meet, as :func:`tiles_on`; none on a stack."""
    grid = board._kit.grid
    index = grid.parcel_index[parcel]
    return tiles_on(board, grid.adjacent[index]) if board._empty >> index & 1 else []


def tiles_on(board: Board, parcels: Places) -> list[tuple[str, str]]:
    """The parcel and kind of each tile on some parcels: last kind first, then last parcel first.

    The promised order of legal actions follows from this one.
    """
    kit, tiles = board._kit, []
    bits = board._tiles & parcels * kit.column
    while bits:
        bit = bits.bit_length() - 1
        tiles.append(kit.ground[bit])
        bits ^= 1 << bit
    return tiles


def pieces_on(boards: tuple[Board, ...], piece: str | None) -> int:
    """How many sidewalks, tiles of one kind or, with ``None``, improvements some boards hold."""
    total = 0
    if piece == SIDEWALK:
        for board in boards:
            total += board._sidewalks.bit_count()
    else:
        layers = boards[0]._kit.layers[piece]
        for board in boards:
            total += (board._tiles & layers).bit_count()
    return total
