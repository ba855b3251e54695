"""Running totals. They are exact histograms, so neither order nor number of games matters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from .. import Rules
from ._games import Outcome
from ._report import ALL_BOTS, BonusRate, Estimate, Report

_Z = NormalDist().inv_cdf(0.975)


def _moments(counts: Counter[int]) -> tuple[int, float, float]:
    """How many values there are, their mean and their sample variance."""
    size = counts.total()
    first = sum(value * times for value, times in counts.items())
    second = sum(value * value * times for value, times in counts.items())
    return size, first / size, (second * size - first * first) / (size * max(size - 1, 1))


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


class Series:
    """Points, from the same number of seats in each game."""

    def __init__(self) -> None:
        self.values: Counter[int] = Counter()
        self._sums: Counter[int] = Counter()

    def add(self, points: Sequence[int]) -> None:
        """Count one game."""
        for value in points:
            self.values[value] += 1
        self._sums[sum(points)] += 1

    def estimate(self) -> Estimate:
        """Seats share their rolls, so the interval counts games and not seats."""
        size, mean, variance = _moments(self.values)
        games, _, between_games = _moments(self._sums)
        if games < 2:
            return Estimate(mean, sqrt(variance), None, None)
        margin = _t_quantile(games - 1) * sqrt(between_games / games) * games / size
        return Estimate(mean, sqrt(variance), mean - margin, mean + margin)


def _share(successes: Fraction, games: int) -> Estimate:
    """A share of games, with Wilson's interval."""
    share = float(successes / games)
    spread = share * (1 - share)
    centre = (share + _Z**2 / (2 * games)) / (1 + _Z**2 / games)
    margin = _Z * sqrt(spread / games + _Z**2 / (4 * games**2)) / (1 + _Z**2 / games)
    low, high = centre - margin if share else 0.0, centre + margin if share < 1 else 1.0
    return Estimate(share, sqrt(spread), low, high)


class Tally:
    """All that a report needs of the games played by one set of rules."""

    def __init__(self, rules: Rules, bots: tuple[str, ...], seed: int) -> None:
        self.games = 0
        self._rules, self._bots, self._seed = rules, bots, seed
        self._points: dict[str, dict[str, Series]] = {
            bot: defaultdict(Series) for bot in (ALL_BOTS, *bots)
        }
        self._bot_wins = dict.fromkeys(bots, Fraction())
        self._seat_wins = [Fraction()] * len(bots)
        self._drawn: Counter[str] = Counter()
        self._bonus_winners: Counter[str] = Counter()

    def add(self, outcome: Outcome) -> None:
        """Count one game."""
        self.games += 1
        for bot, series in self._points.items():
            seats = zip(outcome.bots, outcome.scores, strict=True)
            sheets = [sheet for seated, sheet in seats if bot in (seated, ALL_BOTS)]
            for key in sheets[0]:
                series[key].add([sheet[key] for sheet in sheets])
        for seat in outcome.winners:
            share = Fraction(1, len(outcome.winners))
            self._bot_wins[outcome.bots[seat]] += share
            self._seat_wins[seat] += share
        self._drawn.update(outcome.bonus_winners.keys())
        self._bonus_winners.update(outcome.bonus_winners)

    def report(self, *, interrupted: bool) -> Report:
        """The figures so far."""
        games, seats = self.games, len(self._bots)
        points = {bot: series for bot, series in self._points.items() if series}
        return Report(
            variant=self._rules.variant.id,
            board=self._rules.layout.id,
            bots=self._bots,
            seed=self._seed,
            games=games,
            interrupted=interrupted,
            scores={
                bot: {key: each.estimate() for key, each in series.items()}
                for bot, series in points.items()
            },
            distributions={
                bot: {key: dict(sorted(each.values.items())) for key, each in series.items()}
                for bot, series in points.items()
            },
            wins_by_bot={bot: _share(won, games) for bot, won in self._bot_wins.items() if games},
            wins_by_seat=tuple(_share(won, games) for won in self._seat_wins if games),
            bonus_tiles={
                tile.id: BonusRate(
                    drawn, _share(Fraction(self._bonus_winners[tile.id], seats), drawn)
                )
                for tile in self._rules.bonus_tiles
                if (drawn := self._drawn[tile.id])
            },
        )
