"""The replay page's chart of scores over time."""

from .._vocabulary.messages import tr
from . import _art as art
from ._frames import Recording

_WIDTH, _HEIGHT = 440, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, _WIDTH - 10, 10, _HEIGHT - 22
_ROOM_FOR_A_LABEL = 62
# Each is dark enough to write a name in.
_SEAT_COLOURS = ("#b8324a", "#006d7e", "#8f5c00", "#5b4b9a", "#2f7339", "#a0338f")
_DASHES = ("none", "9 3", "3 2", "10 3 2 3", "16 5")


def seat_colour(seat: int) -> str:
    """The colour of a seat's line, and of its name."""
    return _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]


def _line(seat: int, points: str) -> str:
    """Dashes tell the seats apart where colours repeat, or cannot be seen."""
    return (
        f'<polyline points="{points}" fill="none" stroke="{seat_colour(seat)}" stroke-width="2.5" '
        f'stroke-dasharray="{_DASHES[seat % len(_DASHES)]}" stroke-linejoin="round"/>'
    )


def legend_entry(seat: int, name: str) -> str:
    """A sample of a seat's line, and its name."""
    sample = f'<svg viewBox="0 0 36 8" aria-hidden="true">{_line(seat, "0,4 36,4")}</svg>'
    return f"<li>{sample}{art.safe(name)}</li>"


def chart(recording: Recording) -> str:
    """A line for each seat, and a cursor for the page's script to move."""
    scored = [
        [(change["frame"], change["total"]) for change in changes if "total" in change]
        for changes in recording.changes
    ]
    totals = [total for line in scored for _, total in line]
    low, high = min(0, *totals), max(1, *totals)

    def x(frame: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * frame / max(len(recording.frames) - 1, 1)

    def y(points: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (points - low) / (high - low)

    parts = []
    for points in sorted({low, 0, high}):
        parts.append(f'<path d="M{_LEFT} {y(points):.1f}H{_RIGHT}" stroke="{art.FAINT}"/>')
        parts.append(art.label(points, _LEFT - 6, round(y(points)) + 4, 13, art.END))
    starts: dict[int, float] = {}
    for number, frame in enumerate(recording.frames):
        starts.setdefault(recording.steps[frame["step"]]["round"], x(number))
    free = 0.0
    for number, start in starts.items():
        parts.append(f'<path d="M{start:.1f} {_TOP}V{_BOTTOM}" stroke="{art.FAINT}"/>')
        if free <= start <= _WIDTH - _ROOM_FOR_A_LABEL:
            name = tr("Round {round}", round=number)
            parts.append(art.label(name, round(start), _HEIGHT - 5, 13, art.START))
            free = start + _ROOM_FOR_A_LABEL
    for seat, line in enumerate(scored):
        parts.append(_line(seat, " ".join(f"{x(at):.1f},{y(total):.1f}" for at, total in line)))
    parts.append(
        f'<path id="cursor" data-span="{_RIGHT - _LEFT}" d="M{_LEFT} {_TOP}V{_BOTTOM}" '
        f'stroke="{art.INK}" stroke-width="2"/>'
    )
    content = f'<g fill="{art.INK}">{"".join(parts)}</g>'
    return art.document(_WIDTH, _HEIGHT, content, tr("Scores over time"))
