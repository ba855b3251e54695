"""Values as they come in from callers, and as they stay."""

from operator import index
from typing import Any, Self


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
