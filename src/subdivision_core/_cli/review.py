"""``replay --review``: each seat's costliest turns, for people and for programs."""

from attrs import frozen

from .. import Game, InvalidArgument, action_to_dict
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..bots._review import Mistake, adviser_for, review
from ..render._scene import heading
from .console import show_progress
from .moves import typed_form


@frozen
class Review:
    """What the strongest bot at hand would have done otherwise."""

    game: Game
    judge: str
    mistakes: list[Mistake]

    @classmethod
    def of(cls, game: Game) -> "Review":
        """Judge every action, which takes about as long as that bot playing every seat."""
        if not game.secrets_known:
            raise InvalidArgument(tr("this log does not show the hands, so it cannot be reviewed"))

        def advance(done: int, count: int) -> None:
            show_progress(tr("Reviewing action {number} of {count}", number=done, count=count))

        advance(0, game.action_count)
        return cls(game, adviser_for(game.view(None)), review(game, progress=advance))

    def remarks(self) -> dict[int, str]:
        """A sentence for the index of each costly action."""
        return {
            each.number: tr(
                "{name} played '{played}'; '{better}' was worth about {points:.1f} points more.",
                name=printable(self.game.names[each.seat]),
                played=typed_form(each.played),
                better=typed_form(each.better),
                points=each.points,
            )
            for each in self.mistakes
        }

    def text(self) -> str:
        """The remarks seat by seat, each with its action's number and its turn."""
        remarks, history = self.remarks(), self.game.history()
        lines = [tr("The costliest turns, as the bot {judge} sees them:", judge=self.judge)]
        for seat, name in enumerate(self.game.names):
            own = [each.number for each in self.mistakes if each.seat == seat]
            lines.append("")
            for n in own:
                lines += [f"{n + 1:>4}  {heading(history[n].view(None))}", f"      {remarks[n]}"]
            if not own:
                lines.append(tr("No turn cost {name} as much as a point.", name=printable(name)))
        return "\n".join(lines)

    def to_json(self) -> dict[str, object]:
        """The members that it adds to a result."""
        history = self.game.history()
        turns = [
            {
                "number": each.number + 1,
                "seat": each.seat,
                "round": history[each.number].state.round,
                "turn": history[each.number].state.turn,
                "played": action_to_dict(each.played),
                "better": action_to_dict(each.better),
                "points": round(each.points, 1),
            }
            for each in self.mistakes
        ]
        return {"judge": self.judge, "review": turns}
