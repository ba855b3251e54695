"""The variants that ``simulate --sweep`` plays: one content file, with one number changed."""

import json
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any

from .. import ContentFile, InvalidArgument, InvalidLog
from .._formats.content_file import read_content
from .._formats.names import resolve
from .._vocabulary.text import squeeze, suggestion
from . import shared

# Anywhere else, a misspelt key could define something new, and the sweep would change nothing.
_WITH_FIXED_KEYS = ("rules", "scoring")
_IN_CODE = "a number in a plugin's code is swept from Python, with simulation.sweep"

Swept = tuple[str, list[int | str]]
"""A dotted key of a content file, and the values to give it."""


def swept(text: str) -> Swept:
    """Read ``KEY=1,2,3``."""
    key, _, listed = squeeze(text).partition("=")
    if not key or not listed:
        raise ArgumentTypeError("expected a key and its values, as in rules.starting_money=0,2,4")
    return key, [*map(_number, shared.names(listed))]


def _number(text: str) -> int | str:
    with suppress(ValueError):
        return int(text)
    return text


def variants(sweep: Swept, name: str | None, variant: str) -> dict[int | str, ContentFile]:
    """A file at each value. Without a file, it is one that only extends the variant."""
    key, values = sweep
    source = json.dumps({"version": 2, "extends": variant})
    if name is not None:
        if (file := shared.content_file(name))._id != variant:
            raise InvalidArgument(f"--sweep changes {name}, so it must be what is played")
        source = file._source
    files = {}
    for value in values:
        _set(document := json.loads(source), key, value, name)
        try:
            files[value] = read_content(document, "$")
        except InvalidLog as error:
            raise InvalidArgument(f"--sweep {key}={value}: {error}") from None
    return files


def _set(document: dict[str, Any], key: str, value: object, file: str | None) -> None:
    *tables, last = key.split(".")
    if len(tables) == 1 and tables[0] in _WITH_FIXED_KEYS:
        document.setdefault(tables[0], {})[last] = value
        return
    if file is None:
        problem = "without --content, only a key under rules or scoring can be swept"
        raise InvalidArgument(f"--sweep {key}: {problem} ({_IN_CODE})")
    inner: Any = document
    for typed in (*tables, last):
        table = inner if isinstance(inner, dict) else {}
        if (name := resolve(typed, table)) not in table:
            problem = f"{file} has no {typed!r} there{suggestion(typed, table)}"
            raise InvalidArgument(f"--sweep {key}: {problem} ({_IN_CODE})")
        inner = table[name]
    table[name] = value
