"""Handing batches of games to workers, and getting them back in order."""

import pickle
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import current_thread, main_thread
from traceback import format_exc

from .. import PluginError
from ._games import Batch, Failure, Job, play_batch, set_up

# Long enough to make sending a batch cheap, short enough for Ctrl-C and the progress bar.
_BATCH_SECONDS = 0.1
_BATCHES_PER_WORKER = 4
_FEWEST_IN_FLIGHT = 32


def batches(
    job: Job, games: int, jobs: int, executor: Executor | None
) -> Generator[Batch, None, None]:
    """Every game, in order of number, with only a few batches in memory at a time."""
    if executor is not None:
        yield from _through(
            executor, job, games, max(_BATCHES_PER_WORKER * jobs, _FEWEST_IN_FLIGHT)
        )
    elif jobs == 1:
        yield from (play_batch(job, range(number, number + 1)) for number in range(games))
    else:
        try:
            pickle.dumps(job)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            problem = f"other processes need rules and bots defined at the top of a module: {error}"
            raise PluginError(problem) from error
        # Ctrl-C reaches the workers too, and is for this process to deal with.
        ignore = (signal.SIGINT, signal.SIG_IGN)
        with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore) as pool:
            yield from _through(pool, job, games, _BATCHES_PER_WORKER * jobs)


def _through(executor: Executor, job: Job, games: int, in_flight: int) -> Iterator[Batch]:
    waiting: deque[Future[Batch]] = deque()
    sent, received, size = 0, 0, 1
    try:
        while sent < games or waiting:
            while sent < games and len(waiting) < in_flight:
                # Batches shrink toward the end, so that all workers finish together.
                numbers = range(sent, sent + max(1, min(size, (games - sent) // in_flight)))
                with uninterrupted():
                    waiting.append(executor.submit(play_batch, job, numbers))
                sent = numbers.stop
            batch = waiting.popleft().result()
            size = int(_BATCH_SECONDS * len(batch.outcomes) / max(batch.seconds, 1e-6))
            received += len(batch.outcomes)
            yield batch
    except Exception as error:  # noqa: BLE001 - each executor has its own errors for a lost worker
        cause = f"or a game soon after it, a worker failed with {type(error).__name__}: {error}"
        _, game = set_up(job, job.rules[0], received)
        yield Batch([], Failure(received, cause, format_exc(), game), 0)
    finally:
        for future in waiting:
            future.cancel()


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
