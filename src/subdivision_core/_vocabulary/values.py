"""Values as they come in from callers, and as they stay."""

from collections.abc import Callable, Iterator
from operator import index
from typing import Any, Self, TypeVar

from attrs import fields

T = TypeVar("T")
_REMEMBERED = 8192


def whole(value: Any) -> Any:
    """An ``int`` for anything with ``__index__`` but a ``bool``; any other value as it is.

    So a number is converted once, at the edge, and ``type(value) is int`` checks it.
    """
    if type(value) is int or isinstance(value, bool):
        return value
    try:
        return index(value)
    except TypeError:
        return value


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Memo(dict[Any, T]):
    """A function's results by its argument, all forgotten once there are too many.

    For what is asked at every step, where ``lru_cache`` would slow random play by 4%.
    """

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> T:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[key] = result = self._function(key)
        return result


def slot_setters(frozen: type) -> Iterator[Callable[[Any, Any], None]]:
    """A setter for each field of a frozen class, for an ``__init__`` that runs at every step.

    They take half as long as the way past ``__setattr__`` that attrs writes.
    """
    return (getattr(frozen, field.name).__set__ for field in fields(frozen))
