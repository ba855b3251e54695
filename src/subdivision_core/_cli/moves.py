"""Moves as people type them."""

import re
import unicodedata
from collections.abc import Iterator

from .. import (
    Action,
    Build,
    Discard,
    EndTurn,
    InvalidArgument,
    LaySidewalk,
    PlaceZone,
    Variant,
    View,
    ZoneKind,
)
from .._vocabulary.messages import joined, term, tr
from .._vocabulary.text import suggestion
from ..render._columns import table

_FILLERS = {"place", "put", "build", "lay", "zone", "on", "at", "from", "a", "please"}
_SPACE_IN_PARCEL = re.compile(r"(?<=\b[a-z]) +(?=\d)")
_SIDE = re.compile(r"(?<=\d)\s*[: ]?\s*([ns][ew]|[ew])\b")


def commands() -> str:
    """What can be typed."""
    rows = [
        ("civic d4", tr("place a zone; any start of its name will do, as in 'ci d4'")),
        ("x civic", tr("discard a zone (also 'discard civic')")),
        ("d6", tr("build there; if several zones could, say which: 'park d6' or 'd4 d6'")),
        ("d4:e", tr("lay a sidewalk (also 'd4 e'); from one zone of several: 'c3 d4:e'")),
        ("end", tr("decline the activations that are left")),
        ("undo", tr("take back your last move of this turn")),
        ("hint", tr("suggest a move")),
        ("board, all", tr("show your board, or everyone's")),
        ("score", tr("show what has earned your points")),
        ("quit", tr("stop; the game is saved after every move")),
    ]
    return table(rows, left=2)


def abilities(variant: Variant) -> str:
    """What each zone builds when a zone is placed beside it."""
    rows = [(term(zone.id), " ".join(_ability(zone))) for zone in variant.zones]
    return tr("A new zone activates the zones beside it:") + "\n" + table(rows, left=2)


def _ability(zone: ZoneKind) -> Iterator[str]:
    piece, least, most = zone.builds, zone.at_least, zone.at_most
    if piece is None:
        yield tr("Builds nothing.")
    elif most == 1:
        yield tr("Builds {piece:a}.", piece=piece)
    elif least == most:
        yield tr("Builds {count} {piece:term}s.", count=most, piece=piece)
    else:
        yield tr("Builds {least} to {most} {piece:term}s.", least=least, most=most, piece=piece)
    if zone.arrows:
        yield tr("Its arrows point {arrows:and}.", arrows=zone.arrows)
    if zone.blocked:
        yield tr("An arrow is blocked by the first tile.")
    if zone.reach == 1:
        yield tr("It reaches 1 step.")
    elif zone.reach:
        yield tr("It reaches {steps} steps.", steps=zone.reach)


def typed_form(action: Action) -> str:
    """What to type for an action."""
    match action:
        case PlaceZone(zone=zone, at=at):
            return f"{zone} {at}"
        case Discard(zone=zone):
            return f"discard {zone}"
        case Build(improvement=kind, source=source, at=at):
            return f"{kind} {source} {at}"
        case LaySidewalk(source=source, edge=edge):
            return f"{source} {edge}"
        case EndTurn():
            return "end"


def read_move(text: str, view: View, seat: int) -> Action:
    """The action that some words mean. If it is illegal, the engine will say why.

    :raises InvalidArgument: if they mean none, or several.
    """
    text = unicodedata.normalize("NFKC", text).lower().replace(",", " ")
    text = _SIDE.sub(r":\1", _SPACE_IN_PARCEL.sub("", text))
    words = [word for word in text.split() if word not in _FILLERS]
    places = [word.upper() for word in words if re.search(r"\d", word)]
    names = [word for word in words if word.upper() not in places]
    if words in (["end"], ["done"], ["pass"]):
        return EndTurn(seat)
    if names and not places and (names[0] == "x" or "discard".startswith(names[0])):
        return Discard(seat, _zone(names[1:], view))
    if not 1 <= len(places) <= 2 or len(names) > 1:
        raise InvalidArgument(tr("that is not a move that I know; type 'help'"))
    variant = view.rules.variant
    zones = [zone.id for zone in variant.zones]
    pieces = [kind.id for kind in variant.improvements] + ["sidewalk"]
    placing = not view.pending and len(places) == 1 and ":" not in places[0]
    near, far = (zones, pieces) if placing else (pieces, zones)
    kinds = names and (_starting(names[0], near) or _starting(names[0], far))
    if names and not kinds:
        raise InvalidArgument(
            tr("there is no tile {name!r}", name=names[0]) + suggestion(names[0], zones + pieces)
        )
    if kinds[0] in zones if kinds else placing:
        return PlaceZone(seat, _zone(names, view), places[-1])
    return _construction(view, seat, kinds, places)


def _starting(start: str, kinds: list[str]) -> list[str]:
    return [start] if start in kinds else [kind for kind in kinds if kind.startswith(start)]


def _zone(names: list[str], view: View) -> str:
    start = " ".join(names)
    held = list(dict.fromkeys(view.hand))
    kinds = _starting(start, held) or _starting(
        start, [zone.id for zone in view.rules.variant.zones]
    )
    if len(kinds) > 1:
        raise InvalidArgument(tr("which zone: {zones:or}?", zones=kinds))
    return kinds[0] if kinds else start


def _construction(view: View, seat: int, kinds: list[str], places: list[str]) -> Action:
    *named_source, target = places
    is_edge = ":" in target
    if is_edge:
        target = view.rules.layout.canonical_edge(target)
    fitting = [
        each
        for each in view.pending
        if (each.builds == "sidewalk") == is_edge
        and (not kinds or each.builds in kinds)
        and named_source in ([], [each.source])
    ]
    able = [each for each in fitting if target in each.targets]
    # A zone that has begun goes on, unless another is named.
    able = [each for each in able if each.built] or able
    actions = [
        LaySidewalk(seat, each.source, target)
        if is_edge
        else Build(seat, each.builds, each.source, target)
        for each in able or fitting[:1]
    ]
    if len(actions) > 1:
        raise InvalidArgument(
            tr("say which: {moves:or}", moves=[repr(typed_form(each)) for each in actions])
        )
    if actions:
        return actions[0]
    if not view.pending:
        raise InvalidArgument(tr("nothing is activated: first place or discard a zone"))
    could = joined(
        tr("{source} builds {piece:term}s", source=each.source, piece=each.builds)
        for each in view.pending
    )
    raise InvalidArgument(
        tr("no activated zone can do that: {could}; an edge is written like 'd4:e'", could=could)
    )
