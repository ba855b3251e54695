"""Calling a plugin's functions, so that any failure names the rule."""

from collections.abc import Callable, Generator, Iterator
from contextvars import Context
from itertools import islice
from types import GeneratorType
from typing import Any, TypeVar

from .._vocabulary.errors import LimitExceeded, PluginError, SubdivisionError, plugin_line
from .._vocabulary.limits import must_answer
from .._vocabulary.text import brief

T = TypeVar("T")
_PLAY = Context()
_PLAY.run(must_answer.set, True)


class RuleTooLarge(PluginError, LimitExceeded):
    """A rule that yields past a limit: callers may be catching either base."""


def in_play(function: Callable[..., T], *arguments: object) -> T:
    """Call what may ask a rule, apart from the caller's context variables, and so in English."""
    return _PLAY.copy().run(function, *arguments)


def blame(culprit: str, error: Exception) -> SubdivisionError:
    """The error to raise when a plugin's function has raised one."""
    if isinstance(error, LimitExceeded):
        kind = RuleTooLarge if isinstance(error, PluginError) else LimitExceeded
        return kind(f"{culprit}: {error}")
    return PluginError(f"{culprit} raised {type(error).__name__}: {error}{plugin_line(error)}")


def gathered(
    noun: str, id: str, most: int, function: Callable[..., Any], *arguments: object
) -> tuple[Any, ...]:
    """All that a function yields or lists. Any other result comes back as the only item."""
    try:
        result = function(*arguments)
        if type(result) is list and len(result) <= most:
            return tuple(result)
        if type(result) is GeneratorType:
            result = _only_yielded(result)
        return at_most(most, result) if hasattr(result, "__iter__") else (result,)
    except Exception as error:
        raise blame(f"{noun} {id!r}", error) from error


def at_most(most: int, items: Any) -> tuple[Any, ...]:
    """Some items, which may not go on for ever."""
    found = tuple(islice(items, most + 1))
    if len(found) > most:
        raise RuleTooLarge(f"it gives more than the limit of {most:,} items at once")
    return found


def _only_yielded(items: Generator[object, None, object]) -> Iterator[object]:
    returned = yield from items
    if returned:
        raise TypeError(f"it yields, so the {brief(returned)} that it returns would not count")
