"""The tables and keys of a TOML content file. A key that is ``None`` was left out."""

import re
from typing import Any, NewType

from attrs import asdict, field, fields_dict, frozen

from .._vocabulary.text import as_id
from .strict import ContentId, Hook, Id, Mismatch, Place, class_hook, converter, expected, register

_UNLIMITED = "unlimited"
_NOTHING = "nothing"
_NEW_KEYS = {"extends", "add", "target", "ability", "points"}
_TERRAIN = re.compile(r"^[^#\n]*[@\uff20]", re.MULTILINE)

_Limit = NewType("_Limit", object)
_Ids = NewType("_Ids", tuple[str, ...])
_Title = NewType("_Title", str)


def _read_limit(value: object, _: object) -> object:
    if type(value) is int or (isinstance(value, str) and as_id(value) == _UNLIMITED):
        return value if type(value) is int else _UNLIMITED
    raise expected(f'a whole number or "{_UNLIMITED}"', value)


def _read_ids(value: object, _: object) -> object:
    return converter.structure([value] if isinstance(value, str) else value, tuple[Id, ...])


def _read_title(value: object, _: object) -> str:
    if isinstance(value, dict):
        raise Mismatch("expected a name, found a table; a board is drawn under [boards.NAME]")
    return as_id("-".join(converter.structure(value, str).split()))


register(_Limit, _read_limit)
register(_Ids, _read_ids)
register(_Title, _read_title)


@frozen
class _Numbers:
    min_players: int | None = None
    max_players: int | None = None
    rounds: int | None = None
    turns: int | None = None
    hand_size: int | None = None
    starting_money: int | None = None
    matching_price: int | None = None
    placement_price: int | None = None
    discard_income: int | None = None
    improvement_supply: _Limit | None = None
    sidewalk_supply: _Limit | None = None
    passing: _Ids | None = None
    die: _Ids | None = None
    target: int | None = None


@frozen
class _Zone:
    colour: Id | None = None
    icon: str | None = None
    per_player: int | None = None
    builds: Id | None = None
    ability: ContentId | None = None
    arrows: tuple[Place, ...] | None = None
    reach: _Limit | None = None
    blocked: bool | None = None
    at_least: int | None = None
    at_most: int | None = None


@frozen
class _Improvement:
    colour: Id | None = None
    icon: str | None = None
    height: int | None = None
    income: int | None = None
    carries_highway: bool | None = None
    supply: _Limit | None = None


@frozen
class ScoringTable:
    parks: int | None = None
    schools: int | None = None
    highway: int | None = None
    dollars_per_point: int | None = None


@frozen
class _Board:
    diagram: str


@frozen
class _Tile:
    round: int
    measure: Id
    at_least: int
    money: int = 0
    points: int | None = None
    activate: _Ids = _Ids(())


@frozen
class Document:
    version: int
    id: _Title = _Title("game")
    extends: ContentId = field(default=ContentId("base"))
    add: _Ids = _Ids(())
    board: _Title | None = None
    keep_base_bonus_tiles: bool | None = None
    rules: _Numbers = _Numbers()
    scoring: ScoringTable = ScoringTable()
    zones: dict[Id, _Zone] = field(factory=dict)
    improvements: dict[Id, _Improvement] = field(factory=dict)
    boards: dict[_Title, _Board] = field(factory=dict)
    bonus_tiles: dict[_Title, _Tile] = field(factory=dict)


def _table_hook(kind: type) -> Hook:
    """TOML puts a key into the table above it, so a top-level key may land in any."""
    read = class_hook(kind)
    misplaced = fields_dict(Document).keys() - fields_dict(kind).keys()

    def read_table(value: object, _: object) -> object:
        for key in value if isinstance(value, dict) else ():
            if key in misplaced:
                problem = f"{key} belongs at the top of the file, above the first [table]"
                raise Mismatch(problem, key)
        return read(value, kind)

    return read_table


_TABLES = (_Numbers, _Zone, _Improvement, ScoringTable, _Board, _Tile)
converter.register_structure_hook_factory(_TABLES.__contains__, _table_hook)


def needs_version_2(file: dict[str, Any]) -> bool:
    """Whether a file that has been read says anything that version 1 could not."""
    tables = [file, file.get("rules", {})]
    for key in ("zones", "boards", "bonus_tiles"):
        tables += file.get(key, {}).values()
    return file["version"] > 1 or any(
        _NEW_KEYS & table.keys() or _TERRAIN.search(table.get("diagram", "")) for table in tables
    )


def given(table: Any) -> dict[str, Any]:
    """The keys that a table sets, with its words for ``None`` translated."""
    words = {"builds": _NOTHING, "icon": None}
    return {
        key: None if value == words.get(key, _UNLIMITED) else value
        for key, value in asdict(table, recurse=False).items()
        if value is not None
    }
