"""JSON text to plain values, refusing what the standard parser lets through."""

import json
import re
from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import chain
from math import isfinite
from typing import Any, NamedTuple

from .._game.errors import FileTooLarge, InvalidLog
from .._vocabulary import limits
from .._vocabulary.text import brief, printable
from .files import decode

VERSION = 3

TOO_DEEP = f"the file is nested deeper than the limit of {limits.NESTING} levels"
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_SHOWN_EACH_SIDE = 60


class _Fault(NamedTuple):
    """Stands in for a value that the parser lets through, until its path is known."""

    problem: str
    key: tuple[str, ...]


_CONTAINERS = (dict, list, tuple)
# No more than these can fit, in a log that is valid.
_MOST_VALUES = {"actions": limits.JSON_BYTES // 8, "meta": limits.META_BYTES // 2}


def syntax_error(text: str, error: ValueError) -> InvalidLog:
    """Our form of an error from ``json`` or ``tomllib``: its words, its place, and the line."""
    if isinstance(error, json.JSONDecodeError):
        language, cause, at = "JSON", re.sub("( starting)? at$", "", error.msg), error.pos
    elif place := _TOML_PLACE.fullmatch(str(error)):
        language, cause, at = "TOML", place[1][:200], len(text)
        if place[2]:
            above = text.split("\n")[: int(place[2]) - 1]
            at = sum(len(line) + 1 for line in above) + int(place[3]) - 1
    else:
        # Both parsers let int()'s own error through.
        return FileTooLarge("the file holds a number with thousands of digits")
    if not text.strip():
        return InvalidLog("the file is empty")
    line, before = text.count("\n", 0, at) + 1, text[:at].rpartition("\n")[2]
    character, after = text[at : at + 1], text[at:].partition("\n")[0][1:]
    marked = character if character.isprintable() else ascii(character)[1:-1]
    shown = (
        f"{before[-_SHOWN_EACH_SIDE:].lstrip()}>>>{marked or 'end of file'}<<<"
        f"{after[:_SHOWN_EACH_SIDE].rstrip()}"
    )
    where = f"line {line}, column {len(before) + 1}"
    return InvalidLog(printable(f"{where} is not valid {language}: {cause}: {shown}"))


def parsed(text: str, parser: Callable[..., Any], **options: Any) -> Any:
    """What ``json.loads`` or ``tomllib.loads`` makes of a text."""
    try:
        return parser(text, **options)
    except RecursionError:
        raise FileTooLarge(TOO_DEEP) from None
    except ValueError as error:
        raise syntax_error(text, error) from None


def child(path: str, key: str | int) -> str:
    """The JSON path of an item or a member."""
    if isinstance(key, int):
        return f"{path}[{key}]"
    return f"{path}.{key[:80]}" if key.isidentifier() else f"{path}[{json.dumps(key[:80])}]"


def parse_document(data: str | bytes, format: str) -> dict[str, Any]:
    """The JSON object in a file, with its format and version checked."""
    document = parse_json(decode(data, limits.JSON_BYTES))
    noun = format.replace("-", " ").capitalize()
    if not isinstance(document, dict):
        raise InvalidLog(f"a {noun} is a JSON object, and this is {brief(document)}")
    found = document.get("format", format)
    if not isinstance(found, str) or found.strip().lower() != format:
        raise InvalidLog(f"expected {format!r}, found {brief(found)}", path="$.format")
    check_version(document)
    return document


def check_version(document: dict[str, Any], path: str = "$") -> None:
    """Refuse another version first of all, since its keys may mean other things."""
    version = document.get("version", VERSION)
    if type(version) is int and version > VERSION:
        problem = (
            f"the file is version {brief(version)} and this release reads up to version "
            f"{VERSION}; upgrade subdivision-core"
        )
        raise InvalidLog(problem, path=f"{path}.version")
    if type(version) is not int or version < 1:
        raise InvalidLog(f"expected 1 to {VERSION}, found {brief(version)}", path=f"{path}.version")


def parse_json(text: str) -> object:
    """The value in some JSON text."""
    check_size(parsed(text, json.loads))  # The plain parser is several times quicker.
    faults: list[_Fault] = []

    def fault(problem: str, *key: str) -> _Fault:
        faults.append(_Fault(problem, key))
        return faults[0]

    def make_object(pairs: list[tuple[str, Any]]) -> object:
        if len(members := dict(pairs)) == len(pairs):
            return members
        if faults:
            return faults[0]
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        return fault(f"the key {brief(key)} is given twice", key)

    def make_float(number: str) -> object:
        if isfinite(value := float(number)):
            return value
        return faults[0] if faults else fault(f"{brief(number)} is not a number that JSON can hold")

    numbers = {"parse_float": make_float, "parse_constant": make_float}
    document = parsed(text, json.loads, object_pairs_hook=make_object, **numbers)
    if faults:
        keys = [*(_keys_to_fault(document) or ()), *faults[0].key]
        index = keys[1] if keys[1:] and keys[0] == "actions" and type(keys[1]) is int else None
        raise InvalidLog(faults[0].problem, path=reduce(child, keys, "$"), index=index)
    return document


def check_size(document: object) -> None:
    """Refuse a file that is too deep, or has more parts than any game, before they are read."""
    rest = dict(document) if isinstance(document, dict) else {"": document}
    parts = [([rest.pop(key, None)], most) for key, most in _MOST_VALUES.items()]
    for part, most in [*parts, (rest, limits.VALUES)]:
        level: list[Any] = [part]
        count = 0
        for _ in range(limits.NESTING):
            if (count := count + sum(map(len, level))) > most:
                raise FileTooLarge(f"the file is past the limit of {most:,} values")
            values = chain.from_iterable(
                each.values() if isinstance(each, dict) else each for each in level
            )
            if not (level := [each for each in values if isinstance(each, _CONTAINERS)]):
                break
        else:
            raise FileTooLarge(TOO_DEEP)


def _keys_to_fault(value: Any) -> list[str | int] | None:
    """The way down to the fault in a value, if it has one."""
    if type(value) is _Fault:
        return []
    for key, item in value.items() if type(value) is dict else enumerate(value):
        if item and isinstance(item, _CONTAINERS) and (keys := _keys_to_fault(item)) is not None:
            return [key, *keys]
    return None
