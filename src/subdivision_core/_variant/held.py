"""How a variant names its content: by id, and holding on to any object that it was given."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from .._vocabulary.checks import HasId, plain
from .._vocabulary.errors import InvalidContent
from .._vocabulary.text import brief

Named: TypeAlias = str | HasId
"""Some content, or its id."""


class Held(str):
    """An id that brings its item along, through every copy, slice and pickle of a list of ids."""

    item: HasId


def an_id(named: Named) -> str:
    """The id of one item."""
    if isinstance(named, str):
        return named if isinstance(named, Held) else plain(named)
    if not isinstance(getattr(named, "id", None), str):
        hint = "; give the items one by one, with *" if isinstance(named, list | tuple) else ""
        raise InvalidContent(f"expected content or its id, not {brief(named)}{hint}")
    held = Held(named.id)
    held.item = named
    return held


def ids(items: Named | Iterable[Named]) -> tuple[str, ...]:
    """The ids of one or more items."""
    if isinstance(items, set | frozenset):
        raise InvalidContent(f"a set has no fixed order, so write a list, not {brief(items)}")
    is_list = isinstance(items, Iterable) and not isinstance(items, str)
    many: Any = items if is_list else [items]
    return tuple(map(an_id, many))


def names(items: Named | Iterable[Named]) -> tuple[str, ...]:
    """As :func:`ids`, where only the names matter."""
    return tuple(map(plain, ids(items)))
