"""Means and shares with their intervals, from exact sums that do not grow with the games."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import Any

from attrs import frozen

_Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate:
    """A mean or a share, with its 95% confidence interval."""

    mean: float
    """The average."""
    spread: float
    """The standard deviation of single results."""
    low: float | None
    """The bottom of the interval; ``None`` for a mean of one game."""
    high: float | None
    """The top of the interval; ``None`` for a mean of one game."""


class Series:
    """Points, counts or shares of a win, from one or more seats of each game."""

    def __init__(self) -> None:
        self.games = 0
        self.values: Counter[Any] = Counter()
        self._sums: Counter[tuple[int | Fraction, int]] = Counter()

    def add(self, values: Sequence[int | Fraction], games: int = 1) -> None:
        """Count a game, or several that were alike."""
        self.games += games
        for value in values:
            self.values[value] += games
        self._sums[sum(values), len(values)] += games

    def estimate(self) -> Estimate:
        """Seats share their rolls, so the interval counts games and not seats."""
        size, games = self.values.total(), self.games
        mean = Fraction(sum(value * times for value, times in self.values.items()), size)
        squares = sum((value - mean) ** 2 * times for value, times in self.values.items())
        spread = sqrt(squares / max(size - 1, 1))
        if games < 2:
            return Estimate(float(mean), spread, None, None)
        between = sum((total - mean * seats) ** 2 * n for (total, seats), n in self._sums.items())
        margin = _t_quantile(games - 1) * sqrt(between * games / (games - 1)) / size
        return Estimate(float(mean), spread, mean - margin, mean + margin)


def _t_quantile(freedom: int) -> float:
    """Student's 97.5% point, by Fisher's expansion where that is within 1%."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def share(successes: Fraction | int, trials: int) -> Estimate:
    """A share of some trials, with Wilson's interval."""
    mean = float(successes / trials)
    variance = mean * (1 - mean)
    centre = (mean + _Z**2 / (2 * trials)) / (1 + _Z**2 / trials)
    margin = _Z * sqrt(variance / trials + _Z**2 / (4 * trials**2)) / (1 + _Z**2 / trials)
    low, high = centre - margin if mean else 0.0, centre + margin if mean < 1 else 1.0
    return Estimate(mean, sqrt(variance), low, high)


class Shares:
    """A share from each game, which may be a part of one."""

    def __init__(self) -> None:
        self.games = 0
        self._sum = Fraction()

    def add(self, part: int | Fraction, whole: int = 1) -> None:
        """Count a game."""
        self.games += 1
        self._sum += Fraction(part, whole)

    def estimate(self) -> Estimate:
        """The share of all those games."""
        return share(self._sum, self.games)
