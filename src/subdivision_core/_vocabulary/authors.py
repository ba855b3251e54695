"""Whose content is whose: the top packages that made it, and so may have words for it."""

import sys
from types import FrameType
from typing import Any, Protocol, TypeVar, cast

from attrs import evolve

from .values import Immutable

OURS = __name__.partition(".")[0]
_PLUMBING = {"", "attr", "attrs", "cattrs", "pluggy", *sys.stdlib_module_names}
_Content = TypeVar("_Content", bound="Authored")

in_play: set[str] = set()
"""The authors of all the rules that this process has set up."""


class HasAuthors(Protocol):
    """Rules, or anything else that content went into."""

    @property
    def _authors(self) -> tuple[str, ...]: ...


def package_of(frame: FrameType) -> str:
    """The top package or module whose code a frame runs."""
    module: str = frame.f_globals.get("__package__") or frame.f_globals.get("__name__", "")
    return module.partition(".")[0]


def callers() -> tuple[str, ...]:
    """The packages that are calling the library, nearest first, but not what imported them."""
    found: dict[str, None] = {}
    frame: FrameType | None = sys._getframe()
    while frame:
        package = package_of(frame)
        if package == OURS and found:
            break
        if package != OURS and package not in _PLUMBING:
            found[package] = None
        frame = None if frame.f_code.co_name == "<module>" else frame.f_back
    return tuple(found)


def authors_of(*parts: HasAuthors) -> tuple[str, ...]:
    """The authors of some content, in order."""
    return tuple({package: None for part in parts for package in part._authors})


class Authored(Immutable):
    """Content that remembers who made it. That is no field, so no file or comparison sees it."""

    __slots__ = ("_authors",)
    _authors: tuple[str, ...]

    def __attrs_pre_init__(self) -> None:
        object.__setattr__(self, "_authors", callers())

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self), self._authors), self.__getstate__()


def _blank(kind: type[_Content], authors: tuple[str, ...]) -> _Content:
    object.__setattr__(content := object.__new__(kind), "_authors", authors)
    return content


def credited(new: _Content, source: HasAuthors) -> _Content:
    """Some content that has just been made from a source, whose authors it now has too."""
    object.__setattr__(new, "_authors", authors_of(source, new))
    return new


def revised(content: _Content, /, **changes: Any) -> _Content:
    """A copy with some fields changed, which keeps its authors."""
    new: _Content = evolve(cast("Any", content), **changes)
    return credited(new, content)
