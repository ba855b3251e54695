"""A log's ``content``: what the game used from outside the base game, item by item."""

import json
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter
from typing import Any

from attrs import NOTHING, fields, frozen

from .._board.layout import BoardLayout
from .._engine.deal import Deal
from .._rules.bonus import BonusTile, Measure
from .._rules.kinds import ImprovementKind, ZoneKind
from .._rules.origin import file_source
from .._rules.rules import Rules, origins_of
from .._rules.variant import Variant
from .._vocabulary.errors import InvalidLog
from .._vocabulary.text import as_id, brief, listing
from ..base import BASE
from .parsing import child

# These may change without changing any game that has been played.
_NOT_RULES = {"id", "revision", "colour", "icon", "min_players", "max_players"}
_RECORDED_APART = {"boards", "bonus_tiles", "scoring_rules", "zones", "improvements"}


@frozen
class Requirement:
    """A distribution that gave the game some content."""

    distribution: str
    version: str | None = None


@frozen
class Record:
    """The ``content`` key as read from a log."""

    variant: dict[str, Any]
    board: dict[str, Any]
    bonus_tiles: dict[str, Any]
    scoring_rules: dict[str, Any]
    requires: tuple[Requirement, ...] = ()
    files: tuple[Any, ...] = ()

    def advice(self, opening: str = "to replay this log, install") -> str:
        """What to install, as the end of a sentence."""
        names = [
            " ".join(filter(None, (need.distribution, need.version))) for need in self.requires
        ]
        if not names:
            return (
                "; the game's content was not installed, so pass registry=Registry([...]) with it"
            )
        return f"; {opening} {listing(names)}"


def write_record(rules: Rules, deal: Deal) -> dict[str, Any] | None:
    """The ``content`` of a game's log; ``None`` if it used the base game alone."""
    if ":" not in rules.variant.id + rules.layout.id:
        return None
    installed = {origin.distribution: origin.version for origin in origins_of(rules)}
    requires = [{"distribution": name, "version": installed[name]} for name in installed if name]
    files = [json.loads(source) for source in map(file_source, origins_of(rules)) if source]
    record = {"requires": requires, **_describe(rules, deal.bonus_tiles)}
    return record | {"files": files} if files else record


def check_record(record: Record, rules: Rules) -> None:
    """Refuse a log whose content has changed since it was played, naming the item."""
    now = _describe(rules, record.bonus_tiles)
    items = [
        (f"variant {rules.variant.id!r}", "$.content.variant", record.variant, now["variant"]),
        (f"board {rules.layout.id!r}", "$.content.board", record.board, now["board"]),
    ]
    for key, noun in (("bonus_tiles", "bonus tile"), ("scoring_rules", "scoring rule")):
        then = getattr(record, key)
        items += [
            (
                f"{noun} {brief(id)}",
                child(f"$.content.{key}", id),
                then.get(id, NOTHING),
                now[key].get(id, NOTHING),
            )
            for id in then | now[key]
        ]
    for item, path, recorded, current in items:
        for where, was, is_now in _differences(recorded, current, path):
            problem = f"the {item} has changed since this game: it had {was}, and has {is_now}"
            advice = record.advice("it was played with") if record.requires else ""
            raise InvalidLog(problem + advice, path=where)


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


def _describe(rules: Rules, drawn: Container[str | None]) -> dict[str, Any]:
    tiles = sorted(
        (tile for tile in rules.bonus_tiles if tile.id in drawn), key=attrgetter("round")
    )
    return {
        "variant": {"revision": rules.variant.revision, "changes": _variant_changes(rules.variant)},
        "board": _board(rules.layout),
        "bonus_tiles": {tile.id: _tile(tile) for tile in tiles},
        "scoring_rules": {
            rule.id: {"revision": rule.revision, "category": rule.category}
            for rule in rules.scoring_rules
        },
    }


def _variant_changes(variant: Variant) -> dict[str, Any]:
    changes = _changes(variant, BASE)
    for key in ("zones", "improvements"):
        kinds: Sequence[ZoneKind | ImprovementKind] = getattr(variant, key)
        base = {kind.id: kind for kind in getattr(BASE, key)}
        changed: dict[str, Any] = dict.fromkeys(base)
        for kind in kinds:
            changed[kind.id] = _changes(kind, base.get(kind.id))
        if changed := {id: each for id, each in changed.items() if each != {} or id not in base}:
            changes[key] = changed
    return changes


def _changes(item: Variant | ZoneKind | ImprovementKind, base: object) -> dict[str, Any]:
    """The fields that differ from a base item's, or else from their defaults.

    So a field that a later release adds is absent both from old logs and from here.
    """
    return {
        field.name: getattr(item, field.name)
        for field in fields(type(item))
        if field.name not in _NOT_RULES | _RECORDED_APART
        and getattr(item, field.name) != getattr(base, field.name, field.default)
    }


def _board(layout: BoardLayout) -> dict[str, Any]:
    rows: dict[int, str] = {}
    for row, column in map(layout.cell, layout.parcels):
        rows[row] = rows.get(row, "").ljust(column, ".") + "o"
    return {
        "revision": layout.revision,
        "shape": [rows.get(row, "") for row in range(max(rows) + 1)],
        "parcels": {
            name: f"{layout.symbol(name)}{layout.points(name):+}" for name in layout.parcels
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
    }
