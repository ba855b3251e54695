"""The one way in which a file is written."""

import errno
import os
import shutil
from pathlib import Path

from .errors import InvalidArgument
from .text import brief

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    """A caller's name for a file or folder."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidArgument(f"expected a path, not {brief(path)}")
    return Path(path)


def is_read_only(path: Path) -> bool:
    """Whether a file is there and protected. Root may write anything, so the mode counts too."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def write_atomically(path: FilePath, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole.

    :raises OSError: with the file's name.
    """
    given = as_path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(data)  # A pipe or a device cannot be replaced.
        elif is_read_only(given):
            raise PermissionError(errno.EACCES, "the file is read-only")
        else:
            _replace(Path(os.path.realpath(given)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
    _sync_folder(target.parent)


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
