"""The layers of a board's picture, from the ground up."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from math import atan2, cos, degrees, radians, sin, sqrt

from .. import Board, BoardLayout, ImprovementKind, ZoneKind
from .._vocabulary.messages import term
from ._art import BOLD, INK, at, icon, label, safe, symbol
from ._columns import clipped
from ._scene import is_dark, kind_of, terrains
from ._wording import short_name

_RADIUS = 40
_APOTHEM = _RADIUS * sqrt(3) / 2
_MARGIN = 14
_NAME_SIZE = 18  # A parcel's name can then be read on a phone.
_TERRAIN_COLOURS = ("#bfe0dc", "#f0d6a4", "#dccdea", "#f3c9c4", "#c5d5f0", "#d3d0c6")
_ANGLES = {"E": 0, "SE": 60, "SW": 120, "W": 180, "NW": 240, "NE": 300}
_MARK, _EDGE_MARK, _ROUTE, _WRONG = "#ff4f2e", "#e0009c", "#1348a8", "#b3261e"
_CROSS = "M-4-4 4 4M-4 4 4-4"


def _corner(angle: float, radius: float) -> tuple[float, float]:
    return radius * cos(radians(angle)), radius * sin(radians(angle))


def _hexagon(radius: float, style: str) -> str:
    corners = (_corner(angle + 30, radius) for angle in _ANGLES.values())
    return f'<path d="M{" ".join(f"{x:.1f} {y:.1f}" for x, y in corners)}z" {style}/>'


def _scaled(x: float, y: float) -> tuple[float, float]:
    return _MARGIN + _APOTHEM + _RADIUS * x, _MARGIN + _RADIUS + _RADIUS * y


def _centre(layout: BoardLayout, place: str) -> tuple[float, float]:
    """The middle of a parcel or of an edge."""
    return _on_edge(layout, place, 0.5) if ":" in str(place) else _scaled(*layout.centre(place))


def _on_edge(layout: BoardLayout, edge: str, share: float) -> tuple[float, float]:
    (x, y), (to_x, to_y) = layout.ends(edge)
    return _scaled(x + (to_x - x) * share, y + (to_y - y) * share)


def _along(layout: BoardLayout, edge: str, inset: float = 0) -> str:
    """Path data for an edge, stopping short of its corners by a share of its length."""
    (x, y), (to_x, to_y) = _on_edge(layout, edge, inset), _on_edge(layout, edge, 1 - inset)
    return f"M{x:.1f} {y:.1f} {to_x:.1f} {to_y:.1f}"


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
        number = f"{points:+}".replace("-", "−")
        content += label(parcel, 0, -13, _NAME_SIZE, ' fill="#4d5439"')
        if terrain:
            content += at(-14, 0, sign, ' fill="#6d7456"', scale=0.8)
            content += label(number, 12, 5, 15, ink)
            content += label(clipped(short_name(terrain), 8), 0, 21, 12, f' fill="{INK}"')
        else:
            content += at(0, 0, sign, ' fill="#7c865a"', scale=0.9) + label(number, 0, 24, 15, ink)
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
    picture = icon(kind.icon or kind.id, letters, kind.colour)
    arrows = kind.arrows if isinstance(kind, ZoneKind) else ()
    if not caption:
        parts.append(at(0, 1, picture, scale=0.9))
    elif isinstance(kind, ImprovementKind) and kind.height > 1:
        parts.append(label(caption, 0, -13, _NAME_SIZE) + at(0, 4, picture, scale=0.65))
        parts.append(label(f"{height}/{kind.height}", 0, 26, 13, BOLD))
    elif arrows:
        parts.append(label(caption, 0, -6, _NAME_SIZE) + at(0, 8, picture, scale=0.62))
    else:
        parts.append(label(caption, 0, -13, _NAME_SIZE) + at(0, 7, picture, scale=0.82))
    parts += [
        f'<path d="M22-5.5 31 0 22 5.5 24 0z" transform="rotate({_ANGLES[arrow]})"/>'
        for arrow in arrows
    ]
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


def stack(board: Board, parcel: str) -> tuple[str, ZoneKind | ImprovementKind, int]:
    """What :func:`tile` takes, for a covered parcel."""
    return parcel, kind_of(board, str(board.tile(parcel))), board.height(parcel)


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
        content += at(0, 3, badge, scale=0.85)
    return at(*_centre(layout, place), content, f' data-highlight="{place}"')


def move(layout: BoardLayout, place: str, suggested: bool) -> str:
    """Where a move went, or where a bot suggests. Both can show on one place."""
    colour, sign, shift = (_ROUTE, "M-5 0-1 4 5-4", 1) if suggested else (_WRONG, _CROSS, -1)
    badge = f'<circle r="11" fill="{colour}" stroke="#fff" stroke-width="2"/>'
    badge += _stroke(sign, "#fff", 2.5)
    attribute = f' data-{"suggested" if suggested else "played"}="{place}"'
    if ":" in place:
        bar = _stroke(_along(layout, place, 0.1), colour, 9) + at(*_centre(layout, place), badge)
        return f"<g{attribute}>{bar}</g>"
    ring = _hexagon(_RADIUS - 2 * shift, f'fill="none" stroke="{colour}" stroke-width="5"')
    return at(*_centre(layout, place), ring + at(28 * shift, -22, badge), attribute)


def crossed(layout: BoardLayout, parcel: str) -> str:
    """A parcel that misses a score."""
    content = _hexagon(_RADIUS - 1, 'fill="#fff" opacity=".55"')
    content += at(0, 6, _stroke(_CROSS, "#fff", 3.6) + _stroke(_CROSS, _WRONG, 2), scale=3)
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


def whole_board(board: Board | BoardLayout, highlight: Mapping[str, str]) -> str:
    """Every layer. Those that change in play are groups, which the replay page fills."""
    if isinstance(board, Board):
        layout, empty = board.layout, board.empty
        tiles = "".join(tile(layout, *stack(board, parcel)) for parcel in board.covered)
        sidewalks = "".join(sidewalk(layout, edge) for edge in board.sidewalks)
    else:
        layout, empty, tiles, sidewalks = board, board.parcels, "", ""
    parcels_first = sorted(highlight, key=lambda place: ":" in str(place))
    marks = "".join(mark(layout, place, highlight[place]) for place in parcels_first)
    return (
        f'{ground(layout, empty)}<g class="tiles">{tiles}</g>{highway(layout)}'
        f'<g class="sidewalks">{sidewalks}</g><g class="marks">{marks}</g>'
    )
