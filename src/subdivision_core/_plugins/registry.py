"""The registry: all the content that games can name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any
from weakref import finalize

from .. import base
from .._board.layout import BoardLayout
from .._play.rules import Rules
from .._variant.variant import Variant
from .._vocabulary.authors import revised
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, listing
from .._vocabulary.values import Immutable
from .catalogue import Catalogue
from .content_file import ContentFile, variant_id
from .installed import Installed
from .kinds import NOUNS, PARTS, Item, Key
from .loading import Offer, PluginReport, given_plugin

_Offers = tuple[Offer, ...]
_ByBoard = dict[str | None, Rules]


class Registry(Immutable):
    """The content of the base game and of some plugins. Immutable.

    A plugin that fails is left out whole, which is an error only for a game that needs it.

    :param plugins: modules or objects with hooks, content files, or single items of content.
    :param installed: whether to add the plugins of the installed distributions. They are
        imported when something is first asked that they could have a say in.

    >>> from subdivision_core.base import BASE
    >>> rich = BASE.derive(id="demo:rich", starting_money=10)
    >>> new_game(1, variant="demo:rich", registry=Registry([rich])).view(0).money
    (10,)
    """

    __slots__ = ("__weakref__", "_all", "_known", "_own", "_sources")

    def __init__(self, plugins: Iterable[object] = (), *, installed: bool = True) -> None:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise InvalidArgument(f"give Registry a list of plugins, not {brief(plugins)}")
        given = _joined((), map(given_plugin, (base, *plugins)))
        self.__setstate__((given, Installed() if installed else None, ()))

    def __getstate__(self) -> object:
        return self._sources

    def __setstate__(self, sources: tuple[_Offers, Installed | None, _Offers]) -> None:
        # The base game and the given plugins, the installed ones, and those from `extended`.
        self._sources = sources
        self._own: Catalogue | None = None
        self._all: Catalogue | None = None
        self._known: dict[str | int, _ByBoard] = {}

    @staticmethod
    @cache
    def default() -> Registry:
        """The base game and the installed plugins, which are looked up once, when needed."""
        return Registry()

    @property
    def plugins(self) -> tuple[PluginReport, ...]:
        """Every plugin that was tried, in order, with its content or its failure."""
        return self._with_installed().reports()

    def extended(self, *plugins: object) -> Registry:
        """A registry with more plugins, whose content takes the place of any with the same id."""
        given, installed, extensions = self._sources
        registry = object.__new__(Registry)
        registry.__setstate__((given, installed, (*extensions, *map(given_plugin, plugins))))
        return registry

    def find(self, kind: type[Item], id: str) -> Item:
        """The item of one kind with an id, as in ``find(BoardLayout, "crosstown")``.

        :raises PluginError: if no plugin has it, or more than one.
        """
        if not isinstance(kind, type) or kind not in NOUNS or not isinstance(id, str):
            raise InvalidArgument(f"expected a kind of content and an id, not {brief((kind, id))}")
        return self._catalogue(kind, id).find(kind, id)

    def ids(self, kind: type[Item]) -> tuple[str, ...]:
        """The ids of all items of one kind."""
        if not isinstance(kind, type) or kind not in NOUNS:
            raise InvalidArgument(f"expected a kind of content, such as Variant, not {brief(kind)}")
        return self._with_installed().ids(kind)

    def rules(
        self, variant: str | Variant | ContentFile | Rules = "base", board: str | None = None
    ) -> Rules:
        """A variant's rules on one board, by default its first.

        The board may be any registered one that fits the variant's die. The variant's own
        boards may be named without their namespace.
        """
        if isinstance(variant, Rules):
            if board not in (None, variant.layout.id, variant.layout.id.partition(":")[2]):
                raise InvalidArgument(
                    f"these rules are for {variant.layout.id!r}, not {brief(board)}"
                )
            return variant
        if not isinstance(variant, str | Variant | ContentFile):
            raise InvalidArgument(f"expected a variant or its id, not {brief(variant)}")
        if not isinstance(board, str | None):
            raise InvalidArgument(f"expected a board's id, not {brief(board)}")
        # Equal variants may hold different functions, so objects are told apart by identity.
        key = variant if isinstance(variant, str) else id(variant)
        if (rules := self._known.get(key, {}).get(board)) is None:
            rules = self._new_rules(variant, board)
            if not isinstance(variant, str) and key not in self._known:
                finalize(variant, self._known.pop, key, None)
            self._known.setdefault(key, {})[board] = rules
        return rules

    def __repr__(self) -> str:
        return f"<Registry of {listing(report.origin.plugin for report in self.plugins)}>"

    def _catalogue(self, kind: type, id: str) -> Catalogue:
        """One that can answer for an id, without the installed plugins if possible."""
        own = self._without_installed()
        return own if own.is_final(kind, id) else self._with_installed()

    def _without_installed(self) -> Catalogue:
        if self._own is None:
            given, _, extensions = self._sources
            self._own = Catalogue(given, extensions)
        return self._own

    def _with_installed(self) -> Catalogue:
        (ours, *given), installed, extensions = self._sources
        if installed is None:
            return self._without_installed()
        if self._all is not None:
            return self._all
        offers, final = installed.offers()
        catalogue = Catalogue(_joined((ours, *offers), given), extensions)
        if final:
            self._all = catalogue
        return catalogue

    def _new_rules(self, chosen: str | Variant | ContentFile, board: str | None) -> Rules:
        if isinstance(chosen, str):
            return self._assemble(chosen, board)
        if isinstance(chosen, ContentFile):
            id, registry = variant_id(chosen), self.extended(chosen)
        elif self._registers(chosen):
            return self.rules(chosen.id, board)
        else:
            # Rules that held the variant itself would keep their own entry in the cache alive.
            id, registry = chosen.id, self.extended(revised(chosen))
        registry._catalogue(Variant, id).require(registry._sources[2][-1])
        return registry._assemble(id, board)

    def _registers(self, variant: Variant) -> bool:
        """Whether a variant is a plugin's, which a log should then name as its origin."""
        given, installed, extensions = self._sources
        offers = [*given, *extensions]
        if installed and ":" in variant.id:
            offers += installed.imported()  # Whoever holds a plugin's variant has imported it.
        if all(item is not variant for offer in offers for item in offer.content):
            return False
        catalogue = self._catalogue(Variant, variant.id)
        return catalogue.has(Variant, variant.id) and self.find(Variant, variant.id) is variant

    def _assemble(self, id: str, board: str | None) -> Rules:
        variant = self.find(Variant, id)
        if board is None:
            board = variant.boards[0]
        elif board not in variant.boards:
            board = next((own for own in variant.boards if own.partition(":")[2] == board), board)
        used: list[Key] = [(Variant, id), (BoardLayout, board)]
        used += [(kind, each) for kind, ids in PARTS.values() for each in ids(variant)]
        parts: dict[str, Any] = {
            name: tuple(self.find(kind, each) for each in ids(variant))
            for name, (kind, ids) in PARTS.items()
        }
        origins = [origin for key in used for origin in self._catalogue(*key).origins(*key)]
        layout = self.find(BoardLayout, board)
        return Rules(variant=variant, layout=layout, origins=tuple(dict.fromkeys(origins)), **parts)


def _joined(first: _Offers, more: Iterable[Offer]) -> _Offers:
    offers = list(first)
    for offer in more:
        if not any(map(offer.repeats, offers)):
            offers.append(offer)
    return tuple(offers)
