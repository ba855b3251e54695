"""The one way in which a file is written."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InvalidArgument
from .text import brief

FilePath = str | os.PathLike[str]

_LOCK_SECONDS = 30
_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1)


def as_path(path: FilePath) -> Path:
    """A caller's name for a file or folder."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidArgument(f"expected a path, not {brief(path)}")
    return Path(path)


def is_read_only(path: Path) -> bool:
    """Whether a file is there and protected. Root may write anything, so the mode counts too."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def write_atomically(
    path: FilePath, data: bytes, *, only_if: Callable[[], bool] = lambda: True
) -> bool:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole.

    :param only_if: asked once other writers are locked out. The result is its answer.
    :raises OSError: with the file's name.
    """
    given = as_path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(data)  # A pipe or a device cannot be replaced.
        elif is_read_only(given):
            raise PermissionError(errno.EACCES, "the file is read-only")
        else:
            with _locked(target := Path(os.path.realpath(given))):
                if not only_if():
                    return False
                _replace(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    return True


def _beside(target: Path, suffix: str) -> Path:
    """A working file. Its name is fixed, so the next save clears what a killed one left."""
    return target.with_name(f".{target.name[:40]}.{suffix}")


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    if sys.platform == "emscripten":  # A browser's files have no locks, and no other writers.
        yield
        return
    from filelock import FileLock, Timeout

    target.parent.stat()  # The lock would make a missing folder.
    try:
        with FileLock(lock := _beside(target, "lock"), timeout=_LOCK_SECONDS):
            try:
                yield
            finally:
                # A waiter sees that its file has gone, and locks anew. On Windows the lock does it.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise OSError(errno.EBUSY, "another program is still writing the file") from None


def _replace(target: Path, data: bytes) -> None:
    (scratch := _beside(target, "tmp")).unlink(missing_ok=True)
    try:
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)
    _sync_folder(target.parent)


def _rename(scratch: Path, target: Path) -> Path:
    """Windows refuses for as long as a reader, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return scratch.replace(target)
        time.sleep(pause)
    return scratch.replace(target)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows and some network drives cannot do it, and the file is in place all the same.
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):
            raise
