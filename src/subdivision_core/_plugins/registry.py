"""The registry: all the content that games can name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import TypeVar, cast

from attrs import evolve, frozen

from .. import base
from .._board.layout import BoardLayout
from .._rules.bonus import BonusTile
from .._rules.origin import Origin
from .._rules.rules import Rules, check_content
from .._rules.scoring import ScoringRule
from .._rules.variant import Variant
from .._vocabulary.errors import InvalidArgument, PluginError
from .._vocabulary.text import brief, listing, suggestion
from .content_file import ContentFile
from .hookspecs import NOUNS, Content
from .loading import PluginReport, given_plugin, installed_plugins

Item = TypeVar("Item", bound=Content)
_Claims = Mapping[tuple[type, str], tuple[tuple[Content, Origin], ...]]


@frozen(init=False, eq=False, repr=False)
class Registry:
    """The content of the base game and of some plugins. Immutable.

    A plugin that fails is left out whole, which is an error only for a game that needs it.

    :param plugins: modules or objects with hooks, content files, or single items of content.
    :param installed: whether to add the plugins of the installed distributions.

    >>> from subdivision_core.base import BASE
    >>> rich = BASE.derive(id="demo:rich", starting_money=10)
    >>> new_game(1, variant="demo:rich", registry=Registry([rich])).view(0).money
    (10,)
    """

    plugins: tuple[PluginReport, ...]
    """Every plugin that was tried, in order, with its content or its failure."""
    _claims: _Claims
    # Plugins from this position on were added by `extended`, and override earlier ones.
    _extensions_from: int

    def __init__(self, plugins: Iterable[object] = (), *, installed: bool = True) -> None:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise InvalidArgument(f"give Registry a list of plugins, not {brief(plugins)}")
        reports = [given_plugin(base), *(installed_plugins() if installed else ())]
        for report in map(given_plugin, plugins):
            # A plugin's own tests hand in the module that is also installed.
            if report.error or all(report.content != other.content for other in reports):
                reports.append(report)
        self._settle(reports, len(reports))

    @staticmethod
    @cache
    def default() -> Registry:
        """The base game and the installed plugins, looked up once, on first use."""
        return Registry()

    def extended(self, *plugins: object) -> Registry:
        """A registry with more plugins, whose content takes the place of any with the same id."""
        registry = object.__new__(Registry)
        registry._settle([*self.plugins, *map(given_plugin, plugins)], self._extensions_from)
        return registry

    def find(self, kind: type[Item], id: str) -> Item:
        """The item of one kind with an id, as in ``find(BoardLayout, "crosstown")``.

        :raises PluginError: if no plugin has it, or more than one.
        """
        return self._claim(kind, id)[0]

    def ids(self, kind: type[Item]) -> tuple[str, ...]:
        """The ids of all items of one kind."""
        return tuple(id for claimed, id in self._claims if claimed is kind)

    def rules(
        self, variant: str | Variant | ContentFile = "base", board: str | None = None
    ) -> Rules:
        """A variant's rules on one board, by default its first.

        The board may be any registered one that fits the variant's die. The variant's own
        boards may be named without their namespace.
        """
        if not isinstance(variant, str | Variant | ContentFile):
            raise InvalidArgument(f"expected a variant or its id, not {brief(variant)}")
        if not isinstance(board, str | None):
            raise InvalidArgument(f"expected a board's id, not {brief(board)}")
        return _rules(self, variant, board)

    def __repr__(self) -> str:
        return f"<Registry of {listing(report.origin.plugin for report in self.plugins)}>"

    def _settle(self, reports: list[PluginReport], extensions_from: int) -> None:
        """Leave out plugins with invalid variants, and then those that relied on them."""
        object.__setattr__(self, "_extensions_from", extensions_from)
        while True:
            claims: dict[tuple[type, str], tuple[tuple[Content, Origin], ...]] = {}
            for position, report in enumerate(reports):
                for item in report.content:
                    key = (type(item), item.id)
                    earlier = claims.get(key, ()) if position < extensions_from else ()
                    claims[key] = (*earlier, (item, report.origin))
            object.__setattr__(self, "plugins", tuple(reports))
            object.__setattr__(self, "_claims", MappingProxyType(claims))
            reports = [self._checked(report) for report in reports]
            if all(old is new for old, new in zip(self.plugins, reports, strict=True)):
                return

    def _checked(self, report: PluginReport) -> PluginReport:
        try:
            for variant in report.content:
                if isinstance(variant, Variant):
                    check_content(
                        variant,
                        self._named(variant, BoardLayout, variant.boards),
                        self._named(variant, BonusTile, variant.bonus_tiles),
                        self._named(variant, ScoringRule, variant.scoring_rules),
                    )
        except PluginError as error:
            return evolve(report, content=(), error=str(error))
        return report

    def _named(self, variant: Variant, kind: type[Item], ids: tuple[str, ...]) -> tuple[Item, ...]:
        """The items that a variant names. An id claimed twice is an error only when used."""
        try:
            return tuple(
                self.find(kind, id) for id in ids if len(self._claims.get((kind, id), ())) < 2
            )
        except PluginError as error:
            raise PluginError(
                f"variant {variant.id!r} names content that no hook returns, and that was not "
                f"given to a Registry: {error}"
            ) from None

    def _claim(self, kind: type[Item], id: str) -> tuple[Item, Origin]:
        claims = self._claims.get((kind, id), ())
        if len(claims) == 1:
            return cast("tuple[Item, Origin]", claims[0])
        noun = NOUNS[kind]
        if claims:
            plugins = listing(str(origin) for _, origin in claims)
            raise PluginError(f"the {noun} {id!r} is claimed by {plugins}; keep only one of them")
        failures = "".join(
            f" (the plugin {report.origin} was left out: {report.error})"
            for report in self.plugins
            if report.error and ":" in id
        )
        raise PluginError(
            f"there is no {noun} {brief(id)}{suggestion(id, self.ids(kind))}{failures}"
        )


@lru_cache(maxsize=128)
def _rules(registry: Registry, chosen: str | Variant | ContentFile, board: str | None) -> Rules:
    if not isinstance(chosen, str):
        id = chosen.id if isinstance(chosen, Variant) else chosen.variant.id
        if all(item != chosen for item, _ in registry._claims.get((Variant, id), ())):
            registry = registry.extended(chosen)
            if error := registry.plugins[-1].error:
                raise PluginError(error)
        chosen = id
    variant = registry.find(Variant, chosen)
    if board is None:
        board = variant.boards[0]
    elif board not in variant.boards:
        board = next((own for own in variant.boards if own.partition(":")[2] == board), board)
    used: list[tuple[type[Content], str]] = [(Variant, variant.id), (BoardLayout, board)]
    used += [(BonusTile, id) for id in variant.bonus_tiles]
    used += [(ScoringRule, id) for id in variant.scoring_rules]
    return Rules(
        variant=variant,
        layout=registry.find(BoardLayout, board),
        bonus_tiles=tuple(registry.find(BonusTile, id) for id in variant.bonus_tiles),
        scoring_rules=tuple(registry.find(ScoringRule, id) for id in variant.scoring_rules),
        origins=tuple(dict.fromkeys(registry._claim(kind, id)[1] for kind, id in used)),
    )
