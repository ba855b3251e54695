"""``replay --review``: each seat's costliest turns."""

from .. import Game, InvalidArgument, action_to_dict
from .._vocabulary.messages import tr
from ..bots._review import adviser_for, review
from ..render._advice import Advice
from .console import show_progress


def advice_on(game: Game) -> list[Advice]:
    """Judge every action, which takes about as long as the strongest bot playing every seat."""
    if not game.secrets_known:
        raise InvalidArgument(tr("this log does not show the hands, so it cannot be reviewed"))

    def advance(done: int, count: int) -> None:
        show_progress(tr("Reviewing action {number} of {count}", number=done, count=count))

    advance(0, game.action_count)
    judge = adviser_for(game.view(None))
    return [
        Advice(game.at(each.number), each.played, each.better, each.points, judge)
        for each in review(game, progress=advance)
    ]


def advice_json(game: Game, advice: list[Advice]) -> dict[str, object]:
    """The members that a review adds to a result."""
    turns = [
        {
            "number": each.before.action_count + 1,
            "seat": each.played.player,
            "round": each.before.state.round,
            "turn": each.before.state.turn,
            "played": action_to_dict(each.played),
            "better": action_to_dict(each.better),
            "points": round(each.points, 1),
        }
        for each in advice
    ]
    return {"judge": adviser_for(game.view(None)), "review": turns}
