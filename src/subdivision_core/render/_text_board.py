"""A board as a diagram in plain ASCII."""

from itertools import cycle

from .. import Board, BoardLayout, ZoneKind
from .._vocabulary.messages import term, tr
from ._columns import centred, clipped, wrapped
from ._scene import is_dark, kind_of, terrains
from ._wording import short_name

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


def _terrain_key(layout: BoardLayout) -> list[str]:
    """A line for each terrain: its mark, its name and its parcels."""
    marks = _terrain_marks(layout)
    return [
        wrapped(f"{marks[terrain]} {term(terrain)}: {' '.join(parcels)}")
        for terrain, parcels in terrains(layout).items()
    ]


def _terrain_marks(layout: BoardLayout) -> dict[str | None, str]:
    return {None: "", **dict(zip(terrains(layout), cycle("~^&!?@")))}


def draw_board(subject: Board | BoardLayout, *, colour: bool, die: str | None = None) -> str:
    """The diagram and its terrains. With a die, the empty parcels that match it are starred."""
    board, layout = (subject, subject.layout) if isinstance(subject, Board) else (None, subject)
    highway, sidewalks = set(layout.highway), set(board.sidewalks if board else ())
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
        if board and board.tile(parcel):
            labels, style = _covered(board, parcel, name)
        else:
            labels, style = _printed(layout, parcel, name, die)
        for line, label in enumerate(labels, 1):
            pieces[top + line, left + 1] = (centred(label, _INSIDE), _INSIDE, style)

    drawn = [""] * (max(pieces)[0] + 1)
    reached = [0] * len(drawn)
    for (line, column), (text, columns, style) in sorted(pieces.items()):
        styled = f"\x1b[{style}m{text}\x1b[0m" if colour and style else text
        drawn[line] += " " * (column - reached[line]) + styled
        reached[line] = column + columns
    return "\n".join(drawn + _terrain_key(layout))


def _printed(layout: BoardLayout, parcel: str, name: str, die: str | None) -> tuple[list[str], str]:
    symbol = layout.symbol(parcel)
    free = die is not None and symbol in (die, "tree")
    return [f"{'*' * free}{name} {layout.points(parcel):+}", term(symbol)], "1" if free else ""


def _covered(board: Board, parcel: str, name: str) -> tuple[list[str], str]:
    kind = kind_of(board, str(board.tile(parcel)))
    red, green, blue = bytes.fromhex(kind.colour[1:])
    style = f"{97 if is_dark(kind.colour) else 30};48;2;{red};{green};{blue}"
    if isinstance(kind, ZoneKind):
        return [name, short_name(kind.id).upper()], style
    height = str(board.height(parcel)) if kind.height > 1 else ""
    return [name, f"[{clipped(short_name(kind.id), _INSIDE - 2 - len(height))}{height}]"], style
