"""Output that survives any console, and input from files or a pipe."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from pathlib import Path
from typing import TextIO

from .. import InvalidArgument, SubdivisionError
from .._formats.files import read_file
from .._vocabulary import limits
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from .._vocabulary.writing import write_atomically
from ..render._columns import width

BAD_FILE, BAD_CALL, INTERRUPTED = 1, 2, 130
STANDARD_STREAM = "-"
_STDOUT, _STDERR = 1, 2
_MARKS_AND_SPACES = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # In UTF-8, UTF-16 or UTF-32.

# The real standard output, as a stream and a descriptor, while it is kept from other code.
_reserved: list[tuple[TextIO, int]] = []
# The line of progress that is on the terminal, if there is one.
_progress: list[str] = []


class BadFile(SubdivisionError):
    """Any failure that a file is to blame for."""


def prepare_streams() -> None:
    """Treat a closed stream as empty, escape what a console cannot show, and let it obey codes."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # A new file takes the lowest free descriptor, which is the closed one.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


@contextmanager
def stdout_reserved() -> Iterator[None]:
    """Send what plugins, bots and their processes print to standard error."""
    with _stdout_as(sys.stderr, _STDERR) as real:
        _reserved.append(real)
        try:
            yield
        finally:
            _reserved.pop()


def give_up_stdout() -> None:
    """Send all that is printed from now on to standard error."""
    os.dup2(_STDERR, _STDOUT)


def real_stdout() -> AbstractContextManager[object]:
    """Take standard output back for a moment."""
    return _stdout_as(*_reserved[-1]) if _reserved else nullcontext()


@contextmanager
def _stdout_as(stream: TextIO, descriptor: int) -> Iterator[tuple[TextIO, int]]:
    with ExitStack() as undo:
        _print("", sys.__stdout__)
        before = sys.stdout, os.dup(_STDOUT)
        undo.callback(os.close, before[1])
        undo.callback(os.dup2, before[1], _STDOUT)
        undo.callback(_print, "", sys.__stdout__)
        os.dup2(descriptor, _STDOUT)
        undo.enter_context(redirect_stdout(stream))
        yield before


def on_terminal() -> bool:
    """Whether results go to a terminal."""
    with real_stdout():
        return sys.stdout.isatty()


def wants_colour() -> bool:
    """Whether results go to a terminal whose user has not asked for plain text."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not plain and on_terminal()


def say(text: str = "", *, end: str = "\n") -> None:
    """Print a result. Names in it must already have been made printable."""
    _clear_progress()
    with real_stdout():
        _print(text + end, sys.stdout)


def complain(message: str) -> None:
    """Print a message."""
    _clear_progress()
    for line in message.split("\n"):
        _print(f"subdivision: {printable(line)}\n", sys.stderr)


def show_progress(text: str) -> None:
    """Show how long work is going, on a terminal, until anything else is printed."""
    _clear_progress()
    if sys.stderr.isatty():
        _print(f"{text}\r", sys.stderr)
        _progress.append(text)


def _clear_progress() -> None:
    if _progress:
        _print(" " * width(_progress.pop()) + "\r", sys.stderr)


def with_progress(files: Sequence[str]) -> Iterator[str]:
    """Some files, counted off as they are taken."""
    for number, name in enumerate(files, 1):
        if len(files) > 1:
            show_progress(tr("File {number} of {count}", number=number, count=len(files)))
        yield name
    _clear_progress()


def _print(text: str, stream: TextIO | None) -> None:
    if stream is None:
        return
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows's broken pipe.
            raise
        # Nobody is reading any more. Go on, so that files and the exit status are still right.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def describe(error: Exception) -> str:
    """An error, without its type or number."""
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(filter(None, (str(error.filename or ""), error.strerror)))
    return str(error)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a file's name on our errors."""
    try:
        yield
    except SubdivisionError as error:
        raise BadFile(
            f"{tr('standard input') if name == STANDARD_STREAM else name}: {error}"
        ) from error


def read_input(name: str) -> bytes:
    """The bytes of a file or of standard input, up to just past the limit."""
    if name != STANDARD_STREAM:
        return read_file(name, limits.JSON_BYTES)
    return sys.stdin.buffer.read(limits.JSON_BYTES + 1)


def check_output(name: str, *sources: str | None, is_json: bool = False) -> None:
    """Refuse to write a picture or a table where it could destroy a game, or not be found."""
    if name == STANDARD_STREAM:
        raise InvalidArgument("name a file to write; - is only for reading")
    for source in sources:
        if source and Path(name).exists() and Path(source).exists() and Path(name).samefile(source):
            raise InvalidArgument(f"{name} is an input of this command, so it was not overwritten")
    if Path(name).suffix.lower() in ((".toml",) if is_json else (".json", ".toml")):
        raise InvalidArgument(
            f"{name} is named like a saved game or content, so it was not written"
        )
    start = read_file(name, 1000) if not is_json and Path(name).is_file() else b""
    if start.lstrip(_MARKS_AND_SPACES).startswith(b"{"):
        raise InvalidArgument(f"{name} looks like a saved game, so it was not overwritten")


def check_distinct(options: Namespace, *flags: str) -> None:
    """Refuse two flags that would write one file, as the second would replace the first."""
    writers: dict[Path, str] = {}
    for flag in flags:
        name = getattr(options, flag)
        if name and (first := writers.setdefault(Path(name).resolve(), flag)) != flag:
            raise InvalidArgument(
                f"--{first} and --{flag} both name {name}; give each its own file"
            )


def write_output(name: str, content: str | bytes, *sources: str | None) -> None:
    """Write a file, after :func:`check_output`."""
    check_output(name, *sources)
    with real_stdout():  # The name may be /dev/stdout.
        write_atomically(name, content.encode() if isinstance(content, str) else content)
