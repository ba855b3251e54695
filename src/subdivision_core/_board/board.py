"""One player's board, as rules and front ends read it."""

from collections.abc import Iterable

from attrs import field, frozen

from .._variant.variant import Variant
from .._vocabulary.authors import authors_of
from .._vocabulary.checks import whole_argument
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import a, brief, suggestion
from .._vocabulary.tiles import SIDEWALK, stack_name
from .._vocabulary.values import Immutable
from .bits import components, select, union, union_by_bytes
from .grid import Grid
from .kit import Kit, make_kit
from .layout import BoardLayout
from .sets import Parcels
from .shape import Drawn, Shape
from .walks import longest_walks


@frozen
class Sidewalk(Immutable):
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
class Board(Shape, Drawn):
    """A layout with one player's tiles and sidewalks on it. Immutable.

    Parcels and edges come in reading order.

    >>> board = new_game(1).view(0).boards[0].with_tile("D4", "civic").with_tile("D5", "park")
    >>> board.tiles
    {'D4': 'civic', 'D5': 'park'}
    >>> [board.tile(parcel) for parcel in board.line("D3", "E")]
    ['civic', 'park', None, None]
    """

    _tiles: int
    _empty: Parcels
    _sidewalks: int
    _tally: int = field(eq=False)
    _kit: Kit = field(hash=False)

    @property
    def layout(self) -> BoardLayout:
        """What is printed on it."""
        return self._kit.layout

    @property
    def variant(self) -> Variant:
        """The variant whose tiles it holds."""
        return self._kit.variant

    @property
    def _authors(self) -> tuple[str, ...]:
        variant = self.variant
        return authors_of(*variant.zones, *variant.improvements, self.layout, variant)

    @property
    def tiles(self) -> dict[str, str]:
        """A new dictionary from each covered parcel to its kind of tile."""
        kinds = {parcel: kind for kind in self.kinds() for parcel in self.parcels(kind)}
        return {parcel: kinds[parcel] for parcel in self.covered}

    @property
    def empty(self) -> tuple[str, ...]:
        """The parcels with no tile."""
        return self._kit.grid.names(self._empty)

    @property
    def covered(self) -> tuple[str, ...]:
        """The parcels with a tile."""
        return self._kit.grid.names(self._covered)

    @property
    def zones(self) -> tuple[str, ...]:
        """The parcels with a zone."""
        return self._kit.grid.names(self._holding(self._kit.zones))

    @property
    def improvements(self) -> tuple[str, ...]:
        """The parcels with an improvement."""
        return self._kit.grid.names(self._holding(self._kit.improvements))

    @property
    def sidewalks(self) -> tuple[str, ...]:
        """The edges with a sidewalk."""
        return select(self._kit.grid.edges, self._sidewalks)

    @property
    def connected_zones(self) -> tuple[str, ...]:
        """The zones that reach the highway; see :meth:`reaches_highway`."""
        return self._kit.grid.names(self._reaching_highway(self._holding(self._kit.zones)))

    def tile(self, parcel: str) -> str | None:
        """The kind of tile on a parcel, if any."""
        kit = self._kit
        try:
            found = self._tiles & kit.columns[parcel]
        except (KeyError, TypeError):
            raise InvalidArgument(kit.grid.no_parcel(parcel)) from None
        return kit.ground[found.bit_length() - 1][1] if found else None

    def height(self, parcel: str) -> int:
        """How many tiles stand on a parcel."""
        kit = self._kit
        return (self._tiles >> kit.grid.parcel(parcel) & kit.stack).bit_count()

    def parcels(self, kind: str, *, height: int = 1) -> tuple[str, ...]:
        """The parcels that hold one kind of tile, stacked at least so high."""
        storeys, grid = self._storeys(kind), self._kit.grid
        storey = 0 if height == 1 else max(whole_argument(height, "height") - 1, 0)
        if storey >= len(storeys):
            return ()
        return grid.names(self._tiles >> storeys[storey] & grid.all_parcels)

    def count(self, kind: str) -> int:
        """The tiles of one kind. Every tile of a stack counts."""
        self._storeys(kind)
        return (self._tiles & self._kit.layers[kind]).bit_count()

    def kinds(self, parcels: Iterable[str] | None = None) -> tuple[str, ...]:
        """The different kinds of tile on some parcels, or on all, in the variant's order."""
        mask = self._covered if parcels is None else self._mask(parcels)
        return self._kinds(self._kit.zones + self._kit.improvements, mask)

    def empty_by_points(self) -> dict[int, tuple[str, ...]]:
        """The empty parcels, grouped by the points printed on them, lowest first."""
        kit = self._kit
        return {
            points: kit.grid.names(empty)
            for points, parcels in kit.by_points
            if (empty := parcels & self._empty)
        }

    def adjacent_tiles(self, parcel: str, *, excluding: str | None = None) -> tuple[str, ...]:
        """The neighbours of a parcel that hold a tile, leaving out one kind if you like."""
        grid = self._kit.grid
        around = grid.adjacent[grid.parcel(parcel)] & ~self._empty
        if excluding is not None:
            around &= ~(self._tiles >> self._storeys(excluding)[0])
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
            Play must go on, so in a measure or a play rule a long walk then stands in for them.
        """
        walks = longest_walks(self._grid, self._sidewalks, self._label)
        return tuple([self._sidewalk(walk) for walk in walks])

    def with_tile(self, parcel: str, kind: str) -> "Board":
        """A copy with one more tile, on an empty parcel or on a stack that has room.

        This asks "what if": it needs no activation, money or supply.
        """
        self._storeys(kind)
        if not room_for(self, kind) >> self._grid.parcel(parcel) & 1:
            held = stack_name(str(self.tile(parcel)), self.height(parcel))
            raise InvalidArgument(f"{a(kind)} cannot go on {parcel}, which holds {held}")
        return add_tile(self, parcel, kind)

    def with_sidewalk(self, edge: str) -> "Board":
        """A copy with one more sidewalk, on a free edge that borders a tile."""
        index = self._grid.edge(edge)
        if self._sidewalks >> index & 1:
            raise InvalidArgument(f"{edge} already has a sidewalk ({self._grid.edges[index]})")
        if not self._bordered >> index & 1:
            raise InvalidArgument(f"a sidewalk cannot go on {edge}, which borders no tile")
        return add_sidewalk(self, edge)

    def __repr__(self) -> str:
        return f"<Board {self.layout.id} {written_tiles(self)} sidewalks={list(self.sidewalks)}>"

    @property
    def _grid(self) -> Grid:
        return self._kit.grid

    @property
    def _covered(self) -> int:
        return self._kit.grid.all_parcels ^ self._empty

    @property
    def _bordered(self) -> int:
        return self._tiles >> self._kit.bordered

    def _storeys(self, kind: str) -> tuple[int, ...]:
        try:
            return self._kit.storeys[kind]
        except (KeyError, TypeError):
            near = suggestion(kind, self._kit.storeys)
            raise InvalidArgument(f"there is no kind of tile {brief(kind)}{near}") from None

    def _holding(self, kinds: Iterable[tuple[str, int]]) -> int:
        mask = 0
        for _, start in kinds:
            mask |= self._tiles >> start
        return mask & self._kit.grid.all_parcels

    def _kinds(self, kinds: Iterable[tuple[str, int]], parcels: int) -> tuple[str, ...]:
        found: tuple[str, ...] = ()
        for kind, start in kinds:
            if self._tiles >> start & parcels:
                found += (kind,)
        return found

    def _reaching_highway(self, parcels: int) -> int:
        kit = self._kit
        passable = self._empty | self._holding(kit.carriers)
        reached, wave = kit.on_highway, 0
        while reached & parcels != parcels and wave != (wave := reached & passable):
            reached |= union_by_bytes(kit.grid.adjacent_by_bytes, wave)
        return reached & parcels

    def _label(self, edges: int) -> int:
        kit = self._kit
        parcels, label = union(kit.grid.edge_parcels, edges), 0
        for _, start in kit.zones + kit.improvements:
            label += label + (self._tiles >> start & parcels != 0)
        return label

    def _sidewalk(self, edges: int) -> Sidewalk:
        kit = self._kit
        names, parcels = select(kit.grid.edges, edges), union(kit.grid.edge_parcels, edges)
        parcels &= ~self._empty
        zones, built = self._kinds(kit.zones, parcels), self._kinds(kit.improvements, parcels)
        return Sidewalk(names, kit.grid.names(parcels), zones, built)


def empty_board(variant: Variant, layout: BoardLayout) -> Board:
    """A board for a variant's kinds of tile."""
    kit = make_kit(variant, layout)
    return Board(0, Parcels(kit.grid.all_parcels), 0, 0, kit)


