"""Asking one plugin for its content, so that its failure harms no other."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from inspect import getattr_static
from types import ModuleType
from typing import Any

import attrs
import pluggy
from attrs import evolve, field, frozen

from .._game.errors import InvalidLog
from .._rules.origin import Origin
from .._variant.held import Held
from .._variant.variant import Variant
from .._vocabulary.errors import ContentTooLarge, LimitExceeded, PluginError, plugin_line
from .._vocabulary.hooks import PROJECT
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable
from . import hookspecs
from .content_file import ContentFile, Recipe, unpack
from .kinds import HOOKS, NOUNS, PARTS, Content, Key

_OUR_PACKAGE = __name__.partition(".")[0]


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
class Offer:
    """One plugin's answer, before it is held against the others'."""

    origin: Origin
    content: tuple[Content, ...] = ()
    plugin: object = None
    """The module or object whose hooks were called."""
    recipe: Recipe | None = None
    error: str | None = None
    error_type: type[PluginError] = PluginError

    @property
    def claims(self) -> list[Key]:
        """All that it offers, with what a content file has yet to make."""
        pending = self.recipe.pending if self.recipe else ()
        return [*((type(item), item.id) for item in self.content), *pending]

    def failed(self, error: BaseException) -> Offer:
        """The same offer, left out."""
        ours = isinstance(error, PluginError | InvalidLog)
        cause = str(error) if ours else f"{type(error).__name__}: {error}"
        kind = ContentTooLarge if isinstance(error, LimitExceeded) else PluginError
        return evolve(self, error=cause + plugin_line(error), error_type=kind)

    def repeats(self, other: Offer) -> bool:
        """Whether both are one plugin, as when its own tests hand in what is also installed."""
        if self.error or other.error:
            return False
        if self.recipe or other.recipe:
            return self.origin._file == other.origin._file
        if self.plugin is not None and self.plugin is other.plugin:
            return True
        return self.content == other.content and all(map(_same_code, self.content, other.content))

    def __reduce__(self) -> tuple[Any, ...]:
        # A module travels by name, so its hooks are free to make lambdas.
        name = self.origin.plugin
        if name != "__main__" and self.plugin is sys.modules.get(name, False):
            return _from_module, (name,)
        return Offer, attrs.astuple(evolve(self, plugin=None), recurse=False)


def _from_module(name: str) -> Offer:
    return ask(Origin(plugin=name), partial(import_module, name))


def _same_code(one: Any, other: Any) -> bool:
    """Whether equal items have the same functions too, which their equality ignores."""
    if type(one) is not type(other):
        return not callable(one) and not callable(other)
    if isinstance(one, partial):
        return (one.func, one.args, one.keywords) == (other.func, other.args, other.keywords)
    if attrs.has(type(one)) and type(one).__module__.startswith(f"{_OUR_PACKAGE}."):
        names = [each.name for each in attrs.fields(type(one)) if each.init]
        return all(_same_code(getattr(one, name), getattr(other, name)) for name in names)
    return not callable(one) or bool(one == other)


def given_plugin(plugin: object) -> Offer:
    """The content of a module or object with hooks, of a content file, or of a single item."""
    if isinstance(plugin, ContentFile):
        recipe, source = unpack(plugin)
        origin = Origin(plugin=f"content file {recipe.id}", file=source)
        return Offer(origin, recipe.ready, recipe=recipe)
    if isinstance(plugin, Content):
        return ask(Origin(plugin=plugin.id), lambda: plugin)
    return ask(Origin(plugin=getattr(plugin, "__name__", type(plugin).__name__)), lambda: plugin)


def ask(origin: Origin, load: Callable[[], object]) -> Offer:
    """Load a plugin and call its hooks."""
    try:
        plugin = load()
        if isinstance(plugin, ContentFile):
            return evolve(given_plugin(plugin), origin=origin)
        content = (plugin,) if isinstance(plugin, Content) else tuple(_content(plugin))
        ours = isinstance(plugin, ModuleType) and plugin.__name__.startswith(f"{_OUR_PACKAGE}.")
        _check_ids(content, bare_allowed=ours)
        content += _held_by(content)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a plugin may raise anything
        return Offer(origin).failed(error)
    return Offer(origin, content, plugin)


def _held_by(content: tuple[Content, ...]) -> tuple[Content, ...]:
    """What some variants hold and no hook has given, the base game's content aside."""
    variants = [item for item in content if isinstance(item, Variant)]
    ids = [id for each in variants for part in PARTS.values() for id in part.ids(each)]
    ids += [id for each in variants for id in each.boards]
    held: dict[Key, Any] = {
        (type(id.item), id): id.item for id in ids if isinstance(id, Held) and ":" in id
    }
    given = {(type(item), item.id) for item in content}
    return tuple(item for key, item in held.items() if key not in given)


def _content(plugin: object) -> Iterator[Content]:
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
    manager.add_hookspecs(hookspecs)
    marked = False
    for name in dir(plugin):
        options = manager.parse_hookimpl_opts(plugin, name)
        if options is None:
            if name in HOOKS:
                raise PluginError(f"{name} lacks the @hookimpl decorator")
            continue
        marked = True
        # An optional hook may be one that a later release adds.
        if (hook := options.get("specname") or name) not in HOOKS and not options["optionalhook"]:
            raise PluginError(f"there is no hook {hook!r}{suggestion(hook, HOOKS)}")
    if not marked:
        raise PluginError(f"{brief(plugin)} has no function marked with @hookimpl")
    manager.register(plugin)
    return manager


def _check_ids(content: tuple[Content, ...], *, bare_allowed: bool) -> None:
    seen = set()
    for item in content:
        noun = NOUNS[type(item)]
        if ":" not in item.id and not bare_allowed:
            raise PluginError(
                f"the {noun} id {item.id!r} has no namespace, and bare ids belong to the "
                f"base game; write 'yourname:{item.id}'"
            )
        if (noun, item.id) in seen:
            raise PluginError(f"it registers the {noun} {item.id!r} twice")
        seen.add((noun, item.id))
