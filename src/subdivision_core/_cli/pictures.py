"""A game on the screen, even one that cannot be scored."""

from .. import Game, LimitExceeded, View
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..render import to_text
from .console import wants_colour


def picture(subject: Game | View) -> str:
    """All that a game or a view holds; the bare boards, and why, if scoring is past its limit."""
    colour = wants_colour()
    try:
        return to_text(subject, colour=colour, secrets=True)
    except LimitExceeded as error:
        view = subject if isinstance(subject, View) else subject.view(None)
        lines = []
        for name, board, money in zip(view.names, view.boards, view.money, strict=True):
            lines += [printable(f"{name}: ${money}"), to_text(board, colour=colour), ""]
        if view.hand:
            lines.append(tr("You hold {zones:and}.", zones=view.hand))
        lines.append(printable(tr("There are no scores: {reason}", reason=error)))
        return "\n".join(lines)
