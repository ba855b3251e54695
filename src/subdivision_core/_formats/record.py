"""A file's ``content``: what a game has from outside the base game, item by item."""

import json
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from attrs import NOTHING, asdict, field, fields, frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import Rules
from .._plugins.kinds import PARTS
from .._rules.behaviour import Card
from .._rules.bonus import BonusTile, Measure
from .._rules.scoring import ScoringRule
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.text import as_id, listing
from ..base import BASE
from .errors import MissingCode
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
    bonus_tiles: dict[str, dict[str, Any]]
    scoring_rules: dict[str, dict[str, Any]]
    abilities: dict[str, dict[str, Any]] = field(factory=dict)
    play_rules: dict[str, dict[str, Any]] = field(factory=dict)
    cards: dict[str, dict[str, Any]] = field(factory=dict)
    tie_breaks: dict[str, dict[str, Any]] = field(factory=dict)
    requires: tuple[Requirement, ...] = ()
    files: tuple[Any, ...] = ()
    definition: dict[str, Any] | None = None
    """The whole variant."""
    awards: bool = False
    """Whether the score sheet has that line, which a card that is no longer here may explain."""
    skips_unpaid: bool = False

    def require(self, noun: str, path: str, recorded: object, current: object) -> None:
        """Refuse an item that has changed since the file was written."""
        for where, before, after in _differences(recorded, current, path):
            problem = f"the {noun} has changed since this game: it had {before}, and has {after}"
            played_with = f"; it was played with {listing(map(str, self.requires))}"
            error = MissingCode if where.endswith(".revision") else InvalidLog
            raise error(problem + played_with * bool(self.requires), path=where)


def write_record(rules: Rules) -> dict[str, Any] | None:
    """The ``content`` of a log, a position or a view. The base game needs none."""
    if ":" not in rules.variant.id + rules.layout.id:
        return None
    installed = {origin.distribution: origin.version for origin in rules._origins}
    tiles = [tile for tile in sorted(rules.bonus_tiles, key=attrgetter("round")) if ":" in tile.id]
    parts = {part: getattr(rules, part) for part in PARTS} | {"bonus_tiles": tiles}
    record = {
        "requires": [
            {"distribution": name, "version": installed[name]} for name in installed if name
        ],
        "variant": describe(rules.variant),
        "board": describe(rules.layout),
        **{part: {item.id: describe(item, part) for item in parts[part]} for part in parts},
        "awards": rules._gives_awards,
        "skips_unpaid": rules._skips_unpaid,
        "files": [json.loads(origin._file) for origin in rules._origins if origin._file],
        "definition": ":" in rules.variant.id and asdict(rules.variant),
    }
    always = ("requires", "bonus_tiles", "scoring_rules")
    return {key: value for key, value in record.items() if value or key in always}


def describe(item: Any, part: str = "") -> dict[str, Any]:
    """What a record says of one item. A key that a release adds is left out while it is unused."""
    data: dict[str, Any] = {}
    match item:
        case Variant():
            data = {"changes": _variant_changes(item)}
        case BoardLayout():
            data = _board(item)
        case BonusTile():
            data = _tile(item)
        case ScoringRule() if part == "scoring_rules":
            data = {"category": item.category}
        case Card(rule=rule, ability=ability, board=board):
            data = {"secret": item.secret, "rule": rule and {"id": rule.id, **describe(rule)}}
            if ability:
                choices = [*ability.choices]
                data["ability"] = {"id": ability.id, **describe(ability), "choices": choices}
            if board:
                data["board"] = {"id": board.id, **describe(board)}
    return {"revision": item.revision, **data}


def _differences(then: object, now: object, path: str) -> Iterator[tuple[str, str, str]]:
    if isinstance(then, dict) and isinstance(now, dict):
        for key in now | then:
            yield from _differences(then.get(key, NOTHING), now.get(key, NOTHING), child(path, key))
    elif then != now and as_id(_spell(then, path)) != as_id(_spell(now, path)):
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


def _variant_changes(variant: Variant) -> dict[str, Any]:
    changes = _changes(variant, BASE)
    if variant.decks:  # A deck may gain and lose cards.
        changes["decks"] = {
            deck.id: {key: getattr(deck, key) for key in ("to", "each", "draw", "keep")}
            for deck in variant.decks
        }
    for key in ("zones", "improvements"):
        base = {kind.id: kind for kind in getattr(BASE, key)}
        changed: dict[str, Any] = dict.fromkeys(base)
        changed |= {kind.id: _changes(kind, base.get(kind.id)) for kind in getattr(variant, key)}
        if changed := {id: each for id, each in changed.items() if each != {} or id not in base}:
            changes[key] = changed
    return changes


def _changes(item: Variant | ZoneKind | ImprovementKind, base: object) -> dict[str, Any]:
    """The fields that differ from a base item's, or else from their defaults."""
    return {
        each.name: getattr(item, each.name)
        for each in fields(type(item))
        if each.name not in _NOT_RULES | _RECORDED_APART
        and getattr(item, each.name) != getattr(base, each.name, each.default)
    }


def _board(layout: BoardLayout) -> dict[str, Any]:
    rows: dict[int, str] = {}
    for row, column in map(layout.cell, layout.parcels):
        rows[row] = rows.get(row, "").ljust(column, ".") + "o"
    return {
        "shape": [rows.get(row, "") for row in range(max(rows) + 1)],
        "parcels": {
            at: f"{layout.symbol(at)}{layout.points(at):+}@{layout.terrain(at) or ''}".rstrip("@")
            for at in layout.parcels
        },
        "highway": " ".join(layout.highway),
    }


def _tile(tile: BonusTile) -> dict[str, Any]:
    return {
        "round": tile.round,
        "measure": tile.measure.id if isinstance(tile.measure, Measure) else None,
        "at_least": tile.at_least,
        "money": tile.money,
        "activate": sorted(tile.activate),
        **({"points": tile.points} if tile.points else {}),
    }
