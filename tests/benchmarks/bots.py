"""How well and how fast the bots play, on deals that their weights were not tuned on."""

from statistics import quantiles
from time import perf_counter

import subdivision_core as sub
from subdivision_core.bots import SearchBot
from subdivision_core.simulation import simulate

SEED, GAMES, MATCHES = 20261225, 200, 600
decisions = []


class TimedSearchBot(SearchBot):
    def choose(self, view):
        start = perf_counter()
        action = super().choose(view)
        decisions.append(perf_counter() - start)
        return action


def interval(estimate, spell="{:.1f}".format):
    return f"{spell(estimate.mean)} ({spell(estimate.low)} to {spell(estimate.high)})"


def main():
    timed, rivals = sub.BotFactory(id="search", make=TimedSearchBot), ["greedy"] * 3
    for bot in ("random", "greedy", timed):
        start = perf_counter()
        report = simulate([bot], games=GAMES, seed=SEED)
        seconds = (perf_counter() - start) / GAMES
        total = report.scores["all bots"]["total"]
        print(f"{report.bots[0]} alone: {interval(total)} points, {seconds:.3f} s a game")
    simulate([timed, *rivals], games=10, seed=SEED)
    usual = quantiles(decisions, n=100)[-1]
    print(f"search's decisions: 99% within {usual:.3f} s, the slowest {max(decisions):.3f} s")
    report = simulate(["search", *rivals], games=MATCHES, seed=SEED, jobs=2)
    wins = interval(report.wins_by_bot["search"], "{:.0%}".format)
    print(f"search against three greedy bots wins {wins}")


if __name__ == "__main__":
    main()
