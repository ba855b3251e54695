"""Retune the bots' weights by evolution strategies, and print them for ``_valuation.py``.

Each step nudges every weight at random, plays one solo deal with the nudge and with its
opposite, and moves toward whichever scored more. Usage: ``tune_bots.py STEPS``.
"""

import random
import sys

import subdivision_core as sub
from subdivision_core.bots import GreedyBot, _valuation, play_out

LEARNING_RATE = 0.0015
FIRST_DEAL = 10**6  # Clear of the deals that the tests and the benchmark play.
NAMES = list(_valuation._WEIGHTS)


def points(weights, deal):
    _valuation._WEIGHTS.update(
        zip(NAMES, zip(weights[::2], weights[1::2], strict=True), strict=True)
    )
    board = "ring-road" if deal % 4 else "crosstown"
    return play_out(sub.new_game(1, seed=deal, board=board), [GreedyBot()]).scores()[0].total


def main(steps):
    chance = random.Random(0)
    weights = [weight for pair in _valuation._WEIGHTS.values() for weight in pair]
    spreads = [0.08 + 0.15 * abs(weight) for weight in weights]
    for step in range(1, steps + 1):
        nudge = [chance.gauss(0, spread) for spread in spreads]
        up, down = (
            points([w + sign * n for w, n in zip(weights, nudge, strict=True)], FIRST_DEAL + step)
            for sign in (1, -1)
        )
        rate = LEARNING_RATE * (2 - 1.8 * step / steps)
        weights = [w + rate * (up - down) * n for w, n in zip(weights, nudge, strict=True)]
        if step % 1000 == 0 or step == steps:
            print(f"after {step} steps:")
            for name, early, late in zip(NAMES, weights[::2], weights[1::2], strict=True):
                print(f'    "{name}": ({early:.2f}, {late:.2f}),', flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
