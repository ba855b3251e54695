"""Where a game's players lost most, judged only on what each could know at the time."""

from collections.abc import Callable
from typing import NamedTuple

from .. import Action, Game, View
from ._compiled import ExpertBot, kernel_runs
from ._players import SearchBot

# Smaller differences are within the noise of the judges' samples.
_WORTH_A_MENTION = 1.0


class Mistake(NamedTuple):
    """The costliest action of one seat's turn."""

    number: int
    """Its place in ``game.actions``, from 0."""
    seat: int
    played: Action
    better: Action
    points: float
    """How much higher a final total the judge expects of the better action."""


def adviser_for(view: View) -> str:
    """The id of the strongest bot that can play here."""
    return "expert" if kernel_runs(view.rules) else "search"


def review(
    game: Game, *, most: int = 3, progress: Callable[[int, int], object] | None = None
) -> list[Mistake]:
    """Each seat's costliest turns, by seat and then costliest first. It is the same every time.

    :param most: how many turns to give for a seat.
    :param progress: called after each action, with how many have been judged, and of how many.
    :raises InvalidArgument: for a log without secrets, as it does not say what anyone knew.
    """
    judge = ExpertBot if adviser_for(game.view(None)) == "expert" else SearchBot
    worst: dict[tuple[int, int], Mistake] = {}
    for number, (before, played) in enumerate(zip(game.history(), game.actions, strict=False)):
        seat, view = played.player, before.view(played.player)
        if len(view.legal_actions()) > 1:
            found = Mistake(number, seat, played, *judge(number)._regret(view, seat, played))
            worst[seat, view.step] = max(worst.get((seat, view.step), found), found, key=_points)
        if progress:
            progress(number + 1, game.action_count)
    costly = [each for each in worst.values() if each.points >= _WORTH_A_MENTION]
    costly.sort(key=_points, reverse=True)
    by_seat = ([each for each in costly if each.seat == seat] for seat in range(len(game.names)))
    return [each for own in by_seat for each in own[:most]]


def _points(mistake: Mistake) -> float:
    return mistake.points
