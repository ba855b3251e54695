"""The tables and keys of a TOML content file. A key that is ``None`` was left out."""

from collections.abc import Collection
from typing import Any, NewType

from attrs import asdict, field, fields, fields_dict, frozen, make_class, resolve_types

from .._game.errors import InvalidLog
from .._plugins.kinds import PARTS
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.text import as_id
from .strict import ContentId, Hook, Id, Place, class_hook, converter, expected, register, under

_UNLIMITED = "unlimited"
_NOTHING = "nothing"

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
        raise InvalidLog("expected a name, found a table; a board is drawn under [boards.NAME]")
    return as_id("-".join(converter.structure(value, str).split()))


register(_Limit, _read_limit)
register(_Ids, _read_ids)
register(_Title, _read_title)


def _changes_to(kind: type, *, but: Collection[str] = (), **read_as: Any) -> type:
    """The table that may set any field of one of the engine's classes."""
    usual: dict[Any, Any] = {int | None: _Limit, tuple[str, ...]: _Ids, str: Id, str | None: Id}
    types = {each.name: usual.get(each.type, each.type) for each in fields(resolve_types(kind))}
    kept = [name for name in types if name not in ("id", "revision", *but)]
    keys = {name: field(type=(types | read_as)[name] | None, default=None) for name in kept}
    return make_class(f"_{kind.__name__}", keys, frozen=True)


_Variant: Any = _changes_to(
    Variant, but=("boards", "zones", "improvements", "counters", "decks", *PARTS), target=int
)
_ZoneKind: Any = _changes_to(ZoneKind, icon=str, ability=ContentId, arrows=tuple[Place, ...])
_ImprovementKind: Any = _changes_to(ImprovementKind, icon=str)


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
class _Deck:
    cards: tuple[ContentId, ...] | None = None
    to: Id | None = None
    each: Id | None = None
    draw: int | None = None
    keep: int | None = None


@frozen
class Document:
    version: int
    id: _Title = _Title("game")
    extends: ContentId = field(default=ContentId("base"))
    add: _Ids = _Ids(())
    board: _Title | None = None
    keep_base_bonus_tiles: bool | None = None
    rules: _Variant = field(factory=_Variant)
    scoring: ScoringTable = ScoringTable()
    zones: dict[Id, _ZoneKind] = field(factory=dict)
    improvements: dict[Id, _ImprovementKind] = field(factory=dict)
    boards: dict[_Title, _Board] = field(factory=dict)
    bonus_tiles: dict[_Title, _Tile] = field(factory=dict)
    counters: dict[Id, int] = field(factory=dict)
    decks: dict[_Title, _Deck] = field(factory=dict)


def _table_hook(kind: type) -> Hook:
    """TOML puts a key into the table above it, so a top-level key may land in any."""
    read = class_hook(kind, converter)
    misplaced = fields_dict(Document).keys() - fields_dict(kind).keys()

    def read_table(value: object, _: object) -> object:
        for key in value if isinstance(value, dict) else ():
            if key in misplaced:
                problem = f"{key} belongs at the top of the file, above the first [table]"
                raise under(key, InvalidLog(problem))
        return read(value, kind)

    return read_table


_TABLES = (_Variant, _ZoneKind, _ImprovementKind, ScoringTable, _Board, _Tile, _Deck)
converter.register_structure_hook_factory(_TABLES.__contains__, _table_hook)


def given(table: Any) -> dict[str, Any]:
    """The keys that a table sets, with its words for ``None`` translated."""
    words = {"builds": _NOTHING, "icon": None}
    return {
        key: None if value == words.get(key, _UNLIMITED) else value
        for key, value in asdict(table, recurse=False).items()
        if value is not None
    }
