"""``subdivision play``."""

import re
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import InvalidArgument, Registry, new_game
from .._vocabulary.messages import tr, words_of
from .._vocabulary.text import printable, told_apart
from . import shared
from .console import INTERRUPTED, blaming, say
from .keyboard import Quit, ask, enable_editing
from .saved_game import DEFAULT_NAME, SavedGame, contents, numbered
from .table import Table

_NEW_GAME_FLAGS = ("players", "bots", "variant", "board", "seed", "save", "from")


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add("--players", type=shared.names, metavar="A,B", help="the people, who share the keyboard")
    add("--bots", type=shared.names, metavar="A,B", help="default: greedy; none with --players")
    shared.add_rules(parser)
    add("--save", type=Path, metavar="FILE", help="default: a new subdivision-N.json")
    add("--resume", type=Path, metavar="LOG", help="go on with a saved game")
    add("--from", metavar="POSITION", help="start from its boards, with people in its seats")


def run(options: Namespace) -> int:
    """Start or resume a game, and play it."""
    enable_editing()
    registry, variant = shared.chosen_content(options)
    saved = _resume(options, registry) if options.resume else _start(options, registry, variant)
    table = Table(saved, registry)
    if not options.resume:
        saved.update(saved.game)
    notice = tr("Saving to {path} after every move. Type 'help' for the commands.", path=saved.path)
    say(printable(notice))
    try:
        with words_of(saved.game.rules):
            table.play()
    except (Quit, KeyboardInterrupt) as stop:
        command = f"subdivision play --resume {_quoted(str(saved.path))}"
        command += "" if options.lang == "en" else f" --lang {options.lang}"
        say("\n" + printable(tr("Saved. To go on: {command}", command=command)))
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    return 0


def _quoted(path: str) -> str:
    """A path as the machine's shell reads it. Windows's ``cmd`` knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def _resume(options: Namespace, registry: Registry) -> SavedGame:
    for flag in _NEW_GAME_FLAGS:
        if getattr(options, flag) is not None:
            raise InvalidArgument(f"--{flag} is for a new game, and cannot go with --resume")
    with blaming(str(options.resume)):
        return SavedGame.resume(options.resume, registry)


def _start(options: Namespace, registry: Registry, variant: str) -> SavedGame:
    if options.players is not None and len(options.players) == 1 and options.players[0].isdigit():
        raise InvalidArgument("--players takes names, as in --players Ada,Ben")
    people, bots = options.players, options.bots or []
    rules, start = shared.rules_and_start(options, registry, variant)
    if start is None:
        if people is None and options.bots is None:
            bots = ["greedy"] * (shared.usual_seats(rules) - 1)
        people = [DEFAULT_NAME] if people is None else people
    else:
        people = start.names[: max(len(start.names) - len(bots), 0)] if people is None else people
    names = told_apart(people) + told_apart(bots)
    game = new_game(names, seed=options.seed, variant=rules, start=start)
    path = options.save or numbered(Path("subdivision.json"), 1)
    replaces = contents(path)
    if path.exists() and not _may_overwrite(path):
        raise InvalidArgument(
            tr("{path} was left as it is; go on with it by --resume, or choose another", path=path)
        )
    return SavedGame(path, replaces, game, [None] * len(people) + bots)


def _may_overwrite(path: Path) -> bool:
    try:
        return ask(tr("{path} exists. Overwrite it? [y/N]", path=path) + " ") in ("y", "yes")
    except Quit:
        return False
