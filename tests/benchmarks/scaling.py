"""How time and memory grow: with the size of a file, with games, and with processes."""

import json
import os
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter

import subdivision_core as sub

sys.path.insert(0, str(Path(__file__).parents[1]))
from helpers import random_game, rectangle


def seconds(task, *arguments):
    start = perf_counter()
    with suppress(sub.LimitExceeded):
        task(*arguments)
    return perf_counter() - start


def peak_bytes(task, text):
    tracemalloc.start()
    task(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def content(rows, columns, rules=""):
    return f'version = 1\n{rules}\n[boards.big]\ndiagram = """\n{rectangle(rows, columns)}"""'


def position(players):
    tiles = dict.fromkeys(sub.Registry().rules().layout.parcels, "road")
    return json.dumps({"board": "ring-road", "players": [{"tiles": tiles}] * players})


def file_sizes():
    long_game = (
        "rules = {rounds = 32, max_players = 10, improvement_supply = 'unlimited'}\n"
        "zones.civic.per_player = 144"
    )
    box = sub.loads_content(content(14, 14, long_game))
    crowd = sub.loads_content("version = 1\nrules.max_players = 11")
    pairs = {
        "log": (sub.loads, [sub.dumps(random_game(4)), sub.dumps(random_game(10, variant=box))]),
        "position": (
            lambda text: sub.loads_position(text, variant=crowd),
            [position(1), position(11)],
        ),
        "content file": (sub.loads_content, [content(6, 6), content(22, 22)]),
    }
    for name, (read, texts) in pairs.items():
        # In turns, so that a busy moment of the machine slows both.
        slower = median(seconds(read, texts[1]) / seconds(read, texts[0]) for _ in range(31))
        memory = [peak_bytes(read, text) for text in texts]
        print(
            f"{name}: {len(texts[1]) / len(texts[0]):.1f} times the bytes takes "
            f"{slower:.1f} times as long "
            f"and {memory[1] / memory[0]:.1f} times the memory"
        )


def refusals():
    box = sub.loads_content(
        content(32, 32, "rules = {sidewalk_supply = 'unlimited', improvement_supply = 'unlimited'}")
    )
    layout = sub.Registry().rules(box).layout
    paved = {
        "board": "big",
        "tiles": dict.fromkeys(layout.parcels, "road"),
        "sidewalks": layout.edges,
    }
    tasks = {
        "a file too large": (sub.loads, b" " * 50_000_000),
        "nesting too deep": (sub.loads, "[" * 7_000_000),
        "too many parcels": (sub.loads_content, content(100, 100)),
        "a tangle of sidewalks": (sub.loads_position(json.dumps(paved), variant=box).scores,),
    }
    for name, task in tasks.items():
        print(f"refusing {name}: {seconds(*task):.3f} s")


def run_simulation(bots, games, jobs):
    """The wall time and the peak memory, in kilobytes on Linux, of a whole command."""
    flags = ["--bots", bots, "--games", str(games), "--jobs", str(jobs), "--seed", "1"]
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "subdivision_core", "simulate", *flags], stdout=subprocess.DEVNULL
    ) as process:
        _, _, usage = os.wait4(process.pid, 0)
    return perf_counter() - start, usage.ru_maxrss


def simulations():
    ratios = [
        run_simulation("greedy,greedy", 200, 1)[0] / run_simulation("greedy,greedy", 200, 2)[0]
        for _ in range(3)
    ]
    print(f"two processes against one: {', '.join(f'{ratio:.2f}' for ratio in ratios)} times")
    for games in (10_000, 100_000):
        _, kilobytes = run_simulation("random", games, 2)
        print(f"peak memory for {games:,} games: {kilobytes / 1024:.1f} MB")


if __name__ == "__main__":
    # First, since a child's peak memory starts from its parent's.
    simulations()
    file_sizes()
    refusals()
