"""Bytes to text, for files as editors really save them."""

import json

from .._game.errors import FileTooLarge, InvalidLog
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .._vocabulary.writing import FilePath, as_path


def read_file(path: FilePath, limit: int, *, for_text: str = "") -> bytes:
    """A file's bytes, or just enough of them to show that it is too large.

    :param for_text: the function to suggest to a caller who gives the text in place of the name.
    """
    try:
        with as_path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        if for_text and isinstance(path, str) and ("{" in path[:2] or "\n" in path.strip()):
            problem = f"expected a path, not {brief(path)}; for a file's text, use {for_text}()"
            raise OSError(error.errno, problem) from None
        raise


def decode(data: str | bytes, limit: int) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise InvalidArgument(f"expected text or bytes, not {brief(data)}")
    if len(data) > limit:
        raise FileTooLarge(f"the file is larger than the limit of {limit:,} bytes")
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise InvalidLog("the file is cut off in the middle of a character") from None
        line = data.count(b"\n", 0, error.start) + 1
        problem = f"line {line} is not UTF-8 or UTF-16 text; save the file again as UTF-8"
        raise InvalidLog(problem) from None
