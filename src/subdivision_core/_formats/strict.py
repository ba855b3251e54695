"""Plain values to typed documents, through a cattrs converter that never coerces."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NewType, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ClassValidationError
from cattrs.gen import make_dict_structure_fn

from .._vocabulary.errors import FileTooLarge, InvalidLog, LimitExceeded, SubdivisionError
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
def located(path: str) -> Iterator[None]:
    """Report any of our errors as a fault of the file, at a path."""
    try:
        yield
    except InvalidLog:
        raise
    except SubdivisionError as error:
        kind = FileTooLarge if isinstance(error, LimitExceeded) else InvalidLog
        raise kind(str(error), path=path) from error


def expected(noun: str, value: object) -> Mismatch:
    """The error for a value of the wrong type, which it shows in JSON's spelling."""
    spelt = str(value).lower() if type(value) is bool else "null" if value is None else brief(value)
    return Mismatch(f"expected {noun}, found {spelt}")


def tag_of(raw: object, tags: Collection[str], noun: str, path: str) -> str:
    """The ``type`` of an object, however its words are joined."""
    members = structure(raw, dict[Any, Any], path)
    if "type" not in members:
        raise InvalidLog(
            f"the key 'type' is missing among {brief([*members])}", path=f"{path}.type"
        )
    name = members["type"]
    letters = isinstance(name, str) and as_id(name).replace("_", "").replace("-", "")
    for tag in tags:
        if tag.replace("_", "") == letters:
            return tag
    problem = f"{brief(name)} is not a type of {noun}{suggestion(name, tags)}"
    raise InvalidLog(problem, path=f"{path}.type")


def _scalar(kind: type, noun: str, tidy: Callable[[Any], Any] | None = None) -> Hook:
    def read(value: object, _: object) -> object:
        # NumPy and enums have numbers and strings of their own.
        if type(value) is not kind:
            value = str(value) if isinstance(value, str) else whole(value)
            if type(value) is not kind:
                raise expected(noun, value)
        return tidy(value) if tidy else value

    return read


def _list_hook(kind: Any) -> Hook:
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
        except Mismatch as error:
            error.keys.append(len(items))
            raise
        return tuple(items)

    return read


def _mapping_hook(kind: Any) -> Hook:
    key_kind, item_kind = get_args(kind)
    read_key, read_item = map(converter.get_structure_hook, (key_kind, item_kind))

    def read(value: object, _: object) -> object:
        if not isinstance(value, dict):
            raise expected("an object", value)
        members = {}
        for key, item in value.items():
            try:
                if (name := read_key(key, key_kind)) in members:
                    raise Mismatch(f"{brief(name)} is given twice")
                members[name] = read_item(item, item_kind)
            except Mismatch as error:
                error.keys.append(str(key))
                raise
        return members

    return read


def class_hook(kind: Any, *, open_ended: bool = False) -> Hook:
    """How an attrs class is read: from an object with its keys and, unless open, no others."""
    fill = make_dict_structure_fn(kind, converter)
    known = attrs.fields_dict(kind)
    required = [name for name, field in known.items() if field.default is attrs.NOTHING]

    def read(value: object, _: object) -> object:
        if not isinstance(value, dict):
            raise expected("an object", value)
        # A misspelt key also leaves one missing, and is the more helpful thing to report.
        for key in () if open_ended else value:
            if key not in known:
                raise Mismatch(f"unknown key {brief(key)}{suggestion(key, known)}", str(key))
        for key in required:
            if key not in value:
                raise Mismatch(f"the key {key!r} is missing", key)
        try:
            return fill(value, kind)
        except ClassValidationError as errors:
            noted, others = errors.group_exceptions()
            if noted and isinstance(error := noted[0][0], Mismatch):
                # A new error, or the class above would find this one's note before its own.
                raise Mismatch(str(error), *error.keys, noted[0][1].name) from None
            raise (noted[0][0] if noted else others[0]) from None

    return read


def _is(wanted: object, kind: object) -> bool:
    return kind is wanted or get_origin(kind) is wanted


def register(kind: object, hook: Hook) -> None:
    """Say how one type, or one generic type whatever its arguments, is read."""
    converter.register_structure_hook_func(partial(_is, kind), hook)


converter.register_structure_hook(int, _scalar(int, "a whole number"))
converter.register_structure_hook(bool, _scalar(bool, "true or false"))
converter.register_structure_hook(str, _scalar(str, "text"))
converter.register_structure_hook_factory(attrs.has, lambda kind: class_hook(kind))  # noqa: PLW0108 - cattrs reads the signature
converter.register_structure_hook_factory(partial(_is, tuple), _list_hook)
converter.register_structure_hook_factory(partial(_is, dict), _mapping_hook)
register(Id, _scalar(str, "a name", as_id))
register(ContentId, _scalar(str, "a name", content_id))
register(Place, _scalar(str, "a name", as_place))
