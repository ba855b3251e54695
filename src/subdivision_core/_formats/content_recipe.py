"""From a content file's tables to content, on top of the variant that it extends."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._plugins.content_file import ContentFile, Lookup
from .._plugins.kinds import ADDABLE, NOUNS, Content, Key
from .._plugins.registry import Registry
from .._rules.behaviour import Ability
from .._rules.bonus import BonusTile, Measure
from .._rules.scoring import ScoringRule
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.authors import Authored, credited
from .._vocabulary.errors import PluginError
from .._vocabulary.text import a, brief, listing, suggestion
from ..base import BASE, measures
from .content_tables import Document, given
from .parsing import child
from .strict import located

_NOT_ADDED: dict[type[Content], str] = {
    Ability: "'ability' in [zones.KIND]",
    Variant: "'extends'",
    BoardLayout: "'board'",
}


@frozen(kw_only=True, eq=False)
class FileRecipe(Authored):
    """A content file, read as far as it can be without a registry."""

    id: str
    document: Document
    path: str
    boards: tuple[BoardLayout, ...]
    scoring_rules: tuple[ScoringRule, ...]
    finished: tuple[Content, ...] = ()
    """What :meth:`finish` made already, if the file names no plugin's content."""

    @property
    def extends(self) -> str:
        """The id of the variant that it starts from."""
        return self.document.extends

    @property
    def ready(self) -> tuple[Content, ...]:
        """The items that needed no registry."""
        return (*self.boards, *self.scoring_rules, *self.finished)

    @property
    def pending(self) -> tuple[Key, ...]:
        """The items that :meth:`finish` makes."""
        tiles = [(BonusTile, self._prefix + name) for name in sorted(self.document.bonus_tiles)]
        return () if self.finished else (*tiles, (Variant, self.id))

    def variant(self, file: ContentFile) -> Variant:
        """Its variant, by the default registry if it needs one."""
        made = [item for item in self.finished if isinstance(item, Variant)]
        return made[0] if made else Registry.default().rules(file).variant

    def finish(self, lookup: Lookup) -> tuple[Content, ...]:
        """Its bonus tiles and its variant."""
        document = self.document
        with located(self._at("extends")):
            parent = lookup.find(Variant, self.extends)
            scored = {lookup.find(ScoringRule, id).category: id for id in parent.scoring_rules}
        with located(self._at("rules")):
            variant = parent.derive(id=self.id, **given(document.rules))
        variant = self._with_improvements(self._with_zones(variant))
        tiles = tuple(self._tiles(variant))
        keep = document.keep_base_bonus_tiles
        kept = parent.bonus_tiles if (not tiles if keep is None else keep) else ()
        variant = variant.derive(
            id=self.id,
            boards=self._default_first(parent),
            bonus_tiles=list(dict.fromkeys([*kept, *(tile.id for tile in tiles)])),
        )
        for index, id in enumerate(document.add):
            with located(child(self._at("add"), index)):
                variant = _with_added(variant, id, lookup, scored)
        for rule in self.scoring_rules:
            variant = variant.with_scoring(rule, replacing=scored.get(rule.category))
        return (*tiles, credited(variant, self))

    @property
    def _prefix(self) -> str:
        return f"{self.id.partition(':')[0]}:"

    def _at(self, key: str) -> str:
        return child(self.path, key)

    def _with_zones(self, variant: Variant) -> Variant:
        known = [kind.id for kind in variant.zones]
        for id, zone in sorted(self.document.zones.items()):
            where = child(self._at("zones"), id)
            if id not in known and zone.per_player is None:
                problem = f"{brief(id)} is no {self.extends} zone, and a new one needs per_player"
                raise InvalidLog(problem + suggestion(id, known), path=where)
            with located(where):
                kind = id if id in known else ZoneKind(id=id, per_player=0)
                variant = variant.with_zone(kind, **given(zone))
        return variant

    def _with_improvements(self, variant: Variant) -> Variant:
        document = self.document
        known = [kind.id for kind in variant.improvements]
        built = [zone.builds for zone in variant.zones]
        # There is no telling what a rule written as code will build.
        has_code = document.add or any(zone.ability for zone in document.zones.values())
        for id, improvement in sorted(document.improvements.items()):
            where = child(self._at("improvements"), id)
            if id not in known + built and not has_code:
                problem = f"{brief(id)} is no {self.extends} improvement, and no zone builds it"
                raise InvalidLog(problem + suggestion(id, known), path=where)
            with located(where):
                piece = id if id in known else ImprovementKind(id=id)
                variant = variant.with_improvement(piece, **given(improvement))
        return variant

    def _default_first(self, parent: Variant) -> list[str]:
        own, default = [board.id for board in self.boards], self.document.board
        boards = own or list(parent.boards)
        if default is None:
            return boards
        choices = {id.rpartition(":")[2]: id for id in (*BASE.boards, *parent.boards, *own)}
        if default not in (*choices, *parent.boards, *own):
            problem = f"there is no board {brief(default)}{suggestion(default, choices)}"
            raise InvalidLog(problem, path=self._at("board"))
        return list(dict.fromkeys([choices.get(default, default), *boards]))

    def _tiles(self, variant: Variant) -> Iterator[BonusTile]:
        known = measures_of(variant)
        spellings = {re.sub("[_-]", "", id): measure for id, measure in known.items()}
        for name, tile in sorted(self.document.bonus_tiles.items()):
            where = child(self._at("bonus_tiles"), name)
            measure = known.get(tile.measure) or spellings.get(re.sub("[_-]", "", tile.measure))
            if measure is None:
                near = suggestion(tile.measure, known)
                problem = f"there is no measure {brief(tile.measure)}{near}"
                raise InvalidLog(problem, path=child(where, "measure"))
            with located(where):
                settings: dict[str, Any] = given(tile) | {"measure": measure}
                made = BonusTile(id=self._prefix + name, **settings)
            if tile.round > variant.rounds:
                problem = f"the game has only {variant.rounds} rounds, so it would never be drawn"
                raise InvalidLog(problem, path=child(where, "round"))
            yield made


def measures_of(variant: Variant) -> dict[str, Measure]:
    """Our measures that a file may name, by id."""
    named = [getattr(measures, name) for name in measures.__all__]
    named += [measures.tiles(kind.id) for kind in variant.zones + variant.improvements]
    return {measure.id: measure for measure in reversed(named) if isinstance(measure, Measure)}


def _with_added(variant: Variant, id: str, lookup: Lookup, scored: dict[str, str]) -> Variant:
    """The variant with one more registered item. A scoring rule joins ``scored``, by category."""
    kinds = [kind for kind in ADDABLE if lookup.has(kind, id)]
    for kind, key in _NOT_ADDED.items():
        if not kinds and lookup.has(kind, id):
            raise PluginError(f"{id!r} is {a(NOUNS[kind])}, which goes under {key}, not 'add'")
    if not kinds:
        raise lookup.missing(id, *ADDABLE)
    if len(kinds) > 1:
        nouns = listing(f"a {NOUNS[kind]}" for kind in kinds)
        raise PluginError(f"{id!r} is the id of {nouns}, so it is not clear which to add")
    item, name = lookup.find(kinds[0], id), ADDABLE[kinds[0]]
    if isinstance(item, ScoringRule) and (rival := scored.setdefault(item.category, id)) != id:
        raise PluginError(f"{rival!r} and {id!r} both score the category {item.category!r}")
    ids = list(dict.fromkeys([*getattr(variant, name), id]))
    return variant.derive(id=variant.id, **{name: ids})
