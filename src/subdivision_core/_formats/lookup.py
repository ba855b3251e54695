"""The rules that a file names: code from the registry, and data from the file if need be."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property, partial
from operator import is_
from typing import Any

from attrs import NOTHING, asdict

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import Rules
from .._play.seat import Seat
from .._plugins.holding import holding
from .._plugins.kinds import NOUNS, PARTS, Content, Key, key_of, named_by, revision_of
from .._plugins.registry import AnyVariant, Registry
from .._rules.bonus import BonusTile, Measure
from .._rules.origin import Origin
from .._variant.deck import Deck
from .._variant.variant import Variant
from .._vocabulary import limits
from .._vocabulary.checks import expect
from .._vocabulary.errors import PluginError
from .._vocabulary.text import brief, listing
from .content_file import read_content
from .content_recipe import measures_of
from .errors import MissingCode
from .names import resolve
from .older import variant_from_changes
from .parsing import child
from .rebuilding import absent_card, absent_measure, recorded_layout, recorded_tile
from .record import Record, describe
from .strict import check_range, class_hook, converter, located, register, structure

register(Deck, class_hook(Deck, converter, to=str, each=str))


def given_or_default(registry: Registry | None) -> Registry:
    """What a reader's ``registry`` argument means."""
    expect(registry := Registry.default() if registry is None else registry, Registry, "a Registry")
    return registry


def _by_name(registry: Registry, variant: AnyVariant, board: str) -> Rules:
    """The rules of a file that records nothing but their ids."""
    if isinstance(variant, str):
        try:
            registry.find(Variant, variant)
        except PluginError as error:
            kind = MissingCode if ":" in variant else InvalidLog
            raise kind(str(error), path="$.variant") from error
    with located("$.board"):
        return registry.rules(variant, board)


