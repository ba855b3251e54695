"""A board as a diagram in plain ASCII."""

from itertools import cycle

from .. import Board, BoardLayout
from .._vocabulary.messages import term, tr
from ._columns import centred, clipped, wrapped
from ._scene import is_dark, kind_of, short_name, terrains

_HALF = 5
_INSIDE = 2 * _HALF - 1
_RISING, _FALLING = "_.-'", "'-._"
# Each side: the lines that it is on and its column, from the parcel's top left, and its look.
_SIDES = {
    "NW": ((0,), 1, _RISING),
    "NE": ((0,), _HALF + 1, _FALLING),
    "W": ((1, 2), 0, "|"),
    "E": ((1, 2), 2 * _HALF, "|"),
    "SW": ((3,), 1, _FALLING),
    "SE": ((3,), _HALF + 1, _RISING),
}
# By whether an edge has the highway, and a sidewalk: its mark and its terminal style.
_MARKS = {(True, False): ("=", "33"), (False, True): ("#", "1;35"), (True, True): ("%", "1;35")}


def legend() -> str:
    """What the diagram's marks mean."""
    return tr("=== highway   ### sidewalk   %%% both   ZONE   [improvement]")


def terrain_key(layout: BoardLayout) -> list[str]:
    """A line for each terrain: its mark, its name and its parcels."""
    marks = _terrain_marks(layout)
    return [
        wrapped(f"{marks[terrain]} {term(terrain)}: {' '.join(parcels)}")
        for terrain, parcels in terrains(layout).items()
    ]


def _terrain_marks(layout: BoardLayout) -> dict[str | None, str]:
    return {None: "", **dict(zip(terrains(layout), cycle("~^&!?@")))}


def draw_board(board: Board, *, colour: bool, die: str | None = None) -> str:
    """The diagram. With a die, the empty parcels that match it are starred."""
    layout = board.layout
    highway, sidewalks, zones = set(layout.highway), set(board.sidewalks), set(board.zones)
    terrain_marks = _terrain_marks(layout)
    pieces: dict[tuple[int, int], tuple[str, int, str]] = {}
    for parcel in layout.parcels:
        row, column = layout.cell(parcel)
        top, left = 3 * row, _HALF * column
        for side, (lines, offset, look) in _SIDES.items():
            edge = layout.canonical_edge(f"{parcel}:{side}")
            mark, style = _MARKS.get((edge in highway, edge in sidewalks), ("", "2"))
            for line in lines:
                pieces[top + line, left + offset] = (mark * len(look) or look, len(look), style)
        name = parcel + terrain_marks[layout.terrain(parcel)]
        labels, style = _labels(board, parcel, name, die, is_zone=parcel in zones)
        for line, label in enumerate(labels, 1):
            pieces[top + line, left + 1] = (centred(label, _INSIDE), _INSIDE, style)

    drawn = [""] * (max(pieces)[0] + 1)
    reached = [0] * len(drawn)
    for (line, column), (text, columns, style) in sorted(pieces.items()):
        styled = f"\x1b[{style}m{text}\x1b[0m" if colour and style else text
        drawn[line] += " " * (column - reached[line]) + styled
        reached[line] = column + columns
    return "\n".join(drawn)


def _labels(
    board: Board, parcel: str, name: str, die: str | None, *, is_zone: bool
) -> tuple[list[str], str]:
    kind = board.tile(parcel)
    if kind is None:
        symbol = board.layout.symbol(parcel)
        free = die is not None and symbol in (die, "tree")
        name = f"*{name}" if free else name
        return [f"{name} {board.layout.points(parcel):+}", term(symbol)], "1" if free else ""
    background = kind_of(board, kind).colour
    red, green, blue = bytes.fromhex(background[1:])
    style = f"{97 if is_dark(background) else 30};48;2;{red};{green};{blue}"
    if is_zone:
        return [name, short_name(kind).upper()], style
    height = str(board.height(parcel)) if board.variant.improvement(kind).height > 1 else ""
    return [name, f"[{clipped(short_name(kind), _INSIDE - 2 - len(height))}{height}]"], style
