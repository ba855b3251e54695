"""Asking one plugin for its content, so that its failure harms no other."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from inspect import getattr_static, signature
from types import ModuleType, SimpleNamespace
from typing import Any

import attrs
import pluggy
from attrs import evolve, field, frozen

from .._game.errors import InvalidLog
from .._play.rules import Rules
from .._rules.origin import Origin
from .._vocabulary.authors import OURS
from .._vocabulary.errors import ContentTooLarge, LimitExceeded, PluginError, plugin_line
from .._vocabulary.hooks import PROJECT
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable
from .content_file import ContentFile
from .holding import check_ids, held_by, items_of
from .kinds import HOOKS, Content, Key, key_of


@frozen(kw_only=True)
class PluginReport(Immutable):
    """What one plugin gave a registry, or why it was left out."""

    origin: Origin
    """The plugin."""
    content: tuple[Content, ...] = field(default=(), repr=False)
    """What it registered; nothing if it was left out."""
    error: str | None = None
    """Why it was left out, if it was."""


@frozen(eq=False)
class Answer:
    """What one plugin gave, before it is held against the others."""

    origin: Origin
    content: tuple[Content, ...] = ()
    held: tuple[Content, ...] = ()
    """What is only inside that content."""
    plugin: object = None
    """The module, object or content file that was asked."""
    error: str | None = None
    error_type: type[PluginError] = PluginError

    @property
    def file(self) -> ContentFile | None:
        """The plugin, if it is a content file."""
        return self.plugin if isinstance(self.plugin, ContentFile) else None

    @property
    def keys(self) -> list[Key]:
        """What it gave by name, with what a content file has yet to make."""
        return [*map(key_of, self.content), *(self.file._pending if self.file else ())]

    def failed(self, error: BaseException) -> "Answer":
        """The same answer, left out."""
        ours = isinstance(error, PluginError | InvalidLog)
        cause = str(error) if ours else f"{type(error).__name__}: {error}"
        kind = ContentTooLarge if isinstance(error, LimitExceeded) else PluginError
        return evolve(self, error=cause + plugin_line(error), error_type=kind)

    def repeats(self, other: "Answer") -> bool:
        """Whether both are one plugin, as when its own tests hand in what is also installed."""
        is_same = self.file == other.file if self.file else self.plugin is other.plugin
        return is_same and self.plugin is not None

    def __reduce__(self) -> tuple[Any, ...]:
        # A module travels by name, so its hooks are free to make lambdas.
        name = self.origin.plugin
        if name != "__main__" and self.plugin is sys.modules.get(name, False):
            return _from_module, (name,)
        return Answer, attrs.astuple(evolve(self, plugin=self.file), recurse=False)


def _from_module(name: str) -> Answer:
    return ask(Origin(plugin=name), partial(import_module, name))


def given_plugin(plugin: object) -> Answer:
    """The content of a module or object with hooks, of a content file, or of a single item."""
    if isinstance(plugin, ContentFile):
        origin = Origin(plugin=f"content file {plugin._id}", file=plugin._source)
    elif isinstance(plugin, Content | Rules):
        origin = Origin(plugin=plugin.variant.id if isinstance(plugin, Rules) else plugin.id)
    else:
        origin = Origin(plugin=getattr(plugin, "__name__", type(plugin).__name__))
    return ask(origin, lambda: plugin)


def ask(origin: Origin, load: Callable[[], object]) -> Answer:
    """Load a plugin and call its hooks."""
    try:
        plugin = load()
        if isinstance(plugin, ContentFile):
            return Answer(origin, plugin._ready, plugin=plugin)
        content = {id(item): item for item in _content(plugin)}
        held = {id(part): part for item in content.values() for part in held_by(item).values()}
        inside = tuple(held[each] for each in held if each not in content)
        ours = isinstance(plugin, ModuleType) and plugin.__name__.startswith(f"{OURS}.")
        check_ids(content.values(), bare_allowed=ours)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a plugin may raise anything
        return Answer(origin).failed(error)
    return Answer(origin, tuple(content.values()), inside, plugin)


def _content(plugin: object) -> Iterator[Content]:
    if isinstance(plugin, Content | Rules):
        yield from items_of(plugin) if isinstance(plugin, Rules) else [plugin]
        return
    manager = _manager(plugin)
    for hook, kind in HOOKS.items():
        for result in getattr(manager.hook, hook)():
            many = isinstance(result, Iterable) and not isinstance(result, str)
            for item in result if many else [result]:
                if type(item) is not kind:
                    raise PluginError(f"{hook} gave {brief(item)}, not a {kind.__name__}")
                yield item


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        # Before 1.7, pluggy runs every property in its search for hooks.
        member = getattr_static(plugin, name, None)
        if callable(member) or isinstance(member, classmethod):
            return super().parse_hookimpl_opts(plugin, name)
        return None


def _manager(plugin: object) -> pluggy.PluginManager:
    """A manager for this plugin alone, since pluggy cannot always undo a failed registration."""
    manager = _Manager(PROJECT)
    specs: Any = SimpleNamespace(**dict.fromkeys(HOOKS, pluggy.HookspecMarker(PROJECT)(lambda: ())))
    manager.add_hookspecs(specs)
    marked = False
    for name in dir(plugin):
        options = manager.parse_hookimpl_opts(plugin, name)
        if options is None:
            if name in HOOKS:
                raise PluginError(f"{name} lacks the @hookimpl decorator")
            continue
        marked = True
        if isinstance(plugin, type) and "self" in signature(getattr(plugin, name)).parameters:
            kind = plugin.__name__
            raise PluginError(f"{kind} is a class; name an instance of it, as in plugin = {kind}()")
        # An optional hook may be one that a later release adds.
        if (hook := options.get("specname") or name) not in HOOKS and not options["optionalhook"]:
            raise PluginError(f"there is no hook {hook!r}{suggestion(hook, HOOKS)}")
    if not marked:
        raise PluginError(f"{brief(plugin)} has no function marked with @hookimpl")
    manager.register(plugin)
    return manager