class Found:
    """The rules of one file. Nothing that a file names is ever imported.

    :param drawn: the bonus tiles of a log's game; without them, any may be needed.
    """

    def __init__(
        self,
        registry: Registry | None,
        variant: AnyVariant,
        board: str,
        record: Record | None,
        seats: int,
        drawn: Collection[str | None] | None = None,
    ) -> None:
        self._registry, self._drawn = given_or_default(registry), drawn
        self._card_faults: dict[str | None, InvalidLog] = {}
        if record is None or not isinstance(variant, str):
            self.rules = _by_name(self._registry, variant, board)
            return
        check_range(len(record.files), 0, limits.FILES, "$.content.files")
        paths = (f"$.content.files[{n}]" for n in range(len(record.files)))
        files = [read_content(*each, stored=True) for each in zip(record.files, paths, strict=True)]
        self._record, self._files = record, files
        self._registry = self._registry.extended(*files) if files else self._registry
        # A file's own items serve even if what the file extends is gone.
        self._own = {key_of(item): item for file in files for item in file._ready}
        self._held: dict[Key, Content] = {}
        with located("$.content"):
            self.rules = self._rules(self._variant(variant, board, seats), board)

    def require_cards(self, seats: Iterable[Seat]) -> None:
        """Refuse a card that has changed or gone, once somebody holds it."""
        for seat in seats if self._card_faults else ():
            for card in filter(self._card_faults.__contains__, seat.holdings.all_cards):
                raise self._card_faults[card]

    def _variant(self, id: str, board: str, seats: int) -> Variant:
        record = self._record
        known = variant = self._registered((Variant, id), record.variant)
        if known:
            self._held = self._registry._catalogue(held=[(Variant, id)]).held_by(known)
        if record.definition and ":" in id:
            variant = structure(record.definition | {"id": id}, Variant, "$.content.definition")
            # Only a log is held to the registered variant, and what a file extends may move on.
            known = None if self._files or self._drawn is None else known
        variant = variant or variant_from_changes(id, board, record, seats, bool(self._drawn))
        for each in filter(None, (known, variant)):
            record.require(f"variant {id!r}", "$.content.variant", record.variant, describe(each))
            for rule in sorted({*record.scoring_rules} ^ {*each.scoring_rules}):
                was, has = ("it", NOTHING) if rule in record.scoring_rules else (NOTHING, "it")
                where = child("$.content.scoring_rules", rule)
                record.require(f"scoring rule {brief(rule)}", where, was, has)
        return variant

    def _rules(self, variant: Variant, board: str) -> Rules:
        record, key, path = self._record, (BoardLayout, board), "$.content.board"
        layout = None if key in self._own else self._registered(key, record.board)
        layout = layout or recorded_layout(board, record.board, path)
        record.require(f"board {board!r}", path, record.board, describe(layout))
        parts: dict[str, Any] = {
            part: tuple(self._item(part, id, variant) for id in dict.fromkeys(ids))
            for part in PARTS
            for ids in [named_by(variant, part)]
        }
        if self._held and not (self._files or record.skips_unpaid):
            with suppress(PluginError):  # The registry's own rules are quicker, if they will do.
                usual = self._registry.rules(variant.id, board)
                if (usual.variant, usual.layout) == (variant, layout) and all(
                    all(map(is_, parts[part], getattr(usual, part))) for part in parts
                ):
                    return usual
        items = {key: item for key, item in self._held.items() if key not in self._own}
        items |= {key_of(item): item for part in ([layout], *parts.values()) for item in part}
        origins = [Origin(plugin=variant.id)]
        origins += [Origin(plugin=variant.id, **asdict(each)) for each in record.requires]
        origins += [Origin(plugin=file._id, file=file._source) for file in self._files]
        return Rules(
            variant=holding(variant, items),
            layout=layout,
            origins=tuple(origins),
            skips_unpaid=record.skips_unpaid,
            **parts,
        )

    def _registered(self, key: Key, recorded: dict[str, Any] | None = None) -> Any:
        """An item in the revision that is recorded, or else as a new game would take it."""
        revision = recorded.get("revision") if recorded and ":" in key[1] else None
        for item in filter(None, (self._own.get(key), self._held.get(key))):
            if revision in (None, revision_of(item)):
                return item
        catalogue = self._registry._catalogue(key)
        return catalogue.revision(key, revision) if ":" in key[1] else catalogue.find(*key)

    def _item(self, part: str, id: str, variant: Variant) -> Any:
        """One of the items that a variant names."""
        key, path = (PARTS[part], id), child(f"$.content.{part}", id)
        recorded = getattr(self._record, part).get(id)
        exact = self._registered(key, recorded)
        item = exact or self._registered(key)
        if part == "bonus_tiles" and recorded and not exact:
            # A plugin's measure may be the very thing that another revision has changed.
            measure_of = partial(self._measure, variant, or_a_plugins=not item)
            item = recorded_tile(id, recorded, path, measure_of) or item
        try:
            self._require(part, id, recorded, item)
        except InvalidLog as fault:
            # What the game did not use may have changed, or gone.
            if recorded and part == "cards":
                self._card_faults[id] = fault
                if item and item.secret == recorded.get("secret"):
                    return item
                return absent_card(fault, id, recorded, path, awards=self._record.awards)
            is_drawn = self._drawn is None or id in self._drawn
            if recorded and part == "bonus_tiles" and not is_drawn:
                return item or recorded_tile(id, recorded, path, partial(absent_measure, fault))
            raise
        return item

    def _require(self, part: str, id: str, recorded: dict[str, Any] | None, item: object) -> None:
        noun = f"{'tie-break' if part == 'tie_breaks' else NOUNS[PARTS[part]]} {brief(id)}"
        path = child(f"$.content.{part}", id)
        if not item:
            if recorded and "measure" in recorded:
                named = f" {brief(recorded['measure'])}" if recorded["measure"] else ""
                noun = f"measure{named} of the {noun}"
            raise MissingCode(f"the {noun} is code that is not here; {self._advice}", path=path)
        if recorded or part not in ("bonus_tiles", "cards"):  # A variant may gain those.
            self._record.require(noun, path, recorded or NOTHING, describe(item, part))

    def _measure(self, variant: Variant, id: str | None, *, or_a_plugins: bool) -> Measure | None:
        known = measures_of(variant)
        if id and or_a_plugins and resolve(id, known) not in known:
            plugins = [item for plugin in self._registry.plugins for item in plugin.content]
            theirs = [item.measure for item in plugins if isinstance(item, BonusTile)]
            known = {each.id: each for each in theirs if isinstance(each, Measure)}
        return known.get(resolve(id, known)) if id else None

    @cached_property
    def _advice(self) -> str:
        from importlib.metadata import distributions  # Slow, and seldom needed.

        needs = self._record.requires
        absent = [need for need in needs if not [*distributions(name=need.distribution)]]
        advice = [f"install {listing(map(str, absent))}"] if absent else []
        advice += [
            f"the plugin {plugin.origin} was left out: {plugin.error[:1000]}"
            for plugin in self._registry.plugins
            if plugin.error
        ]
        if not absent:
            advice += [f"the game was played with {listing(map(str, needs))}"] * bool(needs)
            advice += ["pass registry=Registry([...]) with it"]
        return "; ".join(advice)
