"""Giving a bot only so long to decide."""

import faulthandler
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

_GRACE_SECONDS = 2


class Clock:
    """Runs bots on one thread of their own, which can be left behind if one hangs.

    Without a limit it just calls them.
    """

    def __init__(self, limit: float | None, *, may_exit: bool) -> None:
        self._limit, self._may_exit = limit, may_exit
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        if limit is not None:
            Thread(target=self._serve, daemon=True).start()

    def untimed(self, call: Callable[[], T]) -> T:
        """Call a function where the timed calls run."""
        return call() if self._limit is None else self._start(call).result()

    def timed(self, call: Callable[[], T]) -> T:
        """Call a function, and raise ``TimeoutError`` when its time is up."""
        if self._limit is None:
            return call()
        if self._may_exit:
            # Compiled code can keep every Python thread waiting; only this watchdog still runs.
            faulthandler.dump_traceback_later(self._limit + _GRACE_SECONDS, exit=True)
        deadline = perf_counter() + self._limit
        future = self._start(call)
        in_time = wait([future], self._limit).done and perf_counter() <= deadline
        if self._may_exit:
            faulthandler.cancel_dump_traceback_later()
        if not in_time:
            raise TimeoutError(f"no move within the time limit of {self._limit:g} s")
        return future.result()

    def close(self) -> None:
        """Let the thread end."""
        self._calls.put(None)

    def _start(self, call: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._calls.put((future, call))
        return future

    def _serve(self) -> None:
        while task := self._calls.get():
            future, call = task
            try:
                future.set_result(call())
            except BaseException as error:  # noqa: BLE001 - raised again in the calling thread
                future.set_exception(error)
