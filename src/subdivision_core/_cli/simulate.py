"""``subdivision simulate``."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .. import InvalidArgument, Position, Rules, dump, new_game
from .._formats.names import content_id
from .._rows import CSV_ENCODING
from .._vocabulary.extras import MissingExtra, require
from .._vocabulary.text import squeeze
from .._vocabulary.writing import is_read_only
from ..bots._learning import is_base
from ..simulation import BotFailed, Comparison, Report, Sweep, WriteFailed, compare, simulate, sweep
from . import shared, sweeping
from .console import (
    BAD_FILE,
    INTERRUPTED,
    check_distinct,
    check_output,
    complain,
    describe,
    say,
    write_output,
)

_PASSED_ON = ("games", "training", "seed", "board", "jobs", "logs", "rows", "time_limit")


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    table = parser.add_mutually_exclusive_group().add_argument
    about = "one for each seat; default: greedy in the base game, or else learner"
    table("--bots", type=shared.names, metavar="A,B", help=about)
    table("--seats", type=int, metavar="N", help="how many of the default bots; default: 2")
    add("--games", type=int, default=100, metavar="N", help="default: 100")
    about = "the games that learner trains on; default: a few minutes' worth"
    add("--training", type=int, metavar="GAMES", help=about)
    shared.add_rules(parser)
    add("--from", metavar="FILE", help="begin every game from this position")
    add("--cards", type=_cards, metavar="A,B", help="by seat, a card that it is sure to hold")
    others = parser.add_mutually_exclusive_group().add_argument
    others("--compare", metavar="ID", help="a second variant or .toml file, for the same deals")
    about = "play the same deals with each value of a content file's key"
    others("--sweep", type=sweeping.swept, metavar="KEY=1,2,3", help=about)
    add("--no-rotate", action="store_true", help="keep each bot in its seat")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use")
    add("--time-limit", type=float, metavar="SECONDS", help="for each decision of a bot")
    add("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")
    add("--logs", metavar="DIR", help="write each game there as a numbered log")
    add("--rows", metavar="FILE", help="write a row of CSV for each seat of each game")
    add("--csv", metavar="FILE", help="write the figures as CSV")
    add("--plot", metavar="FILE", help="draw the figures, as .png, .svg or .pdf")
    shared.add_json(parser)


def _cards(text: str) -> list[str | None]:
    """A seat that is left empty has no card forced on it."""
    return [
        content_id(id) if id else None for id in squeeze(text).replace("\u3001", ",").split(",")
    ]


def run(options: Namespace) -> int:
    """Simulate and report."""
    _check_outputs(options)
    failure = None
    try:
        result = _simulate(options)
    except (BotFailed, WriteFailed) as error:
        complain(describe(error))
        result, failure = error.report, error
    say(json.dumps(result.to_dict()) if options.json else str(result))
    if options.csv:
        write_output(options.csv, result.to_csv().encode(CSV_ENCODING))
    if options.plot:
        image = io.BytesIO()
        result.plot().savefig(image, format=Path(options.plot).suffix[1:].lower())
        write_output(options.plot, image.getvalue())
    if isinstance(failure, BotFailed):
        dump(failure.game, path := Path(options.logs or "", f"failed-{failure.game.seed}.json"))
        complain(f"the log so far is in {path}")
    return BAD_FILE if failure else INTERRUPTED if result.interrupted else 0


def _simulate(options: Namespace) -> Report | Comparison | Sweep:
    registry, variant = shared.chosen_content(options)
    rules, start = shared.rules_and_start(options, registry, variant)
    bots = options.bots or _default_bots(options, rules, start)
    if options.training is not None and "learner" not in map(content_id, bots):
        raise InvalidArgument("--training is for the bot learner, which has no seat; see --bots")
    settings = {
        **{key: getattr(options, key) for key in _PASSED_ON},
        "registry": registry,
        "start": start,
        "cards": options.cards and options.cards + [None] * (len(bots) - len(options.cards)),
        "rotate": not options.no_rotate,
        "progress": _can_show_progress(),
    }
    with _cluster(options.scheduler) as workers:
        settings |= workers
        if options.sweep:
            variants = sweeping.variants(options.sweep, options.content, rules.variant.id)
            return sweep(bots, variants, **settings)
        if (other := options.compare) is not None:
            other = shared.content_file(other) if other.lower().endswith(".toml") else other
            return compare(bots, rules, other, **settings)
        return simulate(bots, variant=rules, **settings)


def _default_bots(options: Namespace, rules: Rules, start: Position | None) -> list[str]:
    """Where variants are compared, all get ``learner``, so that no difference is the bots'."""
    if options.seats is not None:
        seats = options.seats
    elif start:
        seats = len(start.names)
    else:
        seats = max(shared.usual_seats(rules), len(options.cards or ()))
    new_game(seats, variant=rules)  # Refuses a number that the variant does not seat.
    is_plain = is_base(rules) and options.compare is None and not options.sweep
    return ["greedy" if is_plain else "learner"] * seats


def _check_outputs(options: Namespace) -> None:
    """Fail now rather than after an hour of play."""
    check_distinct(options, "csv", "plot", "rows")
    for name in filter(None, (options.csv, options.plot, options.rows)):
        check_output(name, options.content, options.compare, getattr(options, "from"))
        if not Path(name).parent.is_dir() or Path(name).is_dir():
            raise InvalidArgument(f"cannot write {name}: name a file in a folder that exists")
        if is_read_only(Path(name)):
            raise InvalidArgument(f"cannot write {name}: the file is read-only")
    if options.plot:
        require("simulate", "matplotlib")
        if Path(options.plot).suffix.lower() not in (".png", ".svg", ".pdf"):
            raise InvalidArgument("--plot takes a .png, .svg or .pdf file")


def _can_show_progress() -> bool:
    try:
        require("simulate", "tqdm")
    except MissingExtra as error:
        if sys.stderr.isatty():
            complain(f"no progress bar, as {error}")
        return False
    return True


@contextmanager
def _cluster(address: str | None) -> Iterator[dict[str, Any]]:
    if address is None:
        yield {}
        return
    require("dask", "distributed")
    from distributed import Client

    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidArgument(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            complain("the cluster has no workers yet; waiting for one")
        yield {"executor": client.get_executor(pure=False), "jobs": max(threads, 1)}  # type: ignore[no-untyped-call]
