"""Retune a table of the bots' weights by evolution strategies, and print it.

Each step nudges every weight at random, plays one deal with the nudge and with its opposite,
and moves toward whichever did better. Usage: ``tune_bots.py valuation|outlook STEPS``.
"""

import random
import sys

import subdivision_core as sub
from subdivision_core.bots import GreedyBot, _outlook, _valuation, play_out

LEARNING_RATE = 0.0015
FIRST_DEAL = 10**6  # Clear of the deals that the tests and the benchmark play.


class CarefulGreedyBot(GreedyBot):
    """Stands in for the search bot, which is too slow to tune with."""

    _VALUER = _outlook.CarefulValuer


def lead(table, bots, weights, deal):
    """The first bot's points, less the mean of its rivals'."""
    table.update(zip(list(table), zip(weights[::2], weights[1::2], strict=True), strict=True))
    board = "ring-road" if deal % 4 else "crosstown"
    game = play_out(sub.new_game(len(bots), seed=deal, board=board), [bot() for bot in bots])
    own, *rivals = (sheet.total for sheet in game.scores())
    return own - sum(rivals) / max(len(rivals), 1)


def tune(table, bots, steps):
    chance = random.Random(0)
    weights = [weight for pair in table.values() for weight in pair]
    for step in range(1, steps + 1):
        nudge = [chance.gauss(0, 0.15 + 0.1 * abs(weight)) for weight in weights]
        tried = ([w + sign * n for w, n in zip(weights, nudge, strict=True)] for sign in (1, -1))
        up, down = (lead(table, bots, each, FIRST_DEAL + step) for each in tried)
        rate = LEARNING_RATE * (2 - 1.8 * step / steps)
        weights = [w + rate * (up - down) * n for w, n in zip(weights, nudge, strict=True)]
        if step % 1000 == 0 or step == steps:
            print(f"after {step} steps:")
            for name, early, late in zip(table, weights[::2], weights[1::2], strict=True):
                print(f'    "{name}": ({early:z.2f}, {late:z.2f}),', flush=True)


if __name__ == "__main__":
    tables = {
        "valuation": (_valuation.WEIGHTS, [GreedyBot]),
        "outlook": (_outlook.WEIGHTS, [CarefulGreedyBot, *[GreedyBot] * 3]),
    }
    tune(*tables[sys.argv[1]], int(sys.argv[2]))
