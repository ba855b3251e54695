"""How the kernel's functions are compiled and cached."""

# mypy: disable-error-code="no-untyped-call"

import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from .._vocabulary import limits

F = TypeVar("F", bound=Callable[..., Any])


def _edition() -> str:
    """A digest of all that is compiled in. Numba itself watches only an entry's own file.

    So compiled code belongs in these files, and takes any other number as an argument.
    """
    package = Path(__file__).parents[1]
    patterns = "fast/*.py", "*/_compiled.py", "*/_compiled/*.py"
    sources = [path.read_bytes() for each in patterns for path in sorted(package.glob(each))]
    numbers = [value for value in vars(limits).values() if type(value) is int]
    return sha256(b"".join(sources) + repr(numbers).encode()).hexdigest()[:12]


_EDITION = _edition()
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
    dispatcher = njit(**_OUTER)(function)
    try:
        dispatcher._cache = _Cache(function)  # As `cache=True` does with Numba's own class.
    except RuntimeError:
        _NOTICE.ending = "set NUMBA_CACHE_DIR to a folder that can be written, to keep it"
    return cast("F", dispatcher)


class _Cache(FunctionCache):
    """Only saves time, so a damaged file or a full disk means compiling again, not failing."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # noqa: BLE001 - unpickling may raise anything
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            try:
                super().save_overload(sig, data)
            except Exception:  # noqa: BLE001 - it read a damaged index
                self.flush()
                super().save_overload(sig, data)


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
event.register("numba:compile", _NOTICE)
