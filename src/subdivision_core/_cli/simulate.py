"""``subdivision simulate``."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .. import Game, InvalidArgument, dump
from .._vocabulary.extras import MissingExtra, require
from .._vocabulary.writing import is_read_only
from . import shared
from .console import (
    BAD_FILE,
    INTERRUPTED,
    check_distinct,
    check_output,
    complain,
    say,
    write_output,
)


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add(
        "--bots",
        type=shared.names,
        default=["greedy", "greedy"],
        metavar="A,B",
        help="one for each seat",
    )
    add("--games", type=int, default=100, metavar="N", help="default: 100")
    shared.add_rules(parser)
    add("--compare", metavar="ID", help="a second variant or .toml file, for the same deals")
    add("--no-rotate", action="store_true", help="keep each bot in its seat")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use")
    add("--time-limit", type=float, metavar="SECONDS", help="for each decision of a bot")
    add("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")
    add("--logs", metavar="DIR", help="write each game there as a numbered log")
    add("--csv", metavar="FILE", help="write the figures as CSV")
    add("--plot", metavar="FILE", help="draw the distributions, as .png, .svg or .pdf")
    shared.add_json(parser)


def run(options: Namespace) -> int:
    """Simulate and report."""
    from ..simulation import BotFailed, Comparison, Report, compare, simulate

    _check_outputs(options)
    registry, variant = shared.chosen_content(options)
    settings = {
        **{name: getattr(options, name) for name in ("games", "seed", "board", "jobs", "logs")},
        "registry": registry,
        "time_limit": options.time_limit,
        "rotate": not options.no_rotate,
        "progress": _can_show_progress(),
    }
    result: Report | Comparison
    failed: Game | None = None
    try:
        with _cluster(options.scheduler) as workers:
            if (other := options.compare) is None:
                result = simulate(options.bots, variant=variant, **settings | workers)
            else:
                other = shared.content_file(other) if other.lower().endswith(".toml") else other
                result = compare(options.bots, variant, other, **settings | workers)
        report = result.first if isinstance(result, Comparison) else result
        status = INTERRUPTED if report.interrupted else 0
    except BotFailed as failure:
        complain(str(failure))
        result, status, failed = failure.report, BAD_FILE, failure.game
    say(json.dumps(result.to_dict()) if options.json else str(result))
    if failed is not None:
        dump(failed, path := Path(options.logs or "", f"failed-{failed.seed}.json"))
        complain(f"the log so far is in {path}")
    if options.csv:
        write_output(options.csv, result.to_csv())
    if options.plot:
        image = io.BytesIO()
        result.plot().savefig(image, format=Path(options.plot).suffix[1:].lower())
        write_output(options.plot, image.getvalue())
    return status


def _check_outputs(options: Namespace) -> None:
    """Fail now rather than after an hour of play."""
    check_distinct(options, "csv", "plot")
    for name in filter(None, (options.csv, options.plot)):
        check_output(name, options.content, options.compare)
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