def laid_on(board: Board, other: Board) -> Board:
    """A board's pieces on another's layout, which has the same parcels and kinds of tile."""
    return Board(board._tiles, board._empty, board._sidewalks, board._tally, other._kit)


def room_for(board: Board, kind: str) -> Parcels:
    """The parcels that are empty, or hold an unfinished stack of one kind."""
    kit, tiles = board._kit, board._tiles
    if kind not in kit.stacking:
        return board._empty
    storeys = kit.storeys[kind]
    unfinished = (tiles >> storeys[0] ^ tiles >> storeys[-1]) & kit.grid.all_parcels
    return board._empty | Parcels(unfinished)


def add_tile(board: Board, parcel: str, kind: str) -> Board:
    """A board with one more tile, where the caller knows that there is room."""
    kit = board._kit
    bit, sides = kit.covers[parcel]
    tally = board._tally + kit.tallies[kind]
    if board._empty & bit:
        tiles = board._tiles | bit << kit.storeys[kind][0] | sides
        return Board(tiles, board._empty ^ bit, board._sidewalks, tally, kit)
    tiles = board._tiles | bit << kit.storeys[kind][board.height(parcel)]
    return Board(tiles, board._empty, board._sidewalks, tally, kit)


def remove_tile(board: Board, parcel: str) -> Board:
    """A board without the top tile of a covered parcel."""
    kit, kind, storey = board._kit, str(board.tile(parcel)), board.height(parcel) - 1
    bit, _ = kit.covers[parcel]
    tiles = board._tiles ^ bit << kit.storeys[kind][storey]
    empty = board._empty if storey else board._empty | bit
    bordered = union(kit.grid.sides, kit.grid.all_parcels ^ empty)
    tiles ^= (board._bordered ^ bordered) << kit.bordered
    return Board(tiles, empty, board._sidewalks, board._tally - kit.tallies[kind], kit)


def add_sidewalk(board: Board, edge: str) -> Board:
    """A board with one more sidewalk, where the caller knows that it may lie."""
    kit = board._kit
    sidewalks = board._sidewalks | kit.grid.singles[edge]
    return Board(board._tiles, board._empty, sidewalks, board._tally + kit.tallies[SIDEWALK], kit)


def written_tiles(board: Board) -> dict[str, str]:
    """A board's tiles as a position lists them, with heights: ``{"C4": "school3"}``."""
    return {parcel: stack_name(kind, board.height(parcel)) for parcel, kind in board.tiles.items()}
