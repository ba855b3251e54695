"""Running a command on several files, and gathering its rows as CSV."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from pathlib import Path

from .. import InvalidArgument, SubdivisionError
from .._rows import CSV_ENCODING, Row, csv_text
from .._vocabulary.text import printable
from .console import (
    BAD_FILE,
    STANDARD_STREAM,
    BadFile,
    check_distinct,
    check_output,
    complain,
    describe,
    say,
    with_progress,
    write_output,
)

NO_FILES = "there are no .json files there"
_CSV_HINT = "the word after --csv is the file to write, so name the files to read before it"


def add_files(parser: ArgumentParser, noun: str) -> None:
    """The files to read."""
    about = f"a {noun}, a folder to search for .json files, or - for standard input"
    # Batch asks for them instead, since it can tell that --csv has taken the name.
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about).required = False


def add_csv(parser: ArgumentParser, row: str) -> None:
    """The ``--csv`` flag."""
    parser.add_argument(
        "--csv",
        nargs="?",
        const=STANDARD_STREAM,
        metavar="FILE",
        help=f"write a row for each {row}; without FILE, to standard output",
    )


def files_in(argument: str) -> list[str]:
    """The files that an argument means. Windows shells leave wildcards to the program."""
    names = ([] if os.path.lexists(argument) else sorted(glob(argument))) or [argument]  # noqa: PTH207
    return [file for name in names for file in (_search(name) if _is_folder(name) else [name])]


def _is_folder(name: str) -> bool:
    return name != STANDARD_STREAM and os.path.isdir(name)  # noqa: PTH112 - it never raises


def _search(top: str) -> Iterator[str]:
    """The JSON files in and below a folder. Hidden ones are editors' and systems' copies."""
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(".json") and not name.startswith("."):
                yield str(Path(folder, name))
    yield from (error.filename for error in unreadable)  # Reading them will say why.


class Batch:
    """The files of one command. A bad one is reported, and the rest go on."""

    def __init__(self, options: Namespace) -> None:
        if not options.paths:
            raise InvalidArgument(_CSV_HINT if options.csv else "a file to read is required")
        self.names = [name for path in options.paths for name in files_in(path)]
        if not self.names:
            raise BadFile(NO_FILES)
        # A program that reads a folder gets the same form of output however few files it holds.
        self._is_many = len(self.names) > 1 or any(map(_is_folder, options.paths))
        self.rows: list[Row] = []
        self.status = 0
        self.prints_csv: bool = options.csv == STANDARD_STREAM  # In place of all other output.
        self._options = options
        if options.csv not in (None, STANDARD_STREAM):
            try:
                check_output(options.csv, options.content, *self.names)
            except InvalidArgument as error:
                raise InvalidArgument(f"{error}; {_CSV_HINT}") from None

    def check_flags(self, *, for_one_file: Sequence[str], printing: Sequence[str]) -> None:
        """Refuse flags that write one file from several inputs, or would spoil printed CSV."""
        check_distinct(self._options, *for_one_file, "csv")
        for flag in for_one_file:
            if getattr(self._options, flag) and len(self.names) > 1:
                raise InvalidArgument(f"--{flag} writes one file, so name only one to read")
        for flag in printing:
            if getattr(self._options, flag) and self.prints_csv:
                raise InvalidArgument(f"--csv needs a FILE when it is combined with --{flag}")

    def say_json(self, name: str, members: dict[str, object]) -> None:
        """Print one file's JSON on one line, with its name if there are others."""
        say(json.dumps({"file": name, **members} if self._is_many else members))

    def say(self, name: str, text: str) -> None:
        """Print one file's text, under its name if there are others."""
        say(f"{printable(name)}:\n{text}\n" if self._is_many else text)

    def run(self, handle: Callable[[str], None], columns: Sequence[str] = ()) -> int:
        """Handle each file, write any CSV, and return the exit status."""
        failures = 0
        for name in with_progress(self.names):
            try:
                handle(name)
            except (SubdivisionError, OSError) as error:
                if len(self.names) == 1:
                    raise
                complain(describe(error))
                failures += 1
        if self._options.csv and failures < len(self.names):
            self._write(columns)
        return BAD_FILE if failures else self.status

    def _write(self, first: Sequence[str]) -> None:
        columns = dict.fromkeys([*first, *(column for row in self.rows for column in row)])
        text = csv_text([columns, *(map(row.get, columns) for row in self.rows)])
        if self.prints_csv:
            say(text, end="")
        else:
            write_output(self._options.csv, text.encode(CSV_ENCODING))
