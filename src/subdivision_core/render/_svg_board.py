"""The layers of a board's picture, from the ground up."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from math import atan2, cos, degrees, radians, sin, sqrt

from .. import Board, BoardLayout, ImprovementKind, ZoneKind
from .._vocabulary.messages import term
from ._art import BOLD, INK, at, icon, label, safe, symbol
from ._columns import clipped
from ._scene import is_dark, short_name, terrains

_RADIUS = 40
_APOTHEM = _RADIUS * sqrt(3) / 2
_MARGIN = 14
_TERRAIN_COLOURS = ("#bfe0dc", "#f0d6a4", "#dccdea", "#f3c9c4", "#c5d5f0", "#d3d0c6")
_ANGLES = {"E": 0, "SE": 60, "SW": 120, "W": 180, "NW": 240, "NE": 300}
_MARK, _EDGE_MARK, _ROUTE = "#ff4f2e", "#e0009c", "#1348a8"


def _corner(angle: float, radius: float) -> tuple[float, float]:
    return radius * cos(radians(angle)), radius * sin(radians(angle))


def _hexagon(radius: float, style: str) -> str:
    corners = (_corner(angle + 30, radius) for angle in _ANGLES.values())
    return f'<path d="M{" ".join(f"{x:.1f} {y:.1f}" for x, y in corners)}z" {style}/>'


def _centre(layout: BoardLayout, place: str) -> tuple[float, float]:
    """The middle of a parcel or of an edge."""
    parcel, _, side = str(place).partition(":")
    row, column = layout.cell(parcel)
    dx, dy = _corner(_ANGLES[side], _APOTHEM) if side else (0, 0)
    return _MARGIN + _APOTHEM * (column + 1) + dx, _MARGIN + _RADIUS * (1.5 * row + 1) + dy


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
    colours = _terrain_colours(layout)
    drawn = []
    for parcel in parcels:
        points, terrain = layout.points(parcel), layout.terrain(parcel)
        colour = colours[terrain] if terrain else "#e9ecd3"
        ink = f' fill="{"#256b34" if points > 0 else "#9c4330"}"{BOLD}'
        sign = symbol(layout.symbol(parcel))
        content = _hexagon(_RADIUS, f'fill="{colour}" stroke="#b9c09a" stroke-width="1.5"')
        content += label(parcel, 0, -19, 10, ' fill="#5a6145"')
        if terrain:
            content += at(0, -7, sign, ' fill="#6d7456"', scale=0.75)
            content += label(clipped(short_name(terrain), 10), 0, 12, 11, f' fill="{INK}"')
        else:
            content += f'<g fill="#8a9467">{sign}</g>'
        content += label(f"{points:+}".replace("-", "−"), 0, 25, 13, ink)
        drawn.append(at(*_centre(layout, parcel), content, f' data-parcel="{parcel}"'))
    return "".join(drawn)


def _terrain_colours(layout: BoardLayout) -> dict[str, str]:
    return dict(zip(terrains(layout), cycle(_TERRAIN_COLOURS)))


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


def tile(layout: BoardLayout, parcel: str, kind: ZoneKind | ImprovementKind, height: int) -> str:
    """A tile, or a stack of them, on a parcel. A dot recalls the terrain that it covers."""
    face = tile_face(kind, height, parcel)
    if terrain := layout.terrain(parcel):
        style = f'fill="{_terrain_colours(layout)[terrain]}" stroke="{INK}"'
        title = f"<title>{safe(term(terrain))}</title>"
        face += f'<circle cx="-24" cy="14" r="6" {style}>{title}</circle>'
    return at(*_centre(layout, parcel), face, f' data-tile="{parcel}"')


def stacks(board: Board) -> list[tuple[str, ZoneKind | ImprovementKind, int]]:
    """What :func:`tile` takes, for each covered parcel."""
    kinds = {kind.id: kind for kind in board.variant.zones + board.variant.improvements}
    return [(parcel, kinds[kind], board.height(parcel)) for parcel, kind in board.tiles.items()]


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


def mark(layout: BoardLayout, place: str, caption: str = "") -> str:
    """An outline round an edge, or round a parcel with a caption. It can be clicked inside."""
    if ":" in str(place):
        edge = layout.canonical_edge(place)
        path = _along(layout, edge, 0.16)
        box = _stroke(path, "#fff", 15, ' opacity=".6"') + _stroke(path, _EDGE_MARK, 7)
        # As wide as it can be without reaching the next edge's, for a finger to hit.
        target = at(*_centre(layout, edge), f'<circle r="{_APOTHEM / 2:.0f}" fill-opacity="0"/>')
        return f'<g data-highlight="{edge}">{target}{box}</g>'
    style = f'fill="{_MARK}" fill-opacity=".1" stroke="{_MARK}" stroke-width="3.5"'
    content = _hexagon(_RADIUS - 4, style)
    if caption:
        badge = f'<rect x="-18" y="-13" width="36" height="24" rx="10" fill="{INK}"/>'
        badge += label(caption, 0, 4, 14, f' fill="#fff"{BOLD}')
        content += at(0, -6, badge, scale=0.8) if layout.terrain(place) else badge
    return at(*_centre(layout, place), content, f' data-highlight="{place}"')


def crossed(layout: BoardLayout, parcel: str) -> str:
    """A parcel that misses a score."""
    cross = "M-15-15 15 15M-15 15 15-15"
    content = _hexagon(_RADIUS - 1, 'fill="#fff" opacity=".55"')
    content += _stroke(cross, "#fff", 11) + _stroke(cross, "#b3261e", 6)
    return at(*_centre(layout, parcel), content, f' data-crossed="{parcel}"')


def leg(layout: BoardLayout, start: str, end: str) -> str:
    """An arrow from a parcel to a neighbour, or to one of its own sides."""
    (x, y), (to_x, to_y) = _centre(layout, start), _centre(layout, end)
    angle = degrees(atan2(to_y - y, to_x - x))
    tip = _APOTHEM if ":" in end else _APOTHEM + 18
    arrow = f"M14 0H{tip:.0f}m-8-7 8 7-8 7"
    content = _stroke(arrow, "#fff", 9) + _stroke(arrow, _ROUTE, 4.5)
    turned = f'<g transform="rotate({angle:.0f})" stroke-linejoin="round">{content}</g>'
    return at(x, y, turned, f' data-route="{start} {end}"')


def whole_board(board: Board, highlight: Mapping[str, str]) -> str:
    """Every layer."""
    layout = board.layout
    parcels_first = sorted(highlight, key=lambda place: ":" in str(place))
    return "".join(
        [
            ground(layout, board.empty),
            *(tile(layout, *stack) for stack in stacks(board)),
            highway(layout),
            *(sidewalk(layout, edge) for edge in board.sidewalks),
            *(mark(layout, place, highlight[place]) for place in parcels_first),
        ]
    )
