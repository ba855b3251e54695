"""Whole pictures: one board, or a table of players."""

from collections.abc import Iterable, Mapping
from math import ceil

from wcwidth import wrap

from .. import Board, BoardLayout, Game, Position, View
from .._vocabulary.messages import term, tr, words_of
from . import _art as art
from ._art import BOLD, END, FAINT, INK, PAPER, START, at, label
from ._columns import clipped
from ._scene import Scene, Seat, card_lines, heading, offer_lines, outcome, rule_lines, scene_of
from ._svg_board import size, tile_face, whole_board
from ._wording import bonus_text

_NARROWEST = 420
_PAD = 18
_LINE = 20
_COUNTER = ' fill="#1348a8" font-style="italic"'
_LETTER = 6.4  # The mean width of one in the header, in the widest of our fonts.


def to_svg(
    subject: Board | BoardLayout | View | Game | Position,
    *,
    highlight: Iterable[str] | Mapping[str, str] = (),
    secrets: bool = False,
) -> str:
    """A picture of a board or layout, or of every board of a view, game or position.

    :param highlight: parcels and edges to outline, on a view's own board or else on all. A
        mapping gives parcels a short caption, such as a price. Each outline has the attribute
        ``data-highlight="D4"``, for a page to take clicks on.
    :param secrets: as for :func:`to_text`.
    """
    names = [highlight] if isinstance(highlight, str) else highlight
    marks = names if isinstance(names, Mapping) else dict.fromkeys(names, "")
    with words_of(subject.rules if isinstance(subject, View | Game | Position) else subject):
        if isinstance(subject, Board | BoardLayout):
            return board_picture(subject, marks)
        scene = scene_of(subject, secrets=secrets)
        own = subject.player if isinstance(subject, View) else None
        marked = {seat: marks for seat in range(len(scene.seats)) if own in (None, seat)}
        notes = card_lines(scene) + offer_lines(scene)
        return whole_table(scene, marked, notes, hands=any(seat.hand for seat in scene.seats))


def board_picture(board: Board | BoardLayout, marks: Mapping[str, str]) -> str:
    """One board, alone."""
    layout = board.layout if isinstance(board, Board) else board
    title = tr("A board of {layout:term}", layout=layout.id)
    return art.document(*size(layout), whole_board(board, marks), title)


def whole_table(
    scene: Scene, marks: Mapping[int, Mapping[str, str]], notes: list[str], *, hands: bool
) -> str:
    """Every seat's panel, with its marks. Only ``notes`` and ``hands`` change the size in play."""
    board_width, board_height = size(scene.seats[0].board.layout)
    width = max(board_width, _NARROWEST) + _PAD
    columns = min(len(scene.seats), 2 if len(scene.seats) < 5 else 3)
    header, top = _header(scene, notes, columns * width + _PAD)
    hand_height = 58 if hands else 0
    rows = sum(ceil(len(each) / 3) for each in (scene.seats[0].sheet, scene.seats[0].counters))
    height = 40 + board_height + hand_height + _LINE * rows + 2 * _PAD

    panels = []
    for number, seat in enumerate(scene.seats):
        board = whole_board(seat.board, marks.get(number, {}))
        panel = (
            _caption(seat, width - _PAD, won=number in scene.winners)
            + at((width - _PAD - board_width) / 2, 40, board)
            + at(0, 40 + board_height, _hand(seat, width - _PAD))
            + at(0, 40 + board_height + hand_height, _sheet(seat, width - _PAD))
        )
        row, column = divmod(number, columns)
        panels.append(
            at(_PAD + column * width, top + row * height, panel, f' data-seat="{number}"')
        )
    across, down = columns * width + _PAD, top + ceil(len(scene.seats) / columns) * height
    paper = f'<rect width="{across:.0f}" height="{down:.0f}" rx="12" fill="{PAPER}"/>'
    content = f'{paper}<g fill="{INK}">{header}{"".join(panels)}</g>'
    return art.document(across, down, content, tr("A game of Subdivision"))


def _header(scene: Scene, notes: list[str], width: float) -> tuple[str, float]:
    view, parts, lines = scene.view, [], []
    top = 62 if view else 28
    room = int((width - 2 * _PAD) / _LETTER)
    if view:
        parts.append(label(heading(view), _PAD, 36, 20, START + BOLD))
        parts.append(at(width - _PAD - 20, 28, art.die(view.die)) if view.die else "")
        for status in view.bonuses():
            won = "" if status.winners is None else f" · {outcome(status, view)}"
            lines.append(clipped(bonus_text(status.tile) + won, room))
    for text in rule_lines(scene) + notes:
        lines += wrap(text, room, subsequent_indent="\N{NO-BREAK SPACE}" * 3)
    parts += [label(line, _PAD, top + 17 * row, 12, START) for row, line in enumerate(lines)]
    return "".join(parts), top + 17 * len(lines)


def _caption(seat: Seat, width: float, *, won: bool) -> str:
    name = clipped(seat.name, 22) + (" ★" if won else "")
    score = tr("${money} · {points} points", money=seat.money, points=seat.sheet.total)
    rule = f'<path d="M0 34H{width:.0f}" stroke="{FAINT}"/>'
    return label(name, 0, 25, 20, START + BOLD) + label(score, width, 25, 17, END) + rule


def _hand(seat: Seat, width: float) -> str:
    pitch = min(48, width / max(len(seat.hand), 1))
    left = (width - pitch * (len(seat.hand) - 1)) / 2
    faces = (tile_face(seat.board.variant.zone(zone)) for zone in seat.hand)
    return "".join(at(left + pitch * n, 26, face, scale=0.62) for n, face in enumerate(faces))


def _sheet(seat: Seat, width: float) -> str:
    """The seat's points and, in rows of their own, its counters."""
    cells, top = [], _LINE
    for numbers, style in ((seat.sheet, ""), (seat.counters, _COUNTER)):
        for index, (name, number) in enumerate(numbers.items()):
            row, column = divmod(index, 3)
            x, y = column * width / 3, top + _LINE * row
            cells.append(label(clipped(term(name), 13), x + 12, y, 14, START + style))
            cells.append(label(number, x + width / 3 - 12, y, 14, END + BOLD + style))
        top += _LINE * ceil(len(numbers) / 3)
    return "".join(cells)
