"""The bots that play through the reducer."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from math import inf
from random import Random
from statistics import fmean
from time import perf_counter

from .. import (
    Action,
    Discard,
    EndTurn,
    InvalidArgument,
    PlaceZone,
    View,
    apply,
    legal_actions,
    sample_state,
    score_player,
)
from .. import view as view_of
from .._vocabulary.checks import expect, positive, whole_argument
from ..base import BASE
from ._planning import Line, Plan, Planner
from ._valuation import Model, Weights, shipped


def legal_choices(view: View) -> tuple[int, Sequence[Action]]:
    """The seat of a view that is due, and its legal actions."""
    expect(view, View, "a view")
    actions = view.legal_actions()
    if view.player is None or not actions:
        raise InvalidArgument("a bot was asked to choose for a seat that is not due")
    return view.player, actions


def _situation(view: View) -> object:
    return view.step, view.own, view.pending, view.offers


def _passing(actions: Sequence[Action]) -> Action:
    idle = (each for each in reversed(actions) if isinstance(each, Discard | EndTurn))
    return next(idle, actions[-1])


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
        """A discard or the end of the turn; or a build or a choice that cannot be declined."""
        return _passing(legal_choices(view)[1])


class PlanningBot:
    """Plans the rest of its turn at once, and follows the plan while the game does."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = Random(whole_argument(seed, "a seed"))
        self._planned: dict[object, Action] = {}

    def choose(self, view: View, /) -> Action:
        """One of the view's legal actions."""
        seat, actions = legal_choices(view)
        action = self._planned.pop(_situation(view), None)
        if action is None or action not in actions:
            plan = self._kept(self._plans(view, seat)[0])
            action, self._planned = plan[0], {}
            for done, following in pairwise(plan):
                view = view.preview(done).view
                self._planned[_situation(view)] = following
        return action

    def _kept(self, plan: Plan) -> tuple[Action, ...]:
        """The builds after a placement were only sketched, so they get a search of their own."""
        return plan.actions[:1] if isinstance(plan.actions[0], PlaceZone) else plan.actions

    def _plans(self, view: View, seat: int) -> list[Plan]:
        """Its candidates, best first."""
        raise NotImplementedError

    def _ranking(self, view: View, seat: int) -> list[tuple[Action, float]]:
        """The first action of each candidate, with the final total to expect."""
        plans = self._plans(view, seat)
        shift = self._final_total(view, seat, plans[0]) - plans[0].value
        best: dict[Action, float] = {}
        for plan in sorted(plans, key=lambda plan: -plan.value):
            best.setdefault(plan.actions[0], plan.value + shift)
        return [*best.items()]

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        raise NotImplementedError


class GreedyBot(PlanningBot):
    """Plays out its turn after the two actions that look best, and takes the better."""

    _TRIED = 2
    _PLAYOUTS = 3
    _model: Model | None = None

    def _learnt(self, view: View) -> Weights:  # noqa: ARG002
        """Weights in place of the base game's."""
        return {}

    def _planner(self, view: View, seat: int) -> Planner:
        if self._model is None or self._model.variant != view.rules.variant:
            self._model = Model(view.rules.variant, self._learnt(view))
        return Planner(self._model, view, seat)

    def _plans(self, view: View, seat: int) -> list[Plan]:
        planner = self._planner(view, seat)
        lines = _varied(planner.following(planner.start))[: self._TRIED]
        return sorted(map(planner.finished, lines), key=lambda plan: -plan.value)

    def _kept(self, plan: Plan) -> tuple[Action, ...]:
        return plan.actions

    def _final_total(self, view: View, seat: int, plan: Plan) -> float:
        """The value's level is the base game's, so a few games played out set a truer one."""
        return fmean(self._played_out(view, seat, plan) for _ in range(self._PLAYOUTS))

    def _played_out(self, view: View, seat: int, plan: Plan) -> int:
        """A final total after a plan, if the other seats only discard."""
        state = reduce(apply, plan.actions, sample_state(view, int(self._chance.random() * 2**53)))
        while state.to_act:
            if (due := state.to_act[0]) == seat:
                actions = GreedyBot._plans(self, view_of(state, seat), seat)[0].actions
            else:
                actions = (_passing(legal_actions(state, due)),)
            state = reduce(apply, actions, state)
        return score_player(state, seat).total


class SearchBot(GreedyBot):
    """As ``greedy``, but it tries every parcel, and as many actions as its budget allows.

    :param seed: the same seed gives the same play, unless ``seconds`` is set.
    :param iterations: its budget for one decision, in small steps of work. Valuing an action
        takes ten.
    :param seconds: how long it may think about one decision, in place of ``iterations``.
    """

    _STEPS_OF_A_VALUE = 10
    _kept = PlanningBot._kept

    def __init__(
        self, seed: int = 0, *, iterations: int = 2000, seconds: float | None = None
    ) -> None:
        iterations = positive(iterations, "iterations")
        if seconds is not None and not seconds > 0:
            raise InvalidArgument("a search needs a budget of more than nothing")
        super().__init__(seed)
        self._work = iterations / self._STEPS_OF_A_VALUE if seconds is None else inf
        self._seconds = inf if seconds is None else seconds

    def _learnt(self, view: View) -> Weights:
        """In the base game it plays well enough to believe all that the shipped weights promise."""
        return shipped() if view.rules.variant == BASE else {}

    def _plans(self, view: View, seat: int) -> list[Plan]:
        planner, deadline = self._planner(view, seat), perf_counter() + self._seconds
        plans = []
        for line in planner.following(planner.start, thorough=True):
            plans.append(planner.finished(line))
            if planner.work >= self._work or perf_counter() >= deadline:
                break
        return sorted(plans, key=lambda plan: -plan.value)

    def _regret(self, view: View, seat: int, played: Action) -> tuple[Action, float]:
        """Its own choice, and how many points more it expects of that than of an action."""
        best, planner = self._plans(view, seat)[0], self._planner(view, seat)
        lost = best.value - planner.finished(planner.after(planner.start, played)).value
        return (best.actions[0], lost) if lost > 0 and best.actions[0] != played else (played, 0)


def _varied(lines: list[Line]) -> list[Line]:
    """The first placement on each parcel, or one good parcel would crowd out the rest."""
    firsts: dict[object, Line] = {}
    for line in lines:
        action = line.actions[0]
        firsts.setdefault(action.at if isinstance(action, PlaceZone) else action, line)
    return [*firsts.values()]
