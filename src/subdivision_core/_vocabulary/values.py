"""Values as they come in from callers, and as they stay."""

from collections.abc import Callable
from operator import index
from typing import TYPE_CHECKING, Any, NoReturn, Self, SupportsIndex, TypeVar

K = TypeVar("K")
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


if TYPE_CHECKING:

    def whole_field(value: SupportsIndex) -> int:
        """:func:`whole` as a field's converter, whose types a checker gives to the constructor."""

else:
    whole_field = whole


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Memo(dict[Any, T]):
    """A function's results by its argument, all forgotten once there are too many."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> T:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[key] = result = self._function(key)
        return result


class FrozenMap(dict[K, T]):
    """A dictionary that cannot be changed, and so can be hashed."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this mapping cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


packed = tuple.__new__
"""A named tuple from its class and all of its fields, in half the time of a call to the class."""
