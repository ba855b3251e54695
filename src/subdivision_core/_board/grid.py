"""The shape of a board: which parcels, edges and corners meet. Computed once per shape."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import groupby
from operator import add, getitem, or_
from string import ascii_uppercase, digits
from types import MappingProxyType
from typing import Any
from weakref import WeakValueDictionary

from attrs import frozen

from .._vocabulary.errors import InvalidArgument
from .._vocabulary.messages import tr
from .._vocabulary.text import as_place, brief, suggestion
from .._vocabulary.tiles import DIRECTIONS
from .bits import by_bytes

Cell = tuple[int, int]
"""Row and column. Columns count half parcels, so neighbours in a row are two apart."""

_STEPS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
# Side i runs from corner i to corner i + 1. A corner is (thirds of a row, half parcels).
CORNERS = ((-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1), (-2, 0))


@frozen(eq=False, repr=False)
class Grid:
    """Tables indexed by parcel or by edge, both numbered in reading order."""

    cells: tuple[Cell, ...]
    parcels: tuple[str, ...]
    names_by_bytes: tuple[tuple[tuple[str, ...], ...], ...]
    parcel_index: Mapping[str, int]
    cell_index: Mapping[Cell, int]
    all_parcels: int
    adjacent: tuple[int, ...]
    adjacent_by_bytes: tuple[tuple[int, ...], ...]
    neighbours: tuple[tuple[str, ...], ...]
    sides: tuple[int, ...]
    edges: tuple[str, ...]
    edge_index: Mapping[str, int]
    singles: Mapping[str, int]
    """The set of just one parcel or edge, by any of its names."""
    edge_parcels: tuple[int, ...]
    at_corner: tuple[int, ...]
    corner_masks: tuple[int, ...]
    joined: tuple[int, ...]
    span: int

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.cells,)

    def names(self, parcels: int) -> tuple[str, ...]:
        """The parcels of a set."""
        if not parcels:
            return ()
        chunks = self.names_by_bytes
        return sum(map(getitem, chunks, parcels.to_bytes(len(chunks), "little")), ())

    def parcel(self, name: str) -> int:
        """The index of a parcel that a caller named."""
        try:
            return self.parcel_index[name]
        except (KeyError, TypeError):
            raise InvalidArgument(self.no_parcel(name)) from None

    def edge(self, name: str) -> int:
        """The index of an edge that a caller gave by either of its names."""
        try:
            return self.edge_index[name]
        except (KeyError, TypeError):
            raise InvalidArgument(self.no_edge(name)) from None

    def no_parcel(self, name: object) -> str:
        """Why a name is no parcel's."""
        if isinstance(name, str) and (near := as_place(name[:100])) in self.parcel_index:
            return tr(
                "there is no parcel {name}; did you mean {near}?", name=brief(name), near=near
            )
        row = name.rstrip(digits) if isinstance(name, str) else None
        in_row = [parcel for parcel in self.parcels if parcel.rstrip(digits) == row]
        first, last = (in_row or self.parcels)[0], (in_row or self.parcels)[-1]
        facts = {"name": brief(name), "row": row, "first": first, "last": last}
        if in_row:
            return tr("there is no parcel {name}; row {row} runs from {first} to {last}", **facts)
        return tr("there is no parcel {name}; they run from {first} to {last}", **facts)

    def no_edge(self, name: object) -> str:
        """Why a name is no edge's."""
        if isinstance(name, str) and (near := as_place(name[:100])) in self.edge_index:
            return tr("there is no edge {name}; did you mean {near}?", name=brief(name), near=near)
        return tr(
            "there is no edge {name}; write a parcel and one of its sides ({sides}), as in {edge}",
            name=brief(name),
            sides=", ".join(DIRECTIONS),
            edge=self.edges[0],
        )

    def ray(self, parcel: int, direction: str, reach: int | None = None) -> tuple[int, ...]:
        """The parcels in a straight line from one, nearest first. Lines cross holes."""
        if not isinstance(direction, str) or direction not in DIRECTIONS:
            raise InvalidArgument(
                f"{brief(direction)} is not a direction{suggestion(direction, DIRECTIONS)}"
            )
        (row, column), (down, across) = self.cells[parcel], _STEPS[DIRECTIONS.index(direction)]
        steps = range(1, min(self.span, reach or self.span) + 1)
        cells = [(row + down * step, column + across * step) for step in steps]
        return tuple([self.cell_index[cell] for cell in cells if cell in self.cell_index])

    def distance(self, start: int, end: int) -> int:
        """Plain hex distance, which ignores holes."""
        rows = abs(self.cells[start][0] - self.cells[end][0])
        columns = abs(self.cells[start][1] - self.cells[end][1])
        return rows + max(0, columns - rows) // 2

    def disc(self, parcel: int, radius: int) -> int:
        """The other parcels at most ``radius`` steps from one."""
        row, column = self.cells[parcel]
        mask = 0
        for other in range(max(0, row - radius), min(self.cells[-1][0], row + radius) + 1):
            width = 2 * radius - abs(other - row)
            first = bisect_left(self.cells, (other, column - width))
            mask |= (1 << bisect_right(self.cells, (other, column + width))) - (1 << first)
        return mask & ~(1 << parcel)


