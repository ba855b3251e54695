"""The rules that a file names: from the registry, and what that lacks from the file's own data."""

from collections.abc import Collection
from typing import Any

from attrs import asdict, frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import Rules
from .._plugins.content_file import unpack
from .._plugins.kinds import NOUNS, PARTS
from .._plugins.registry import Registry
from .._rules.bonus import BonusTile, Measure
from .._rules.origin import Origin
from .._variant.deck import Deck
from .._variant.variant import Variant
from .._vocabulary import limits
from .._vocabulary.checks import expect
from .._vocabulary.errors import PluginError
from .._vocabulary.text import brief, listing
from ..base import BASE
from .content_file import read_content
from .content_recipe import measures_of
from .names import resolve
from .parsing import child
from .record import Record, check_record
from .strict import located, structure


@frozen
class _Changes:
    revision: int
    changes: dict[str, Any]


@frozen
class _Board:
    revision: int
    shape: tuple[str, ...]
    parcels: dict[str, str]
    highway: str


@frozen
class _Tile:
    revision: int
    round: int
    measure: str | None
    at_least: int
    money: int
    activate: tuple[str, ...]
    points: int = 0


def given_or_default(registry: Registry | None) -> Registry:
    """What a reader's ``registry`` argument means."""
    expect(registry := Registry.default() if registry is None else registry, Registry, "a Registry")
    return registry


def find_rules(
    registry: Registry | None,
    variant: str,
    board: str,
    record: Record | None,
    seats: int,
    drawn: Collection[str | None] | None = None,
) -> Rules:
    """Look the ids up, and hold them to the record. Nothing that a file names is ever imported."""
    registry = given_or_default(registry)
    if record is None:
        with located("$.variant"):
            registry.find(Variant, variant)
        with located("$.board"):
            return registry.rules(variant, board)
    with located("$.content"):
        rules = _Sources(registry, record).rules(variant, board, seats, drawn)
    check_record(record, rules, record.bonus_tiles if drawn is None else drawn)
    return rules


class _Sources:
    """Where the content of one file can come from."""

    def __init__(self, registry: Registry, record: Record) -> None:
        paths = (f"$.content.files[{n}]" for n in range(len(record.files)))
        files = [read_content(*each, stored=True) for each in zip(record.files, paths, strict=True)]
        self.registry, self.record = registry.extended(*files) if files else registry, record
        self.files = [*map(unpack, files)]
        # A file's own items serve even if what the file extends is gone.
        self.own = {(type(item), item.id): item for file, _ in self.files for item in file.ready}

    def rules(self, id: str, board: str, seats: int, drawn: Collection[str | None] | None) -> Rules:
        record = self.record
        if record.definition is None:
            variant = self._find(Variant, id)
        else:
            variant = structure(record.definition, Variant, "$.content.definition")
        layout = None if (BoardLayout, board) in self.own else self._find(BoardLayout, board)
        if variant and layout and not self.files and record.definition is None:
            return self.registry.rules(id, board)
        variant = variant or _variant(id, board, record, seats, has_drawn=bool(drawn))
        parts: dict[str, Any] = {
            key: tuple(self._part(kind, each, key, variant) for each in ids(variant))
            for key, (kind, ids) in PARTS.items()
        }
        origins = [Origin(plugin=id), *(Origin(plugin=id, **asdict(r)) for r in record.requires)]
        origins += [Origin(plugin=file.id, file=source) for file, source in self.files]
        layout = layout or _layout(board, structure(record.board, _Board, "$.content.board"))
        return Rules(variant=variant, layout=layout, origins=tuple(origins), **parts)

    def _find(self, kind: Any, id: str) -> Any:
        """A registered item, or ``None`` if a file may stand in for it."""
        try:
            return self.own.get((kind, id)) or self.registry.find(kind, id)
        except PluginError:
            if ":" not in id or id in self.registry.ids(kind):
                raise
            return None

    def _part(self, kind: type, id: str, key: str, variant: Variant) -> Any:
        if item := self._find(kind, id):
            return item
        where, lacking = child(f"$.content.{key}", id), f"the {NOUNS[kind]} {brief(id)}"
        if kind is BonusTile and id in self.record.bonus_tiles:
            tile = structure(self.record.bonus_tiles[id], _Tile, where)
            if measure := tile.measure and self._measure(tile.measure, variant):
                values: dict[str, Any] = asdict(tile) | {"measure": measure}
                return BonusTile(id=id, **values)
            named = f" {brief(tile.measure)}" if tile.measure else ""
            lacking = f"the measure{named} of {lacking}"
        raise InvalidLog(f"{lacking} is code that is not here; {self._advice()}", path=where)

    def _measure(self, id: str, variant: Variant) -> Measure | None:
        known = measures_of(variant)
        if resolve(id, known) not in known:
            plugins = [item for plugin in self.registry.plugins for item in plugin.content]
            theirs = [item.measure for item in plugins if isinstance(item, BonusTile)]
            known = {each.id: each for each in theirs if isinstance(each, Measure)}
        return known.get(resolve(id, known))

    def _advice(self) -> str:
        from importlib.metadata import distributions  # Slow, and seldom needed.

        needs = self.record.requires
        absent = [need for need in needs if not [*distributions(name=need.distribution)]]
        advice = [f"install {listing(map(str, absent))}"] if absent else []
        advice += [
            f"the plugin {plugin.origin} was left out: {plugin.error[:1000]}"
            for plugin in self.registry.plugins
            if plugin.error
        ]
        if not absent:
            advice += [f"the game was played with {listing(map(str, needs))}"] * bool(needs)
            advice += ["pass registry=Registry([...]) with it"]
        return "; ".join(advice)


