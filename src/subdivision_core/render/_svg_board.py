"""The layers of a board's picture, from the ground up."""

from collections.abc import Iterable, Mapping
from math import cos, radians, sin, sqrt

from .. import Board, BoardLayout, ImprovementKind, ZoneKind
from .._vocabulary.messages import term
from ._art import BOLD, INK, at, icon, label, safe, symbol
from ._scene import is_dark, short_name

_RADIUS = 40
_APOTHEM = _RADIUS * sqrt(3) / 2
_MARGIN = 14
_ANGLES = {"E": 0, "SE": 60, "SW": 120, "W": 180, "NW": 240, "NE": 300}
_MARK, _EDGE_MARK = "#ff4f2e", "#e0009c"


def _corner(angle: float, radius: float) -> tuple[float, float]:
    return radius * cos(radians(angle)), radius * sin(radians(angle))


def _hexagon(radius: float, style: str) -> str:
    corners = (_corner(angle + 30, radius) for angle in _ANGLES.values())
    return f'<path d="M{" ".join(f"{x:.1f} {y:.1f}" for x, y in corners)}z" {style}/>'


def _centre(layout: BoardLayout, parcel: str) -> tuple[float, float]:
    row, column = layout.cell(parcel)
    return _MARGIN + _APOTHEM * (column + 1), _MARGIN + _RADIUS * (1.5 * row + 1)


def _along(layout: BoardLayout, edge: str, inset: float = 0) -> str:
    """Path data for an edge, stopping short of its corners by a share of its length."""
    parcel, side = edge.split(":")
    x, y = _centre(layout, parcel)
    (ax, ay), (bx, by) = (_corner(_ANGLES[side] + turn, _RADIUS) for turn in (-30, 30))
    dx, dy = (bx - ax) * inset, (by - ay) * inset
    return f"M{x + ax + dx:.1f} {y + ay + dy:.1f} {x + bx - dx:.1f} {y + by - dy:.1f}"


def _stroke(path: str, colour: str, width: float, extra: str = "") -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linecap="round"{extra}/>'
    )


def size(layout: BoardLayout) -> tuple[float, float]:
    """The picture's width and height."""
    xs, ys = zip(*(_centre(layout, parcel) for parcel in layout.parcels), strict=True)
    return max(xs) + _APOTHEM + _MARGIN, max(ys) + _RADIUS + _MARGIN


def ground(layout: BoardLayout, parcels: Iterable[str]) -> str:
    """Parcels as printed."""
    drawn = []
    for parcel in parcels:
        points = layout.points(parcel)
        content = (
            _hexagon(_RADIUS, 'fill="#e9ecd3" stroke="#b9c09a" stroke-width="1.5"')
            + label(parcel, 0, -19, 10, ' fill="#5a6145"')
            + f'<g fill="#8a9467">{symbol(layout.symbol(parcel))}</g>'
            + label(
                f"{points:+}".replace("-", "−"),
                0,
                25,
                13,
                f' fill="{"#256b34" if points > 0 else "#9c4330"}"{BOLD}',
            )
        )
        drawn.append(at(*_centre(layout, parcel), content))
    return "".join(drawn)


def tile_face(kind: ZoneKind | ImprovementKind, height: int = 1, caption: str = "") -> str:
    """A tile round the origin: its colour, its icon, and any arrows or storeys."""
    ink = "#fff" if is_dark(kind.colour) else INK
    outline = 'stroke="#000" stroke-opacity=".33" stroke-width="1.2" stroke-linejoin="round"'
    face = f'fill="{kind.colour}" {outline}'
    parts = [_hexagon(_RADIUS - 1 - 4 * storey, face) for storey in range(min(height, 4))]
    letters = kind.icon[:4] or short_name(kind.id)[:2].title()
    scale = 0.72 if isinstance(kind, ZoneKind) and kind.arrows else 0.86
    parts.append(at(0, 2, icon(kind.icon or kind.id, letters, kind.colour), scale=scale))
    parts.append(label(caption, 0, -22, 10))
    if isinstance(kind, ZoneKind):
        parts += [
            f'<path d="M17-5 28 0 17 5 19.5 0z" transform="rotate({_ANGLES[arrow]})"/>'
            for arrow in kind.arrows
        ]
    elif kind.height > 1:
        parts.append(label(f"{height}/{kind.height}", 0, 26, 11, BOLD))
    title = safe(f"{term(kind.id)} {caption}".strip())
    return f'<g fill="{ink}"><title>{title}</title>{"".join(parts)}</g>'


def tile(board: Board, parcel: str) -> str:
    """The tile on a parcel."""
    variant = board.variant
    kinds = {kind.id: kind for kind in variant.zones + variant.improvements}
    face = tile_face(kinds[str(board.tile(parcel))], board.height(parcel), parcel)
    return at(*_centre(board.layout, parcel), face, f' data-tile="{parcel}"')


def highway(layout: BoardLayout) -> str:
    """The printed highway."""
    road = "".join(_along(layout, edge) for edge in layout.highway)
    dashes = "".join(_along(layout, edge, 0.3) for edge in layout.highway)
    return _stroke(road, "#2d3036", 11) + _stroke(dashes, "#f4cf4f", 1.6)


def sidewalk(layout: BoardLayout, edge: str) -> str:
    """One piece of sidewalk."""
    path = _along(layout, edge, 0.09)
    paving = _stroke(path, "#6b4a2b", 8.5) + _stroke(path, "#fffaf0", 5.5)
    return f'<g data-sidewalk="{edge}">{paving}</g>'


def marks(layout: BoardLayout, places: Mapping[str, str]) -> str:
    """Outlines round parcels and edges, with captions. Each can be clicked anywhere inside."""
    parcels, edges = [], []
    for place, caption in places.items():
        if ":" in str(place):
            edge = layout.canonical_edge(place)
            path = _along(layout, edge, 0.16)
            box = _stroke(path, "#fff", 15, ' opacity=".6"') + _stroke(path, _EDGE_MARK, 7)
            edges.append(f'<g data-highlight="{edge}">{box}</g>')
            continue
        style = f'fill="{_MARK}" fill-opacity=".1" stroke="{_MARK}" stroke-width="3.5"'
        content = _hexagon(_RADIUS - 4, style)
        if caption:
            content += f'<rect x="-18" y="-13" width="36" height="24" rx="10" fill="{INK}"/>'
            content += label(caption, 0, 4, 14, f' fill="#fff"{BOLD}')
        parcels.append(at(*_centre(layout, place), content, f' data-highlight="{place}"'))
    return "".join(parcels + edges)


def whole_board(board: Board, highlight: Mapping[str, str]) -> str:
    """Every layer."""
    layout = board.layout
    return "".join(
        [
            ground(layout, board.empty),
            *(tile(board, parcel) for parcel in board.covered),
            highway(layout),
            *(sidewalk(layout, edge) for edge in board.sidewalks),
            marks(layout, highlight),
        ]
    )
