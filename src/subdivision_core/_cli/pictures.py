"""A game on the screen, even one that cannot be scored."""

from .. import Game, LimitExceeded, View
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..render import to_text
from .console import wants_colour


def picture(game: Game, view: View | None = None) -> str:
    """A game or a view of it; the bare boards, and why, if scoring is past its limit."""
    colour = wants_colour()
    try:
        return to_text(view or game, colour=colour)
    except LimitExceeded as error:
        view = view or game.view(None)
        lines = []
        for name, board, money in zip(game.names, view.boards, view.money, strict=True):
            lines += [printable(f"{name}: ${money}"), to_text(board, colour=colour), ""]
        if view.hand:
            lines.append(tr("You hold {zones:and}.", zones=view.hand))
        lines.append(printable(tr("There are no scores: {reason}", reason=error)))
        return "\n".join(lines)
