"""Text for a terminal."""

from collections.abc import Sequence
from textwrap import fill

from .. import Board, Game, Position, ScoreSheet, View
from .._vocabulary.text import listing, printable
from ._columns import table
from ._scene import Scene, Seat, heading, offer, scene_of
from ._text_board import LEGEND, draw_board


def to_text(subject: Board | View | Game | Position, *, colour: bool = False) -> str:
    """What ``print`` shows: a board, a seat's view of its own board, or a whole table.

    :param colour: whether to use a terminal's colours. The drawing itself is ASCII.
    """
    if isinstance(subject, Board):
        return draw_board(subject, colour=colour)
    scene = scene_of(subject)
    view = subject if isinstance(subject, View) else None
    die = scene.view.die if scene.view else None
    shown = scene.seats if view is None or view.player is None else [scene.seats[view.player]]
    parts = []
    if scene.view is not None:
        parts.append(heading(scene.view) + (f": the die shows {die} (*)" if die else ""))
    parts += [
        f"{_caption(seat)}\n{draw_board(seat.board, colour=colour, die=die)}" for seat in shown
    ]
    parts[-1] += f"\n{LEGEND}"
    if view is not None and not view.is_over:
        parts.append(_status(view, scene))
    else:
        parts.append(
            score_table(subject.names, [seat.sheet for seat in scene.seats], scene.winners)
        )
    return "\n\n".join(parts)


def score_table(
    names: Sequence[str], sheets: Sequence[ScoreSheet], winners: Sequence[int] = ()
) -> str:
    """A column for each player and a row for each category, then any winners."""
    names = [printable(name) for name in names]
    columns = [sheet.to_dict() for sheet in sheets]
    rows = [[key, *(column[key] for column in columns)] for key in columns[0]]
    text = table([["", *names], *rows])
    if winners:
        label = "Winner" if len(winners) == 1 else "Winners"
        text += f"\n\n{label}: {listing(names[seat] for seat in winners)}"
    return text


def explain_scores(names: Sequence[str], sheets: Sequence[ScoreSheet]) -> str:
    """What earned each point, player by player."""
    return "\n\n".join(map(_explanation, names, sheets))


def _explanation(name: str, sheet: ScoreSheet) -> str:
    lines = [f"{printable(name)}: {sheet.total}"]
    for category, points in sheet.items():
        lines.append(f"  {category}: {points}")
        for item in sheet.explain(category):
            places = [
                f"({' '.join(map(str, each))})" for each in (item.parcels, item.edges) if each
            ]
            text = printable(" ".join([f"{item.points:+8} ", str(item.note), *places]))
            lines.append(fill(text, 79, subsequent_indent=" " * 10))
    return "\n".join(lines)


def _caption(seat: Seat) -> str:
    return f"{seat.name}: ${seat.money}" + (f", holding {' '.join(seat.hand)}" if seat.hand else "")


def _status(view: View, scene: Scene) -> str:
    lines = []
    for status in view.bonuses():
        if status.winners is None:
            have = "" if view.player is None else f" (you have {status.progress[view.player]})"
            lines.append(offer(status.tile) + have)
    standings = (f"{seat.name} {seat.sheet.total} (${seat.money})" for seat in scene.seats)
    lines.append(f"Scores: {', '.join(standings)}")
    if view.player is not None:
        hand = f"; hand: {', '.join(view.hand)}" if view.hand else ""
        if view.die and not view.pending and view.player in view.to_act:
            variant = view.rules.variant
            lines.append(
                f"{heading(view)}: placing costs ${variant.matching_price} on * ({view.die} "
                f"or tree), else ${variant.placement_price}"
            )
        lines.append(f"You have ${view.money[view.player]}{hand}")
    for activation in view.pending:
        targets = " ".join(activation.targets) or "nowhere, for now"
        text = (
            f"{activation.source} ({activation.zone}) can build a {activation.builds} on {targets}"
        )
        lines.append(fill(text, 79, subsequent_indent="    "))
    return "\n".join(lines)
