"""Output that survives any console, and input from files or a pipe."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from .. import InvalidArgument, SubdivisionError
from .._formats.files import read_file, write_atomically
from .._vocabulary import limits
from .._vocabulary.text import printable

BAD_FILE, BAD_CALL, INTERRUPTED = 1, 2, 130
STANDARD_STREAM = "-"


class BadFile(SubdivisionError):
    """Any failure that a file is to blame for."""


def prepare_streams() -> None:
    """Escape what a console cannot show, rather than fail on it."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def wants_colour() -> bool:
    """Whether results go to a terminal whose user has not asked for plain text."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not plain and sys.stdout is not None and sys.stdout.isatty()


def say(text: str = "", *, end: str = "\n") -> None:
    """Print a result. Names in it must already have been made printable."""
    _print(text + end, sys.stdout)


def complain(message: str) -> None:
    """Print a message."""
    _print(f"subdivision: {printable(message)}\n", sys.stderr)


def _print(text: str, stream: TextIO | None) -> None:
    if stream is None:
        return
    try:
        print(text, end="", file=stream, flush=True)
    except BrokenPipeError:
        # Nobody is reading any more. Go on, so that files and the exit status are still right.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def describe(error: Exception) -> str:
    """An error in one line."""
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
            f"{'standard input' if name == STANDARD_STREAM else name}: {error}"
        ) from error


def read_input(name: str) -> bytes:
    """The bytes of a file or of standard input, up to just past the limit."""
    if name != STANDARD_STREAM:
        return read_file(name, limits.JSON_BYTES)
    return sys.stdin.buffer.read(limits.JSON_BYTES + 1) if sys.stdin else b""


def check_output(name: str, *sources: str | None) -> None:
    """Refuse to write a picture or a table where it could destroy a game, or not be found."""
    if name == STANDARD_STREAM:
        raise InvalidArgument("name a file to write; - is only for reading")
    for source in sources:
        if source and Path(name).exists() and Path(source).exists() and Path(name).samefile(source):
            raise InvalidArgument(f"{name} is an input of this command, so it was not overwritten")
    if Path(name).suffix.lower() in (".json", ".toml"):
        raise InvalidArgument(
            f"{name} is named like a saved game or content, so it was not written"
        )


def write_output(name: str, text: str, *sources: str | None) -> None:
    """Write a file, after :func:`check_output`."""
    check_output(name, *sources)
    write_atomically(name, text.encode())
