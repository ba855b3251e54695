"""The invariant suite."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from warnings import warn

from .. import Game, Registry, Rules, State, SubdivisionError, dumps, new_game
from .._vocabulary.checks import HasId, whole_argument
from . import _invariants as invariants
from ._calls import Call, overheard
from ._invariants import expect, verdicts
from ._strategies import AnyVariant, given_registry, on_each_board, random_move, seat_counts

_CHECK_EVERY = 7
_MORE_GAMES = 20
"""A function that has given nothing gets so many further games, in case it is seldom due."""
_CANNOT_IMPORT = 77
_JUDGE = f"""
import pickle, sys
sys.path[:], data = pickle.load(sys.stdin.buffer)
answer, sys.stdout = sys.stdout.buffer, sys.stderr
from subdivision_core.testing._invariants import verdicts
try:
    subjects = pickle.loads(data)
except (AttributeError, ImportError):
    sys.exit({_CANNOT_IMPORT})
pickle.dump(list(map(verdicts, subjects)), answer)
"""


def check_variant(
    variant: AnyVariant,
    *,
    registry: Registry | None = None,
    games: int | None = None,
    seed: int = 0,
) -> None:
    """Play random games, and hold a variant to all that the base game is held to.

    Actions are accepted exactly when listed; the order of seats does not matter; games end; logs,
    positions and pickles bring games back; nothing hidden shows; and every function of the variant
    runs, names real parcels, and answers the same each time. That includes in a second process
    with another hash seed, unless the rules were defined where it cannot import them, as in a
    notebook. Bonus tiles, the scores of cards and tie-breaks are asked whether or not a game calls
    for them. It warns of too few cards for ``max_players``, and of an ability or a play rule's
    function that was asked and never gave anything.

    :param games: how many; by default one for each of its boards and numbers of players.
    :raises AssertionError: for the first promise broken, with the game's log in a note.
    :raises PluginError: if the variant cannot be set up.
    """
    registry = given_registry(registry)
    boards = on_each_board(variant, None, registry)
    chosen, counts = boards[0].variant, seat_counts(boards[0])
    if not isinstance(variant, str):
        registry = registry.extended(variant)
    new_game(counts[0], variant=boards[0])  # There may be too few cards for any table.
    if counts[-1] < chosen.max_players:
        problem = f"max_players is {chosen.max_players}, but there are cards for only {counts[-1]}"
        warn(f"{chosen.id}: {problem}", stacklevel=2)
    tables = [(rules, seats) for seats in reversed(counts) for rules in boards]
    _check_pickling(tables[0][0])
    chance = Random(whole_argument(seed, "seed"))
    count = len(tables) if games is None else max(whole_argument(games, "games"), 1)
    subjects: list[State | Call] = []
    judged: list[dict[str, object]] = []
    gave: dict[tuple[str, str], bool] = {}
    for number, (rules, seats) in enumerate(islice(cycle(tables), count + _MORE_GAMES)):
        if number >= count and all(gave.values()):
            break
        game = start = new_game(seats, seed=chance.getrandbits(32), variant=rules)
        try:
            # A failure reports how far the game got.
            for game, calls in _overhear(start, chance):  # noqa: B007
                for call in calls:
                    gave[call.rule, call.name] = gave.get((call.rule, call.name)) or call.gives()
                if number < count:
                    sample = _check_calls(calls, chance)
                    subjects += sample
                    judged += map(verdicts, sample)
            if number >= count:
                continue
            for game in _play(start, chance):
                if game.is_over or game.action_count % _CHECK_EVERY == 0:
                    subjects.append(game.state)
                    judged.append(_check_moment(game, chance))
            invariants.check_log(game.at(chance.randrange(game.action_count)), registry)
            invariants.check_log(game, registry)
        except (AssertionError, SubdivisionError) as error:
            failure = AssertionError(f"{chosen.id} fails: {error}")
            with suppress(SubdivisionError):  # A rule that is not pure may leave no log.
                failure.add_note(f"The game so far:\n{dumps(game.previous or game)}")
            raise failure from error
    _compare(judged, list(map(verdicts, subjects)), "when asked again later")
    if (elsewhere := _judge_elsewhere(subjects)) is not None:
        _compare(judged, elsewhere, "in another process; does it loop over a set?")
    for rule, name in (key for key in gave if not gave[key]):
        problem = f"the {name} function of the {rule} was asked, and never gave anything"
        warn(f"{chosen.id}: {problem}; does it test a name that is misspelt?", stacklevel=2)


def _play(game: Game, chance: Random) -> Iterator[Game]:
    variant = game.rules.variant
    # In a step, a seat plays a zone, uses each parcel twice and each offer once, and declines.
    uses = 2 * len(game.rules.layout.parcels) * max(zone.at_most for zone in variant.zones)
    uses += len(game.rules.abilities) + sum(deck.draw for deck in game.rules.decks)
    most = len(game.names) * variant.rounds * (variant.turns + 1) * (uses + 2)
    yield game
    while not game.is_over:
        expect(game.action_count < most, "every game ends")
        yield (game := random_move(game, chance))


def _overhear(start: Game, chance: Random) -> Iterator[tuple[Game, list[Call]]]:
    """Each moment of a game with code, and the calls that reaching it and listing moves took."""
    calls: list[Call] = []
    rules = overheard(start.rules, calls)
    if rules.abilities or rules.play_rules or rules.cards:
        for game in _play(new_game(start.names, seed=start.seed, variant=rules), chance):
            for seat in game.to_act:
                game.legal_actions(seat)
            yield game, calls
            calls.clear()


def _check_calls(calls: list[Call], chance: Random) -> list[Call]:
    """Make each call twice. Returns one call of each function, to be made again later."""
    for call in calls:
        _compare([verdicts(call)], [verdicts(call)], "when asked twice")
    return [*{id(call.function): call for call in chance.sample(calls, len(calls))}.values()]


def _check_moment(game: Game, chance: Random) -> dict[str, object]:
    first = verdicts(game.state)
    _compare([first], [verdicts(game.state)], "when asked twice")
    invariants.check_score_items(game.state)
    invariants.check_legality(game.state, chance)
    invariants.check_secrecy(game.state, chance)
    invariants.check_interleaving(game, chance)
    invariants.check_position(game)
    return first


def _check_pickling(rules: Rules) -> None:
    scoring: tuple[HasId, ...] = (*rules.scoring_rules, *rules.tie_breaks, *rules.bonus_tiles)
    for item in (*scoring, *rules.abilities, *rules.play_rules, *rules.cards):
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


def _judge_elsewhere(subjects: list[State | Call]) -> list[dict[str, object]] | None:
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    result = subprocess.run(
        [sys.executable, "-c", _JUDGE],
        input=pickle.dumps((sys.path, pickle.dumps(subjects))),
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
