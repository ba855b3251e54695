"""Fitting weights to games, by ridge regression on λ-returns.

The returns depend on the weights, and are solved for along with them. That is LSTD(λ).
"""

from collections.abc import Sequence

import numpy as np

from ._features import Feature
from ._valuation import Model, Moment, Weights

_LAMBDA = 0.7
# How firmly a weight is held to its start, if that is the base game's, and if it has none.
_RIDGE_OF_KNOWN, _RIDGE_OF_NEW = 500, 20
_KEPT = 0.9  # At each fit, earlier games fade by so much, as they were played less well.
_MOST_FEATURES = 2500  # Any that turn up after so many keep their starting weights.


class Fit:
    """The sums from which weights are solved. They take the same room for any number of games."""

    def __init__(self, start: Model) -> None:
        self._start = start
        self._numbers: dict[Feature, int] = {}
        self._matrix = np.zeros((2 * _MOST_FEATURES, 2 * _MOST_FEATURES))
        self._vector = np.zeros(2 * _MOST_FEATURES)

    def add(self, moments: Sequence[Moment], total: int) -> None:
        """Count in one seat's game, with the total that it came to."""
        if not moments:
            return
        accounts, timings, regrets = zip(*moments, strict=True)
        points, lasting, passing = zip(*accounts, strict=True)
        rows = [np.fromiter(map(self._number, each), int) for each in (*lasting, *passing)]
        counts = np.array([np.bincount(row, minlength=len(self._numbers)) for row in rows])
        present = np.flatnonzero(counts[:, :_MOST_FEATURES].any(axis=0))
        lasts, passes = np.split(counts[:, present], 2)
        soon, early = np.hsplit(np.array(timings), 2)
        inputs = np.dstack([lasts * soon + passes, (lasts + passes) * early])
        inputs = inputs.reshape(len(moments), -1)

        # What exploring gave up is paid back, so that the weights value the bot's real play.
        rewards = np.diff(np.array([*points, total], float)) + np.array([*regrets[1:], 0])
        ages = np.subtract.outer(range(len(moments)), range(len(moments)))
        traces = np.tril(_LAMBDA ** np.abs(ages)) @ inputs
        columns = np.ravel([2 * present, 2 * present + 1], order="F")
        self._matrix[np.ix_(columns, columns)] -= traces.T @ np.diff(inputs, axis=0, append=0)
        self._vector[columns] += traces.T @ rewards

    def weights(self) -> Weights:
        """The weights that fit the games so far."""
        features = [*self._numbers][:_MOST_FEATURES]
        size = 2 * len(features)
        matrix, vector = self._matrix[:size, :size], self._vector[:size]
        start = np.ravel([*map(self._start.weights, features)])
        ridge = np.repeat(
            [
                _RIDGE_OF_KNOWN if self._start.is_settled(each) else _RIDGE_OF_NEW
                for each in features
            ],
            2,
        )
        solved = np.linalg.solve(matrix + np.diag(ridge), vector + ridge * start)
        matrix *= _KEPT
        vector *= _KEPT
        # Rounded, or the last bits would depend on how many threads did the sums.
        pairs = solved.round(3).reshape(-1, 2).tolist()
        return {each: (soon, early) for each, (soon, early) in zip(features, pairs, strict=True)}

    def _number(self, feature: Feature) -> int:
        return self._numbers.setdefault(feature, len(self._numbers))
