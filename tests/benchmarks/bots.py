"""How well and how fast the bots play, on deals that their weights were not tuned on.

Name some parts to run only those: ``python tests/benchmarks/bots.py alone expert-match``.
A part such as ``learn-market`` trains ``learner`` on a variant, and then sets it beside ``greedy``.
"""

import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

import subdivision_core as sub
from subdivision_core.base import BASE
from subdivision_core.bots import SearchBot, learn
from subdivision_core.simulation import simulate

TESTS = Path(__file__).parent.parent
sys.path += map(str, [TESTS, *(TESTS.parent / "examples" / "plugins").iterdir()])

SEED, GAMES = 20261225, 100
decisions = []


class TimedSearchBot(SearchBot):
    def choose(self, view):
        start = perf_counter()
        action = super().choose(view)
        decisions.append(perf_counter() - start)
        return action


def interval(estimate, spell="{:.1f}".format):
    return f"{spell(estimate.mean)} ({spell(estimate.low)} to {spell(estimate.high)})"


def timed(bot, games, seed=SEED, variant="base", players=1):
    """A report of one bot's games, and the CPU seconds that each took."""
    start = process_time()
    report = simulate([bot] * players, games=games, seed=seed, variant=variant)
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


def trade(context, source):
    board = context.board
    for at in board.neighbours(source):
        yield sub.Option("stock", at, [sub.Put("crate", at)])
    for at in board.parcels("crate", height=2):
        yield sub.Option("sell", at, [sub.Remove(at), sub.Remove(at), sub.Award(40, "a sale")])
    yield sub.Option("cash", source, [sub.Earn(1)])


def market():
    """A reward that takes three activations: stock a crate, stock another on it, sell both."""
    choices = ["stock", "sell", "cash"]
    ability = sub.Ability(id="market:trade", text="Trade crates.", choices=choices, options=trade)
    return (
        BASE.derive(id="market:market")
        .with_improvement(sub.ImprovementKind(id="crate", height=2))
        .with_zone(sub.ZoneKind(id="market", per_player=4, ability=ability))
    )


BIG_PRIZE = """
version = 2
id = "prize:lakes"
bonus_tiles.lakeland = { round = 3, measure = "lake", at_least = 4, points = 100 }
"""


def plugin(name):
    return getattr(import_module(f"subdivision_{name}"), name.upper())


def learning(make_variant, players=1, training=None):
    variant, start = make_variant(), sum(os.times()[:4])
    learner = learn(variant, players=players, games=training, jobs=2)
    print(f"training took {sum(os.times()[:4]) - start:.0f} s of CPU", flush=True)
    for name, bot in (("learner", learner), ("greedy", "greedy")):
        report, seconds = timed(bot, GAMES // players, variant=variant, players=players)
        total = interval(report.scores["all bots"]["total"])
        print(f"{name} in {report.variant}: {total} points, {seconds:.3f} s a game", flush=True)


def generated():
    for seed in range(6):
        learning(partial(import_module("rules.generated").made_up, seed), training=300)


PARTS = {
    "alone": alone,
    "costs": costs,
    "waits": waits,
    "search-match": partial(match, "search", "greedy", 120),
    "expert-match": partial(match, "expert", "search", 24),
    "learn-market": partial(learning, market),
    "learn-prize": partial(learning, partial(sub.loads_content, BIG_PRIZE)),
    "learn-fenland": partial(learning, partial(plugin, "fenland")),
    "learn-harbour": partial(learning, partial(plugin, "harbour")),
    "learn-boomtown": partial(learning, partial(plugin, "boomtown"), players=2),
    "learn-metropolis": partial(learning, partial(plugin, "metropolis"), players=2),
    "learn-generated": generated,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
