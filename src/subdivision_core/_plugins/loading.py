"""Asking one plugin for its content, so that its failure harms no other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from types import ModuleType

import pluggy
from attrs import field, frozen

from .._rules.origin import Origin
from .._vocabulary.errors import PluginError, plugin_line
from .._vocabulary.hooks import PROJECT
from .._vocabulary.text import brief, suggestion
from . import hookspecs
from .content_file import ContentFile
from .hookspecs import HOOKS, NOUNS, Content

_OUR_PACKAGE = __name__.partition(".")[0]


@frozen(kw_only=True)
class PluginReport:
    """What one plugin gave a registry, or why it was left out."""

    origin: Origin
    """The plugin."""
    content: tuple[Content, ...] = field(default=(), repr=False)
    """What it registered; nothing if it was left out."""
    error: str | None = None
    """Why it was left out, if it was."""


def installed_plugins() -> Iterator[PluginReport]:
    """Every entry point's content, in an order that does not depend on the file system."""
    from importlib.metadata import entry_points  # Slow, and not needed at import.

    found = [
        (point.dist.name if point.dist else "", point.name, point.value, point)
        for point in entry_points(group=PROJECT)
    ]
    for distribution, name, _, point in sorted(found, key=lambda entry: entry[:3]):
        version = point.dist.version if point.dist else None
        origin = Origin(plugin=name, distribution=distribution or None, version=version)
        yield _report(origin, point.load)


def given_plugin(plugin: object) -> PluginReport:
    """The content of a module or object with hooks, of a content file, or of a single item."""
    if isinstance(plugin, ContentFile):
        origin = Origin(plugin=f"content file {plugin.variant.id}", file=plugin._source)
    elif isinstance(plugin, Content):
        origin = Origin(plugin=plugin.id)
    else:
        origin = Origin(plugin=getattr(plugin, "__name__", type(plugin).__name__))
    return _report(origin, lambda: plugin)


def _report(origin: Origin, load: Callable[[], object]) -> PluginReport:
    try:
        plugin = load()
        content = tuple(_content(plugin))
        ours = isinstance(plugin, ModuleType) and plugin.__name__.startswith(f"{_OUR_PACKAGE}.")
        _check_ids(content, bare_allowed=ours)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a plugin may raise anything
        cause = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
        return PluginReport(origin=origin, error=cause + plugin_line(error))
    return PluginReport(origin=origin, content=content)


def _content(plugin: object) -> Iterator[Content]:
    if isinstance(plugin, ContentFile):
        yield from (*plugin._items, plugin.variant)
    elif isinstance(plugin, Content):
        yield plugin
    else:
        manager = _manager(plugin)
        for hook, kind in HOOKS.items():
            for result in getattr(manager.hook, hook)():
                many = isinstance(result, Iterable) and not isinstance(result, str)
                for item in result if many else [result]:
                    if type(item) is not kind:
                        raise PluginError(f"{hook} gave {brief(item)}, not a {kind.__name__}")
                    yield item


def _manager(plugin: object) -> pluggy.PluginManager:
    """A manager for this plugin alone, since pluggy cannot always undo a failed registration."""
    manager = pluggy.PluginManager(PROJECT)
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
