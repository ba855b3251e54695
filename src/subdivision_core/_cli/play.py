"""``subdivision play``."""

import shlex
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from importlib import import_module
from itertools import count
from pathlib import Path

from .. import InvalidArgument, Registry, load, new_game
from .._vocabulary.text import printable, told_apart
from . import shared
from .console import INTERRUPTED, blaming, say
from .saved_game import SavedGame
from .table import Table, ask

_NEW_GAME_FLAGS = ("players", "bots", "variant", "board", "seed", "save")


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add("--players", type=shared.names, metavar="A,B", help="the people, who share the keyboard")
    add(
        "--bots",
        type=shared.names,
        metavar="A,B",
        help="default: greedy, unless --players is given",
    )
    shared.add_rules(parser)
    add("--save", type=Path, metavar="FILE", help="default: a new subdivision-N.json")
    add("--resume", type=Path, metavar="LOG", help="go on with a saved game")


def run(options: Namespace) -> int:
    """Start or resume a game, and play it."""
    with suppress(ImportError):
        import_module("readline")  # Gives input() a history and arrow keys, where there is one.
    registry, variant = shared.chosen_content(options)
    saved = _resume(options, registry) if options.resume else _start(options, registry, variant)
    table = Table(saved, registry)
    if not options.resume:
        saved.update(saved.game)
    say(f"Saving to {printable(str(saved.path))} after every move. Type 'help' for the commands.")
    try:
        table.play()
    except (EOFError, KeyboardInterrupt) as stop:
        say(
            "\n"
            + printable(
                f"Saved. To go on: subdivision play --resume {shlex.quote(str(saved.path))}"
            )
        )
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    return 0


def _resume(options: Namespace, registry: Registry) -> SavedGame:
    for flag in _NEW_GAME_FLAGS:
        if getattr(options, flag) is not None:
            raise InvalidArgument(f"--{flag} is for a new game, and cannot go with --resume")
    with blaming(str(options.resume)):
        return SavedGame.resume(options.resume, load(options.resume, registry=registry))


def _start(options: Namespace, registry: Registry, variant: str) -> SavedGame:
    rules = registry.rules(variant, options.board)
    people = ["Player"] if options.players is None else options.players
    if len(people) == 1 and people[0].isdigit():
        raise InvalidArgument("--players takes names, as in --players Ada,Ben")
    bots = options.bots or []
    if options.players is None and options.bots is None:
        seats = min(max(rules.variant.min_players, 2), rules.variant.max_players)
        bots = ["greedy"] * (seats - 1)
    game = new_game(told_apart(people) + told_apart(bots), seed=options.seed, variant=rules)
    path = options.save or next(
        free for n in count(1) if not (free := Path(f"subdivision-{n}.json")).exists()
    )
    if path.exists() and not _may_overwrite(path):
        raise InvalidArgument(
            f"{path} was left as it is; go on with it by --resume, or choose another"
        )
    return SavedGame(path, game, [None] * len(people) + bots)


def _may_overwrite(path: Path) -> bool:
    try:
        return ask(f"{path} exists. Overwrite it? [y/N] ") in ("y", "yes")
    except EOFError:
        return False
