"""A bot's advice on moves that were played, in the same words for the terminal and the page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import Action, Game
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ._columns import wrapped
from ._scene import heading
from ._story import told


class Advice(NamedTuple):
    """A move that a bot would have made otherwise."""

    before: Game
    """The game as it stood before the move."""
    played: Action
    better: Action
    points: float
    """How much higher a final total the bot expects of the better move."""
    judge: str
    """The bot's id."""

    def lines(self) -> tuple[str, str, str]:
        """The move that was played, the better one, and the estimate."""
        view = self.before.view(self.played.player)
        return (
            tr("Played: {move}", move=told(view, self.played)),
            tr("Suggested: {move}", move=told(view, self.better)),
            tr(
                "The bot {judge} estimates that its move is worth about {points:.1f} points more.",
                judge=self.judge,
                points=self.points,
            ),
        )


def by_seat(names: Sequence[str], advice: Iterable[Advice]) -> list[list[Advice]]:
    """Each seat's advice, the costliest move first."""
    ranked = sorted(advice, key=lambda each: -each.points)
    return [[each for each in ranked if each.played.player == seat] for seat in range(len(names))]


def advice_text(names: Sequence[str], advice: Iterable[Advice]) -> str:
    """All the advice for a terminal, each with its action's number and its turn."""
    lines = [tr("The costliest turns, by a bot's estimate:")]
    for name, own in zip(map(printable, names), by_seat(names, advice), strict=True):
        lines += ["", name if own else tr("No turn cost {name} as much as a point.", name=name)]
        for each in own:
            lines.append(f"{each.before.action_count + 1:>4}  {heading(each.before.view(None))}")
            lines += [wrapped(f"      {line}", 8) for line in each.lines()]
    return "\n".join(lines)
