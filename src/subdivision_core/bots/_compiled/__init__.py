"""The bots that think in the kernel. Numba is imported only when one of them is made."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from random import Random
from typing import TYPE_CHECKING

from ... import Action, BotFactory, Registry, Rules, View, new_game
from ..._vocabulary.extras import require
from .._planning import Plan
from .._players import PlanningBot, legal_choices

if TYPE_CHECKING:
    from ._advice import Adviser


def kernel_obstacle(rules: Rules) -> str | None:
    """Why the kernel cannot run some rules here, if it cannot."""
    if find_spec("numba") is None:
        return "the extra 'fast' is not installed"
    from ...fast._support import obstacle

    return obstacle(rules)


def kernel_runs(rules: Rules) -> bool:
    """Whether the kernel is installed, and can run some rules."""
    return kernel_obstacle(rules) is None


def prepare(bots: Sequence[BotFactory], rules: Sequence[Rules]) -> None:
    """Refuse what these bots could not play, and only then compile, so that no decision waits."""
    compiled = [bot.make for bot in bots if bot.make in (SwiftBot, ExpertBot)]
    if compiled:
        _require_kernel()
        from ...fast._tables import kernel_for

        for each in rules:
            kernel_for(each)
        _warm_up(expert=ExpertBot in compiled, all_swift=compiled.count(SwiftBot) == len(bots))


@cache
def _warm_up(*, expert: bool, all_swift: bool) -> None:
    """Call each compiled function that will be needed."""
    from ._games import swift_actions, swift_ending

    game = new_game(1, seed=0, registry=Registry(installed=False))
    _adviser(game.view(0)).swift_action()
    if expert:
        _adviser(game.view(0)).expert_plans(Random(0))
    if all_swift:
        swift_actions(game.state)
        swift_ending(game.state)


def _require_kernel() -> None:
    """Refuse a machine that cannot run it. Nothing is compiled until the variant is known."""
    require("fast", "numba", "numpy")
    from ...fast._support import require_compiler

    require_compiler()


def _adviser(view: View) -> "Adviser":
    from ._advice import Adviser

    return Adviser(view, legal_choices(view)[0])


def _awarded(view: View, seat: int) -> int:
    """The kernel's advice counts everything else."""
    categories = {rule.category for rule in view.rules.scoring_rules}
    return sum(points for name, points in view.scores()[seat].items() if name not in categories)


class SwiftBot:
    """Takes the action after which a learnt value is highest. It uses no chance."""

    def __init__(self, seed: int = 0) -> None:  # noqa: ARG002
        _require_kernel()

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        return _adviser(view).swift_action()

    def _ranking(self, view: View, seat: int) -> list[tuple[Action, float]]:
        awarded = _awarded(view, seat)
        return [(action, worth + awarded) for action, worth in _adviser(view).swift_ranking()]


class ExpertBot(PlanningBot):
    """Races its best turns against each other, over samples of the next few."""

    def __init__(self, seed: int = 0) -> None:
        _require_kernel()
        super().__init__(seed)

    def _plans(self, view: View, seat: int) -> list[Plan]:  # noqa: ARG002
        return [Plan(*plan) for plan in _adviser(view).expert_plans(self._chance)]

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        return plan.value + _awarded(view, seat)

    def _regret(self, view: View, seat: int, played: Action) -> tuple[Action, float]:  # noqa: ARG002
        return _adviser(view).expert_regret(played, self._chance)
