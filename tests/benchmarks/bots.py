"""How well and how fast the bots play, on deals that their weights were not tuned on.

Name some parts to run only those: ``python tests/benchmarks/bots.py alone expert-match``.
"""

import sys
from functools import partial
from statistics import median, quantiles
from time import perf_counter, process_time

import subdivision_core as sub
from subdivision_core.bots import SearchBot
from subdivision_core.simulation import simulate

SEED, GAMES = 20261225, 200
decisions = []


class TimedSearchBot(SearchBot):
    def choose(self, view):
        start = perf_counter()
        action = super().choose(view)
        decisions.append(perf_counter() - start)
        return action


def interval(estimate, spell="{:.1f}".format):
    return f"{spell(estimate.mean)} ({spell(estimate.low)} to {spell(estimate.high)})"


def timed(bot, games, seed=SEED):
    """A report of solo games, and the CPU seconds that each took."""
    start = process_time()
    report = simulate([bot], games=games, seed=seed)
    return report, (process_time() - start) / games


def alone(*bots):
    for bot in bots or ("random", "greedy", "search", "swift", "expert"):
        timed(bot, 1)
        report, seconds = timed(bot, GAMES)
        total = report.scores["all bots"]["total"]
        print(f"{bot} alone: {interval(total)} points, {seconds:.4f} s a game")


def costs():
    """The bots take turns, so that a change in the machine's speed touches both."""
    for bot, games, peer, peers_games in (("swift", 100, "greedy", 3), ("expert", 1, "search", 1)):
        timed(bot, 1)
        ratios = [timed(bot, games, n)[1] / timed(peer, peers_games, n)[1] for n in range(7)]
        print(f"{bot} takes {median(ratios):.3f} of {peer}'s time for a game")


def waits():
    bot = sub.BotFactory(id="search", make=TimedSearchBot)
    simulate([bot], games=GAMES, seed=SEED)
    simulate([bot, "greedy", "greedy", "greedy"], games=10, seed=SEED)
    usual = quantiles(decisions, n=100)[-1]
    print(f"search's decisions: 99% within {usual:.3f} s, the slowest {max(decisions):.3f} s")


def match(bot, rival, games):
    report = simulate([bot, rival, rival, rival], games=games, seed=SEED, jobs=2)
    wins = interval(report.wins_by_bot[bot], "{:.0%}".format)
    print(f"{bot} against three {rival} bots wins {wins} of {games} games")


PARTS = {
    "alone": alone,
    "costs": costs,
    "waits": waits,
    "search-match": partial(match, "search", "greedy", 600),
    "expert-match": partial(match, "expert", "search", 24),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
