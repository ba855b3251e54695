"""Whose content is whose: the top packages that made it, and so may have words for it."""

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Protocol

from attrs import field, frozen

from .values import Immutable

OURS = __name__.partition(".")[0]
_PLUMBING = {"", "attr", "attrs", "cattrs", "pluggy", *sys.stdlib_module_names}

authors: set[str] = set()
"""The packages that have made any content in this process."""
in_play: set[str] = set()
"""Those of them whose content is in some rules."""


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


def _and_callers(earlier: Iterable[str]) -> tuple[str, ...]:
    authors.update(new := callers())
    return tuple(dict.fromkeys((*earlier, *new)))


@frozen(kw_only=True, eq=False)
class Authored(Immutable):
    """Content that remembers who made it, and who made what it is a changed copy of."""

    _authors: tuple[str, ...] = field(
        default=(), converter=_and_callers, alias="_authors", eq=False, repr=False
    )