def _row_name(row: int) -> str:
    before, letter = divmod(row, len(ascii_uppercase))
    return (_row_name(before - 1) if before else "") + ascii_uppercase[letter]


_IN_USE: WeakValueDictionary[tuple[Cell, ...], Grid] = WeakValueDictionary()


def grid_of(cells: tuple[Cell, ...]) -> Grid:
    """The grid of some cells, given in reading order with rows and columns from 0."""
    return _IN_USE.get(cells) or _IN_USE.setdefault(cells, _survey(cells))


def _survey(cells: tuple[Cell, ...]) -> Grid:
    parcels = tuple(
        f"{_row_name(row)}{number}"
        for row, (_, members) in enumerate(groupby(cells, key=lambda cell: cell[0]))
        for number, _ in enumerate(members, 1)
    )
    parcel_index = {name: index for index, name in enumerate(parcels)}
    cell_index = {cell: index for index, cell in enumerate(cells)}
    around = [
        sorted(cell_index[near] for down, across in _STEPS
               if (near := (row + down, column + across)) in cell_index)
        for row, column in cells
    ]  # fmt: skip

    corner_index: dict[Cell, int] = {}
    edge_between: dict[tuple[int, int], int] = {}
    edges: list[str] = []
    edge_index: dict[str, int] = {}
    edge_parcels: list[int] = []
    sides = [0] * len(cells)
    for parcel, (row, column) in enumerate(cells):
        corners = [
            corner_index.setdefault((3 * row + down, column + across), len(corner_index))
            for down, across in CORNERS
        ]
        for side, direction in enumerate(DIRECTIONS):
            name = f"{parcels[parcel]}:{direction}"
            start, end = sorted((corners[side], corners[(side + 1) % 6]))
            edge = edge_index[name] = edge_between.setdefault((start, end), len(edges))
            if edge == len(edges):
                edges.append(name)
                edge_parcels.append(0)
            edge_parcels[edge] |= 1 << parcel
            sides[parcel] |= 1 << edge

    at_corner = [0] * len(corner_index)
    for (start, end), edge in edge_between.items():
        at_corner[start] |= 1 << edge
        at_corner[end] |= 1 << edge
    adjacent = tuple(sum(1 << index for index in near) for near in around)
    each_name: list[tuple[str, ...]] = [(name,) for name in parcels]
    return Grid(
        cells=cells,
        parcels=parcels,
        names_by_bytes=by_bytes(each_name, add, ()),
        parcel_index=MappingProxyType(parcel_index),
        cell_index=MappingProxyType(cell_index),
        all_parcels=(1 << len(cells)) - 1,
        adjacent=adjacent,
        adjacent_by_bytes=by_bytes(adjacent, or_, 0),
        neighbours=tuple(tuple(parcels[index] for index in near) for near in around),
        sides=tuple(sides),
        edges=tuple(edges),
        edge_index=MappingProxyType(edge_index),
        singles=MappingProxyType({name: 1 << n for name, n in (parcel_index | edge_index).items()}),
        edge_parcels=tuple(edge_parcels),
        at_corner=tuple(at_corner),
        corner_masks=tuple(1 << start | 1 << end for start, end in edge_between),
        joined=tuple(at_corner[start] ^ at_corner[end] for start, end in edge_between),
        span=max(cells[-1][0], max(column for _, column in cells) // 2),
    )


def outer_rim(grid: Grid) -> int:
    """The edges that face the outside, not a hole with parcels all round it."""
    rows = range(-1, grid.cells[-1][0] + 2)
    columns = range(-2, max(column for _, column in grid.cells) + 3)
    first_row, first_column = grid.cells[0]
    waiting = [(first_row - 1, first_column - 1)]
    outside = set(waiting)
    edges = 0
    while waiting:
        row, column = waiting.pop()
        for side, (down, across) in enumerate(_STEPS):
            cell = (row + down, column + across)
            if (parcel := grid.cell_index.get(cell)) is not None:
                edges |= 1 << grid.edge_index[f"{grid.parcels[parcel]}:{DIRECTIONS[side - 3]}"]
            elif cell[0] in rows and cell[1] in columns and cell not in outside:
                outside.add(cell)
                waiting.append(cell)
    return edges
