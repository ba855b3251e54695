"""Sharing numbered work among threads, in pieces short enough for Ctrl-C."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from time import perf_counter

_PIECE_SECONDS = 0.02


def shared_out(work: Callable[[int, int], int], count: int, threads: int) -> int:
    """The sum of ``work(first, end)`` over pieces that cover ``range(count)``."""
    lock, taken = Lock(), 1

    def take_pieces() -> int:
        nonlocal taken
        result, size = 0, 1
        try:
            while taken < count:
                with lock:
                    # Pieces shrink toward the end, so that all threads finish together.
                    first, fair = taken, (count - taken) // (2 * threads - 1) + 1
                    end = taken = min(first + min(size, fair), count)
                started = perf_counter()
                result += work(first, end)
                size = 4 * size if perf_counter() - started < _PIECE_SECONDS / 4 else end - first
        finally:
            with lock:
                taken = count  # After an error or Ctrl-C, this stops the other threads.
        return result

    # The first piece may have to compile, and only this thread hears Ctrl-C.
    result = work(0, 1)
    with ThreadPoolExecutor(threads) as pool:
        helpers = [pool.submit(take_pieces) for _ in range(min(threads, count - 1) - 1)]
        return result + take_pieces() + sum(helper.result() for helper in helpers)
