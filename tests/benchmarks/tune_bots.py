"""Learn the weights that ``greedy`` and ``search`` play by, and that ``learner`` starts from.

The teacher is ``swift``, whose network has learnt from 100,000 games. Ridge regression fits how
much better it thinks each action than the others of the same decision, which has none of the
noise of a game's result. Usage: ``tune_bots.py src/subdivision_core/bots/weights.json``.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

import subdivision_core as sub
from subdivision_core.base import BASE
from subdivision_core.bots import make_bot, rank
from subdivision_core.bots._valuation import Model, Valuer

GAMES = 250
FIRST_DEAL = 10**6  # Clear of the deals that the tests and the benchmark play.
RIDGE = 3
LEVEL = 0.1  # How much the level of the values counts, beside their differences.
MOST_WEIGHTS = 2000


def decisions(chance):
    """Seat 0's views, each with the teacher's best actions and a few of the rest."""
    teacher = make_bot("swift")
    for number in range(GAMES):
        board = "ring-road" if number % 5 else "crosstown"
        game = sub.new_game(1 if number % 4 else 3, seed=FIRST_DEAL + number, board=board)
        while game.to_act:
            view = game.view(game.to_act[0])
            if view.player:
                game = game.play(teacher.choose(view))
                continue
            ranked = rank(view, "swift")
            near, far = ranked[2:10], ranked[10:]
            others = chance.sample(near, min(3, len(near))) + chance.sample(far, min(2, len(far)))
            yield view, ranked[:2] + others
            # Small slips show what worse boards are worth.
            game = game.play(max(ranked[:12], key=lambda pair: pair[1] + chance.gauss(0, 0.7))[0])


def inputs_of(account, soon, early):
    inputs = Counter()
    for features, first in ((account.lasting, soon), (account.passing, 1)):
        for feature, count in Counter(features).items():
            inputs[feature, 0], inputs[feature, 1] = count * first, count * early
    return inputs


def tune():
    model, numbers = Model(BASE, {}), {}
    matrix, vector = RIDGE * np.eye(MOST_WEIGHTS), np.zeros(MOST_WEIGHTS)
    for view, ranked in decisions(Random(0)):
        valuer = Valuer(model, view, 0)
        accounts = [valuer.account(view.preview(action).view) for action, _ in ranked]
        rows = [inputs_of(account, *valuer.timing) for account in accounts]
        keys = [*dict.fromkeys(key for row in rows for key in row)]
        columns = [numbers.setdefault(key, len(numbers)) for key in keys]
        inputs = np.array([[row.get(key, 0) for key in keys] for row in rows])
        worths = np.array([worth for _, worth in ranked])
        targets = worths - [account.points for account in accounts]
        care = 1 / (1 + (worths[0] - worths) / 3)  # The best actions matter most.
        mixing = np.diag(care) - np.outer(care, care) / care.sum()
        mixing[0, 0] += LEVEL
        matrix[np.ix_(columns, columns)] += inputs.T @ mixing @ inputs
        vector[columns] += inputs.T @ mixing @ targets
    solved = np.linalg.solve(matrix, vector).round(2)[: len(numbers)].reshape(-1, 2).tolist()
    features = dict.fromkeys(feature for feature, _ in numbers)
    return [[*feature, *pair] for feature, pair in zip(features, solved, strict=True)]


if __name__ == "__main__":
    rows = ",\n".join(sorted(map(json.dumps, tune())))
    Path(sys.argv[1]).write_text(f"[\n{rows}\n]\n")
