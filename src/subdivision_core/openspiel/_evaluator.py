"""Random rollouts that do not go through OpenSpiel at each move."""

# mypy: disable-error-code="misc"

from importlib.util import find_spec
from random import Random

import numpy as np
from numpy.typing import NDArray
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from .. import State, apply, legal_actions
from .._vocabulary.checks import expect, positive, whole_argument
from ._game import SpielState
from ._tree import Tree


class RolloutEvaluator(RandomRolloutEvaluator):
    """What OpenSpiel's ``RandomRolloutEvaluator`` gives, sooner: the mean return of random play.

    :param n_rollouts: the games to play out from each state.
    :param kernel: whether to play them in the kernel, if the extra ``fast`` is installed and can
        run the variant. A seed gives other rollouts there than in the reducer.
    """

    def __init__(
        self, n_rollouts: int = 1, *, seed: int | None = None, kernel: bool = True
    ) -> None:
        super().__init__(positive(n_rollouts, "n_rollouts"))
        self._chance = Random(None if seed is None else whole_argument(seed, "a seed"))
        self._kernel = bool(kernel and find_spec("numba"))
        self._last: tuple[Tree | None, bool] = None, False

    def evaluate(self, state: SpielState) -> NDArray[np.float64]:
        """Each seat's mean return."""
        expect(state, SpielState, "a state of python_subdivision")
        node, tree, chance = state.node, state.node.tree, self._chance
        if node.state and self._in_kernel(tree):
            returns = self._compiled_rollouts(tree, node.state)
        else:
            starts = (node.dealt_at_random(len(tree.draws), chance) for _ in range(self.n_rollouts))
            returns = [tree.returns(self._end(start.state)) for start in starts if start.state]
        return np.array([sum(each) / len(returns) for each in zip(*returns, strict=True)])

    def _in_kernel(self, tree: Tree) -> bool:
        if self._kernel and tree is not self._last[0]:
            from ..fast import supports

            # The kernel gives totals, which are too little to break a tie.
            self._last = tree, supports(tree.rules) and not tree.rules.tie_breaks
        return self._last[1]

    def _compiled_rollouts(self, tree: Tree, start: State) -> list[list[float]]:
        from ..fast import playouts

        played = playouts(start, self.n_rollouts, seed=self._chance.getrandbits(53), threads=1)
        return [
            tree.solo_return(*totals)
            if tree.is_solo
            else tree.won([seat for seat, total in enumerate(totals) if total == max(totals)])
            for totals in played.totals.tolist()
        ]

    def _end(self, state: State) -> State:
        while state.to_act:
            state = apply(state, self._chance.choice(legal_actions(state, state.to_act[0])))
        return state
