"""The printed side of a board."""

from collections.abc import Sequence

from attrs import field, frozen

from .._vocabulary import checks
from .._vocabulary.authors import Authored
from .._vocabulary.errors import InvalidContent
from .._vocabulary.text import suggestion
from .._vocabulary.tiles import TREE
from .bits import select
from .diagram import Drawing, in_diagram, read_diagram
from .grid import Grid
from .shape import Drawn, Shape


def _printed(drawing: Drawing) -> tuple[object, ...]:
    return drawing.grid.cells, drawing.symbols, drawing.points, drawing.terrains, drawing.highway


@frozen(kw_only=True, cache_hash=True)
class BoardLayout(Shape, Authored):
    """A board as printed: its parcels, their symbols, points and terrain, and the highway.

    Two layouts are equal when they show the same, however their diagrams are spaced.

    >>> islet = BoardLayout(id="demo:islet", diagram='''
    ...         star-1    cross-1
    ...    circle-2  tree+2    square-2
    ...    highway: A1:NW A1:NE
    ... ''')
    >>> islet.neighbours("A1"), islet.symbol("B3"), islet.points("B2")
    (('A2', 'B1', 'B2'), 'square', 2)
    """

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    diagram: str = field(validator=checks.typed(str), eq=False, repr=False)
    """The drawing; see :ref:`diagrams`."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change the layout in place."""
    _drawing: Drawing = field(init=False, eq=_printed, repr=False)
    _grid: Grid = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        try:
            # Lines count from the first that is drawn on, in Python and in TOML alike.
            drawing = read_diagram(self.diagram.removeprefix("\n"))
        except InvalidContent as error:
            raise in_diagram(self.id, error) from None
        object.__setattr__(self, "_drawing", drawing)
        object.__setattr__(self, "_grid", drawing.grid)

    _repr_svg_ = Drawn._repr_svg_

    @property
    def parcels(self) -> tuple[str, ...]:
        """Every parcel."""
        return self._grid.parcels

    @property
    def edges(self) -> tuple[str, ...]:
        """Every edge, by its canonical name."""
        return self._grid.edges

    @property
    def highway(self) -> tuple[str, ...]:
        """The edges that the highway runs along."""
        return select(self._grid.edges, self._drawing.highway)

    def symbol(self, parcel: str) -> str:
        """The die symbol on a parcel, or ``tree``."""
        return self._drawing.symbols[self._grid.parcel(parcel)]

    def points(self, parcel: str) -> int:
        """What a parcel scores if it stays empty: mostly a penalty."""
        return self._drawing.points[self._grid.parcel(parcel)]

    def terrain(self, parcel: str) -> str | None:
        """The terrain that the diagram gives a parcel, as in ``star-2@marsh``, if any."""
        drawing = self._drawing
        return drawing.terrains[drawing.grid.parcel(parcel)]

    def touches_highway(self, parcel: str) -> bool:
        """Whether the highway runs along one of a parcel's sides."""
        return bool(self._grid.sides[self._grid.parcel(parcel)] & self._drawing.highway)

    def cell(self, parcel: str) -> tuple[int, int]:
        """Where to draw a parcel: its row, and its column in half parcels, both from 0."""
        return self._grid.cells[self._grid.parcel(parcel)]


def check_symbols(layout: BoardLayout, die: Sequence[str]) -> None:
    """Refuse a layout that shows a symbol which no roll matches."""
    known = [*die, TREE]
    for symbol, token in zip(layout._drawing.symbols, layout._drawing.tokens, strict=True):
        if symbol not in known:
            problem = f"{symbol!r} is not on the die{suggestion(symbol, known)}"
            raise in_diagram(layout.id, token.error(problem))
