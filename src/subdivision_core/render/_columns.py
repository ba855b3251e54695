"""Lining text up in a terminal, where some characters take two columns and some none."""

from collections.abc import Sequence
from operator import call

from wcwidth import ljust, rjust, wcswidth, wrap


def width(text: str) -> int:
    """The columns that some printable text takes."""
    return wcswidth(text)


def clipped(text: str, room: int) -> str:
    """Text cut to fit, with a full stop where it was cut."""
    if width(text) <= room:
        return text
    while width(text) >= room:
        text = text[:-1]
    return f"{text}."


def centred(text: str, room: int) -> str:
    """Text in the middle of exactly so many columns."""
    text = clipped(text, room)
    spare = room - width(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def wrapped(text: str, indent: int = 4) -> str:
    """Text broken into lines that fit a terminal, all but the first indented."""
    return "\n".join(wrap(text, 79, subsequent_indent=" " * indent))


def table(rows: Sequence[Sequence[object]], *, left: int = 1) -> str:
    """Rows in columns, the first ``left`` of them flush left and the rest flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    pads = [ljust if column < left else rjust for column in range(len(widths))]
    return "\n".join("  ".join(map(call, pads, row, widths)).rstrip() for row in cells)
