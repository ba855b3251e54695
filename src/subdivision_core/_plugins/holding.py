"""The objects inside a variant, and when two objects are the same content."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import attrs

from .._play.rules import Rules
from .._rules.behaviour import Card
from .._variant.held import Held
from .._variant.variant import Variant
from .._vocabulary.authors import OURS, revised
from .._vocabulary.errors import PluginError
from .._vocabulary.text import a, brief
from ..base import BASE
from .kinds import FIELDS, NOUNS, PARTS, Content, Key, key_of, named_by, revision_of


def _inside(item: Content) -> Iterator[Any]:
    if isinstance(item, Card):
        yield from filter(None, (item.ability, item.board))
    for part, kind in FIELDS.items() if isinstance(item, Variant) else ():
        for held in (id.item for id in named_by(item, part) if isinstance(id, Held)):  # type: ignore[arg-type]
            if type(held) is not kind:
                raise PluginError(f"variant {item.id!r} has {brief(held)} as {a(NOUNS[kind])}")
            yield from (held, *_inside(held))


_OF_BASE = {key_of(item): item for item in _inside(BASE)}


def held_by(item: Content) -> dict[Key, Content]:
    """The objects in a variant or a card, those of the base game aside."""
    held: dict[Key, Content] = {}
    for each in _inside(item):
        key = key_of(each)
        if not is_same(each, _OF_BASE.get(key) or held.setdefault(key, each)):
            check_ids([each])
            raise PluginError(f"{item.id!r} has more than one {NOUNS[key[0]]} named {each.id!r}")
    check_ids(held.values())
    return held


def holding(variant: Variant, items: Mapping[Key, Content]) -> Variant:
    """An equal variant that holds these objects, and names all else by id."""

    def objects(kind: type, ids: Iterable[str]) -> list[Any]:
        return [items.get((kind, id), str(id)) for id in ids]

    return revised(
        variant,
        zones=[
            revised(zone, ability=objects(PARTS["abilities"], [zone.ability])[0])
            if zone.ability
            else zone
            for zone in variant.zones
        ],
        decks=[revised(deck, cards=objects(Card, deck.cards)) for deck in variant.decks],
        **{part: objects(kind, getattr(variant, part)) for part, kind in FIELDS.items()},
    )


def items_of(rules: Rules) -> list[Content]:
    """All that some rules have from outside the base game, with their variant last."""
    parts = [item for part in PARTS for item in getattr(rules, part)]
    return [item for item in (rules.layout, *parts, rules.variant) if ":" in item.id]


def check_ids(content: Iterable[Content], *, bare_allowed: bool = False) -> None:
    """Refuse an id that only the base game may have, or one revision that is given twice."""
    seen = set()
    for item in content:
        noun = NOUNS[type(item)]
        if ":" not in item.id and not bare_allowed:
            raise PluginError(
                f"the {noun} id {item.id!r} has no namespace, and bare ids belong to the "
                f"base game; write 'yourname:{item.id}'"
            )
        if (edition := (noun, item.id, revision_of(item))) in seen:
            raise PluginError(f"it registers the {noun} {item.id!r} twice in one revision")
        seen.add(edition)


def is_same(one: object, other: object) -> bool:
    """Whether two items are equal and have the same functions too, which equality ignores."""
    return one is other or (one == other and _same_code(one, other))


def _same_code(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if type(one) is not type(other):
        return not callable(one) and not callable(other)
    if isinstance(one, Held):
        return is_same(one.item, other.item)
    if isinstance(one, tuple):
        return all(map(_same_code, one, other))
    if isinstance(one, partial):
        return (one.func, one.args, one.keywords) == (other.func, other.args, other.keywords)
    if attrs.has(type(one)) and type(one).__module__.partition(".")[0] == OURS:
        names = [each.name for each in attrs.fields(type(one)) if each.init]
        return all(_same_code(getattr(one, name), getattr(other, name)) for name in names)
    return not callable(one) or bool(one == other)
