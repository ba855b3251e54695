"""Speed beside other engines, in one run. Needs the extra ``rl`` and the group ``bench``."""

import json
import os
import random
import subprocess
import sys
import tracemalloc
import warnings
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

import catanatron
import chess
import pyspiel

import subdivision_core as sub
from subdivision_core.base import BASE
from subdivision_core.rl import subdivision_v1

with warnings.catch_warnings(action="ignore"):
    from pettingzoo.classic import connect_four_v3

ROOT = Path(__file__).parents[2]
ROUNDS = 30
SECONDS_EACH = 0.15
BACKGAMMON = pyspiel.load_game("backgammon")
chance = random.Random(0)


def subdivision(variant="base"):
    state, steps = sub.new_game(4, seed=chance.getrandbits(32), variant=variant).state, 0
    while state.to_act:
        state = sub.apply(state, chance.choice(sub.legal_actions(state, state.to_act[0])))
        steps += 1
    sub.score(state)
    return steps


def fenland():
    """A variant with an ability, a play rule and cards."""
    sys.path.append(str(ROOT / "examples" / "plugins" / "fenland"))
    return sub.new_game(4, variant=import_module("subdivision_fenland").FENLAND).rules


def idle(**function):
    """The base game, with a play rule that is asked and changes nothing."""
    rule = sub.PlayRule(id="idle:rule", text="", **function)
    rules = sub.new_game(4, variant=BASE.derive(id="idle:idle").with_play_rule(rule)).rules
    return partial(subdivision, rules)


def catan():
    game, steps = catanatron.Game(list(map(catanatron.RandomPlayer, catanatron.Color))), 0
    while game.winning_color() is None and game.state.num_turns < 1000:
        game.execute(chance.choice(game.state.playable_actions))
        steps += 1
    return steps


def python_chess():
    board, steps = chess.Board(), 0
    while board.outcome() is None:
        board.push(chance.choice(list(board.legal_moves)))
        steps += 1
    return steps


def python_chess_no_draws():
    """The peer at its quickest: it never tests for a draw, and stops after 300 moves."""
    board, steps = chess.Board(), 0
    while steps < 300 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
        steps += 1
    return steps


def backgammon():
    """Rolls count as steps, and are drawn with their true odds."""
    state, steps = BACKGAMMON.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            rolls, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(rolls, odds)[0])
        else:
            state.apply_action(chance.choice(state.legal_actions()))
        steps += 1
    state.returns()
    return steps


def backgammon_even_rolls():
    """The peer at its quickest: a roll is picked like a move, so doubles come too often."""
    state, steps = BACKGAMMON.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        steps += 1
    state.returns()
    return steps


def episode(env):
    env.reset(seed=chance.getrandbits(32))
    steps = 0
    for agent in env.agent_iter():
        observation, _, done, _, _ = env.last()
        env.step(None if done else env.action_space(agent).sample(observation["action_mask"]))
        steps += not done
    return steps


def rate(play, seconds=SECONDS_EACH):
    start, steps = process_time(), 0
    while (elapsed := process_time() - start) < seconds:
        steps += play()
    return steps / elapsed


def race(players):
    """Take turns in short rounds, so that a busy moment of the machine slows everyone."""
    for play in players.values():
        rate(play, 1)
    rounds = [[rate(play) for play in players.values()] for _ in range(ROUNDS)]
    for column, name in enumerate(players):
        ratios = [row[0] / row[column] for row in rounds]
        low, middle, high = quantiles(ratios, n=4)
        ours = f"ours is {middle:.2f} times (quartiles {low:.2f} to {high:.2f})" if column else ""
        print(f"{name:34}{median(row[column] for row in rounds):10,.0f} steps/s  {ours}")


def milliseconds(task, repeats):
    def once():
        start = process_time()
        task()
        return 1000 * (process_time() - start)

    return median(once() for _ in range(repeats))


