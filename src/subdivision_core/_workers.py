"""Playing numbered games in this process, in others or on an executor, with results in order."""

import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from importlib.util import find_spec
from threading import current_thread, main_thread
from time import monotonic, perf_counter
from traceback import format_exc
from typing import Any, NamedTuple, Self, TypeVar

from ._vocabulary.checks import positive
from ._vocabulary.errors import InvalidArgument, PluginError, SubdivisionError
from ._vocabulary.extras import require
from ._vocabulary.text import brief

T = TypeVar("T")

# Long enough to make sending a batch cheap, short enough for Ctrl-C and the progress bar.
_BATCH_SECONDS = 0.1
_BATCHES_PER_WORKER = 4
_FEWEST_ON_AN_EXECUTOR = 32
_SECONDS_WITHOUT_WORKERS = 30


class WorkerLost(SubdivisionError):
    """Games that were handed out never came back."""


class NoWorker(WorkerLost):
    """No worker could begin them, so no game is to blame."""


class _Batch(NamedTuple):
    """The results of consecutive games, up to the first that raised."""

    results: list[Any]
    error: Exception | None
    seconds: float


class Workers:
    """Where games are played. Its processes start when first needed, and end with ``with``.

    :param jobs: the processes to use; with an executor, how many workers it has.
    :param stoppable: whether even one job gets a process, as only that can stop a game that hangs.
    """

    def __init__(
        self, jobs: int = 1, executor: Executor | None = None, *, stoppable: bool = False
    ) -> None:
        self._jobs, self._executor = positive(jobs, "jobs"), executor
        if executor is not None and not hasattr(executor, "submit"):
            raise InvalidArgument(f"expected an Executor, not {brief(executor)}")
        self.own_processes = executor is None and (self._jobs > 1 or stoppable)
        # In a frozen app, `sys.executable` would start the app itself again.
        is_alone = sys.platform == "emscripten" or getattr(sys, "frozen", False)
        if self.own_processes and (is_alone or not find_spec("loky")):
            raise InvalidArgument(
                "this Python cannot start other processes, so use jobs=1 and no time limit"
            )
        self._pool: Any = None
        self._busy = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            with uninterrupted():
                self._pool.shutdown(kill_workers=self._busy)

    def map(self, play: Callable[[int], T], numbers: range) -> Generator[T, None, None]:
        """``play`` of each number in order, with only a few results in memory at a time.

        What ``play`` raises is raised here, after the results before it.

        :raises WorkerLost: if a worker dies for good, or there is none.
        """
        in_flight = _BATCHES_PER_WORKER * self._jobs
        if self._executor is not None:
            in_flight = max(in_flight, _FEWEST_ON_AN_EXECUTOR)
            batches = _in_order(self._executor, play, numbers, in_flight)
        elif self.own_processes:
            sent, self._busy = _pickled(play), True
            if self._pool is None:
                self._start_processes(min(self._jobs, len(numbers) or 1))
            batches = _in_order(self._pool, sent, numbers, in_flight)
        else:
            yield from map(play, numbers)
            return
        try:
            for batch in batches:
                yield from batch.results
                if batch.error is not None:
                    raise batch.error
            self._busy = False
        finally:
            batches.close()

    def _start_processes(self, count: int) -> None:
        from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

        # Ctrl-C reaches the workers too, and is for this process to deal with.
        ignore = (signal.SIGINT, signal.SIG_IGN)
        self._pool = ProcessPoolExecutor(count, initializer=signal.signal, initargs=ignore)
        with uninterrupted(), _ctrl_c_masked():
            self._pool.submit(int)


def _pickled(play: Callable[[int], object]) -> bytes:
    """By value, for what is defined in a notebook, a script or a function."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(play))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(f"a rule or bot cannot be sent to other processes: {error}") from error


def _play_batch(sent: Callable[[int], object] | bytes, numbers: range) -> _Batch:
    """All that a worker does."""
    play = pickle.loads(sent) if isinstance(sent, bytes) else sent
    started, results = perf_counter(), []
    for number in numbers:
        try:
            results.append(play(number))
        except Exception as error:  # noqa: BLE001 - raised again by the caller
            error.add_note(format_exc())
            return _Batch(results, error, 0)
    return _Batch(results, None, perf_counter() - started)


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


def _in_order(
    executor: Executor, play: Callable[[int], object] | bytes, numbers: range, in_flight: int
) -> Generator[_Batch, None, None]:
    def submit(part: range) -> tuple[range, Future[_Batch]]:
        return part, executor.submit(_play_batch, play, part)

    waiting: deque[tuple[range, Future[_Batch]]] = deque()
    size = 1
    try:
        while numbers or waiting:
            while numbers and len(waiting) < in_flight:
                # Batches shrink toward the end, so that all workers finish together.
                count = max(1, min(size, len(numbers) // in_flight))
                with uninterrupted():
                    waiting.append(submit(numbers[:count]))
                numbers = numbers[count:]
            # Dask tries to raise a result if its worker dies during the fetch, so ask once more.
            if isinstance(_done(waiting[0][1], executor).exception(), AttributeError):
                with uninterrupted():
                    waiting[0] = submit(waiting[0][0])
            batch = _done(waiting[0][1], executor).result()
            waiting.popleft()
            size = int(_BATCH_SECONDS * len(batch.results) / max(batch.seconds, 1e-6))
            yield batch
    except NoWorker:
        raise
    except Exception as error:  # Each executor has its own errors for a lost worker.
        raise _lost(error) from error
    finally:
        if not isinstance(play, bytes):  # Our own processes are killed instead.
            for _, future in waiting:
                future.cancel()


def _done(future: Future[T], executor: Executor) -> Future[T]:
    """Wait for a future. Dask would wait for ever on a cluster that has no workers."""
    client: Any = getattr(executor, "_client", None)
    seen = monotonic()
    while hasattr(client, "nthreads") and not wait([future], 1).done:
        if client.nthreads():
            seen = monotonic()
        elif monotonic() - seen > _SECONDS_WITHOUT_WORKERS:
            raise NoWorker(
                f"the Dask cluster has had no workers for {_SECONDS_WITHOUT_WORKERS} s; "
                f"start one with: dask worker {client.scheduler.address}"
            )
    return future


def _lost(error: BaseException) -> WorkerLost:
    """Why a batch never came back."""
    root = error
    while not isinstance(root, ImportError) and root.__cause__ is not None:
        root = root.__cause__
    if isinstance(root, ImportError):
        return NoWorker(
            f"the games could not be handed out: {root}. Every worker, and with Dask the "
            "scheduler too, needs subdivision-core and the modules of any plugin rules and bots"
        )
    words = " ".join(str(error).split())
    return WorkerLost(f"a worker failed with {type(error).__name__}: {words}")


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


@contextmanager
def progress_bar(games: int, *, shown: bool, label: str = "") -> Iterator[Callable[[int], object]]:
    """A function that counts games off, on a bar if there is a terminal or a notebook."""
    in_notebook = "ipykernel" in sys.modules and find_spec("tqdm") is not None
    if not shown or not (in_notebook or sys.stderr.isatty()):
        yield int
        return
    require("simulate", "tqdm")
    from tqdm import tqdm

    with tqdm(total=games, desc=label, unit="game", leave=in_notebook) as bar:
        yield bar.update
