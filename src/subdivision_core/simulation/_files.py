"""The logs and the rows of a run, written game by game."""

import os
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import quote

from .. import InvalidArgument
from .._rows import CSV_ENCODING, csv_text
from .._vocabulary.writing import FilePath, as_path, write_atomically
from ._games import Result, Side


class Logs:
    """A folder of numbered logs, with a subfolder for each variant if there are several."""

    def __init__(self, root: FilePath, sides: Sequence[Side], games: int) -> None:
        self._digits = max(4, len(str(games)))
        names = ["" if side.value is None else quote(str(side.value), safe="") for side in sides]
        self._folders = [as_path(root) / name for name in names]
        for folder in self._folders:
            if any(folder.glob("game-*.json")):
                raise InvalidArgument(
                    f"{folder} already holds numbered logs; choose another folder"
                )
            folder.mkdir(parents=True, exist_ok=True)

    def write(self, number: int, results: Sequence[Result]) -> None:
        """Write the games of one deal."""
        for folder, result in zip(self._folders, results, strict=True):
            write_atomically(folder / f"game-{number:0{self._digits}}.json", result.log.encode())


class Rows:
    """A CSV file with a row for each seat of each game."""

    def __init__(self, path: FilePath) -> None:
        self._path = as_path(path)
        self._path.open("ab").close()  # A bad path fails now; old rows stay until there are new.
        self._columns: list[str] = []
        self._size = 0

    def write(self, number: int, results: Sequence[Result]) -> None:
        """Write the games of one deal. Those of the first give the columns."""
        rows = [row for result in results for row in result.rows]
        data = b""
        if is_first := number == 1:
            self._columns = list(dict.fromkeys(column for row in rows for column in row))
            data = csv_text([self._columns]).encode(CSV_ENCODING)
        data += csv_text(map(row.get, self._columns) for row in rows).encode()
        try:
            with self._path.open("wb" if is_first else "ab") as file:
                file.write(data)
        except OSError as error:
            with suppress(OSError):  # Half a row would be read as a result.
                os.truncate(self._path, self._size)
            raise OSError(error.errno, error.strerror, str(self._path)) from None
        self._size += len(data)
