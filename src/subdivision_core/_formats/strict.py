"""Plain values to typed documents, through a cattrs converter that never coerces."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NewType, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ClassValidationError
from cattrs.gen import make_dict_structure_fn

from .._vocabulary.errors import FileTooLarge, InvalidLog, LimitExceeded, SubdivisionError
from .._vocabulary.text import as_id, as_place, brief, suggestion
from .parsing import child

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

Id = NewType("Id", str)
"""A kind, symbol or content id, read in any case and spacing."""
Place = NewType("Place", str)
"""A parcel, edge or direction, read in any case and spacing."""

converter = Converter()


class Mismatch(Exception):
    """A value of the wrong shape, with the keys that lead down to it, innermost first."""

    def __init__(self, problem: str, *keys: str | int) -> None:
        super().__init__(problem)
        self.keys = list(keys)


def structure(raw: object, kind: type[T], path: str = "$") -> T:
    """Read a value as a type, or raise :class:`InvalidLog` for the first fault in it."""
    try:
        return converter.structure(raw, kind)
    except Mismatch as error:
        for key in reversed(error.keys):
            path = child(path, key)
        raise InvalidLog(str(error), path=path) from None


@contextmanager
def located(path: str, advice: str = "") -> Iterator[None]:
    """Report any of our errors as a fault of the file, at a path."""
    try:
        yield
    except InvalidLog:
        raise
    except SubdivisionError as error:
        kind = FileTooLarge if isinstance(error, LimitExceeded) else InvalidLog
        raise kind(f"{error}{advice}", path=path) from error


def expected(noun: str, value: object) -> Mismatch:
    """The error for a value of the wrong type, which it shows in JSON's spelling."""
    spelt = str(value).lower() if type(value) is bool else "null" if value is None else brief(value)
    return Mismatch(f"expected {noun}, found {spelt}")


def _scalar(kind: type, noun: str, tidy: Callable[[Any], Any]) -> Hook:
    def read(value: object, _: object) -> object:
        if type(value) is not kind and not (kind is str and isinstance(value, str)):
            raise expected(noun, value)
        return tidy(value)

    return read


def _within(key: str | int, value: object, kind: Any) -> Any:
    try:
        return converter.structure(value, kind)
    except Mismatch as error:
        error.keys.append(key)
        raise


def _read_list(value: object, kind: Any) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise expected("a list", value)
    item_kind = get_args(kind)[0]
    if item_kind is Any:
        return tuple(value)
    return tuple([_within(index, item, item_kind) for index, item in enumerate(value)])


def _read_mapping(value: object, kind: Any) -> dict[object, object]:
    if not isinstance(value, dict):
        raise expected("an object", value)
    key_kind, item_kind = get_args(kind)
    members: dict[object, object] = {}
    for key, item in value.items():
        name = _within(key, key, key_kind)
        if name in members:
            raise Mismatch(f"{brief(name)} is given twice", key)
        members[name] = item if item_kind is Any else _within(key, item, item_kind)
    return members


def class_hook(kind: Any) -> Hook:
    """How an attrs class is read: from an object with its keys and no others."""
    fill = make_dict_structure_fn(kind, converter)
    known = attrs.fields_dict(kind)
    required = [name for name, field in known.items() if field.default is attrs.NOTHING]

    def read(value: object, _: object) -> object:
        if not isinstance(value, dict):
            raise expected("an object", value)
        # A misspelt key also leaves one missing, and is the more helpful thing to report.
        for key in value:
            if key not in known:
                raise Mismatch(f"unknown key {brief(key)}{suggestion(key, known)}", str(key))
        for key in required:
            if key not in value:
                raise Mismatch(f"the key {key!r} is missing", key)
        try:
            return fill(value, kind)
        except ClassValidationError as errors:
            error, note = errors.group_exceptions()[0][0]
            if isinstance(error, Mismatch):
                # A new error, or the class above would find this one's note before its own.
                raise Mismatch(str(error), *error.keys, note.name) from None
            raise

    return read


def _is(wanted: object, kind: object) -> bool:
    return kind is wanted or get_origin(kind) is wanted


def register(kind: object, hook: Hook) -> None:
    """Say how one type, or one generic type whatever its arguments, is read."""
    converter.register_structure_hook_func(partial(_is, kind), hook)


converter.register_structure_hook(int, _scalar(int, "a whole number", int))
converter.register_structure_hook(bool, _scalar(bool, "true or false", bool))
converter.register_structure_hook(str, _scalar(str, "text", str))
converter.register_structure_hook_factory(attrs.has, class_hook)
register(Id, _scalar(str, "a name", as_id))
register(Place, _scalar(str, "a name", as_place))
register(tuple, _read_list)
register(dict, _read_mapping)
