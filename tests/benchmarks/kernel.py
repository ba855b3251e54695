"""The kernel's random play beside OpenSpiel's hex played wholly in C++, and on two threads."""

from random import Random
from statistics import mean, quantiles
from time import perf_counter, process_time

import pyspiel

import subdivision_core as sub
from subdivision_core import fast

ROUNDS, ROLLOUTS, PLAYOUTS = 15, 600, 15_000
HEX = pyspiel.load_game("hex")


def hex_length(games=400):
    """The mean number of moves in a random game, which its evaluator does not report."""
    chance, lengths = Random(0), []
    for _ in range(games):
        state = HEX.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        lengths.append(state.move_number())
    return mean(lengths)


def hex_rate(seed, length):
    """Two simulations of the tree search: one rolls out from the root, one after a first move."""
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, seed)
    bot = pyspiel.MCTSBot(HEX, evaluator, 2, 2, 100, False, seed, False)
    started = process_time()
    root = bot.mcts_search(HEX.new_initial_state())
    return root.explore_count * ROLLOUTS * length / (process_time() - started)


def our_rate(start, seed, count=PLAYOUTS, clock=process_time, **options):
    started = clock()
    steps = fast.playouts(start, count, seed=seed, **{"threads": 1} | options).steps
    return steps / (clock() - started)


def spread(numbers, spell="{:.1f}".format):
    low, middle, high = map(spell, quantiles(numbers, n=4))
    return f"{middle} ({low} to {high})"


def main():
    length, first = hex_length(), sub.new_game(4, seed=0)
    fast.playouts(first, 1)
    rates = {"hex": [], "from a game": [], "from a view": []}
    speedups = []
    for seed in range(ROUNDS):
        game = sub.new_game(4, seed=seed)
        rates["hex"].append(hex_rate(seed, length))
        rates["from a game"].append(our_rate(game, seed))
        rates["from a view"].append(our_rate(game.view(0), seed))
        one, two = (our_rate(game, seed, 2 * PLAYOUTS, perf_counter, threads=n) for n in (1, 2))
        speedups.append(two / one)
    for name, own in rates.items():
        ratios = [ours / theirs for ours, theirs in zip(own, rates["hex"], strict=True)]
        print(f"{name}: {spread(own, '{:,.0f}'.format)} steps a second, {spread(ratios)} times hex")
    print(f"two threads: {spread(speedups, '{:.2f}'.format)} times one, by the wall clock")


if __name__ == "__main__":
    main()
