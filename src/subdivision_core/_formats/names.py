"""From names as people type them to ids, which may be spelt in any way that a game accepts."""

from collections.abc import Collection
from typing import Any
from unicodedata import east_asian_width

from .._play.rules import Rules
from .._vocabulary.checks import is_id
from .._vocabulary.messages import meant, words_of
from .._vocabulary.text import as_id
from .._vocabulary.tiles import SIDEWALK
from ..base._kinds import Improvement, Zone

_BASE_TILES = tuple(kind.value for kind in (*Zone, *Improvement))
_NAMING_KEYS = ("builds", "measure", "activate")


def resolve(typed: str, known: Collection[str]) -> str:
    """The id that is spelt so; else one that differs in case, spacing, letter forms or language."""
    if typed in known:
        return typed
    folded = as_id(typed)
    return next((id for id in known if as_id(id) == folded), None) or meant(folded, known)


def tile_name(typed: str, rules: Rules | None) -> str:
    """The zone, improvement, choice or card that a name means. Every reader asks here."""
    if rules:
        known = rules._lookups
        if typed in known.zones or typed in known.pieces:
            return typed
        with words_of(rules):
            return resolve(typed, sorted([*known.zones, *known.pieces, *filter(None, known.cards)]))
    # With no rules to ask, what could be an id is one, unless it came from a full-width keyboard.
    return typed if is_id(typed) and "F" not in map(east_asian_width, typed) else as_id(typed)


def with_ids(file: dict[str, Any]) -> dict[str, Any]:
    """The values of a content file, with ids for the base tiles that it names in any language.

    In version 1, a name that the file defines as a new kind stays that, as it always has.
    """
    zones, improvements, tiles = (
        {key: each for key, each in group.items() if isinstance(each, dict)}
        if isinstance(group := file.get(name), dict)
        else {}
        for name in ("zones", "improvements", "bonus_tiles")
    )
    built = [as_id(str(zone.get("builds"))) for zone in zones.values()]
    own = [name for name in zones if "per_player" in zones[name]]
    own += [name for name in improvements if as_id(name) in built]
    kept = {*map(as_id, own)} if file.get("version") == 1 else set()

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(named, value)]
        is_ours = isinstance(value, str) and as_id(value) not in kept
        return meant(value, (*_BASE_TILES, SIDEWALK)) if is_ours else value

    def read(table: dict[str, Any]) -> dict[str, Any]:
        return table | {key: named(table[key]) for key in _NAMING_KEYS if key in table}

    read_file = dict(file)
    for name, tables in (("zones", zones), ("improvements", improvements), ("bonus_tiles", tiles)):
        if tables and len(tables) == len(file[name]):
            # A kind that is named twice keeps both names, for the reader to find fault with.
            keys = [*map(named, tables)] if tables is not tiles else []
            keys = keys if len({*keys}) == len(tables) else [*tables]
            read_file[name] = dict(zip(keys, map(read, tables.values()), strict=True))
    return read_file


def content_id(typed: str) -> str:
    """The id of a variant, a board or other content. Bare ids are ours, and plain."""
    return typed if ":" in typed and is_id(typed) else as_id(typed)
