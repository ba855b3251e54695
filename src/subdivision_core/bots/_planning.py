"""Finding good ways to play out one seat's turn."""

from collections.abc import Callable
from functools import reduce
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from .. import Action, Board, Discard, EndTurn, PlaceZone, State, View, apply, legal_actions
from ._valuation import Valuer

# After a build, only so many of the next-best ones are valued again: most gains barely move.
_RECHECKED = 2
_POLISH_WIDTH = 3
_WORK_OF_A_TURN = 6  # Moving on costs time even where every board has been valued before.
_VALUE = attrgetter("value")


class Plan(NamedTuple):
    """The rest of a seat's turn, and what its board is worth afterwards."""

    value: float
    actions: tuple[Action, ...]


class Planner:
    """Plans for one seat. It remembers the boards that it has valued, so keep it briefly."""

    def __init__(self, view: View, seat: int, valuer: Valuer) -> None:
        self._seat = seat
        self._valuer = valuer
        rules = view.rules
        self._variant = rules.variant
        # Without rules as code, where a zone may go and what follows do not depend on its kind.
        self._zones_alike = not (rules.play_rules or rules.abilities or rules.cards)

    @property
    def work(self) -> int:
        """How much it has done, where looking up a board that it has valued counts as one."""
        return self._valuer.work

    def turns_left(self, state: State) -> int:
        """The turns that will follow the step under way."""
        return (self._variant.rounds - state.round + 1) * self._variant.turns - (state.turn or 0)

    def plans(self, state: State, width: int, stop: Callable[[], bool] = bool) -> list[Plan]:
        """Plans that place in up to ``width`` different parcels, best first; or the best builds."""
        left = self.turns_left(state)
        actions = legal_actions(state, self._seat)
        if not isinstance(actions[-1], Discard):
            return self._builds(state, width, stop)

        zones = self._valuer.by_worth(state.players[self._seat].hand)
        plans = []
        for first, *alike in [zones] if self._zones_alike else zip(zones, strict=True):
            plans.append(self._finish(state, Discard(self._seat, [first, *alike][-1]), left))
            places = [each for each in actions if type(each) is PlaceZone and each.zone == first]
            places = self._valuer.promising(state, places, 2 * width + 2)
            for place in nlargest(width, places, key=lambda each: self._promise(state, each, left)):
                plan = self._finish(state, place, left)
                plans.append(plan)
                for zone in alike:
                    swapped = (PlaceZone(self._seat, zone, place.at), *plan.actions[1:])
                    plans.append(self._valued(state, swapped))
                if stop():
                    break
        return sorted(plans, key=_VALUE, reverse=True)

    def polished(self, state: State, plans: list[Plan], stop: Callable[[], bool]) -> list[Plan]:
        """The same plans, best first, with a wider search for their builds while time allows."""
        builds: dict[object, Plan] = {}
        better = []
        for plan in plans:
            first, *rest = plan.actions
            choices = [plan]
            if rest and isinstance(first, PlaceZone) and not stop():
                key = first.at if self._zones_alike else first
                if key not in builds:
                    builds[key] = self._builds(apply(state, first), _POLISH_WIDTH, stop)[0]
                choices.append(self._valued(state, (first, *builds[key].actions)))
            better.append(max(choices, key=_VALUE))
        return sorted(better, key=_VALUE, reverse=True)

    def next_turn(self, state: State, plan: Plan) -> State:
        """The state in which this seat next picks a zone, after a plan."""
        self._valuer.work += _WORK_OF_A_TURN
        left = self.turns_left(state)
        state = self._pass_others(reduce(apply, plan.actions, state))
        while self.turns_left(state) == left:  # A bonus step comes between.
            state = self._pass_others(reduce(apply, self.plans(state, width=1)[0].actions, state))
        return state

    def played_out(self, state: State, plan: Plan) -> State:
        """The end of the game, after a plan and then always the plan that looks best."""
        while not (state := self._pass_others(reduce(apply, plan.actions, state))).is_over:
            plan = self.plans(state, width=2)[0]
        return state

    def best_after(self, state: State, first: Action) -> Plan:
        """The best plan that begins with an action."""
        plan = self._finish(state, first, self.turns_left(state))
        if len(plan.actions) == 1:
            return plan
        builds = self._builds(apply(state, first), _POLISH_WIDTH, bool)[0]
        return max(plan, self._valued(state, (first, *builds.actions)), key=_VALUE)

    def _pass_others(self, state: State) -> State:
        """Move on to this seat's next decision. The others discard or decline if they may."""
        while state.to_act and self._seat not in state.to_act:
            state = apply(state, legal_actions(state, state.to_act[0])[-1])
        return state

    def _promise(self, state: State, place: PlaceZone, left: int) -> float:
        return self._after(state, place, left) + self._valuer.activations(state, place.at)

    def _after(self, state: State, action: Action, left: int) -> float:
        # Ending the turn could collect a bonus, which the alternatives would get as well.
        return self._valuer.value(state if type(action) is EndTurn else apply(state, action), left)

    def _valued(self, state: State, actions: tuple[Action, ...]) -> Plan:
        after = reduce(apply, actions, state)
        return Plan(self._valuer.value(after, self.turns_left(state)), actions)

    def _builds(self, start: State, width: int, stop: Callable[[], bool]) -> list[Plan]:
        """A beam search of the pending activations: the best way to cover each set of parcels."""
        seat, left = self._seat, self.turns_left(start)
        beam: list[tuple[Plan, State]] = [(Plan(0, ()), start)]
        finished: dict[tuple[str, ...], Plan] = {}
        while beam:
            following: dict[tuple[Board, float], tuple[Plan, State]] = {}
            for plan, state in beam:
                for action in legal_actions(state, seat):
                    after = apply(state, action)
                    valued = state if type(action) is EndTurn else after
                    longer = Plan(self._valuer.value(valued, left), (*plan.actions, action))
                    if after.step == start.step and seat in after.to_act:
                        key = after.players[seat].board, longer.value
                        following.setdefault(key, (longer, after))
                    else:
                        empty = after.players[seat].board.empty
                        finished[empty] = max(finished.get(empty, longer), longer, key=_VALUE)
                if stop():
                    break
            beam = nlargest(width, following.values(), key=lambda entry: entry[0].value)
        return sorted(finished.values(), key=_VALUE, reverse=True)

    def _finish(self, state: State, first: Action, left: int) -> Plan:
        """A first action, and then always the build that gains most, while any gains."""
        step, actions = state.step, [first]
        state = apply(state, first)
        gains: dict[Action, float] = {}
        while state.step == step and self._seat in state.to_act:
            now = self._valuer.value(state, left)
            options = tuple(legal_actions(state, self._seat))
            fresh = [option for option in options if option not in gains]
            fresh += nlargest(
                _RECHECKED, filter(gains.__contains__, options), key=gains.__getitem__
            )
            if type(options[-1]) is EndTurn:
                fresh.append(options[-1])
            for option in fresh:
                gains[option] = self._after(state, option, left) - now
            actions.append(max(fresh, key=gains.__getitem__))
            state = apply(state, actions[-1])
        return Plan(self._valuer.value(state, left), tuple(actions))
