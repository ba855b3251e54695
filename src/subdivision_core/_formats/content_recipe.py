"""From a content file's tables to content, on top of the variant that it extends."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._plugins.content_file import Lookup
from .._plugins.kinds import NOUNS, Content, Key
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile, Measure
from .._rules.scoring import ScoringRule
from .._variant import held
from .._variant.deck import Deck
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.authors import Authored, credited, revised
from .._vocabulary.errors import PluginError
from .._vocabulary.text import a, brief, listing, suggestion
from ..base import BASE, measures
from .content_tables import Document, given
from .names import resolve
from .parsing import child
from .strict import located

_ADDABLE: dict[type[Content], str] = {
    ScoringRule: "scoring_rules",
    BonusTile: "bonus_tiles",
    PlayRule: "play_rules",
    Card: "cards",
    Ability: "abilities",
}
"""What a file may ``add``, and the field of ``Variant`` that then lists it."""
_NOT_ADDED: dict[type[Content], str] = {Variant: "'extends'", BoardLayout: "'board'"}


@frozen(kw_only=True, eq=False)
class FileRecipe(Authored):
    """A content file, read as far as it can be without a registry."""

    id: str
    document: Document
    path: str
    boards: tuple[BoardLayout, ...]
    scoring_rules: tuple[ScoringRule, ...]

    @property
    def pending(self) -> tuple[Key, ...]:
        """The items that :meth:`finish` makes."""
        tiles = [(BonusTile, self._prefix + name) for name in sorted(self.document.bonus_tiles)]
        return (*tiles, (Variant, self.id))

    def finish(self, lookup: Lookup) -> tuple[Content, ...]:
        """Its bonus tiles and its variant."""
        document = self.document
        with located(self._at("extends")):
            parent = lookup.find(Variant, document.extends)
            rules = [lookup.find(ScoringRule, id, parent) for id in parent.scoring_rules]
        scored = {rule.category: rule.id for rule in rules}
        with located(self._at("rules")):
            variant = parent.derive(id=self.id, **given(document.rules))
        variant = self._with_improvements(self._with_zones(variant))
        for name, start in sorted(document.counters.items()):
            with located(child(self._at("counters"), name)):
                variant = variant.with_counter(resolve(name, parent.counters), start)
        variant = self._with_decks(variant, lookup)
        tiles = {tile.id: tile for tile in self._tiles(variant)}
        keep = document.keep_base_bonus_tiles
        kept = parent.bonus_tiles if (not tiles if keep is None else keep) else ()
        variant = variant.derive(
            id=self.id,
            boards=self._default_first(parent),
            bonus_tiles=[*({id: id for id in kept} | tiles).values()],
        )
        for index, id in enumerate(document.add):
            with located(child(self._at("add"), index)):
                variant = _with_added(variant, id, lookup, scored)
        for rule in self.scoring_rules:
            variant = variant.with_scoring(rule, replacing=scored.get(rule.category))
        return (*tiles.values(), credited(variant, self))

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
                problem = f"{brief(id)} is no {self.document.extends} zone, and a new one needs"
                raise InvalidLog(f"{problem} per_player{suggestion(id, known)}", path=where)
            with located(where):
                kind = id if id in known else ZoneKind(id=id, per_player=0)
                variant = variant.with_zone(kind, **given(zone))
        return variant

    def _with_improvements(self, variant: Variant) -> Variant:
        document = self.document
        known = [kind.id for kind in variant.improvements]
        built = [zone.builds for zone in variant.zones]
        # There is no telling what a rule written as code will build.
        has_code = (
            document.add or document.decks or any(zone.ability for zone in document.zones.values())
        )
        for id, improvement in sorted(document.improvements.items()):
            where = child(self._at("improvements"), id)
            if id not in known + built and not has_code:
                problem = (
                    f"{brief(id)} is no {self.document.extends} improvement, and no zone builds it"
                )
                raise InvalidLog(problem + suggestion(id, known), path=where)
            with located(where):
                piece = id if id in known else ImprovementKind(id=id)
                variant = variant.with_improvement(piece, **given(improvement))
        return variant

    def _with_decks(self, variant: Variant, lookup: Lookup) -> Variant:
        known = {name: deck for deck in variant.decks for name in (deck.id.split(":")[-1], deck.id)}
        for name, table in sorted(self.document.decks.items()):
            where, settings = child(self._at("decks"), name), given(table)
            if name not in known and table.cards is None:
                problem = f"{brief(name)} is no {self.document.extends} deck, and a new one needs"
                raise InvalidLog(f"{problem} cards{suggestion(name, known)}", path=where)
            if table.cards:
                settings["cards"] = []
            for index, id in enumerate(table.cards or ()):
                with located(child(child(where, "cards"), index)):
                    settings["cards"].append(lookup.find(Card, id, variant))
            with located(where):
                own = name if ":" in name else self._prefix + name
                deck = revised(known[name], **settings) if name in known else Deck(own, **settings)
                variant = variant.with_deck(deck)
        return variant

    def _default_first(self, parent: Variant) -> list[str]:
        own, default = list(held.ids(self.boards)), self.document.board
        boards = own or list(parent.boards)
        if default is None:
            return boards
        known = (*BASE.boards, *parent.boards, *own)
        choices = {name: id for id in known for name in (id.rpartition(":")[2], id)}
        if default not in choices:
            problem = f"there is no board {brief(default)}{suggestion(default, choices)}"
            raise InvalidLog(problem, path=self._at("board"))
        return list(dict.fromkeys([choices[default], *boards]))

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
    kinds = [kind for kind in _ADDABLE if id in lookup.ids(kind)]
    for kind, key in _NOT_ADDED.items():
        if not kinds and id in lookup.ids(kind):
            raise PluginError(f"{id!r} is {a(NOUNS[kind])}, which goes under {key}, not 'add'")
    if not kinds:
        raise lookup.missing(id, *_ADDABLE)
    # A card's ability often has the card's id.
    if len(rivals := [a(NOUNS[kind]) for kind in kinds if kind is not Ability]) > 1:
        raise PluginError(f"{id!r} is the id of {listing(rivals)}, so it is not clear which to add")
    item, name = lookup.find(kinds[0], id, variant), _ADDABLE[kinds[0]]
    if isinstance(item, ScoringRule) and (rival := scored.setdefault(item.category, id)) != id:
        raise PluginError(f"{rival!r} and {id!r} both score the category {item.category!r}")
    if id in (had := getattr(variant, name)):
        return variant
    return variant.derive(id=variant.id, **{name: [*had, item]})
