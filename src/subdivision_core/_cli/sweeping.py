"""The variants that ``simulate --sweep`` plays: one content file, with one number changed."""

import json
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any, NamedTuple

from .. import ContentFile, InvalidArgument, InvalidLog
from .._formats.content_file import read_content
from .._formats.names import resolve
from .._vocabulary.text import squeeze, suggestion
from . import shared

# Anywhere else, a misspelt key could define something new, and the sweep would change nothing.
_WITH_FIXED_KEYS = ("rules", "scoring")


class Swept(NamedTuple):
    """A dotted key of a content file, and the values to give it."""

    key: str
    values: list[int | str]


def swept(text: str) -> Swept:
    """Read ``KEY=1,2,3``."""
    key, _, listed = squeeze(text).partition("=")
    if not key or not listed:
        raise ArgumentTypeError("expected a key and its values, as in rules.starting_money=0,2,4")
    return Swept(key, [*map(_number, shared.names(listed))])


def _number(text: str) -> int | str:
    with suppress(ValueError):
        return int(text)
    return text


def variants(sweep: Swept, file: ContentFile | None, variant: str) -> dict[int | str, ContentFile]:
    """The file at each value. Without a file, it is one that only extends a variant."""
    source = file._source if file else json.dumps({"version": 2, "extends": variant})
    files = {}
    for value in sweep.values:
        _set(document := json.loads(source), sweep.key, value)
        try:
            files[value] = read_content(document, "$")
        except InvalidLog as error:
            raise InvalidArgument(f"--sweep {sweep.key}={value}: {error}") from None
    return files


def _set(document: dict[str, Any], key: str, value: object) -> None:
    *tables, last = key.split(".")
    if len(tables) == 1 and tables[0] in _WITH_FIXED_KEYS:
        document.setdefault(tables[0], {})[last] = value
        return
    inner: Any = document
    for typed in (*tables, last):
        table = inner if isinstance(inner, dict) else {}
        if (name := resolve(typed, table)) not in table:
            problem = f"--sweep {key}: the content file has no {typed!r} there"
            raise InvalidArgument(problem + suggestion(typed, table))
        inner = table[name]
    table[name] = value
