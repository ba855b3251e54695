"""The speed of the learning tools, each beside a peer: ``python tests/benchmarks/learning.py``.

Rates are by processor time, on one thread: the median of interleaved rounds.
"""

from statistics import median
from time import process_time

import gymnasium
import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import subdivision_core as sub
from subdivision_core.encoding import Encoding
from subdivision_core.openspiel import RolloutEvaluator

ID = "subdivision_core.rl:Subdivision-v1"
ROUNDS = 3
ENVIRONMENTS = 1024
SIMULATIONS = 200


def race(unit, runners):
    """Print each runner's rate, and its ratio to the first's."""
    rates = {name: [] for name in runners}
    for _ in range(ROUNDS):
        for name, run in runners.items():
            rates[name].append(run())
    peer = median(next(iter(rates.values())))
    for name, found in rates.items():
        print(f"{name}: {median(found):,.0f} {unit} a second, {median(found) / peer:.1f} times")


def stepping(mode, steps):
    """Random masked play, of which only ``step`` is timed. The rounds together span a game."""
    envs, chance = gymnasium.make_vec(ID, ENVIRONMENTS, mode), np.random.default_rng(0)
    infos = envs.reset(seed=0)[1]

    def run():
        nonlocal infos
        spent = 0
        for _ in range(steps):
            masks = infos["action_mask"]
            picks = ((1 + chance.random(masks.shape, np.float32)) * masks).argmax(1)
            began = process_time()
            infos = envs.step(picks)[4]
            spent += process_time() - began
        return steps * ENVIRONMENTS / spent

    return run


class PlainGame(pyspiel.Game):
    """The wrapper that anyone would write in an hour, as a peer."""

    def __init__(self, ours):
        info = pyspiel.GameInfo(ours.num_distinct_actions(), 0, 2, -1, 1, 0, ours.max_game_length())
        super().__init__(ours.get_type(), info, {})
        self.first = sub.new_game(2, seed=0).state
        self.encoding = Encoding(self.first.rules, 2)

    def new_initial_state(self):
        return PlainState(self, self.first)


class PlainState(pyspiel.State):
    def __init__(self, game, state):
        super().__init__(game)
        self.state = state

    def view(self):
        return sub.view(self.state, self.current_player())

    def current_player(self):
        return self.state.to_act[0] if self.state.to_act else pyspiel.PlayerId.TERMINAL

    def is_terminal(self):
        return self.state.is_over

    def _legal_actions(self, player):
        return np.flatnonzero(self.get_game().encoding.mask(self.view())).tolist()

    def _apply_action(self, number):
        self.state = sub.apply(self.state, self.get_game().encoding.action(number, self.view()))

    def returns(self):
        winners = sub.view(self.state, None).winners
        return [2 * (seat in winners) / len(winners) - 1 if winners else 0 for seat in (0, 1)]

    def information_state_string(self):
        return str(sub.view_to_dict(self.view()))

    def resample_from_infostate(self, player, sampler):
        guess = sub.sample_state(sub.view(self.state, player), int(sampler() * 2**53))
        return PlainState(self.get_game(), guess)


def searching(state, evaluator):
    """OpenSpiel's Python IS-MCTS on the first move of two players, with one rollout a leaf."""
    bot = ISMCTSBot(state.get_game(), evaluator, uct_c=1.4, max_simulations=SIMULATIONS)
    evaluator.evaluate(state)  # This may compile the kernel.

    def run():
        began = process_time()
        bot.step(state)
        return SIMULATIONS / (process_time() - began)

    return run


def main():
    modes = {"sync": stepping("sync", 12), "kernel": stepping("vector_entry_point", 100)}
    race("steps", modes)

    game = pyspiel.load_game("python_subdivision")
    plain, state = PlainGame(game), game.new_initial_state()
    for outcome in game.root.tree.draws.making(plain.first.deal):
        state.apply_action(outcome)
    theirs = RandomRolloutEvaluator(1)
    searches = {
        "a plain wrapper, OpenSpiel's evaluator": searching(plain.new_initial_state(), theirs),
        "python_subdivision, OpenSpiel's evaluator": searching(state, theirs),
        "RolloutEvaluator in the reducer": searching(state, RolloutEvaluator(kernel=False)),
        "RolloutEvaluator in the kernel": searching(state, RolloutEvaluator()),
    }
    race("simulations", searches)


if __name__ == "__main__":
    main()
