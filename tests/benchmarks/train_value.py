"""Learn the weights of ``swift`` and ``expert`` by self-play, on one core.

    python tests/benchmarks/train_value.py src/subdivision_core/bots/_compiled/weights.npz

It is TD(λ): ``swift`` plays by the weights so far, and each position's promise is fitted to a
blend of what its later positions were worth. All chance comes from one seed. The deals are the
kernel's own, so no seed of ``new_game`` is trained on.
"""

import argparse
from random import Random
from time import process_time

import numpy as np

import subdivision_core as sub
from subdivision_core.bots._compiled._features import ROWS, SIGHT, look
from subdivision_core.bots._compiled._rows import LANES, add_row
from subdivision_core.bots._compiled._swift import new_seat, swift_move, try_move
from subdivision_core.bots._compiled._value import (
    PHASES,
    new_sums,
    phase_of,
    promise,
    score_in_sight,
)
from subdivision_core.fast import _kernel as k
from subdivision_core.fast._policies import random_move
from subdivision_core.fast._records import record

SEED = 1
LAMBDA = 0.65
EXPLORE_ONE_IN = 60
MEMORY, BATCH, BATCHES_PER_LESSON, SEATS_PER_LESSON = 100_000, 768, 4, 16
FIRST_RATE, LAST_RATE = 6e-3, 5e-5
LARGEST_ERROR = 8
HOPE = 6
SAMPLE = record(sight=SIGHT, phase="i8", player="i8", explored="i8", score="f8", target="f8")


@k.entry
def self_play(tables, die, tiles, weights, match, players, number, memory, written):
    """Play a game into the memory. Gives how many samples have been written in all."""
    k.reseed(match, SEED, number)
    k.deal(tables, die, tiles, match, players)
    first, after = written, new_seat()
    while match.due:
        player = k.lowest(match.due)
        seat, sample = match.seats[player], memory[written % len(memory)]
        move = swift_move(tables, weights, match, seat)
        sample.explored = k.below(match, EXPLORE_ONE_IN) == 0
        if sample.explored:
            move = random_move(tables, None, match, seat)
        try_move(tables, match, seat, move, after)
        look(tables, match, after, sample.sight)
        sample.player, sample.phase = player, phase_of(tables, match, after)
        sample.score = score_in_sight(tables, after, sample.sight)
        k.play(tables, match, player, move)
        written += 1
    for player in range(players):
        final = k.total(tables, match.seats[player])
        set_targets(weights, memory, first, written, player, float(final))
    return written


@k.compiled
def set_targets(weights, memory, first, end, player, outcome):
    """From the end backward. What followed a random move says nothing about what came before."""
    for index in range(end - 1, first - 1, -1):
        sample = memory[index % len(memory)]
        if sample.player != player:
            continue
        if sample.phase:
            worth = sample.score + promise(weights, sample.sight, sample.phase, new_sums().row)
            sample.target = worth - sample.score if np.isnan(outcome) else outcome - sample.score
            outcome = worth + LAMBDA * (sample.score + sample.target - worth)
        if sample.explored:
            outcome = np.nan


@k.entry
def add_gradient(weights, memory, chosen, gradient):
    for index in chosen:
        sample, sums, back = memory[index], new_sums().row, new_sums().row
        if not sample.phase:
            continue
        error = promise(weights, sample.sight, sample.phase, sums) - sample.target
        error = min(max(error, -LARGEST_ERROR), LARGEST_ERROR)
        for lane in range(LANES):
            gradient[ROWS + sample.phase, lane] += error * max(sums[lane], 0)
            back[lane] = error * weights[ROWS + sample.phase, lane] * (sums[lane] > 0)
        for feature in range(sample.sight.count):
            add_row(gradient[sample.sight.rows[feature]], back)


@k.entry
def adam_step(weights, gradient, mean, square, rate):
    for index in range(len(weights)):
        # The small constants keep the rows that no game uses clear of slow, subnormal numbers.
        mean[index] += np.float32(0.1) * (gradient[index] + np.float32(1e-20) - mean[index])
        square[index] += np.float32(0.002) * (gradient[index] ** 2 + np.float32(9) - square[index])
        weights[index] -= rate * mean[index] / np.sqrt(square[index])
        gradient[index] = 0


@k.entry
def solo_average(tables, die, tiles, weights, match, games):
    points = 0
    for number in range(games):
        k.reseed(match, SEED + 1, number)
        k.deal(tables, die, tiles, match, 1)
        while match.due:
            k.play(tables, match, 0, swift_move(tables, weights, match, match.seats[0]))
        points += k.total(tables, match.seats[0])
    return points / games


