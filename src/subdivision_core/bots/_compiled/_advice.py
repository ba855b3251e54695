"""The choices of ``swift`` and ``expert``, from a view."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ... import Action, View
from ...fast._guessing import hidden_of
from ...fast._loading import action_of, match_of_view
from ...fast._records import MATCH, SEAT, blank
from ...fast._tables import kernel_for
from ._foresight import foresee
from ._plans import Plan, Planner
from ._value import learnt_weights

_OPENINGS, _BEAM, _PLANS_OF_AN_OPENING = 16, 5, 4
# Each heat has fewer plans, and follows them further: (plans, samples, turns ahead).
_HEATS = ((24, 6, 1), (10, 12, 2), (5, 24, 3), (3, 30, 4))
_HOPELESS = 3.5
"""Looking further ahead rarely makes up so many points."""
_DUEL = (72, 4)
"""The samples and turns ahead by which two plans are told apart."""


class Adviser:
    """Advice for a seat that is due. Its totals leave out the awards that the seat has."""

    def __init__(self, view: View, player: int) -> None:
        self._view, self._player = view, player
        self._kernel, self._match = kernel_for(view.rules), match_of_view(view)
        self._planner = Planner(self._kernel.tables, self._match, player)

    def swift_action(self) -> Action:
        """What ``swift`` plays."""
        return self._action(self._planner.swift_move())

    def swift_ranking(self) -> list[tuple[Action, float]]:
        """What ``swift`` plays, and then the moves that it rates no higher."""
        worths = {plan.moves[0]: plan.worth for plan in self._planner.first_moves()}
        chosen = self._planner.swift_move()
        ranked = dict.fromkeys(
            [chosen, *(move for move in worths if worths[move] <= worths[chosen])]
        )
        return [(self._action(move), worths[move]) for move in ranked]

    def expert_plans(self, chance: Random) -> list[tuple[float, tuple[Action, ...]]]:
        """Ways to finish the turn, best first, each with the total to expect."""
        plans = self._race(self._candidates(), chance)
        return [(plan.worth, tuple(map(self._action, plan.moves))) for plan in plans]

    def expert_regret(self, played: Action, chance: Random) -> tuple[Action, float]:
        """``expert``'s choice, and how many points more it expects of that than of an action."""
        candidates = self._candidates()
        best = self._race(candidates, chance)[0]
        if self._action(best.moves[0]) == played:
            return played, 0
        openings = self._planner.first_moves()
        opening = next(plan for plan in openings if self._action(plan.moves[0]) == played)
        own = self._race(self._planner.finished(opening, 2 * _BEAM), chance)[0]
        # Fresh samples, since those that chose a plan flatter it.
        better, worse = self._foreseen([best, own], hidden_of(self._view), *_DUEL, chance)
        return self._action(best.moves[0]), better - worse

    def _candidates(self) -> list[Plan]:
        different: dict[object, Plan] = {}
        for opening in islice(self._planner.first_moves(), _OPENINGS):
            for plan in self._planner.finished(opening, _BEAM)[:_PLANS_OF_AN_OPENING]:
                different.setdefault(plan.pieces, plan)
        return sorted(different.values(), key=lambda plan: -plan.worth)

    def _race(self, plans: list[Plan], chance: Random) -> list[Plan]:
        """The plans, best first. One that drops out keeps its distance from the leader."""
        hidden = hidden_of(self._view)
        for most, samples, turns in _HEATS:
            lead = plans[0].worth
            runners = [plan for plan in plans[:most] if lead - plan.worth < _HOPELESS]
            if len(runners) == 1:
                break
            foreseen = self._foreseen(runners, hidden, samples, turns, chance)
            # Earlier heats still count for something, as they met other samples.
            worths = [(2 * new + old.worth) / 3 for new, old in zip(foreseen, runners, strict=True)]
            worths += [plan.worth + max(worths) - lead for plan in plans[len(runners) :]]
            rerated = [plan._replace(worth=new) for plan, new in zip(plans, worths, strict=True)]
            plans = sorted(rerated, key=lambda plan: -plan.worth)
        return plans

    def _foreseen(
        self, plans: Sequence[Plan], hidden: Any, samples: int, turns: int, chance: Random
    ) -> list[float]:
        seats, outcomes = blank(SEAT, len(plans)), np.empty((samples, len(plans)))
        for index, plan in enumerate(plans):
            seats[index] = plan.seat
        known = self._kernel.tables, self._kernel.die, learnt_weights(), self._match, hidden
        seed = int(chance.random() * 2**53)
        foresee(*known, self._player, seats, seed, turns, blank(MATCH, 2), outcomes)
        means: list[float] = outcomes.mean(axis=0).tolist()
        return means

    def _action(self, move: int) -> Action:
        return action_of(self._kernel, self._player, move)
