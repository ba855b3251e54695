"""A simulation under way: handing out its games, and keeping what comes back."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from traceback import format_exc
from typing import TypeVar

from .._vocabulary.checks import positive
from .._vocabulary.writing import FilePath
from .._workers import NoWorker, WorkerLost, Workers, progress_bar, uninterrupted
from ..bots._learning import trained
from ._errors import BotFailed, WriteFailed
from ._files import Logs, Rows
from ._games import Failure, Job, Result, deal, play_deal, set_up
from ._report import Comparison, Report, Sweep
from ._tally import Differences, Tally

Figures = TypeVar("Figures", Report, Comparison, Sweep)


class Run:
    """The games of one job."""

    def __init__(
        self,
        job: Job,
        games: int,
        training: int | None,
        jobs: int,
        executor: Executor | None,
        logs: FilePath | None,
        rows: FilePath | None,
    ) -> None:
        self._wanted, self._played = positive(games, "games"), 0
        self._training = None if training is None else positive(training, "training")
        self._workers = Workers(jobs, executor, stoppable=job.time_limit is not None)
        self._files: list[Logs | Rows] = []
        self._files += [] if logs is None else [Logs(logs, job.sides, self._wanted)]
        self._files += [] if rows is None else [Rows(rows)]
        self._job = job._replace(
            own_process=self._workers.own_processes,
            keep_logs=logs is not None,
            keep_rows=rows is not None,
        )
        bots = tuple(bot.id for bot in job.sides[0].bots)
        self._tallies = [Tally(side.rules, bots, job.seed) for side in job.sides]
        self._differences = [Differences() for _ in job.sides[1:]]

    def play(self, figures: Callable[[], Figures], *, progress: bool) -> Figures:
        """Play until the end, Ctrl-C or an error. Each comes with the figures so far."""
        try:
            with suppress(KeyboardInterrupt), self._workers as workers:
                job = self._trained(progress=progress)
                deals = workers.map(partial(play_deal, job), range(self._wanted))
                with progress_bar(self._wanted, shown=progress) as advance, closing(deals):
                    for results in deals:
                        with uninterrupted():
                            self._keep(results)
                        advance(1)
        except WriteFailed as error:
            error.report = figures()
            raise
        except (Failure, WorkerLost) as failure:
            raise self._blame(failure, figures()) from None
        return figures()

    def report(self, side: int = 0) -> Report:
        """The figures of one variant."""
        return self._tallies[side].report(interrupted=self._played < self._wanted)

    def comparison(self) -> Comparison:
        """The figures of two."""
        (gains,), first, second = self._differences, self.report(0), self.report(1)
        return Comparison(
            first=first, second=second, difference=gains.points(), cards=gains.cards()
        )

    def sweep(self) -> Sweep:
        """The figures of all."""
        values = [side.value for side in self._job.sides if side.value is not None]
        gains = zip(values[1:], self._differences, strict=True)
        return Sweep(
            reports={value: self.report(side) for side, value in enumerate(values)},
            difference={value: each.points()["total"] for value, each in gains if self._played},
        )

    def _trained(self, *, progress: bool) -> Job:
        """The job, with any ``learner`` trained on each variant."""
        job, sides = self._job, []
        for side in job.sides:
            games = partial(deal, side.rules, len(side.bots), job.start, job.cards)
            bots = trained(side.bots, games, self._workers, self._training, progress=progress)
            sides.append(side._replace(bots=bots))
        return job._replace(sides=tuple(sides))

    def _keep(self, results: Sequence[Result]) -> None:
        try:
            for files in self._files:
                files.write(self._played + 1, results)
        except OSError as error:
            words = f"{error.strerror}, {self._where()}"
            raise WriteFailed(error.errno, words, error.filename) from None
        self._played += 1
        for tally, result in zip(self._tallies, results, strict=True):
            tally.add(result.outcome)
        for differences, result in zip(self._differences, results[1:], strict=True):
            differences.add(results[0].outcome, result.outcome)

    def _where(self) -> str:
        return f"in game {self._played + 1} of seed {self._job.seed}"

    def _blame(self, failure: Failure | WorkerLost, figures: Figures) -> BotFailed:
        if isinstance(failure, Failure):
            cause, traceback, game = failure.args
        else:
            cause, traceback = f"or a game soon after it, {failure}", format_exc()
            _, game = set_up(self._job, self._job.sides[0], self._played)
        blamed = f"{self._where()} (dealt from seed {game.seed}), {cause}"
        message = str(failure) if isinstance(failure, NoWorker) else blamed
        error = BotFailed(message, game=game, report=figures)
        error.add_note(traceback)
        return error
