"""Reading a board layout from its text diagram."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .._vocabulary import limits
from .._vocabulary.errors import ContentTooLarge, InvalidContent
from .._vocabulary.text import as_place, brief
from .grid import Cell, Grid, grid_of, outer_rim

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_PARCEL = re.compile(r"([^\W\d_]{1,40}) ?([+-] ?[0-9]{1,6}|0)(?: ?@ ?([^\W\d_][\w-]{0,39}))?(?!\S)")
_TOKEN = re.compile(rf"{_PARCEL.pattern}|\S+")
_HIGHWAY = re.compile(r"\s*highway\s*(?:[:=]|(?=[a-z])(?<=\s))")
_EDGE = re.compile(r"[a-z]{1,3} ?[0-9]{1,4} ?: ?[a-z]+(?![^\s,;])|[^\s,;]+")
_HOLE = "."


class Token(NamedTuple):
    """A word of a diagram, with its place counted from 1, in columns as an editor shows them."""

    text: str
    line: int
    column: int
    width: int = 0

    def error(self, problem: str, kind: type[InvalidContent] = InvalidContent) -> InvalidContent:
        """An error that points here."""
        return kind(problem, line=self.line, column=self.column)


class Drawing(NamedTuple):
    """What a diagram shows, parcel by parcel in reading order."""

    grid: Grid
    symbols: tuple[str, ...]
    points: tuple[int, ...]
    terrains: tuple[str | None, ...]
    highway: int
    tokens: tuple[Token, ...]


def read_diagram(diagram: str) -> Drawing:
    """Parse rows of parcels such as ``star-1``, then the ``highway:`` lines."""
    try:
        return _read(diagram, tab=8)
    except InvalidContent:
        if "\t" not in diagram:
            raise
        return _read(diagram, tab=4)  # The other width that editors show.


def _read(diagram: str, tab: int) -> Drawing:
    rows, highway = _split(diagram, tab)
    parcels = [_read_parcel(token) for row in rows for token in row if token.text != _HOLE]
    if not parcels:
        raise InvalidContent("the diagram has no parcels", line=1, column=1)
    _check_spacing(rows)
    placed = _place(rows)
    if not highway:
        raise Token("", rows[-1][0].line + 1, 1).error(
            "end the diagram with 'highway: rim', 'highway: none' or a list of edges, "
            "as in 'highway: A1:W A1:NW'"
        )
    symbols, points, terrains = zip(*parcels, strict=True)
    top = min(row for row, _ in placed)
    left = min(column for _, column in placed)
    grid = grid_of(tuple((row - top, column - left) for row, column in placed))
    edges = _read_highway(highway, grid)
    return Drawing(grid, symbols, points, terrains, edges, tuple(placed.values()))


def in_diagram(layout: str, error: InvalidContent) -> InvalidContent:
    """The same error, saying whose diagram it is about."""
    error.args = (f"the diagram of {layout!r}, {error}",)
    return error


def _split(diagram: str, tab: int) -> tuple[list[list[Token]], list[Token]]:
    rows: list[list[Token]] = []
    highway: list[Token] = []
    in_highway = False
    for number, raw in enumerate(diagram.splitlines(), 1):
        line, columns = _measured(raw.partition("#")[0], tab)
        heading = _HIGHWAY.match(line)
        in_highway = in_highway or heading is not None
        pattern = _EDGE if in_highway else _TOKEN
        row = []
        for word in pattern.finditer(line, heading.end() if heading else 0):
            start, end = columns[word.start()], columns[word.end()]
            row.append(Token(word[0], number, start + 1, end - start))
            if not in_highway and max(len(row), len(rows) + 1) > limits.BOARD_SPAN:
                problem = f"a board has at most {limits.BOARD_SPAN} rows, none longer than that"
                raise row[-1].error(problem, ContentTooLarge)
        if in_highway:
            highway += row
        elif row:
            rows.append(row)
    return rows, highway


def _measured(raw: str, tab: int) -> tuple[str, Sequence[int]]:
    """A line in plain lower case, and the column at which each character, and its end, shows."""
    if raw.isascii():
        line = raw.lower().expandtabs(tab)
        return line, range(len(line) + 1)
    from wcwidth import wcswidth  # Its tables are slow to import.

    line, columns, column = "", list[int](), 0
    for piece in re.findall(r"\s|\S+", raw):
        plain = unicodedata.normalize("NFKC", piece).translate(_DASHES).lower().expandtabs(1)
        line += plain
        columns += range(column, column + len(plain))
        column += tab - column % tab if piece == "\t" else max(wcswidth(piece), 1)
    return line, [*columns, column]


def _check_spacing(rows: list[list[Token]]) -> None:
    """Refuse blank space that looks like a hole, since only ``.`` makes one."""
    gaps = [
        (right.column - left.column - left.width, right)
        for row in rows
        for left, right in pairwise(row)
        if _HOLE not in (left.text, right.text)
    ]
    if not gaps:
        return
    pitch = max(token.width for row in rows for token in row) + min(gaps)[0]
    for gap, token in gaps:
        if gap > pitch:
            raise token.error("the gap before this parcel looks like a hole: write '.' in it")
    for above, below in pairwise(rows):
        if abs(above[0].column - below[0].column) > pitch:
            raise below[0].error(
                "a row starts half a parcel to the left or right of the row above: "
                "indent it less far from that row, or write '.' for each place that it leaves out"
            )


def _place(rows: list[list[Token]]) -> dict[Cell, Token]:
    placed: dict[Cell, Token] = {}
    start = 0
    for row, tokens in enumerate(rows):
        if row:
            shift = tokens[0].column - rows[row - 1][0].column
            if not shift:
                raise tokens[0].error(
                    "rows of hexagons are staggered: indent this more or less than the row above"
                )
            start += 1 if shift > 0 else -1
        for position, token in enumerate(tokens):
            if token.text != _HOLE:
                placed[row, start + 2 * position] = token
            if len(placed) > limits.PARCELS:
                problem = f"a board has at most {limits.PARCELS:,} parcels"
                raise token.error(problem, ContentTooLarge)
    return placed


def _read_parcel(token: Token) -> tuple[str, int, str | None]:
    parcel = _PARCEL.fullmatch(token.text)
    if parcel is None:
        raise token.error(
            f"cannot read {brief(token.text)}: write a symbol with its signed points, "
            "as in 'star-1', 'tree+2' or 'star-2@marsh', or '.' for a hole"
        )
    return parcel[1], int(parcel[2].replace(" ", "")), parcel[3]


def _read_highway(tokens: list[Token], grid: Grid) -> int:
    highway = 0
    for token in tokens:
        if (name := as_place(token.text)) in grid.edge_index:
            highway |= 1 << grid.edge_index[name]
        elif name not in ("RIM", "NONE"):
            raise token.error(grid.no_edge(name))
    return highway | (outer_rim(grid) if any(token.text == "rim" for token in tokens) else 0)