def scoring_milliseconds(text, repeats):
    """Each time by rules of its own, or a repeat would only look its walks up."""
    fresh = (
        sub.loads_position(text, registry=sub.Registry(installed=False)) for _ in range(repeats)
    )
    return median(milliseconds(each.scores, 1) for each in fresh)


def bytes_per_state(log):
    sub.loads(log)
    tracemalloc.start()
    game = sub.loads(log)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / game.action_count


def import_milliseconds():
    """In a new interpreter each time, from compiled bytecode, as pip leaves a package."""
    script = (
        "from time import perf_counter; start = perf_counter(); "
        "import subdivision_core; print(perf_counter() - start)"
    )
    with TemporaryDirectory() as cache:
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        runs = [subprocess.check_output([sys.executable, "-c", script], env=env) for _ in range(22)]
    return 1000 * median(map(float, runs[1:]))


def slowest_board(mesh, tries=300):
    """Move one sidewalk at a time, keeping each move that makes scoring slower."""
    rules, empty, sidewalks = mesh.rules, mesh.rules.empty_board(), mesh.boards[0].sidewalks
    tiles = {at: chance.choice([*sub.Zone, *sub.Improvement]) for at in rules.layout.parcels}

    def cost(edges):
        fresh = sub.Registry(installed=False).rules("base", rules.layout.id)
        board = fresh.empty_board()
        for parcel, kind in tiles.items():
            board = board.with_tile(parcel, kind)
        for edge in edges:
            board = board.with_sidewalk(edge)
        return milliseconds(partial(fresh.score, sub.Context.solo(board)), 1)

    edges, worst = list(sidewalks), 0
    for _ in range(tries):
        near = {edge for each in edges for at in empty.borders(each) for edge in empty.sides(at)}
        moved = [*chance.sample(edges, len(edges) - 1), chance.choice(sorted(near - set(edges)))]
        if cost(moved) > worst and (steady := min(cost(moved), cost(moved))) > worst:
            edges, worst = moved, steady
    return worst


def main():
    race(
        {
            "subdivision-core": subdivision,
            "subdivision-core, idle react": idle(react=lambda _context, _event: None),
            "subdivision-core, idle forbid": idle(forbid=lambda _context, _kind, _at: None),
            "subdivision-core, idle price": idle(price=lambda _context, _zone, _at, price: price),
            "subdivision-core, Fenland": partial(subdivision, fenland()),
            "catanatron": catan,
            "python-chess": python_chess,
            "python-chess, no test for draws": python_chess_no_draws,
            "OpenSpiel backgammon": backgammon,
            "OpenSpiel backgammon, even rolls": backgammon_even_rolls,
        }
    )
    race(
        {
            "subdivision_v1": partial(episode, subdivision_v1.env(masked=True)),
            "PettingZoo connect_four": partial(episode, connect_four_v3.env()),
        }
    )
    log = (ROOT / "examples" / "four-players.json").read_bytes()
    game = sub.loads(log)
    cases = json.loads((ROOT / "tests/data/conformance/positions.json").read_bytes())
    mesh = json.dumps(next(c["position"] for c in cases if c["name"] == "densest mesh"))
    views = [game.at(count).view(seat) for count in range(game.action_count) for seat in range(4)]
    writing = median(milliseconds(partial(sub.view_to_dict, view), 1) for view in views)
    print(f"view_to_dict: {writing:.2f} ms")
    print(
        f"loads, {game.action_count} actions: {milliseconds(partial(sub.loads, log), 200):.2f} ms"
    )
    print(f"a state kept in a history: {bytes_per_state(log):.0f} bytes")
    print(f"import: {import_milliseconds():.0f} ms")
    ordinary = scoring_milliseconds(sub.dumps(game.position()), 100) / 4
    print(f"scoring an ordinary board: {ordinary:.3f} ms")
    print(f"scoring the densest mesh: {scoring_milliseconds(mesh, 11):.0f} ms")
    print(f"the slowest board found: {slowest_board(sub.loads_position(mesh)):.0f} ms")


if __name__ == "__main__":
    main()
