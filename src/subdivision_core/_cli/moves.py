"""Moves as people type them, in any language."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from .. import (
    Action,
    Activation,
    Build,
    Discard,
    EndTurn,
    IllegalAction,
    InvalidArgument,
    LaySidewalk,
    PlaceZone,
    Refusal,
    View,
    apply,
    sample_state,
)
from .._vocabulary.messages import joined, meant, spellings, term, tr
from .._vocabulary.text import as_id, squeeze, suggestion
from .._vocabulary.tiles import SIDEWALK

_FILLERS = {"place", "put", "build", "lay", "zone", "on", "at", "from", "a", "please"}
_SPACE_IN_PARCEL = re.compile(r"(?<=\b[a-z]) +(?=\d)", re.ASCII)
_SIDE = re.compile(r"(?<=\d)\s*[: ]?\s*([ns][ew]|[ew])\b", re.ASCII)
# Chinese is typed without spaces.
_PLACE_IN_TEXT = re.compile(r"(?<=[\u3400-\u9fff])(?=[a-z]\d)|(?<=[\dew])(?=[\u3400-\u9fff])")


def typed_form(action: Action) -> str:
    """What to type for an action."""
    match action:
        case PlaceZone(zone=zone, at=at):
            return f"{_word(zone)} {at}"
        case Discard(zone=zone):
            return tr("discard {zone}", zone=_word(zone))
        case Build(improvement=kind, source=source, at=at):
            return f"{_word(kind)} {source} {at}"
        case LaySidewalk(source=source, edge=edge):
            return f"{source} {edge}"
        case EndTurn():
            return tr("end")


def _word(id: str) -> str:
    return squeeze(term(id))


def choices_on_offer(view: View) -> set[str]:
    """The whole names of the options that are legal now. They come before commands."""
    ids = [option.name for each in view.pending for option in each.options]
    return {as_id(word) for id in ids for word in (id, term(id), id.rpartition(":")[2])}


def read_move(text: str, view: View, seat: int) -> Action:
    """The action that some words mean. If it is illegal, the engine will say why.

    :raises InvalidArgument: if they mean none, or several.
    """
    variant = view.rules.variant
    zones = [zone.id for zone in variant.zones]
    choices = [choice for each in view.pending for choice in _pieces(view, each)]
    pieces = list(dict.fromkeys([*choices, *(kind.id for kind in variant.improvements), SIDEWALK]))
    names, places = _words(text, {*map(as_id, zones + pieces)})
    if names and not places:
        # Hints and reviews write "end" for declining, so no choice can take that word.
        if meant(" ".join(names), ["end"]) in {"end"} | ({"done", "pass"} - choices_on_offer(view)):
            return EndTurn(seat)
        if len(names) == 1 and (kinds := _starting(names[0], choices)):
            return _use(view, seat, kinds, None, None)
        if (rest := _after_discard(names)) is not None:
            return Discard(seat, _zone(rest, view))
    if not 1 <= len(places) <= 2 or len(names) > 1:
        raise InvalidArgument(tr("that is not a move that I know; type 'help'"))
    placing = not view.pending and len(places) == 1 and ":" not in places[0]
    near, far = (zones, pieces) if placing else (pieces, zones)
    kinds = names and (_starting(names[0], near) or _starting(names[0], far))
    if names and not kinds:
        hint = suggestion(names[0], zones + pieces)
        raise InvalidArgument(tr("there is no tile {name!r}{hint}", name=names[0], hint=hint))
    if kinds:  # A choice may be named like a zone.
        placing = kinds[0] in zones and (placing or kinds[0] not in pieces)
    if placing:
        return PlaceZone(seat, _zone(names, view), places[-1])
    return _use(view, seat, kinds, places[0] if places[1:] else None, places[-1])


def _words(text: str, known: Collection[str]) -> tuple[list[str], list[str]]:
    """The names and the places in a line. A known name is one, whatever it looks like."""
    text = re.sub("[,\u3001\u3002]", " ", unicodedata.normalize("NFKC", text).lower())
    text = _SIDE.sub(r":\1", _SPACE_IN_PARCEL.sub("", text))
    names, places = [], []
    for typed in text.split():
        for word in [typed] if typed in known else _PLACE_IN_TEXT.split(typed):
            if word not in known and re.search(r"\d", word):
                places.append(word.upper())
            elif word in known or meant(word, _FILLERS) not in _FILLERS:
                names.append(word)
    return names, places


def _after_discard(names: list[str]) -> list[str] | None:
    """The rest of some words, if they begin by discarding."""
    first, *rest = names
    if first == "x" or "discard".startswith(first):
        return rest
    for word in sorted(spellings("discard", first), key=len, reverse=True):
        if first.startswith(word):
            return [*filter(None, [first.removeprefix(word), *rest])]
    return None


def _starting(start: str, kinds: Iterable[str]) -> list[str]:
    """The kinds with a name that is so, or else that starts so."""
    names = {kind: [*spellings(kind, start), as_id(kind.rpartition(":")[2])] for kind in kinds}
    return (
        [kind for kind in names if as_id(kind) == start]
        or [kind for kind in names if start in names[kind]]
        or [kind for kind in names if any(name.startswith(start) for name in names[kind])]
    )


def _zone(names: list[str], view: View) -> str:
    start = " ".join(names)
    zones = [zone.id for zone in view.rules.variant.zones]
    kinds = _starting(start, view.hand) or _starting(start, zones)
    if len(kinds) > 1:
        raise InvalidArgument(tr("which zone: {zones:or}?", zones=kinds))
    return kinds[0] if kinds else start


def _pieces(view: View, activation: Activation) -> tuple[str, ...]:
    """What an activated zone builds, or the choices of its ability."""
    ability = view.rules.variant.zone(activation.zone).ability
    choices = (each.choices for each in view.rules.abilities if each.id == ability)
    return next(choices, (activation.builds,))


def _use(view: View, seat: int, kinds: list[str], source: str | None, target: str | None) -> Action:
    """The one use of an activation that fits what was said, legal if any is."""
    if not view.pending:
        raise InvalidArgument(tr("nothing is activated: first place or discard a zone"))
    is_edge = ":" in target if target else kinds == [SIDEWALK]
    if target and is_edge:
        target = view.rules.layout.canonical_edge(target)
    fitting = [
        (each, piece)
        for each in view.pending
        for piece in _pieces(view, each)
        if (each.builds == SIDEWALK) == is_edge
        and (not kinds or piece in kinds)
        and source in (None, each.source)
    ]
    able = [
        (each, piece, at)
        for each, piece in fitting
        for at in _targets(each, piece)
        if target in (None, at)
    ]
    # A zone that has begun goes on, unless another is named.
    uses = [use for use in able if use[0].built] or able
    if fitting and not uses:
        if target is None:
            raise InvalidArgument(_nowhere(view, seat, *fitting[0]))
        uses = [(*fitting[0], target)]
    actions = [
        LaySidewalk(seat, each.source, at) if is_edge else Build(seat, piece, each.source, at)
        for each, piece, at in uses
    ]
    if len(actions) > 1:
        raise InvalidArgument(
            tr("say which: {moves:or}", moves=[repr(typed_form(each)) for each in actions])
        )
    if actions:
        return actions[0]
    could = joined(_offer(view, each) for each in view.pending)
    raise InvalidArgument(
        tr("no activated zone can do that: {could}; an edge is written like 'd4:e'", could=could)
    )


def _nowhere(view: View, seat: int, activation: Activation, piece: str) -> str:
    """That a piece has no place, with the engine's reason if that is not a lack of room."""
    state = sample_state(view, 0)
    causes = Refusal.CANNOT_AFFORD, Refusal.OUT_OF_SUPPLY, Refusal.MUST_FINISH_BUILDING
    for at in view.rules.layout.parcels:
        try:
            apply(state, Build(seat, piece, activation.source, at))
        except IllegalAction as error:
            if error.code in causes:
                return tr("there is nowhere for {piece:term} now: {why}", piece=piece, why=error)
    return tr("there is nowhere for {piece:term} now", piece=piece)


def _targets(activation: Activation, piece: str) -> Iterable[str]:
    if activation.options:
        return (option.at for option in activation.options if option.name == piece)
    return activation.targets


def _offer(view: View, activation: Activation) -> str:
    source, pieces = activation.source, _pieces(view, activation)
    if view.rules.variant.zone(activation.zone).ability:
        return tr("{source} offers {choices:or}", source=source, choices=pieces)
    return tr("{source} builds {piece:plural}", source=source, piece=pieces[0])
