"""A content file, as a registry takes it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from attrs import field, frozen

from .._variant.variant import Variant
from .._vocabulary.values import Immutable
from .kinds import Content, Item, Key


class Lookup(Protocol):
    """Where a file finds the content that it names."""

    def find(self, kind: type[Item], id: str) -> Item:
        """The item, or a :class:`PluginError`."""

    def has(self, kind: type, id: str) -> bool:
        """Whether any plugin claims the id."""

    def missing(self, id: str, *kinds: type) -> Exception:
        """The error for an id that is of none of these kinds."""


class Recipe(Protocol):
    """A file as read. What it builds on may be known only to the registry that it joins."""

    @property
    def id(self) -> str:
        """That of its variant."""

    @property
    def extends(self) -> str:
        """The id of the variant that it starts from."""

    @property
    def ready(self) -> tuple[Content, ...]:
        """The items that needed no registry."""

    @property
    def pending(self) -> tuple[Key, ...]:
        """The items that :meth:`finish` makes."""

    def finish(self, lookup: Lookup) -> Iterable[Content]:
        """Make the pending items."""

    def variant(self, file: ContentFile) -> Variant:
        """Its variant, where no registry is given."""


@frozen(kw_only=True, repr=False)
class ContentFile(Immutable):
    """The content of a TOML file, from :func:`load_content`.

    Pass it as ``variant=``, or to a :class:`Registry` as a plugin.
    """

    _recipe: Recipe = field(eq=False)
    _source: str

    @property
    def variant(self) -> Variant:
        """The variant that the file defines.

        :raises PluginError: if it builds on content that the default registry lacks.
        """
        return self._recipe.variant(self)

    def __repr__(self) -> str:
        return f"<ContentFile {self._recipe.id}>"


def variant_id(file: ContentFile) -> str:
    """The id of a file's variant, for which nothing is looked up."""
    return file._recipe.id


def unpack(file: ContentFile) -> tuple[Recipe, str]:
    """A file's recipe, and all of it as JSON for logs to carry."""
    return file._recipe, file._source
