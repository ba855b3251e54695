"""The invariant suite."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from .. import ContentFile, Game, Registry, Rules, State, SubdivisionError, Variant, dumps, new_game
from . import _invariants as invariants
from ._invariants import expect, verdicts
from ._strategies import random_move

_CHECK_EVERY = 7
_CANNOT_IMPORT = 77
_JUDGE = f"""
import pickle, sys
sys.path[:], data = pickle.load(sys.stdin.buffer)
answer, sys.stdout = sys.stdout.buffer, sys.stderr
from subdivision_core.testing._invariants import verdicts
try:
    states = pickle.loads(data)
except (AttributeError, ImportError):
    sys.exit({_CANNOT_IMPORT})
pickle.dump(list(map(verdicts, states)), answer)
"""


def check_variant(
    variant: str | Variant | ContentFile,
    *,
    registry: Registry | None = None,
    games: int | None = None,
    seed: int = 0,
) -> None:
    """Play random games, and hold a variant to all that the base game is held to.

    Actions are accepted exactly when listed; the order of seats does not matter; games end;
    logs and pickles bring games back; nothing hidden shows; and every scoring rule and bonus
    tile runs, names real parcels, and answers the same each time. That includes in a second
    process with another hash seed, unless the rules were defined where it cannot import
    them, as in a notebook.

    :param games: how many; by default one for each of its boards and numbers of players.
    :raises AssertionError: for the first promise broken, with the game's log in a note.
    :raises PluginError: if the variant cannot be set up.
    """
    registry = registry or Registry.default()
    chosen = registry.rules(variant).variant
    if not isinstance(variant, str):
        registry = registry.extended(variant)
    tables = [
        (registry.rules(chosen.id, board), seats)
        for seats in range(chosen.max_players, chosen.min_players - 1, -1)
        for board in chosen.boards
    ]
    _check_pickling(tables[0][0])
    chance = Random(seed)
    judged: dict[State, dict[str, object]] = {}
    for rules, seats in islice(cycle(tables), max(len(tables) if games is None else games, 1)):
        game = new_game(seats, seed=chance.getrandbits(32), variant=rules)
        try:
            for game in _play(game, chance):  # noqa: B020 - a failure reports how far it got
                if game.is_over or game.action_count % _CHECK_EVERY == 0:
                    judged[game.state] = _check_moment(game, chance)
            invariants.check_log(game.at(chance.randrange(game.action_count)), registry)
            invariants.check_log(game, registry)
        except (AssertionError, SubdivisionError) as error:
            failure = AssertionError(f"{chosen.id} fails: {error}")
            failure.add_note(f"The game so far:\n{dumps(game.previous or game)}")
            raise failure from error
    _compare(list(judged.values()), [verdicts(state) for state in judged], "when asked again later")
    if (elsewhere := _judge_elsewhere(list(judged))) is not None:
        _compare(list(judged.values()), elsewhere, "in another process; does it loop over a set?")


def _play(game: Game, chance: Random) -> Iterator[Game]:
    variant, layout = game.rules.variant, game.rules.layout
    highest = max((kind.height for kind in variant.improvements), default=1)
    pieces = len(layout.parcels) * highest + len(layout.edges)
    most = len(game.names) * (pieces + 2 * variant.rounds * (variant.turns + 1))
    yield game
    while not game.is_over:
        expect(game.action_count < most, "every game ends")
        yield (game := random_move(game, chance))


def _check_moment(game: Game, chance: Random) -> dict[str, object]:
    first = verdicts(game.state)
    _compare([first], [verdicts(game.state)], "when asked twice")
    invariants.check_score_items(game.state)
    invariants.check_legality(game.state, chance)
    invariants.check_secrecy(game.state, chance)
    invariants.check_interleaving(game, chance)
    return first


def _check_pickling(rules: Rules) -> None:
    for item in rules.scoring_rules + rules.bonus_tiles:
        try:
            pickle.loads(pickle.dumps(item))
        except (pickle.PickleError, AttributeError, TypeError) as error:
            raise AssertionError(
                f"{item.id!r} does not pickle, so games with it cannot go to other processes; "
                f"define its function at the top of a module, not as a lambda ({error})"
            ) from error


def _compare(
    first: Sequence[dict[str, object]], second: Sequence[dict[str, object]], when: str
) -> None:
    for before, after in zip(first, second, strict=True):
        for name, verdict in before.items():
            expect(after[name] == verdict, f"the {name} is not deterministic: it differs {when}")


def _judge_elsewhere(states: list[State]) -> list[dict[str, object]] | None:
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    result = subprocess.run(
        [sys.executable, "-c", _JUDGE],
        input=pickle.dumps((sys.path, pickle.dumps(states))),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=False,
    )
    if result.returncode == _CANNOT_IMPORT:
        return None
    problem = result.stderr.decode(errors="replace")
    expect(result.returncode == 0, f"the rules fail in another process:\n{problem}")
    answers: list[dict[str, object]] = pickle.loads(result.stdout)
    return answers
