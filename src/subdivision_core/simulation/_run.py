"""Running a simulation."""

import os
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from numbers import Real
from pathlib import Path
from traceback import format_exc
from typing import cast

from .. import (
    BotFactory,
    ContentFile,
    Game,
    InvalidArgument,
    Registry,
    Rules,
    SubdivisionError,
    Variant,
    new_game,
)
from .._vocabulary import limits
from .._vocabulary.checks import positive
from .._vocabulary.errors import ArgumentTooLarge
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from .._vocabulary.writing import as_path, write_atomically
from .._workers import NoWorker, WorkerLost, Workers, progress_bar, uninterrupted
from ..bots import with_built_in_bots
from ..bots._compiled import prepare
from ._games import Failure, Job, Outcome, play_deal, set_up
from ._report import Comparison, Report
from ._tally import Series, Tally

AnyVariant = str | Variant | ContentFile | Rules


class BotFailed(SubdivisionError):
    """A bot or a rule raised, a bot moved illegally or too late, or a worker was lost for good."""

    game: Game
    """The game up to the failure. Its ``seed`` deals it again, and ``dumps`` gives its log."""
    report: Report | Comparison
    """The figures of the games before it."""

    def __init__(self, message: str, *, game: Game, report: Report | Comparison) -> None:
        super().__init__(message)
        self.game = game
        self.report = report


def simulate(
    bots: Sequence[str | BotFactory],
    *,
    games: int = 100,
    seed: int | None = None,
    variant: AnyVariant = "base",
    board: str | None = None,
    registry: Registry | None = None,
    rotate: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> Report:
    """Play games and sum them up, in flat memory. Ctrl-C returns what has finished.

    :param bots: one for each seat.
    :param seed: gives the same results with any workers. Without one, the report has the one drawn.
    :param rotate: whether the bots move round one seat after each game.
    :param jobs: the processes to use; with an executor, how many workers it has.
    :param executor: any executor to play on, such as Dask's ``client.get_executor()``.
    :param logs: a folder in which to write each game as a numbered log.
    :param progress: whether to show a bar in a terminal or a notebook. Needs ``simulate``.
    :param time_limit: the seconds that a bot has for each decision.
    :raises BotFailed: for the first game that cannot be finished.
    """
    job = _job(
        bots,
        [variant],
        board,
        registry,
        seed,
        time_limit,
        rotate=rotate,
        keep_logs=logs is not None,
    )
    return cast("Report", _run(job, games, jobs, executor, logs, progress=progress))


def compare(
    bots: Sequence[str | BotFactory],
    first: AnyVariant,
    second: AnyVariant,
    *,
    games: int = 100,
    seed: int | None = None,
    board: str | None = None,
    registry: Registry | None = None,
    rotate: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> Comparison:
    """As :func:`simulate`, but playing each game by two variants.

    The two games have the same rolls and hands wherever the variants agree on the die, the
    zones and the length of the game. Logs go to the subfolders ``first`` and ``second``.
    """
    variants = [first, second]
    job = _job(
        bots, variants, board, registry, seed, time_limit, rotate=rotate, keep_logs=logs is not None
    )
    return cast("Comparison", _run(job, games, jobs, executor, logs, progress=progress))


def _job(
    bots: Sequence[str | BotFactory],
    variants: list[AnyVariant],
    board: str | None,
    registry: Registry | None,
    seed: int | None,
    time_limit: float | None,
    *,
    rotate: bool,
    keep_logs: bool,
) -> Job:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InvalidArgument(f"give a list with one bot for each seat, not {brief(bots)}")
    bots = list(bots)
    for bot in bots:
        if not isinstance(bot, str | BotFactory):
            raise InvalidArgument(f"give a bot as its id or as a BotFactory, not {brief(bot)}")
    known = with_built_in_bots(registry)
    seated = tuple(
        bot if isinstance(bot, BotFactory) else known.find(BotFactory, bot) for bot in bots
    )
    seed = secrets.randbelow(10**9) if seed is None else whole(seed)
    # Dealing a game checks the seats and the seed before any worker starts.
    rules = tuple(
        new_game(len(seated), seed=seed, variant=variant, board=board, registry=registry).rules
        for variant in variants
    )
    prepare(seated, rules)
    return Job(rules, seated, seed, rotate, keep_logs, _seconds(time_limit))


def _seconds(limit: object) -> float | None:
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, Real) or not float(limit) > 0:
        raise InvalidArgument(f"the time limit must be seconds above 0, not {brief(limit)}")
    if float(limit) > limits.NUMBER:
        raise ArgumentTooLarge(f"the time limit can be at most {limits.NUMBER:,} seconds")
    return float(limit)


def _run(
    job: Job,
    games: int,
    jobs: int,
    executor: Executor | None,
    logs: str | os.PathLike[str] | None,
    *,
    progress: bool,
) -> Report | Comparison:
    games = positive(games, "games")
    workers = Workers(jobs, executor, stoppable=job.time_limit is not None)
    folders = [] if logs is None else _log_folders(as_path(logs), len(job.rules))
    tallies = [Tally(rules, tuple(bot.id for bot in job.bots), job.seed) for rules in job.rules]
    differences: dict[str, Series] = defaultdict(Series)

    def count(outcomes: list[Outcome]) -> None:
        name = f"game-{tallies[0].games + 1:0{max(4, len(str(games)))}}.json"
        for folder, outcome in zip(folders, outcomes, strict=False):
            write_atomically(folder / name, str(outcome.log).encode())
        for tally, outcome in zip(tallies, outcomes, strict=True):
            tally.add(outcome)
        if len(outcomes) == 2:
            pairs = list(zip(outcomes[0].scores, outcomes[1].scores, strict=True))
            for key in pairs[0][0] | pairs[0][1]:
                differences[key].add([new.get(key, 0) - old.get(key, 0) for old, new in pairs])

    def figures() -> Report | Comparison:
        first, *others = (tally.report(interrupted=tally.games < games) for tally in tallies)
        keys = sorted(differences, key="total".__eq__)
        difference = {key: differences[key].estimate() for key in keys}
        return Comparison(first=first, second=others[0], difference=difference) if others else first

    play = partial(play_deal, job._replace(own_process=workers.own_processes))
    try:
        with (
            suppress(KeyboardInterrupt),
            progress_bar(games, shown=progress) as advance,
            workers,
            closing(workers.map(play, range(games))) as deals,
        ):
            for outcomes in deals:
                with uninterrupted():
                    count(outcomes)
                advance(1)
    except (Failure, WorkerLost) as failure:
        number = tallies[0].games
        if isinstance(failure, Failure):
            cause, traceback, game = failure.args
        else:
            cause, traceback = f"or a game soon after it, {failure}", format_exc()
            _, game = set_up(job, job.rules[0], number)
        where = f"in game {number + 1} of seed {job.seed} (dealt from seed {game.seed})"
        message = str(failure) if isinstance(failure, NoWorker) else f"{where}, {cause}"
        error = BotFailed(message, game=game, report=figures())
        error.add_note(traceback)
        raise error from None
    return figures()


def _log_folders(root: Path, variants: int) -> list[Path]:
    folders = [root] if variants == 1 else [root / "first", root / "second"]
    for folder in folders:
        if any(folder.glob("game-*.json")):
            raise InvalidArgument(f"{folder} already holds numbered logs; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
    return folders
