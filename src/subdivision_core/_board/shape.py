"""Geometry by name, offered by layouts and by players' boards alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import sqrt
from typing import Any

from .._vocabulary.checks import places, whole_argument
from .._vocabulary.tiles import DIRECTIONS
from .._vocabulary.values import Immutable
from .bits import components, select
from .grid import CORNERS, Grid

_HALF_WIDTH = sqrt(3) / 2


class Drawn(Immutable):
    """Something that prints as text, and shows as a picture in Jupyter."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_svg_(self: Any) -> str:
        from ..render import to_svg

        return to_svg(self)


class Shape(ABC, Immutable):
    """Something made of parcels. Results come in reading order unless stated."""

    __slots__ = ()

    @property
    @abstractmethod
    def _grid(self) -> Grid: ...

    def neighbours(self, parcel: str) -> tuple[str, ...]:
        """The parcels adjacent to one."""
        grid = self._grid
        return grid.neighbours[grid.parcel(parcel)]

    def line(self, parcel: str, direction: str) -> tuple[str, ...]:
        """The parcels from one to the rim, nearest first, across any holes.

        The directions are ``E``, ``SE``, ``SW``, ``W``, ``NW`` and ``NE``.
        """
        grid = self._grid
        return tuple(grid.parcels[index] for index in grid.ray(grid.parcel(parcel), direction))

    def distance(self, start: str, end: str) -> int:
        """The steps between two parcels as the crow flies."""
        grid = self._grid
        return grid.distance(grid.parcel(start), grid.parcel(end))

    def within(self, parcel: str, steps: int) -> tuple[str, ...]:
        """The other parcels at most so many steps from one."""
        grid = self._grid
        return grid.names(grid.disc(grid.parcel(parcel), whole_argument(steps, "steps")))

    def groups(self, parcels: Iterable[str]) -> tuple[tuple[str, ...], ...]:
        """Some parcels, split into groups that hang together by adjacency."""
        grid = self._grid
        parts = components(self._mask(parcels), grid.adjacent)
        return tuple(grid.names(part) for part in parts)

    def sides(self, parcel: str) -> tuple[str, ...]:
        """The six edges of a parcel, by their canonical names."""
        grid = self._grid
        return select(grid.edges, grid.sides[grid.parcel(parcel)])

    def borders(self, edge: str) -> tuple[str, ...]:
        """The two parcels that an edge lies between, or the one on the rim."""
        grid = self._grid
        return grid.names(grid.edge_parcels[grid.edge(edge)])

    def canonical_edge(self, edge: str) -> str:
        """An edge's name by the parcel that comes first: ``D4:E`` for ``D5:W``."""
        grid = self._grid
        return grid.edges[grid.edge(edge)]

    def centre(self, parcel: str) -> tuple[float, float]:
        """Where to draw a parcel, as x and y. Its corners are 1 away, and y runs down."""
        row, column = self._grid.cells[self._grid.parcel(parcel)]
        return column * _HALF_WIDTH, row * 1.5

    def ends(self, edge: str) -> tuple[tuple[float, float], tuple[float, float]]:
        """The two corners of an edge, on the scale of :meth:`centre`."""
        parcel, _, direction = self.canonical_edge(edge).partition(":")
        (row, column), side = (
            self._grid.cells[self._grid.parcel(parcel)],
            DIRECTIONS.index(direction),
        )
        start, end = (
            ((column + across) * _HALF_WIDTH, (3 * row + down) / 2)
            for down, across in (CORNERS[side], CORNERS[side - 5])
        )
        return start, end

    def _mask(self, parcels: Iterable[str]) -> int:
        grid = self._grid
        mask = 0
        for parcel in places(parcels):
            mask |= 1 << grid.parcel(parcel)
        return mask