def _variant(id: str, board: str, record: Record, seats: int, *, has_drawn: bool) -> Variant:
    """The base game with a log's changes. What a log leaves out plays no part in its game."""
    path = "$.content.variant"
    given, values = structure(record.variant, _Changes, path), asdict(BASE)
    changes, tiles = dict(given.changes), record.bonus_tiles
    keeps_base = any(":" not in id for id in tiles) or not (tiles or has_drawn)
    for key in ("zones", "improvements"):
        kinds = {kind["id"]: kind for kind in values[key]}
        hint = dict[str, dict[str, Any] | None]
        for name, own in structure(changes.get(key, {}), hint, f"{path}.changes.{key}").items():
            kinds[name] = None if own is None else kinds.get(name, {}) | own | {"id": name}
        changes[key] = [*filter(None, kinds.values())]
        keeps_base &= all(kinds.values())
    in_decks = {
        card
        for deck in structure(changes.get("decks", ()), tuple[Deck, ...], path)
        for card in deck.cards
    }
    values |= changes | {
        "id": id,
        "revision": given.revision,
        "max_players": min(max(seats, BASE.max_players), limits.SEATS),
        "boards": BASE.boards if board in BASE.boards else [board],
        "bonus_tiles": [*dict.fromkeys([*BASE.bonus_tiles * keeps_base, *tiles])],
        "scoring_rules": [*record.scoring_rules],
        "cards": [id for id in record.cards if id not in in_decks],
    }
    return structure(values, Variant, f"{path}.changes")


def _layout(id: str, board: _Board) -> BoardLayout:
    """A recorded board, drawn again as a diagram."""
    shape = board.shape[: limits.BOARD_SPAN + 1]
    firsts = [(row, line.lower().find("o")) for row, line in enumerate(shape) if line.strip(".")]
    order = sorted(
        board.parcels, key=lambda at: (len(row := at.rstrip("0123456789")), row, len(at), at)
    )
    parcels, lines = (board.parcels[at] for at in order), []
    for row, line in enumerate(shape):
        # Each row of a diagram starts half a parcel from the one above, with holes if need be.
        start = min((first + abs(row - other) for other, first in firsts), default=0)
        places = line[start::2][: limits.BOARD_SPAN + 1] or "."
        words = ["." if place == "." else next(parcels, "?") for place in places]
        lines.append(" " * min(start, 4 * limits.BOARD_SPAN) + " ".join(words))
    diagram = "\n".join([*lines, f"highway: {board.highway or 'none'}"])
    with located("$.content.board"):
        return BoardLayout(id=id, revision=board.revision, diagram=diagram)
