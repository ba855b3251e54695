"""A file's ``content``: what a game used from outside the base game, item by item."""

import json
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter
from typing import Any

from attrs import NOTHING, asdict, field, fields, frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import Rules
from .._plugins.kinds import NOUNS, PARTS
from .._rules.bonus import BonusTile, Measure
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.text import as_id, brief, listing
from ..base import BASE
from .parsing import child

# These may change without changing any game that has been played.
_NOT_RULES = {"id", "revision", "colour", "icon", "min_players", "max_players"}
_RECORDED_APART = {"boards", "bonus_tiles", "scoring_rules", "zones", "improvements", "cards"}


@frozen
class Requirement:
    """A distribution that gave the game some content."""

    distribution: str
    version: str | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.distribution, self.version)))


@frozen
class Record:
    """The ``content`` key as read from a file."""

    variant: dict[str, Any]
    board: dict[str, Any]
    bonus_tiles: dict[str, Any]
    scoring_rules: dict[str, Any]
    abilities: dict[str, Any] = field(factory=dict)
    play_rules: dict[str, Any] = field(factory=dict)
    cards: dict[str, Any] = field(factory=dict)
    tie_breaks: dict[str, Any] = field(factory=dict)
    requires: tuple[Requirement, ...] = ()
    files: tuple[Any, ...] = ()
    definition: Any = None
    """The whole variant, in a position or a view, from which more games may be dealt."""


def write_record(rules: Rules, drawn: Sequence[str | None] | None) -> dict[str, Any] | None:
    """The ``content`` of a log that has drawn some tiles, or with ``None`` of all the rules."""
    if ":" not in rules.variant.id + rules.layout.id:
        return None
    installed = {origin.distribution: origin.version for origin in rules._origins}
    # Even when it is not drawn, a tile with points puts `awards` on the score sheet.
    tiles = [
        tile.id
        for tile in rules.bonus_tiles
        if tile.points or (":" in tile.id if drawn is None else tile.id in drawn)
    ]
    extras = {"files": _files(rules), "definition": drawn is None and asdict(rules.variant)}
    return {
        "requires": [
            {"distribution": name, "version": installed[name]} for name in installed if name
        ],
        **_describe(rules, tiles),
        **{key: value for key, value in extras.items() if value},
    }


def check_record(record: Record, rules: Rules, drawn: Container[str | None]) -> None:
    """Refuse a file whose content has changed since it was written, naming the item."""
    now = _describe(rules, record.bonus_tiles)
    items = [
        (f"variant {rules.variant.id!r}", "$.content.variant", record.variant, now["variant"]),
        (f"board {rules.layout.id!r}", "$.content.board", record.board, now["board"]),
    ]
    for key, (kind, _) in PARTS.items():
        noun = "tie-break" if key == "tie_breaks" else NOUNS[kind]
        was, has = getattr(record, key), now.get(key, {})
        # A game is the same whatever else could have been drawn or dealt.
        ids = was if key == "cards" and was else was | has
        for id in [id for id in ids if key != "bonus_tiles" or id in drawn]:
            where = child(f"$.content.{key}", id)
            items.append((f"{noun} {brief(id)}", where, was.get(id, NOTHING), has.get(id, NOTHING)))
    for item, path, recorded, current in items:
        for where, before, after in _differences(recorded, current, path):
            problem = f"the {item} has changed since this game: it had {before}, and has {after}"
            played_with = f"; it was played with {listing(map(str, record.requires))}"
            raise InvalidLog(problem + played_with * bool(record.requires), path=where)


def _files(rules: Rules) -> list[Any]:
    return [json.loads(origin._file) for origin in rules._origins if origin._file]


def _differences(then: object, now: object, path: str) -> Iterator[tuple[str, str, str]]:
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then | now:
            yield from _differences(then.get(key, NOTHING), now.get(key, NOTHING), child(path, key))
    elif as_id(_spell(then, path)) != as_id(_spell(now, path)):
        if isinstance(then, str) and isinstance(now, str):
            then, now = map(_words_apart, (then, now), (now, then))
        yield path, _spell(then, path)[:200], _spell(now, path)[:200]


def _words_apart(text: str, other: str) -> object:
    """Of a long list such as the highway's edges, just what the other lacks."""
    shared = set(other.split())
    return " ".join(word for word in text.split() if word not in shared) or NOTHING


def _spell(value: object, path: str) -> str:
    if value is NOTHING:
        return "the usual value" if path.startswith("$.content.variant.changes") else "nothing"
    return json.dumps(value, ensure_ascii=False)


def _describe(rules: Rules, listed: Container[str]) -> dict[str, Any]:
    tiles = sorted(rules.bonus_tiles, key=attrgetter("round"))
    code: dict[str, dict[str, Any]] = {
        key: {item.id: {"revision": item.revision} for item in getattr(rules, key)}
        for key in ("abilities", "play_rules", "cards", "tie_breaks")
    }
    for card in rules.cards:
        rule = card.rule and {"id": card.rule.id, "revision": card.rule.revision}
        code["cards"][card.id] |= {"secret": card.secret, "rule": rule}
    return {
        "variant": {"revision": rules.variant.revision, "changes": _variant_changes(rules.variant)},
        "board": _board(rules.layout),
        "bonus_tiles": {tile.id: _tile(tile) for tile in tiles if tile.id in listed},
        "scoring_rules": {
            rule.id: {"revision": rule.revision, "category": rule.category}
            for rule in rules.scoring_rules
        },
        **{key: items for key, items in code.items() if items},
    }


def _variant_changes(variant: Variant) -> dict[str, Any]:
    changes = _changes(variant, BASE)
    for key in ("zones", "improvements"):
        base = {kind.id: kind for kind in getattr(BASE, key)}
        changed: dict[str, Any] = dict.fromkeys(base)
        changed |= {kind.id: _changes(kind, base.get(kind.id)) for kind in getattr(variant, key)}
        if changed := {id: each for id, each in changed.items() if each != {} or id not in base}:
            changes[key] = changed
    return changes


def _changes(item: Variant | ZoneKind | ImprovementKind, base: object) -> dict[str, Any]:
    """The fields that differ from a base item's, or else from their defaults.

    So a field that a later release adds is absent both from old logs and from here.
    """
    return {
        each.name: asdict(item)[each.name]
        for each in fields(type(item))
        if each.name not in _NOT_RULES | _RECORDED_APART
        and getattr(item, each.name) != getattr(base, each.name, each.default)
    }


def _board(layout: BoardLayout) -> dict[str, Any]:
    rows: dict[int, str] = {}
    for row, column in map(layout.cell, layout.parcels):
        rows[row] = rows.get(row, "").ljust(column, ".") + "o"
    return {
        "revision": layout.revision,
        "shape": [rows.get(row, "") for row in range(max(rows) + 1)],
        "parcels": {
            at: f"{layout.symbol(at)}{layout.points(at):+}@{layout.terrain(at) or ''}".rstrip("@")
            for at in layout.parcels
        },
        "highway": " ".join(layout.highway),
    }


def _tile(tile: BonusTile) -> dict[str, Any]:
    return {
        "revision": tile.revision,
        "round": tile.round,
        "measure": tile.measure.id if isinstance(tile.measure, Measure) else None,
        "at_least": tile.at_least,
        "money": tile.money,
        "activate": sorted(tile.activate),
        **({"points": tile.points} if tile.points else {}),
    }
