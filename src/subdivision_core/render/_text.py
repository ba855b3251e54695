"""Text for a terminal."""

from collections.abc import Sequence

from .. import Board, BoardLayout, Game, InvalidArgument, Position, Rules, ScoreSheet, View
from .._vocabulary.checks import whole_argument
from .._vocabulary.messages import joined, term, tr, words_of
from .._vocabulary.text import brief, printable
from ._columns import table, wrapped
from ._prompt import status
from ._rules_sheet import Entry, Section, layouts, sections, title
from ._scene import Seat, card_lines, heading, offer_lines, rule_lines, scene_of
from ._text_board import draw_board, legend
from ._wording import means, named


def to_text(
    subject: Board | BoardLayout | View | Game | Position | Rules,
    *,
    colour: bool = False,
    secrets: bool = False,
) -> str:
    """A board, a seat's view of its own board, a whole table, or a variant's rules sheet.

    :param colour: whether to use a terminal's colours. The drawing itself is ASCII.
    :param secrets: whether an unfinished game or its position shows more than a spectator may know.
    """
    with words_of(subject.rules if isinstance(subject, View | Game | Position) else subject):
        if isinstance(subject, Rules):
            parts = [title(subject), *map(section_text, sections(subject))]
            for layout in layouts(subject):
                name = tr("A board of {layout:term}", layout=layout.id)
                parts.append(f"{name}\n{draw_board(layout, colour=colour)}")
            return "\n\n".join(parts)
        if isinstance(subject, Board | BoardLayout):
            return draw_board(subject, colour=colour)
        return _table(subject, colour=colour, secrets=secrets)


def section_text(section: Section) -> str:
    """One section of the rules sheet."""
    lines = [printable(section.title)]
    for name, text, _, copies in [Entry("", section.note)] * bool(section.note) + section.entries:
        line = named(f"{name} ×{copies}" if copies > 1 else name, text)
        lines.append(wrapped(printable(f"  {line}"), 6 if name else 2))
    return "\n".join(lines)


def _table(subject: View | Game | Position, *, colour: bool, secrets: bool) -> str:
    scene = scene_of(subject, secrets=secrets)
    view = subject if isinstance(subject, View) else None
    die = scene.view.die if scene.view else None
    shown = scene.seats if view is None or view.player is None else [scene.seats[view.player]]
    parts = []
    if scene.view is not None:
        when = heading(scene.view)
        if die:
            when = tr("{when}: the die shows {die:term} (*)", when=when, die=die)
        parts.append(when)
    parts += [
        f"{_caption(seat)}\n{draw_board(seat.board, colour=colour, die=die)}" for seat in shown
    ]
    parts[-1] += "\n" + legend()
    if texts := rule_lines(scene) + card_lines(scene) + ([] if view else offer_lines(scene)):
        parts.append("\n".join(map(wrapped, texts)))
    if view is not None and not view.is_over:
        parts.append(status(view, scene))
    else:
        parts.append(
            score_table(subject.names, [seat.sheet for seat in scene.seats], scene.winners)
        )
    if scene.view and scene.view.is_over and not scene.winners:
        parts.append(tr("No winner: the target was missed."))
    return "\n\n".join(parts)


def score_table(
    names: Sequence[str], sheets: Sequence[ScoreSheet], winners: Sequence[int] = ()
) -> str:
    """A column for each player and a row for each category, then any winners."""
    names = [printable(name) for name in names]
    winners = [whole_argument(seat, "a winner") for seat in winners]
    if not set(winners) <= set(range(len(names))):
        raise InvalidArgument(f"winners are seats from 0 to {len(names) - 1}, not {brief(winners)}")
    columns = [sheet.to_dict() for sheet in sheets]
    with words_of(sheets[0]):
        rows = [[term(key), *(column[key] for column in columns)] for key in columns[0]]
    text = table([["", *names], *rows])
    if len(winners) == 1:
        text += "\n\n" + tr("Winner: {name}", name=names[winners[0]])
    elif winners:
        text += "\n\n" + tr("Winners: {names}", names=joined(names[seat] for seat in winners))
    return text


def explain_scores(names: Sequence[str], sheets: Sequence[ScoreSheet]) -> str:
    """What earned each point, player by player."""
    with words_of(sheets[0] if sheets else None):
        return "\n\n".join(map(_explanation, names, sheets))


def _explanation(name: str, sheet: ScoreSheet) -> str:
    lines = [f"{printable(name)}: {sheet.total}"]
    for category, points in sheet.items():
        lines.append(f"  {term(category)}: {points}")
        for item in sheet.explain(category):
            places = [
                f"({' '.join(map(str, each))})" for each in (item.parcels, item.edges) if each
            ]
            text = printable(" ".join([f"{item.points:+8} ", str(item.note), *places]))
            lines.append(wrapped(text, 10))
    return "\n".join(lines)


def _caption(seat: Seat) -> str:
    has = means(seat.money, seat.counters)
    if not seat.hand:
        return f"{seat.name}: {has}"
    hand = " ".join(map(term, seat.hand))
    return tr("{name}: {has}, holding {hand}", name=seat.name, has=has, hand=hand)
