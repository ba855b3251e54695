"""Plain values to typed documents, through a cattrs converter that never coerces."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NewType, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, override

from .._game.errors import FileTooLarge, InvalidLog
from .._vocabulary.checks import plain
from .._vocabulary.errors import LimitExceeded, SubdivisionError
from .._vocabulary.text import as_id, as_place, brief, suggestion
from .._vocabulary.values import whole
from .names import content_id
from .parsing import child

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

Id = NewType("Id", str)
"""A name that a content file gives, read in any case and spacing."""
ContentId = NewType("ContentId", str)
"""The id of content that is defined elsewhere."""
Place = NewType("Place", str)
"""A parcel, edge or direction, read in any case and spacing."""

converter = Converter(forbid_extra_keys=True)


def structure(raw: object, kind: type[T], path: str = "$", by: Converter = converter) -> T:
    """Read a value as a type, or raise :class:`InvalidLog` for the first fault in it."""
    try:
        return by.structure(raw, kind)
    except InvalidLog as error:
        raise InvalidLog(*error.args, path=path + error.path[1:]) from None


def under(key: str | int, error: InvalidLog) -> InvalidLog:
    """A fault in an item or a member, as its container reports it."""
    return InvalidLog(*error.args, path=child("$", key) + error.path[1:])


@contextmanager
def located(path: str) -> Iterator[None]:
    """Report any of our errors as a fault of the file, at a path."""
    try:
        yield
    except InvalidLog:
        raise
    except SubdivisionError as error:
        kind = FileTooLarge if isinstance(error, LimitExceeded) else InvalidLog
        raise kind(str(error), path=path) from error


def expected(noun: str, value: object) -> InvalidLog:
    """The error for a value of the wrong type, which it shows in JSON's spelling."""
    spelt = str(value).lower() if type(value) is bool else "null" if value is None else brief(value)
    return InvalidLog(f"expected {noun}, found {spelt}")


def unknown_key(key: object, known: Iterable[str]) -> InvalidLog:
    """The error for a key that an object may not have."""
    return InvalidLog(f"unknown key {brief(key)}{suggestion(key, known)}")


def missing_key(key: str) -> InvalidLog:
    """The error for a key that an object must have."""
    return InvalidLog(f"the key {key!r} is missing")


def check_range(number: int, least: int, most: int, path: str) -> None:
    """Refuse a number that is out of range."""
    if not least <= number <= most:
        error = InvalidLog if number < least else FileTooLarge
        raise error(f"expected {least:,} to {most:,}, found {brief(number)}", path=path)


def tagged(raw: object, kinds: Mapping[str, T], noun: str, path: str) -> T:
    """The class that an object's ``type`` names, however its words are joined."""
    members = raw if isinstance(raw, dict) else structure(raw, dict[Any, Any], path)
    where = f"{path}.type"
    if "type" not in members:
        raise InvalidLog(f"the key 'type' is missing among {brief([*members])}", path=where)
    if type(name := members["type"]) is str and name in kinds:
        return kinds[name]
    letters = isinstance(name, str) and as_id(name).replace("_", "").replace("-", "")
    for tag, kind in kinds.items():
        if tag.replace("_", "") == letters:
            return kind
    raise InvalidLog(f"{brief(name)} is not a type of {noun}{suggestion(name, kinds)}", path=where)


def _scalar(kind: type, noun: str, tidy: Callable[[Any], Any] | None = None) -> Hook:
    def read(value: object, _: object) -> object:
        # NumPy and enums have numbers and strings of their own.
        if type(value) is not kind:
            value = plain(value) if isinstance(value, str) else whole(value)
            if type(value) is not kind:
                raise expected(noun, value)
        return tidy(value) if tidy else value

    return read


def _list_hook(kind: Any, converter: Converter) -> Hook:
    """Unlike cattrs' own, it takes no text for a list, and stops at the first of many faults."""
    item_kind = get_args(kind)[0]
    read_item = converter.get_structure_hook(item_kind)

    def read(value: Any, _: object) -> object:
        if not isinstance(value, list | tuple) and not getattr(value, "ndim", 0):
            raise expected("a list", value)
        if item_kind is Any:
            return tuple(value)
        items: list[object] = []
        try:
            for item in value:
                items.append(read_item(item, item_kind))
        except InvalidLog as error:
            raise under(len(items), error) from None
        return tuple(items)

    return read


def _mapping_hook(kind: Any, converter: Converter) -> Hook:
    key_kind, item_kind = get_args(kind)
    read_key, read_item = map(converter.get_structure_hook, (key_kind, item_kind))

    def read(value: object, _: object) -> object:
        if not isinstance(value, dict):
            raise expected("an object", value)
        members = {}
        for key, item in value.items():
            try:
                if (name := read_key(key, key_kind)) in members:
                    raise InvalidLog(f"{brief(name)} is given twice")
                members[name] = read_item(item, item_kind)
            except InvalidLog as error:
                raise under(str(key), error) from None
        return members

    return read


def class_hook(kind: Any, converter: Converter, **read_as: Any) -> Hook:
    """How an attrs class is read. The fields in ``read_as`` have other types in a file."""
    overrides: dict[str, Any] = {
        name: override(struct_hook=lambda value, _, to=to: converter.structure(value, to))  # type: ignore[misc]
        for name, to in read_as.items()
    }
    fill = make_dict_structure_fn(kind, converter, **overrides)
    known = [field.name for field in attrs.fields(kind) if field.init]

    def read(value: object, _: object) -> object:
        if not isinstance(value, dict):
            raise expected("an object", value)
        try:
            return fill({str(key): item for key, item in value.items()}, kind)
        except ClassValidationError as errors:
            noted, others = errors.group_exceptions()
        # A misspelt key also leaves one missing, and is the more helpful thing to report.
        if others and isinstance(others[0], ForbiddenExtraKeysError):
            key = next(key for key in value if key not in known)
            raise under(str(key), unknown_key(key, known))
        for error, note in sorted(noted, key=lambda each: each[1].name in value):
            if note.name not in value:
                raise under(note.name, missing_key(note.name))
            raise under(note.name, error) if isinstance(error, InvalidLog) else error
        raise others[0]

    return read


def _is(wanted: object, kind: object) -> bool:
    return kind is wanted or get_origin(kind) is wanted


def register(kind: object, hook: Hook) -> None:
    """Say how one type, or one generic type whatever its arguments, is read."""
    converter.register_structure_hook_func(partial(_is, kind), hook)


converter.register_structure_hook(int, _scalar(int, "a whole number"))
converter.register_structure_hook(bool, _scalar(bool, "true or false"))
converter.register_structure_hook(str, _scalar(str, "text"))
converter.register_structure_hook_factory(attrs.has, class_hook)
converter.register_structure_hook_factory(partial(_is, tuple), _list_hook)
converter.register_structure_hook_factory(partial(_is, dict), _mapping_hook)
converter.register_structure_hook_factory(partial(_is, Mapping), _mapping_hook)
register(Id, _scalar(str, "a name", as_id))
register(ContentId, _scalar(str, "a name", content_id))
register(Place, _scalar(str, "a name", as_place))
