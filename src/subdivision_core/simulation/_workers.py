"""Handing batches of games to workers, and getting them back in order."""

import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from threading import current_thread, main_thread
from traceback import format_exc

from .. import Game, PluginError
from ._games import Batch, Failure, Job, play_batch, set_up

# Long enough to make sending a batch cheap, short enough for Ctrl-C and the progress bar.
_BATCH_SECONDS = 0.1
_BATCHES_PER_WORKER = 4
_FEWEST_IN_FLIGHT = 32

_Waiting = deque[tuple[range, Future[Batch]]]


def batches(
    job: Job, games: int, jobs: int, executor: Executor | None
) -> Generator[Batch, None, None]:
    """Every game, in order of number, with only a few batches in memory at a time."""
    if executor is not None:
        yield from _on_executor(executor, job, games, jobs)
    elif jobs == 1 and job.time_limit is None:
        yield from (play_batch(job, range(number, number + 1)) for number in range(games))
    else:
        # Even for one job, since a bot that hangs can be stopped only with its process.
        yield from _on_processes(job, games, jobs)


def _on_executor(executor: Executor, job: Job, games: int, jobs: int) -> Iterator[Batch]:
    waiting: _Waiting = deque()
    in_flight = max(_BATCHES_PER_WORKER * jobs, _FEWEST_IN_FLIGHT)
    try:
        yield from _in_order(
            lambda numbers: executor.submit(play_batch, job, numbers),
            job,
            games,
            in_flight,
            waiting,
        )
    finally:
        for _, future in waiting:
            future.cancel()


def _on_processes(job: Job, games: int, jobs: int) -> Iterator[Batch]:
    import cloudpickle  # type: ignore[import-untyped]
    from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    try:
        # By value, for what is defined in a notebook, a script or a function.
        pickled = cloudpickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(f"a rule or bot cannot be sent to other processes: {error}") from error
    # Ctrl-C reaches the workers too, and is for this process to deal with.
    ignore = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(jobs, games), initializer=signal.signal, initargs=ignore)
    finished = False
    try:
        with uninterrupted(), _ctrl_c_masked():
            pool.submit(int)  # Starts the workers.
        submit = partial(pool.submit, _play_pickled, pickled)
        yield from _in_order(submit, job, games, _BATCHES_PER_WORKER * jobs, deque())
        finished = True
    finally:
        with uninterrupted():
            pool.shutdown(kill_workers=not finished)


@contextmanager
def _ctrl_c_masked() -> Iterator[None]:
    """New processes inherit the mask, which covers them until they can ignore the signal."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # If it started later, it would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _play_pickled(job: bytes, numbers: range) -> Batch:
    return play_batch(pickle.loads(job), numbers, own_process=True)


def _in_order(
    submit: Callable[[range], Future[Batch]],
    job: Job,
    games: int,
    in_flight: int,
    waiting: _Waiting,
) -> Iterator[Batch]:
    sent, received, size = 0, 0, 1
    try:
        while sent < games or waiting:
            while sent < games and len(waiting) < in_flight:
                # Batches shrink toward the end, so that all workers finish together.
                numbers = range(sent, sent + max(1, min(size, (games - sent) // in_flight)))
                with uninterrupted():
                    waiting.append((numbers, submit(numbers)))
                sent = numbers.stop
            numbers, future = waiting[0]
            # Dask tries to raise a result if its worker dies during the fetch, so ask once more.
            if isinstance(future.exception(), AttributeError):
                with uninterrupted():
                    waiting[0] = numbers, (future := submit(numbers))
            batch = future.result()
            waiting.popleft()
            size = int(_BATCH_SECONDS * len(batch.outcomes) / max(batch.seconds, 1e-6))
            received += len(batch.outcomes)
            yield batch
    except Exception as error:  # noqa: BLE001 - each executor has its own errors for a lost worker
        _, game = set_up(job, job.rules[0], received)
        yield Batch([], _lost(error, received, game), 0)


def _lost(error: BaseException, number: int, game: Game) -> Failure:
    """Why a batch never came back."""
    root = error
    while not isinstance(root, ImportError) and root.__cause__ is not None:
        root = root.__cause__
    if isinstance(root, ImportError):
        cause = (
            f"the games could not be handed out: {root}. Every worker, and with Dask the "
            "scheduler too, needs subdivision-core and the modules of any plugin rules and bots"
        )
        return Failure(None, cause, format_exc(), game)
    words = " ".join(str(error).split())
    cause = f"or a game soon after it, a worker failed with {type(error).__name__}: {words}"
    return Failure(number, cause, format_exc(), game)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the end of a block, so that no game is half counted."""
    if current_thread() is not main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)
