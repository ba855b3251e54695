"""The three bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from random import Random
from time import perf_counter

from .. import Action, InvalidArgument, State, View, apply, sample_state
from .. import view as view_of
from ._outlook import CarefulValuer
from ._planning import Plan, Planner
from ._valuation import Shape, Valuer


def _legal_actions(view: View) -> tuple[int, Sequence[Action]]:
    actions = view.legal_actions()
    if view.player is None or not actions:
        raise InvalidArgument("a bot was asked to choose for a seat that is not due")
    return view.player, actions


def _situation(view: View, seat: int) -> object:
    return view.step, view.boards[seat], view.money[seat], view.pending


class RandomBot:
    """Plays any legal action, each as likely as the next."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = Random(seed)

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        _, actions = _legal_actions(view)
        return actions[int(self._chance.random() * len(actions))]


class _PlanningBot:
    """Plans the rest of its turn at once, and follows the plan while the game does."""

    _VALUER = Valuer

    def __init__(self, seed: int = 0) -> None:
        self._chance = Random(seed)
        self._planned: dict[object, Action] = {}
        self._shape: Shape | None = None

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        seat, actions = _legal_actions(view)
        action = self._planned.pop(_situation(view, seat), None)
        if action is None or action not in actions:
            if self._shape is None or self._shape.rules is not view.rules:
                self._shape = Shape(view, seat)
            state = self._sample(view)
            planner = Planner(view, seat, self._VALUER(view, seat, self._shape))
            plan = self._plan(view, planner, state).actions
            action, self._planned = plan[0], {}
            for done, following in pairwise(plan):
                state = apply(state, done)
                self._planned[_situation(view_of(state, seat), seat)] = following
        return action

    def _sample(self, view: View) -> State:
        return sample_state(view, int(self._chance.random() * 2**53))

    def _plan(self, view: View, planner: Planner, state: State) -> Plan:
        raise NotImplementedError


class GreedyBot(_PlanningBot):
    """Makes the most of the turn under way, without looking at the next."""

    def _plan(self, view: View, planner: Planner, state: State) -> Plan:  # noqa: ARG002
        return planner.plans(state, width=2)[0]


class SearchBot(_PlanningBot):
    """Tries its best turns against samples of what it cannot see, and plays on from each.

    :param seed: the same seed gives the same play, unless ``seconds`` is set.
    :param iterations: its budget for one decision, in small steps of work. Valuing a board
        takes a few.
    :param seconds: how long it may think about one decision, in place of ``iterations``.
    """

    _VALUER = CarefulValuer
    _WIDTH = 10
    _RIVALS = 8
    _ENDGAME = 4  # With so few turns left, few parcels are free, and a wider look is cheap.
    _HOPELESS = 3  # Looking a turn ahead rarely makes up so many points.

    def __init__(
        self, seed: int = 0, *, iterations: int = 2000, seconds: float | None = None
    ) -> None:
        if iterations < 1 or (seconds is not None and not seconds > 0):
            raise InvalidArgument("a search needs a budget of more than nothing")
        super().__init__(seed)
        self._iterations = iterations if seconds is None else inf
        self._seconds = inf if seconds is None else seconds

    def _plan(self, view: View, planner: Planner, state: State) -> Plan:
        best = self._search(view, planner, state)
        # The builds after a placement were only sketched, so they get a search of their own.
        return best if view.pending else best._replace(actions=best.actions[:1])

    def _search(self, view: View, planner: Planner, state: State) -> Plan:
        deadline = perf_counter() + self._seconds

        def spent() -> bool:
            return planner.work >= self._iterations or perf_counter() >= deadline

        plans = planner.plans(state, width=self._WIDTH, stop=spent)
        if not view.pending:
            plans = planner.polished(state, _varied(plans)[: self._RIVALS], spent)
        floor = plans[0].value - self._HOPELESS
        plans = [plan for plan in plans[: self._RIVALS] if plan.value > floor]
        return self._look_ahead(view, planner, plans, planner.turns_left(state), spent)

    def _look_ahead(
        self, view: View, planner: Planner, plans: list[Plan], left: int, spent: Callable[[], bool]
    ) -> Plan:
        """The plan that leads to the best next turns. The worst drop out as samples come in."""
        width = 1 if left > self._ENDGAME else 3
        faces: list[str | None] = []
        # A plan's own value counts as two samples, so that one lucky roll cannot decide.
        totals = {plan: 2 * plan.value for plan in plans}
        while len(plans) > 1 and left and not spent():
            sample = self._sample(view)
            # Each face once before any comes again: a few samples then stand for the die.
            faces = faces or list(view.rules.variant.die)
            if (die := planner.next_turn(sample, plans[0]).die) not in faces:
                continue
            faces.remove(die)
            outcomes = {}
            for plan in plans:
                if spent():
                    return plans[0]
                outcomes[plan] = planner.plans(planner.next_turn(sample, plan), width)[0].value
            for plan, outcome in outcomes.items():
                totals[plan] += outcome
            plans.sort(key=totals.__getitem__, reverse=True)
            del plans[max(2, len(plans) * 3 // 4) :]
        return plans[0]


def _varied(plans: list[Plan]) -> list[Plan]:
    """At most two plans for each parcel, or one good parcel would crowd out the rest."""
    seen: Counter[str | None] = Counter()
    kept = []
    for plan in plans:
        parcel = getattr(plan.actions[0], "at", None)
        seen[parcel] += 1
        if seen[parcel] <= 2:
            kept.append(plan)
    return kept
