"""The registry: all the content that games can name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from weakref import ref

from .. import base
from .._board.layout import BoardLayout
from .._play.rules import Rules
from .._variant.variant import Variant
from .._vocabulary.authors import revised
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, listing
from .._vocabulary.values import Immutable
from .catalogue import Catalogue
from .content_file import ContentFile
from .holding import check_ids, held_by, is_same
from .installed import Installed
from .kinds import NOUNS, PARTS, Item, Key, key_of, named_by
from .loading import Answer, PluginReport, given_plugin

AnyVariant = str | Variant | ContentFile | Rules
_Answers = tuple[Answer, ...]


class Registry(Immutable):
    """The content of the base game and of some plugins. Immutable.

    A plugin that fails is left out whole, which is an error only for a game that needs it.

    :param plugins: modules or objects with hooks, content files, or single items of content.
        A variant brings all that it holds.
    :param installed: whether to add the plugins of the installed distributions. They are
        imported when something is first asked that they could have a say in.

    >>> from subdivision_core.base import BASE
    >>> rich = BASE.derive(id="demo:rich", starting_money=10)
    >>> new_game(1, variant="demo:rich", registry=Registry([rich])).view(0).money
    (10,)
    """

    __slots__ = ("__weakref__", "_catalogues", "_rules", "_sources")

    def __init__(self, plugins: Iterable[object] = (), *, installed: bool = True) -> None:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise InvalidArgument(f"give Registry a list of plugins, not {brief(plugins)}")
        given = _joined((), map(given_plugin, (base, *plugins)))
        self.__setstate__((given, Installed() if installed else None, ()))

    def __getstate__(self) -> object:
        return self._sources

    def __setstate__(self, sources: tuple[_Answers, Installed | None, _Answers]) -> None:
        # The base game and the given plugins, the installed ones, and those from `extended`.
        self._sources = sources
        self._catalogues: dict[_Answers, Catalogue] = {}
        self._rules: dict[tuple[str | int, str | None], tuple[Rules, object]] = {}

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

        Of several revisions, it is the highest.

        :raises PluginError: if no plugin has it, or more than one.
        """
        if not isinstance(kind, type) or kind not in NOUNS or not isinstance(id, str):
            raise InvalidArgument(f"expected a kind of content and an id, not {brief((kind, id))}")
        return self._catalogue((kind, id)).find(kind, id)

    def ids(self, kind: type[Item]) -> tuple[str, ...]:
        """The ids of all items of one kind."""
        if not isinstance(kind, type) or kind not in NOUNS:
            raise InvalidArgument(f"expected a kind of content, such as Variant, not {brief(kind)}")
        return self._with_installed().ids(kind)

    def rules(self, variant: AnyVariant = "base", board: str | None = None) -> Rules:
        """A variant's rules on one board, by default its first.

        The board may be any registered one that fits the variant's die. The variant's own
        boards may be named without their namespace.
        """
        if not isinstance(variant, AnyVariant):
            raise InvalidArgument(f"expected a variant or its id, not {brief(variant)}")
        if not isinstance(board, str | None):
            raise InvalidArgument(f"expected a board's id, not {brief(board)}")
        if isinstance(variant, Rules):
            if board not in (None, variant.layout.id, variant.layout.id.partition(":")[2]):
                problem = f"these rules are for {variant.layout.id!r}, not {brief(board)}"
                raise InvalidArgument(problem)
            return variant
        # Equal variants may hold different functions, so objects are told apart by identity.
        key = variant if isinstance(variant, str) else id(variant), board
        if key not in self._rules:
            forget = partial(self._rules.pop, key)  # Once the object has gone.
            watch = None if isinstance(variant, str) else ref(variant, forget)
            self._rules[key] = self._new_rules(variant, board), watch
        return self._rules[key][0]

    def __repr__(self) -> str:
        return f"<Registry of {listing(report.origin.plugin for report in self.plugins)}>"

    def _catalogue(self, *needed: Key, held: Iterable[Key] = ()) -> Catalogue:
        """One that can answer for some ids, with as few imports as possible.

        Whoever holds a plugin's object has imported that plugin already.
        """
        own = self._with(())
        if not all(map(own.is_final, needed)):
            return self._with_installed()
        return own if all(map(own.is_final, held)) else self._with_installed(may_import=False)

    def _with_installed(self, *, may_import: bool = True) -> Catalogue:
        installed = self._sources[1]
        return self._with(installed.answers(may_import=may_import) if installed else ())

    def _with(self, installed: _Answers) -> Catalogue:
        if installed not in self._catalogues:
            (ours, *given), _, extensions = self._sources
            self._catalogues[installed] = Catalogue(_joined((ours, *installed), given), extensions)
        return self._catalogues[installed]

    def _new_rules(self, chosen: str | Variant | ContentFile, board: str | None) -> Rules:
        if isinstance(chosen, ContentFile):
            registry = self.extended(chosen)
            registry._catalogue((Variant, chosen._id)).require(registry._sources[2][-1])
            return registry._new_rules(chosen._id, board)
        if isinstance(chosen, str):
            variant = self.find(Variant, chosen)
        else:
            check_ids([chosen], bare_allowed=is_same(chosen, base.BASE))
            # Rules that held the variant itself would keep their own entry in the cache alive.
            variant = chosen if chosen is base.BASE else revised(chosen)
        if board not in variant.boards:
            own = (id for id in variant.boards if board in (None, id.partition(":")[2]))
            board = next(own, board or "")
        held = [*held_by(variant), key_of(variant)]
        named = [(kind, id) for part, kind in PARTS.items() for id in named_by(variant, part)]
        needed = [key for key in (*named, (BoardLayout, board)) if key not in held]
        return self._catalogue(*needed, held=held).rules(variant, board)


def _joined(first: _Answers, more: Iterable[Answer]) -> _Answers:
    answers = list(first)
    for answer in more:
        if not any(map(answer.repeats, answers)):
            answers.append(answer)
    return tuple(answers)
