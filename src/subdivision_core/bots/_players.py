"""The bots that play through the reducer."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf
from random import Random
from statistics import fmean
from time import perf_counter

from .. import Action, InvalidArgument, State, View, apply, sample_state, score_player
from .. import view as view_of
from .._vocabulary.checks import expect, positive, whole_argument
from ._outlook import CarefulValuer
from ._planning import Plan, Planner
from ._valuation import Shape, Valuer


def legal_choices(view: View) -> tuple[int, Sequence[Action]]:
    """The seat of a view that is due, and its legal actions."""
    expect(view, View, "a view")
    actions = view.legal_actions()
    if view.player is None or not actions:
        raise InvalidArgument("a bot was asked to choose for a seat that is not due")
    return view.player, actions


def _situation(view: View, seat: int) -> object:
    return view.step, view.boards[seat], view.money[seat], view.pending


class RandomBot:
    """Plays any legal action, each as likely as the next."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = Random(whole_argument(seed, "a seed"))

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        _, actions = legal_choices(view)
        return actions[int(self._chance.random() * len(actions))]


class PassingBot:
    """Stands in for a player who has left: it discards, and declines to build."""

    def __init__(self, seed: int = 0) -> None:
        pass

    def choose(self, view: View, /) -> Action:
        """A discard or the end of the turn; or, while a build must be finished, a piece of it."""
        _, actions = legal_choices(view)
        return actions[-1]


class PlanningBot:
    """Plans the rest of its turn at once, and follows the plan while the game does."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = Random(whole_argument(seed, "a seed"))
        self._planned: dict[object, Action] = {}

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        seat, actions = legal_choices(view)
        action = self._planned.pop(_situation(view, seat), None)
        if action is None or action not in actions:
            state = self._sample(view)
            plan = self._kept(view, self._plans(view, seat, state)[0])
            action, self._planned = plan[0], {}
            for done, following in pairwise(plan):
                state = apply(state, done)
                self._planned[_situation(view_of(state, seat), seat)] = following
        return action

    def _sample(self, view: View) -> State:
        return sample_state(view, int(self._chance.random() * 2**53))

    def _kept(self, view: View, plan: Plan) -> tuple[Action, ...]:
        """The builds after a placement were only sketched, so they get a search of their own."""
        return plan.actions if view.pending else plan.actions[:1]

    def _plans(self, view: View, seat: int, state: State) -> list[Plan]:
        """Its candidates, best first, given a sample of the view."""
        raise NotImplementedError

    def _ranking(self, view: View, seat: int) -> list[tuple[Action, float]]:
        """The first action of each candidate, with the final total to expect."""
        plans = self._plans(view, seat, self._sample(view))
        shift = self._final_total(view, seat, plans[0]) - plans[0].value
        best: dict[Action, float] = {}
        for plan in sorted(plans, key=lambda plan: -plan.value):
            best.setdefault(plan.actions[0], plan.value + shift)
        return [*best.items()]

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        raise NotImplementedError


class _ValuingBot(PlanningBot):
    """Plans through the reducer, and so in any variant."""

    _VALUER = Valuer
    _PLAYOUTS = 3
    _shape: Shape | None = None

    def _planner(self, view: View, seat: int) -> Planner:
        if self._shape is None or self._shape.rules is not view.rules:
            self._shape = Shape(view, seat)
        return Planner(view, seat, self._VALUER(view, seat, self._shape))

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        """Values compare only within a turn, so a few greedy playouts set their level."""
        planner = self._planner(view, seat)
        ends = (planner.played_out(self._sample(view), plan) for _ in range(self._PLAYOUTS))
        return fmean(score_player(state, seat).total for state in ends)


class GreedyBot(_ValuingBot):
    """Makes the most of the turn under way, without looking at the next."""

    def _plans(self, view: View, seat: int, state: State) -> list[Plan]:
        return self._planner(view, seat).plans(state, width=2)

    def _kept(self, view: View, plan: Plan) -> tuple[Action, ...]:  # noqa: ARG002
        return plan.actions


class SearchBot(_ValuingBot):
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
        iterations = positive(iterations, "iterations")
        if seconds is not None and not seconds > 0:
            raise InvalidArgument("a search needs a budget of more than nothing")
        super().__init__(seed)
        self._iterations = iterations if seconds is None else inf
        self._seconds = inf if seconds is None else seconds

    def _budget(self, planner: Planner) -> Callable[[], bool]:
        """Tells when the work or the time for one decision has been spent."""
        deadline = perf_counter() + self._seconds
        return lambda: planner.work >= self._iterations or perf_counter() >= deadline

    def _plans(self, view: View, seat: int, state: State) -> list[Plan]:
        planner = self._planner(view, seat)
        spent = self._budget(planner)
        plans = planner.plans(state, width=self._WIDTH, stop=spent)
        if not view.pending:
            plans = planner.polished(state, _varied(plans)[: self._RIVALS], spent)
        floor = plans[0].value - self._HOPELESS
        hopeful = [plan for plan in plans[: self._RIVALS] if plan.value > floor]
        ranked = self._look_ahead(view, planner, hopeful, planner.turns_left(state), spent)
        return ranked + _behind(ranked[0], plans[0], plans[len(hopeful) :])

    def _regret(self, view: View, seat: int, played: Action) -> tuple[Action, float]:
        """Its own choice, and how many points more it expects of that than of an action."""
        state = self._sample(view)
        best = self._plans(view, seat, state)[0]
        if best.actions[0] == played:
            return played, 0
        planner = self._planner(view, seat)
        pair = [planner.best_after(state, action) for action in (best.actions[0], played)]
        pair.sort(key=lambda plan: -plan.value)
        first, second = self._look_ahead(
            view, planner, pair, planner.turns_left(state), self._budget(planner)
        )
        return first.actions[0], 0 if first.actions[0] == played else first.value - second.value

    def _look_ahead(
        self, view: View, planner: Planner, plans: list[Plan], left: int, spent: Callable[[], bool]
    ) -> list[Plan]:
        """The plans by the next turns that they lead to. The worst drop out as samples come in."""
        width = 1 if left > self._ENDGAME else 3
        faces: list[str | None] = []
        # A plan's own value counts as two samples, so that one lucky roll cannot decide.
        totals = {plan: 2 * plan.value for plan in plans}
        samples, ranked, plans = 2, plans, [*plans]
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
                    return ranked
                outcomes[plan] = planner.plans(planner.next_turn(sample, plan), width)[0].value
            for plan, outcome in outcomes.items():
                totals[plan] += outcome
            plans.sort(key=totals.__getitem__, reverse=True)
            samples += 1
            leader, rated = (
                ranked[0],
                [Plan(totals[plan] / samples, plan.actions) for plan in plans],
            )
            ranked = rated + _behind(rated[0], leader, ranked[len(plans) :])
            del plans[max(2, len(plans) * 3 // 4) :]
        return ranked


def _behind(new: Plan, old: Plan, plans: list[Plan]) -> list[Plan]:
    """Plans that have dropped out, as far behind a new leader as they were behind the old."""
    return [Plan(plan.value + new.value - old.value, plan.actions) for plan in plans]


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
