"""The bots that think in the kernel. It is imported only when one of them is made."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .. import Action, BotFactory, Rules, State, View, new_game
from .._vocabulary.extras import require
from ._planning import Plan
from ._players import PlanningBot, legal_choices

if TYPE_CHECKING:
    from ..fast._advice import Adviser


def kernel_runs(rules: Rules) -> bool:
    """Whether the kernel is installed, and can run some rules."""
    if find_spec("numba") is None:
        return False
    from ..fast import supports

    return supports(rules)


def prepare(bots: Sequence[BotFactory], rules: Sequence[Rules]) -> None:
    """Refuse what these bots could not play, and compile once, before any worker would."""
    for bot in bots:
        if bot.make in (SwiftBot, ExpertBot):
            bot.make(0)
            from ..fast._support import require_support

            for each in rules:
                require_support(each)
    if all(bot.make is SwiftBot for bot in bots):
        from ..fast._swift_games import swift_results

        swift_results(new_game(len(bots), seed=0, variant=rules[0]).state)


def _load(*, expert: bool) -> None:
    """Compile or load the kernel now, so that no decision has to wait for it."""
    require("fast", "numba", "numpy")
    from ..fast._advice import warm_up

    warm_up(expert=expert)


def _adviser(view: View) -> "Adviser":
    from ..fast._advice import Adviser

    return Adviser(view, legal_choices(view)[0])


def _awarded(view: View, seat: int) -> int:
    """The kernel's advice counts everything else."""
    categories = {rule.category for rule in view.rules.scoring_rules}
    return sum(points for name, points in view.scores()[seat].items() if name not in categories)


class SwiftBot:
    """Takes the action after which a learnt value is highest. It uses no chance."""

    def __init__(self, seed: int = 0) -> None:  # noqa: ARG002
        _load(expert=False)

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        return _adviser(view).swift_action()

    def _ranking(self, view: View, seat: int) -> list[tuple[Action, float]]:
        awarded = _awarded(view, seat)
        return [(action, worth + awarded) for action, worth in _adviser(view).swift_ranking()]


class ExpertBot(PlanningBot):
    """Races its best turns against each other, over samples of the next few."""

    def __init__(self, seed: int = 0) -> None:
        _load(expert=True)
        super().__init__(seed)

    def _plans(self, view: View, seat: int, state: State) -> list[Plan]:  # noqa: ARG002
        return [Plan(*plan) for plan in _adviser(view).expert_plans(self._chance)]

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        return plan.value + _awarded(view, seat)

    def _regret(self, view: View, seat: int, played: Action) -> tuple[Action, float]:  # noqa: ARG002
        return _adviser(view).expert_regret(played, self._chance)
