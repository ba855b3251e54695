"""How the kernel's functions are compiled and cached."""

import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Numba sees only changes to a cached function's own file, not to the files that it calls.
_SOURCES = sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
_EDITION = _SOURCES.hexdigest()[:12]
_INNER: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OUTER: Any = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """For a function that only compiled code may call: it has no way in from Python.

    It cannot allocate, and so counts no references.
    """
    return cast("F", njit(forceinline=False, **_INNER | {"no_cpython_wrapper": True})(function))


def inlined(function: F) -> F:
    """Like :func:`compiled`, for a function that costs less than a call."""
    return register_jitable(forceinline=True, **_INNER)(function)


def merged(function: F) -> F:
    """For a function with one or two callers, which calls much.

    Numba optimises every function anew with all that it calls. This spares it one such level.
    """
    return cast("F", njit(inline="always")(function))


def calling_python(function: F) -> F:
    """Like :func:`compiled`, for a function with an ``objmode`` block."""
    return cast("F", njit(forceinline=False, **_INNER | {"_nrt": True})(function))


def entry(function: F) -> F:
    """For a function that Python calls. It is cached on disk, and lets other threads run."""
    function.__qualname__ += f"_{_EDITION}"
    try:
        return cast("F", njit(cache=True, **_OUTER)(function))
    except RuntimeError:
        _NOTICE.ending = "set NUMBA_CACHE_DIR to a folder that can be written, to keep it"
        return cast("F", njit(**_OUTER)(function))


class _Notice(event.Listener):
    """Says once why nothing seems to happen. Loading from the cache is no such event."""

    ending = "later runs will start at once"
    _given = False

    def on_start(self, event: Any) -> None:
        if not self._given and event.data["dispatcher"].py_func.__qualname__.endswith(_EDITION):
            self._given = True
            print(f"subdivision-core is compiling its kernel; {self.ending}", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


_NOTICE = _Notice()
event.register("numba:compile", _NOTICE)  # type: ignore[no-untyped-call]
