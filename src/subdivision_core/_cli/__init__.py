"""The ``subdivision`` command: parse, call, print."""

import atexit
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from typing import NoReturn

from .. import InvalidArgument, PluginError, SubdivisionError, __version__, language
from .._vocabulary.extras import MissingExtra
from .._vocabulary.text import printable
from . import info, play, replay, score, simulate, verify
from .console import (
    BAD_CALL,
    BAD_FILE,
    INTERRUPTED,
    complain,
    describe,
    give_up_stdout,
    prepare_streams,
    stdout_reserved,
)

_COMMANDS = {
    "replay": (replay.configure, replay.run, "replay a log to its score table"),
    "score": (score.configure, score.run, "score logs, or boards from a real table"),
    "verify": (verify.configure, verify.run, "check many logs, positions and content files"),
    "play": (play.configure, play.run, "play in the terminal, with people and bots"),
    "simulate": (simulate.configure, simulate.run, "play many games between bots"),
    "rules": (info.configure_rules, info.run_rules, "print a variant's rules sheet"),
    "plugins": (info.configure_plugins, info.run_plugins, "list all content and its origin"),
    "schema": (info.configure_schema, info.run_schema, "print a file format's JSON Schema"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parser() -> ArgumentParser:
    """All the commands and their flags."""
    # Abbreviated flags would stop working when a release adds a longer one.
    top = _Parser(
        "subdivision", description="Play, replay and score Subdivision.", allow_abbrev=False
    )
    top.add_argument("--version", action="version", version=f"subdivision-core {__version__}")
    _add_language(top, "en")
    commands = top.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, (configure, run, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        configure(command)
        _add_language(command, SUPPRESS)
        command.set_defaults(run=run)
    return top


def _add_language(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--lang", default=default, metavar="CODE", help="what players read: en (default) or zh-TW"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    prepare_streams()
    options = parser().parse_args(arguments)
    try:
        with stdout_reserved(), language(options.lang):
            status: int = options.run(options)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (SubdivisionError, OSError) as error:
        complain(describe(error))
        is_misuse = isinstance(error, InvalidArgument | PluginError | MissingExtra)
        return BAD_CALL if is_misuse else BAD_FILE
    finally:
        if arguments is None:
            # Registered last, so that it runs before anything that a plugin does at exit.
            atexit.register(give_up_stdout)
    return status
