"""One player's board, as rules and front ends read it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from attrs import frozen

from .._quick import quick
from .._rules.variant import Variant
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import a, brief, suggestion
from .._vocabulary.tiles import stack_name
from .bits import components, select, union, union_by_bytes
from .grid import Grid
from .layout import BoardLayout
from .shape import Shape
from .tables import Piece, Tables
from .walks import longest_walks


@frozen
class Sidewalk:
    """A walk or a whole network of sidewalk pieces, and what it passes."""

    edges: tuple[str, ...]
    """Its pieces, in reading order."""
    parcels: tuple[str, ...]
    """The parcels with a tile that its pieces border."""
    zone_kinds: tuple[str, ...]
    """The kinds of zone on those parcels."""
    improvement_kinds: tuple[str, ...]
    """The kinds of improvement on those parcels."""


@frozen(repr=False, weakref_slot=False)
class Board(Shape):
    """A layout with one player's tiles and sidewalks on it. Immutable.

    Parcels and edges come in reading order.

    >>> board = new_game(1).view(0).boards[0].with_tile("D4", "civic").with_tile("D5", "park")
    >>> board.tiles
    {'D4': 'civic', 'D5': 'park'}
    >>> [board.tile(parcel) for parcel in board.line("D3", "E")]
    ['civic', 'park', None, None]
    """

    _tables: Tables
    _bits: int

    @property
    def layout(self) -> BoardLayout:
        """What is printed on it."""
        return self._tables.layout

    @property
    def variant(self) -> Variant:
        """The variant whose tiles it holds."""
        return self._tables.variant

    @property
    def tiles(self) -> dict[str, str]:
        """A new dictionary from each covered parcel to its kind of tile."""
        kinds = {parcel: kind for kind in self.kinds() for parcel in self.parcels(kind)}
        return {parcel: kinds[parcel] for parcel in self.covered}

    @property
    def empty(self) -> tuple[str, ...]:
        """The parcels with no tile."""
        grid = self._tables.grid
        return grid.names(grid.all_parcels & self._bits)

    @property
    def covered(self) -> tuple[str, ...]:
        """The parcels with a tile."""
        return self._tables.grid.names(self._covered)

    @property
    def zones(self) -> tuple[str, ...]:
        """The parcels with a zone."""
        return self._tables.grid.names(self._holding(self._tables.zones))

    @property
    def improvements(self) -> tuple[str, ...]:
        """The parcels with an improvement."""
        return self._tables.grid.names(self._holding(self._tables.improvements))

    @property
    def sidewalks(self) -> tuple[str, ...]:
        """The edges with a sidewalk."""
        return select(self._tables.grid.edges, self._sidewalks)

    @property
    def connected_zones(self) -> tuple[str, ...]:
        """The zones that reach the highway; see :meth:`reaches_highway`."""
        tables = self._tables
        return tables.grid.names(self._reaching_highway(self._holding(tables.zones)))

    def tile(self, parcel: str) -> str | None:
        """The kind of tile on a parcel, if any."""
        kinds = self.kinds([parcel])
        return kinds[0] if kinds else None

    def height(self, parcel: str) -> int:
        """How many tiles stand on a parcel."""
        kind = self.tile(parcel)
        if kind is None:
            return 0
        column = self._bits >> self._grid.parcel(parcel)
        return sum(column >> storey & 1 for storey in self._piece(kind).storeys)

    def parcels(self, kind: str, *, height: int = 1) -> tuple[str, ...]:
        """The parcels that hold one kind of tile, stacked at least so high."""
        storeys = self._piece(kind).storeys
        if height > len(storeys):
            return ()
        grid, storey = self._tables.grid, storeys[height - 1 if height > 0 else 0]
        return grid.names(self._bits >> storey & grid.all_parcels)

    def count(self, kind: str) -> int:
        """The tiles of one kind. Every tile of a stack counts."""
        layer = self._tables.grid.all_parcels
        tiles = 0
        for storey in self._piece(kind).storeys:
            tiles += (self._bits >> storey & layer).bit_count()
        return tiles

    def kinds(self, parcels: Iterable[str] | None = None) -> tuple[str, ...]:
        """The different kinds of tile on some parcels, or on all, in the variant's order."""
        mask = self._covered if parcels is None else self._mask(parcels)
        return self._kinds(self._tables.tiles.values(), mask)

    def empty_by_points(self) -> dict[int, tuple[str, ...]]:
        """The empty parcels, grouped by the points printed on them, lowest first."""
        tables = self._tables
        return {
            points: tables.grid.names(empty)
            for points, parcels in tables.by_points
            if (empty := parcels & self._bits)
        }

    def adjacent_tiles(self, parcel: str, *, excluding: str | None = None) -> tuple[str, ...]:
        """The neighbours of a parcel that hold a tile, leaving out one kind if you like."""
        grid = self._tables.grid
        around = grid.adjacent[grid.parcel(parcel)]
        around ^= around & self._bits
        if excluding is not None:
            around ^= around & self._bits >> self._piece(excluding).storeys[0]
        return grid.names(around)

    def reaches_highway(self, parcel: str) -> bool:
        """Whether a parcel touches the highway, or adjoins a chain of open parcels that does.

        A parcel is open while it is empty, or if its improvement carries the highway.
        """
        return bool(self._reaching_highway(1 << self._grid.parcel(parcel)))

    def networks(self) -> tuple[Sidewalk, ...]:
        """The sidewalks, split into sets that are linked by shared corners."""
        return tuple(map(self._sidewalk, components(self._sidewalks, self._grid.joined)))

    def longest_sidewalks(self) -> tuple[Sidewalk, ...]:
        """The longest walks that use no piece twice; none on a board with no sidewalks.

        Of equally long walks, one may be left out if another passes all of its kinds of tile.

        :raises LimitExceeded: if a very large board's sidewalks are too tangled to search.
        """
        walks = longest_walks(self._tables.grid, self._sidewalks, self._label)
        return tuple([self._sidewalk(walk) for walk in walks])

    def with_tile(self, parcel: str, kind: str) -> Board:
        """A copy with one more tile, on an empty parcel or on a stack that has room.

        This asks "what if": it needs no activation, money or supply.
        """
        piece, there = self._piece(kind), self.tile(parcel)
        if there is not None and (there != kind or self.height(parcel) == len(piece.storeys)):
            held = stack_name(there, self.height(parcel))
            raise InvalidArgument(f"{a(kind)} cannot go on {parcel}, which holds {held}")
        return new_board(
            self._tables, self._tables.add_tile(self._bits, self._grid.parcel(parcel), piece)
        )

    def with_sidewalk(self, edge: str) -> Board:
        """A copy with one more sidewalk, on a free edge that borders a tile."""
        index = self._grid.edge(edge)
        if self._sidewalks >> index & 1:
            raise InvalidArgument(f"{edge} already has a sidewalk ({self._grid.edges[index]})")
        if not self._bordered >> index & 1:
            raise InvalidArgument(f"a sidewalk cannot go on {edge}, which borders no tile")
        return new_board(self._tables, self._tables.add_sidewalk(self._bits, index))

    def __repr__(self) -> str:
        return f"<Board {self.layout.id} {written_tiles(self)} sidewalks={list(self.sidewalks)}>"

    def __str__(self) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from ..render import to_svg

        return to_svg(self)

    @property
    def _grid(self) -> Grid:
        return self._tables.grid

    @property
    def _covered(self) -> int:
        everywhere = self._tables.grid.all_parcels
        return self._bits & everywhere ^ everywhere

    @property
    def _sidewalks(self) -> int:
        return self._bits >> self._tables.sidewalks_at & self._tables.grid.all_edges

    @property
    def _bordered(self) -> int:
        return self._bits >> self._tables.bordered_at & self._tables.grid.all_edges

    def _piece(self, kind: str) -> Piece:
        try:
            return self._tables.tiles[kind]
        except (KeyError, TypeError):
            near = suggestion(kind, self._tables.tiles)
            raise InvalidArgument(f"there is no kind of tile {brief(kind)}{near}") from None

    def _holding(self, pieces: Iterable[Piece]) -> int:
        mask, bits = 0, self._bits
        for piece in pieces:
            mask |= bits >> piece.storeys[0]
        return mask & self._tables.grid.all_parcels

    def _kinds(self, pieces: Iterable[Piece], parcels: int) -> tuple[str, ...]:
        kinds: tuple[str, ...] = ()
        for piece in pieces:
            if self._bits >> piece.storeys[0] & parcels:
                kinds += (piece.id,)
        return kinds

    def _reaching_highway(self, parcels: int) -> int:
        tables = self._tables
        passable = self._bits & tables.grid.all_parcels | self._holding(tables.carriers)
        reached, wave = tables.on_highway, 0
        while reached & parcels != parcels and wave != (wave := reached & passable):
            reached |= union_by_bytes(tables.grid.adjacent_by_bytes, wave)
        return reached & parcels

    def _label(self, edges: int) -> int:
        tables = self._tables
        parcels = union(tables.grid.edge_parcels, edges)
        label = 0
        for piece in tables.zones + tables.improvements:
            label += label + (self._bits >> piece.storeys[0] & parcels != 0)
        return label

    def _sidewalk(self, edges: int) -> Sidewalk:
        tables = self._tables
        names, parcels = _trace(tables.grid, edges)
        parcels ^= parcels & self._bits
        return _new_sidewalk(
            names,
            tables.grid.names(parcels),
            self._kinds(tables.zones, parcels),
            self._kinds(tables.improvements, parcels),
        )


new_board = quick(Board)
_new_sidewalk = quick(Sidewalk)


@lru_cache(maxsize=4096)
def _trace(grid: Grid, edges: int) -> tuple[tuple[str, ...], int]:
    """The names of some edges, and the parcels that they border."""
    return select(grid.edges, edges), union(grid.edge_parcels, edges)


def written_tiles(board: Board) -> dict[str, str]:
    """A board's tiles as a position lists them, with heights: ``{"C4": "school3"}``."""
    return {parcel: stack_name(kind, board.height(parcel)) for parcel, kind in board.tiles.items()}
