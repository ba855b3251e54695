"""The plugins of the installed distributions, each imported when first needed."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property, partial
from traceback import walk_stack
from typing import TYPE_CHECKING, Any, NamedTuple

from .._rules.origin import Origin
from .._vocabulary.errors import PluginError
from .._vocabulary.hooks import PROJECT
from .loading import Answer, ask

if TYPE_CHECKING:
    from importlib.metadata import Distribution

# A plugin may use a registry while it is imported, or in a hook.
_being_asked: ContextVar[tuple[Origin, ...]] = ContextVar("being_asked", default=())


class _Point(NamedTuple):
    origin: Origin
    module: str
    load: Callable[[], object]


class Installed:
    """The entry points as first seen, shared by a registry and all that extend it."""

    def __init__(self) -> None:
        self._answers: dict[_Point, Answer] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process has its own.
        return Installed, ()

    def answers(self, *, may_import: bool) -> tuple[Answer, ...]:
        """Every plugin's answer, or only those that cost no import."""
        points = [each for each in self._points if may_import or each.module in sys.modules]
        return tuple(map(self._answer, points))

    @cached_property
    def _points(self) -> list[_Point]:
        """In an order that does not depend on the file system."""
        from importlib.metadata import distributions  # Slow, and not needed at import.

        # `entry_points()` would give up on all distributions at the first malformed one.
        by_name: dict[str, list[_Point]] = {}
        for points in filter(None, map(_points_of, distributions())):
            name = points[0].origin.distribution or points[0].origin.plugin
            by_name.setdefault(re.sub(r"[-_.]+", "-", name).lower(), points)
        return sorted(
            {point.origin: point for points in by_name.values() for point in points}.values(),
            key=lambda point: (point.origin.distribution or "", point.origin.plugin),
        )

    def _answer(self, point: _Point) -> Answer:
        if point in self._answers:
            return self._answers[point]
        asking, importing = _being_asked.get(), _modules_being_imported()
        if point.origin in asking or point.module in importing:
            return Answer(
                point.origin, error="it is still loading, so its content is not there yet"
            )
        token = _being_asked.set((*asking, point.origin))
        try:
            answer = ask(point.origin, point.load)
        finally:
            _being_asked.reset(token)
        packages = {module.partition(".")[0] for module in importing}
        midway = asking or any(each.module.partition(".")[0] in packages for each in self._points)
        if answer.error and midway:
            return answer  # It may need what is half loaded, so it gets another try.
        return self._answers.setdefault(point, answer)


def _modules_being_imported() -> set[str]:
    frames = [frame for frame, _ in walk_stack(sys._getframe())]
    return {str(f.f_globals.get("__name__")) for f in frames if f.f_code.co_name == "<module>"}


def _points_of(distribution: Distribution) -> list[_Point]:
    try:
        points = distribution.entry_points.select(group=PROJECT)
    except Exception as error:  # noqa: BLE001 - the parser has no error of its own
        problem = f"the file cannot be read ({type(error).__name__}: {error})"
        return [_Point(_origin(distribution, "entry_points.txt"), "", partial(_refuse, problem))]
    return [
        _Point(_origin(distribution, point.name), point.value.partition(":")[0].strip(), point.load)
        for point in points
    ]


def _origin(distribution: Distribution, plugin: str) -> Origin:
    try:
        name, version = distribution.name, distribution.version
    except (OSError, ValueError, KeyError, TypeError):
        return Origin(plugin=plugin)  # Its metadata is broken, and a plugin works without.
    return Origin(plugin=plugin, distribution=name or None, version=version)


def _refuse(problem: str) -> None:
    raise PluginError(problem)
