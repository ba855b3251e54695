"""What a content file does. A slip often still makes a valid file, so its author should look."""

from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from attrs import fields

from .. import ContentFile, Deck, Registry, Rules, Variant, ZoneKind
from .._plugins.kinds import PARTS
from .._vocabulary.messages import meant
from .._vocabulary.text import counted, listing

_KINDS = {"zones": "zone", "improvements": "improvement", "decks": "deck"}
_LISTS = {"boards", *PARTS}
_NO_ABILITY = {"per_player", "colour", "icon", "arrows", "reach", "blocked", "at_least", "at_most"}


def review(content: ContentFile, registry: Registry) -> dict[str, list[str]]:
    """Its ``details``, against the variant that it extends, and ``warnings`` of likely slips."""
    rules = registry.rules(content)
    variant, parent = rules.variant, registry.find(Variant, content._extends)
    kinds_of_change = (_counter_changes, _rule_changes, _kind_changes)
    changes = [line for find in kinds_of_change for line in find(parent, variant)]
    boards = [_board(registry.rules(content, board)) for board in variant.boards]
    slips = [*_slips(parent, variant)] if changes else [f"it changes nothing in {_name(parent)}"]
    if 0 < (cards := len(variant.cards)) < variant.max_players:
        slips.append(f"max_players is {variant.max_players}, but there are cards for only {cards}")
    for deck in variant.decks:
        if deck.to == "seat" and (seats := len(deck.cards) // deck.draw) < variant.max_players:
            problem = f"{deck.id!r} has cards for only {seats}"
            slips.append(f"max_players is {variant.max_players}, but {problem}")
    extends = [] if parent.id == "base" else [f"extends {parent.id}"]
    return {"details": [*extends, *changes, *boards, *_bonus_rounds(rules)], "warnings": slips}


def _name(parent: Variant) -> str:
    return "the base game" if parent.id == "base" else parent.id


def _differences(old: Any, new: Any, ignored: Collection[str] = ()) -> dict[str, str]:
    pairs = {
        field.name: (getattr(old, field.name), getattr(new, field.name))
        for field in fields(type(new))
        if field.name not in ("id", "revision", *ignored) and field.eq
    }
    return {
        name: f"from {_spelt(before)} to {_spelt(after)}"
        for name, (before, after) in pairs.items()
        if before != after
    }


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_spelt, value)) or "none"
    return (
        str(value).lower() if isinstance(value, bool | None) else str(getattr(value, "id", value))
    )


def _rule_changes(parent: Variant, variant: Variant) -> Iterator[str]:
    for name, change in _differences(parent, variant, (*_KINDS, "counters")).items():
        old, new = getattr(parent, name), getattr(variant, name)
        if name not in _LISTS:
            yield f"changes {name} {change}"
            continue
        noun = name.replace("_", " ")
        if added := [_spelt(each) for each in new if each not in old]:
            yield f"adds to the {noun}: {listing(added)}"
        if dropped := [each for each in old if each not in new]:
            some = f"all {_name(parent)}'s" if len(dropped) == len(old) else listing(dropped)
            yield f"drops from the {noun}: {some}"
        if not added and not dropped:
            yield f"changes {name} {change}"


def _kind_changes(parent: Variant, variant: Variant) -> Iterator[str]:
    for name, noun in _KINDS.items():
        known = {kind.id: kind for kind in getattr(parent, name)}
        for kind in getattr(variant, name):
            if kind.id not in known:
                yield f"adds the {noun} {kind.id!r}{_dealt(kind) if name == 'decks' else ''}"
                continue
            for field, change in _differences(known[kind.id], kind).items():
                yield f"changes {name}.{kind.id}.{field} {change}"


def _dealt(deck: Deck) -> str:
    who = "the table" if deck.to == "table" else "each seat"
    when = "once" if deck.each == "game" else f"each {deck.each}"
    keeps = f" and keeps {deck.keep}" if deck.keep else ""
    return f": {counted(len(deck.cards), 'card')}, of which {who} draws {deck.draw}{keeps}, {when}"


def _counter_changes(parent: Variant, variant: Variant) -> Iterator[str]:
    for name, start in variant.counters.items():
        if name not in parent.counters:
            yield f"adds the counter {name!r}, which starts at {start}"
        elif start != parent.counters[name]:
            yield f"changes counters.{name} from {parent.counters[name]} to {start}"


def _board(rules: Rules) -> str:
    layout = rules.layout
    rows = Counter(layout.cell(parcel)[0] for parcel in layout.parcels)
    sizes = " ".join(map(str, rows.values()))
    return f"{layout.id}: {counted(len(layout.parcels), 'parcel')}, in rows of {sizes}"


def _bonus_rounds(rules: Rules) -> Iterator[str]:
    tiles = Counter(tile.round for tile in rules.bonus_tiles)
    if rounds := range(2, rules.variant.rounds + 1):
        yield "bonus tiles: " + ", ".join(f"{tiles[each]} for round {each}" for each in rounds)


def _slips(parent: Variant, variant: Variant) -> Iterator[str]:
    for name in (name for name in variant.counters if name not in parent.counters):
        for near in get_close_matches(name, parent.counters, 1, 0.75):
            yield f"{name!r} is a new counter; did you mean {near!r}?"
    known = [kind.id for kind in parent.zones + parent.improvements]
    for kind in variant.zones + variant.improvements:
        if kind.id in known:
            continue
        for near in get_close_matches(meant(kind.id, known), [*known, "sidewalk"], 1, 0.75):
            yield f"{kind.id!r} is a new kind of tile; did you mean {near!r}?"
        if isinstance(kind, ZoneKind):
            if not _differences(ZoneKind(id=kind.id, per_player=0), kind, _NO_ABILITY):
                yield f"the new zone {kind.id!r} does nothing when it is activated"
            if not kind.per_player:
                yield f"the new zone {kind.id!r} is never dealt, as per_player is 0"
