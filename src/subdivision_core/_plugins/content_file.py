"""A content file, as a registry takes it."""

from collections.abc import Callable, Iterable
from typing import Protocol

from attrs import field, frozen

from .._variant.variant import Variant
from .._vocabulary.values import Immutable
from .kinds import Content, Item, Key


class Lookup(Protocol):
    """Where a file finds the content that it names."""

    def find(self, kind: type[Item], id: str, holder: Variant | None = None) -> Item:
        """The item, as a variant would take it, or a :class:`PluginError`."""

    def ids(self, kind: type) -> tuple[str, ...]:
        """The ids of all items of one kind."""

    def missing(self, id: str, *kinds: type) -> Exception:
        """The error for an id that is of none of these kinds."""


@frozen(kw_only=True, repr=False)
class ContentFile(Immutable):
    """The content of a TOML file, from :func:`load_content`.

    Pass it as ``variant=``, or to a :class:`Registry` as a plugin.
    """

    _source: str
    """All of it as JSON, for logs to carry."""
    _id: str
    _extends: str
    _ready: tuple[Content, ...] = field(eq=False)
    """The items that need no registry."""
    _pending: tuple[Key, ...] = field(eq=False)
    """Those that build on what only a registry knows, which the next makes."""
    _finish: Callable[[Lookup], Iterable[Content]] = field(eq=False)
    _by_default: Callable[["ContentFile"], Variant] = field(eq=False)

    @property
    def variant(self) -> Variant:
        """The variant that the file defines.

        :raises PluginError: if it builds on content that the default registry lacks.
        """
        return self._by_default(self)

    def __repr__(self) -> str:
        return f"<ContentFile {self._id}>"
