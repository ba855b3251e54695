"""From names as people type them to ids, which may be spelt in any way that a game accepts."""

from collections.abc import Collection
from unicodedata import east_asian_width

from .._rules.rules import Rules, lookups_of
from .._vocabulary.checks import is_id
from .._vocabulary.messages import meant
from .._vocabulary.text import as_id
from .._vocabulary.tiles import Improvement, Zone

_BASE_TILES = tuple(kind.value for kind in (*Zone, *Improvement))


def resolve(typed: str, known: Collection[str]) -> str:
    """The id that is spelt so; else one that differs in case, spacing, letter forms or language."""
    if typed in known:
        return typed
    folded = as_id(typed)
    return next((id for id in known if as_id(id) == folded), None) or meant(folded, known)


def tile_name(typed: str, rules: Rules | None) -> str:
    """The zone, improvement or choice that a name means. Every reader asks here."""
    if rules:
        known = lookups_of(rules)
        return resolve(typed, sorted(known.zones | known.pieces))
    # With no rules to ask, what could be an id is one, unless it came from a full-width keyboard.
    plain = typed if is_id(typed) and "F" not in map(east_asian_width, typed) else as_id(typed)
    return meant(plain, _BASE_TILES)


def content_id(typed: str) -> str:
    """The id of a variant, a board or other content. Bare ids are ours, and plain."""
    return typed if ":" in typed and is_id(typed) else as_id(typed)