def house_rules(chance):
    """A variant such as people write, so that the weights are not for the base game alone."""
    rows, columns = chance.choice([(4, 5), (5, 5), (5, 6), (6, 6), (6, 7), (7, 7), (8, 8)])
    symbols = ["circle", "square", "triangle", "diamond", "star", "cross"]
    diagram = "\n".join(
        " " * (row % 2 * 6)
        + "".join(
            f"{chance.choice(symbols)}-{chance.randint(1, 3)}".ljust(12) for _ in range(columns)
        )
        for row in range(rows)
    )
    rounds, turns = chance.choice([(3, 3), (3, 4), (4, 4), (4, 4), (3, 5), (5, 4), (6, 4)])
    zones = "\n".join(
        f"zones.{zone}.per_player = 6"
        for zone in ("civic", "commercial", "industrial", "luxury", "residential")
    )
    return sub.loads_content(f"""
        version = 1
        {zones}
        zones.industrial.at_least = {chance.choice([1, 2, 2])}
        improvements.school.height = {chance.choice([2, 3, 3, 3, 4])}
        [rules]
        rounds = {rounds}
        turns = {turns}
        hand_size = {turns + 1}
        placement_price = {chance.choice([1, 2, 2, 3])}
        discard_income = {chance.choice([1, 2, 2, 3])}
        [scoring]
        parks = {chance.choice([0, 1, 1, 1, 2, 3])}
        schools = {chance.choice([0, 4, 6, 8, 8, 10, 12])}
        highway = {chance.choice([0, 2, 3, 4, 5, 5, 6, 8])}
        dollars_per_point = {chance.choice([1, 2, 2, 3])}
        [boards.own]
        diagram = '''\n{diagram}\nhighway: rim'''
    """)


def train(lessons, say=print):
    """The weights after some lessons, each of a few games and a few steps of descent."""
    chance, numbers = Random(SEED), np.random.RandomState(SEED)
    ring, crosstown = (sub.new_game(1, board=side).rules for side in ("ring-road", "crosstown"))
    others = [sub.new_game(1, variant=house_rules(chance)).rules for _ in range(min(lessons, 200))]
    weights = np.zeros((ROWS + PHASES, LANES), np.float32)
    weights[: 2 * PHASES] = numbers.normal(0.3, 0.5, (2 * PHASES, LANES))
    weights[ROWS:] = numbers.choice([-0.5, 0.5], LANES)
    # One lane begins as a hopeful guess from the turns left, so that all kinds of play get tried.
    weights[: 2 * PHASES, 0], weights[ROWS:, 0] = 0, 2
    weights[:PHASES, 0] = HOPE * (np.arange(PHASES) // 2 + 1)
    gradient, mean, square = np.zeros_like(weights), np.zeros_like(weights), weights * 0 + 1e4
    flat = [each.ravel() for each in (weights, gradient, mean, square)]
    match, memory = k.blank(k.MATCH)[0], k.blank(SAMPLE, MEMORY)
    games = written = 0
    for lesson in range(1, lessons + 1):
        seats = 0
        while seats < SEATS_PER_LESSON:
            rules = chance.choices([ring, crosstown, chance.choice(others)], [70, 18, 12])[0]
            players, kernel = chance.choices([1, 2, 4], [87, 3, 10])[0], k.kernel_for(rules)
            box = kernel.tables, kernel.die, kernel.tiles
            written = self_play(*box, weights, match, players, games, memory, written)
            games, seats = games + 1, seats + players
        rate = np.float32(LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - lesson / lessons))
        for _ in range(BATCHES_PER_LESSON):
            add_gradient(weights, memory, numbers.randint(0, min(written, MEMORY), BATCH), gradient)
            adam_step(*flat, rate)
        if lesson % max(lessons // 10, 1) == 0:
            kernel = k.kernel_for(ring)
            games_tried = min(lessons, 1000)
            points = solo_average(
                kernel.tables, kernel.die, kernel.tiles, weights, match, games_tried
            )
            say(f"{games:,} games, {process_time():.0f} s: {points:.1f} points alone")
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file")
    parser.add_argument("--lessons", type=int, default=8000)
    options = parser.parse_args()
    np.savez_compressed(options.file, weights=train(options.lessons).astype(np.float16))


if __name__ == "__main__":
    main()
