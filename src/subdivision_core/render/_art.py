"""Pictograms, each drawn round the origin. All are our own."""

from html import escape

from .._vocabulary.messages import term
from .._vocabulary.text import printable
from ._columns import clipped, width

INK = "#33383f"
PAPER = "#f7f3e8"
BOLD = ' font-weight="700"'
START, END = ' text-anchor="start"', ' text-anchor="end"'
FAINT = "#d8d4c8"
FONT = "system-ui,'Segoe UI',Arial,'Noto Sans','DejaVu Sans',sans-serif"
_WIDE_FONT = "'Noto Sans CJK TC','PingFang TC','Microsoft JhengHei',sans-serif"

# Shapes are black or white, whichever reads on the tile; `{tile}` is the tile's colour.
_ICONS = {
    "civic": (
        '<path d="M-17-7 0-18 17-7zM-14-4h5v13h-5zM-6.3-4h5v13h-5zM1.3-4h5v13h-5zM9-4h5v13H9z'
        'M-17 11h34v4h-34z"/>'
    ),
    "commercial": (
        '<path d="M-13-16h26l5 11a4.5 4.5 0 0 1-9 0 4.5 4.5 0 0 1-9 0 4.5 4.5 0 0 1-9 0'
        ' 4.5 4.5 0 0 1-9 0zM-15 1h30v14h-30z"/>'
        '<path fill="{tile}" d="M-11 4H1v7h-12zM5 4h6v11H5z"/>'
    ),
    "industrial": (
        '<path d="M-17 15V-1l9-6v6l9-6v6l8-5v-12h7v33z"/>'
        '<path fill="{tile}" d="M-13 5h5v5h-5zM-4 5h5v5h-5zM5 5h5v5H5z"/>'
    ),
    "luxury": (
        '<path d="M-14 8-17-10-7-1 0-14 7-1 17-10 14 8zM-14 11h28v4h-28z"/>'
        '<circle cy="-15" r="2.6"/><circle cx="-17" cy="-11" r="2.4"/>'
        '<circle cx="17" cy="-11" r="2.4"/>'
    ),
    "residential": (
        '<path d="M-19 0 0-18l8 7.5V-15h5v9.3L19 0h-5v15h-28V0z"/>'
        '<path fill="{tile}" d="M-9 4h7v11h-7zM3 3h6v6H3z"/>'
    ),
    "park": (
        '<path fill="#7a5636" d="M-10 2h3v12h-3zM8 4h3v10H8z"/>'
        '<circle fill="#4c9a47" cx="-8.5" cy="-5" r="11"/>'
        '<path fill="#2f7d44" d="M9.5-18 17-4h-3l6 11H-1L5-4H2z"/>'
        '<path fill="none" stroke="#6fae58" stroke-width="2.5" d="M-18 15h37"/>'
    ),
    "school": (
        '<path fill="#b5472f" d="M-18-2h10v-5l8-6 8 6v5h10v15h-36z"/>'
        '<path fill="#7c2d1c" d="M-.7-22H9L6-19.5 9-17H.7v5H-.7z"/>'
        '<path fill="#fff6e6" d="M-3 5h6v8h-6zM-15 2h4v5h-4zM11 2h4v5h-4z"/>'
        '<circle fill="#fff6e6" cy="-3" r="3.2"/>'
    ),
    "lake": (
        '<path fill="#4fa8d8" d="M-22 0c0-12 11-16 20-14s10-1 16 2 10 12 5 20S2 14-6 15'
        '-22 10-22 0z"/>'
        '<path fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round"'
        ' d="M-14-3q3-4 6 0t6 0 6 0M-4 6q3-4 6 0t6 0 6 0"/>'
    ),
    "road": (
        '<path fill="none" stroke="#e8e8e8" stroke-width="2" d="M-27-11h54M-27 11h54"/>'
        '<path fill="none" stroke="#f4cf4f" stroke-width="3" stroke-dasharray="9 6" d="M-27 0h54"/>'
    ),
    "tree": (
        '<path fill="#7a5636" d="M-2.5 0h5l1.5 13h-8z"/><g fill="#3f8f4a"><circle cy="-10" r="10"/>'
        '<circle cx="-8" cy="-3" r="8"/><circle cx="8" cy="-3" r="8"/></g>'
    ),
}
_SYMBOLS = {
    "circle": '<circle r="9"/>',
    "square": '<path d="M-8-8H8V8H-8z"/>',
    "triangle": '<path d="M0-10 10.5 8h-21z"/>',
    "diamond": '<path d="M0-11 8.5 0 0 11-8.5 0z"/>',
    "star": '<path d="m0-11 3.1 7.1 7.8.8-5.9 5.2 1.7 7.6'
    'L0 5.8l-6.7 3.9L-5 2.1l-5.9-5.2 7.8-.8z"/>',
    "cross": '<path d="M-3.3-10h6.6v6.7H10v6.6H3.3V10h-6.6V3.3H-10v-6.6h6.7z"/>',
    "tree": f'<g transform="translate(0 2.5) scale(.68)">{_ICONS["tree"]}</g>',
}


def safe(text: object) -> str:
    """Text that stays text inside an element or a quoted attribute."""
    return escape(printable(str(text)))


def label(text: object, x: float, y: float, size: float, extra: str = "") -> str:
    """A text element."""
    if width(str(text)) > len(str(text)):  # CairoSVG tries the first font only.
        extra += f' font-family="{_WIDE_FONT}"'
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}"{extra}>{safe(text)}</text>'


def icon(name: str, fallback: str, tile_colour: str) -> str:
    """A tile's pictogram, or some letters if we have none by that name."""
    if name in _ICONS:
        return _ICONS[name].format(tile=tile_colour)
    return label(fallback, 0, 8, 24 if len(fallback) < 3 else 15, BOLD)


def symbol(name: str) -> str:
    """A die symbol, or its name if we have no picture of it."""
    return _SYMBOLS.get(name) or label(clipped(term(name), 10), 0, 4, 12, BOLD)


def die(face: str) -> str:
    """The die, showing a symbol."""
    box = f'<rect x="-19" y="-19" width="38" height="38" rx="8" fill="#fff" stroke="{INK}"/>'
    return f'<title>{safe(term(face))}</title>{box}<g fill="{INK}">{symbol(face)}</g>'


def at(x: float, y: float, content: str, extra: str = "", scale: float = 1) -> str:
    """Some content, moved."""
    scaled = f" scale({scale:g})" if scale != 1 else ""
    return f'<g transform="translate({x:.1f} {y:.1f}){scaled}"{extra}>{content}</g>'


def document(across: float, down: float, content: str, title: str) -> str:
    """A whole SVG 1.1 file. It has no ids or style sheets, so any number can share a page."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" version="1.1" '
        f'viewBox="0 0 {across:.0f} {down:.0f}" '
        f'width="{across:.0f}" height="{down:.0f}" font-family="{FONT}" text-anchor="middle" '
        f'role="img" aria-label="{safe(title)}">{content}</svg>'
    )
