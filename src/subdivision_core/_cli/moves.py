"""Moves as people type them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from .. import (
    Action,
    Build,
    Choose,
    Discard,
    EndTurn,
    IllegalAction,
    InvalidArgument,
    LaySidewalk,
    Option,
    PlaceZone,
    Refusal,
    View,
)
from .._vocabulary.messages import joined, meant, term, tr
from .._vocabulary.text import as_id, squeeze, suggestion
from .._vocabulary.tiles import SIDEWALK
from ..render._wording import card_name
from .words import after, names_and_places, short, starting

_WORTH_TELLING = {
    *(Refusal.CANNOT_AFFORD, Refusal.OUT_OF_SUPPLY),
    *(Refusal.MUST_FINISH_BUILDING, Refusal.MUST_PLAY_ZONE, Refusal.MUST_CHOOSE),
}


class _Source(NamedTuple):
    """An activated zone, by its parcel, or an open offer, by its ability's id."""

    name: str
    places: dict[str, Sequence[str | None]]
    """Where each of its pieces or choices is legal now."""
    builds: str | None = None
    """Its piece, unless it has an ability."""
    is_offer: bool = False
    has_begun: bool = False

    def action(self, seat: int, piece: str, at: str | None) -> Action:
        if self.is_offer:
            return Choose(seat, self.name, piece, at)
        if self.builds == SIDEWALK:
            return LaySidewalk(seat, self.name, str(at))
        return Build(seat, piece, self.name, str(at))

    def __str__(self) -> str:
        if self.builds:
            return tr("{source} builds {piece:plural}", source=self.name, piece=self.builds)
        return tr("{source} offers {choices:or}", source=term(self.name), choices=[*self.places])


def _sources(view: View) -> list[_Source]:
    choices = {ability.id: ability.choices for ability in view.rules.abilities}

    def places(ability: str, options: Sequence[Option]) -> dict[str, Sequence[str | None]]:
        return {name: [one.at for one in options if one.name == name] for name in choices[ability]}

    return [
        _Source(each.source, places(each.builds, each.options))
        if view.rules.variant.zone(each.zone).ability
        else _Source(
            each.source, {each.builds: each.targets}, each.builds, has_begun=each.built > 0
        )
        for each in view.pending
    ] + [
        _Source(each.source, places(each.source, each.options), is_offer=True)
        for each in view.offers
    ]


def typed_form(action: Action, view: View) -> str:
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
        case Choose(source=deck, name=card) if _is_keep_step(view):
            title = _title(view, card)
            is_enough = _cards_meant(title.lower().split(), view, action.player) == [action]
            return tr("keep {card}", card=title if is_enough else f"{card} {deck}")
        case Choose(source=ability, name=name):
            rivals = sum(each.is_offer and name in each.places for each in _sources(view)) > 1
            words = _word(name), ability if rivals else None, action.at
            return tr("choose {option}", option=" ".join(filter(None, words)))
        case EndTurn():
            return tr("end")


def _word(id: str) -> str:
    return squeeze(term(id))


def choices_on_offer(view: View) -> set[str]:
    """The whole names of the options that are legal now. They come before commands."""
    ids = [option.name for each in view.pending + view.offers for option in each.options]
    return {as_id(word) for id in ids for word in (id, term(id), short(id))}


def _is_keep_step(view: View) -> bool:
    return any(offer.source == deck.id for offer in view.offers for deck in view.rules.decks)


def read_move(text: str, view: View, seat: int) -> Action:
    """The action that some words mean. If it is illegal, the engine will say why.

    :raises InvalidArgument: if they mean none, or several.
    """
    text = normalize("NFKC", text).lower()
    if _is_keep_step(view):
        return _keep(text.split(), view, seat)
    variant, sources = view.rules.variant, _sources(view)
    zones = [zone.id for zone in variant.zones]
    choices = [choice for each in sources for choice in each.places]
    pieces = [*dict.fromkeys([*choices, *(kind.id for kind in variant.improvements), SIDEWALK])]
    offers = [each for each in sources if each.is_offer]
    known = {as_id(id) for id in zones + pieces + [each.name for each in offers]}
    known |= {short(id) for id in choices if short(id).upper() not in view.rules.layout.parcels}
    names, places = names_and_places(text, known)
    rest = after("choose", names)
    if rest or (rest == [] and "choose" not in choices):
        return _choose(rest, places, view, seat)
    if names and not places:
        # Hints write "end" for declining, so no choice can take that word.
        if meant(" ".join(names), ["end"]) in {"end"} | ({"done", "pass"} - choices_on_offer(view)):
            return EndTurn(seat)
        if len(names) == 1 and (kinds := starting(names[0], choices)):
            return _use(view, seat, sources, kinds, [])
        is_short = names[0] == "x" or "discard".startswith(names[0])
        if (rest := names[1:] if is_short else after("discard", names)) is not None:
            return Discard(seat, _zone(rest, view))
    if len(names) == 1 and (closed := _closed(names[0], zones + pieces, places, view, seat)):
        return closed
    if not 1 <= len(places) <= 2 or len(names) > 1:
        raise InvalidArgument(tr("that is not a move that I know; type 'help'"))
    must_choose = any(each.required and each.options for each in view.offers)
    placing = view.must_play_zone and not must_choose and len(places) == 1 and ":" not in places[0]
    kinds = []
    if names:
        # A choice may be named like a zone, so what could be played now comes first.
        playable = [*view.hand, *(choice for each in offers for choice in each.places)]
        kinds = _kinds(names[0], *([playable, zones, pieces] if placing else [pieces, zones]))
        placing = (placing and kinds[0] in view.hand) or kinds[0] not in pieces
    if placing:
        return PlaceZone(seat, _zone(names, view), places[-1])
    return _use(view, seat, sources, kinds, places)


def _closed(
    name: str, known: Sequence[str], places: list[str], view: View, seat: int
) -> Action | None:
    """An option that is not open, if a name means nothing else. The engine will say why."""
    for ability in () if starting(name, known) else view.rules.abilities:
        for choice in starting(name, ability.choices):
            return Choose(seat, ability.id, choice, places[-1] if places else None)
    return None


def _kinds(name: str, *groups: Sequence[str]) -> list[str]:
    """What a name could mean, in the first group that has any."""
    for group in groups:
        if kinds := starting(name, group):
            return kinds
    hint = suggestion(name, [id for group in groups for id in group])
    raise InvalidArgument(tr("there is no tile or option {name!r}{hint}", name=name, hint=hint))


def _zone(names: list[str], view: View) -> str:
    start = " ".join(names)
    zones = [zone.id for zone in view.rules.variant.zones]
    kinds = starting(start, view.hand) or starting(start, zones)
    if len(kinds) > 1:
        raise InvalidArgument(tr("which zone: {zones:or}?", zones=kinds))
    return kinds[0] if kinds else start


def _choose(names: list[str], places: list[str], view: View, seat: int) -> Action:
    """An option, perhaps followed by its ability's id. An offer's comes before a zone's."""
    sources = [each for each in _sources(view) if not each.builds]
    choices = [choice for each in sources for choice in each.places]
    if names and (closed := _closed(names[0], choices, places, view, seat)):
        return closed
    if not sources:
        raise InvalidArgument(tr("there is nothing to choose now"))
    if names[1:] and (named := [each for each in sources if each.name == names[-1]]):
        names, sources = names[:-1], named
    kinds = _kinds("".join(names), [choice for each in sources for choice in each.places])
    offers = [each for each in sources if each.is_offer and each.places.keys() & kinds]
    return _use(view, seat, offers if offers and len(places) < 2 else sources, kinds, places)


def _use(
    view: View, seat: int, sources: list[_Source], kinds: list[str], places: list[str]
) -> Action:
    """The one use of a zone or an offer that fits what was said, legal if any is."""
    if not sources:
        raise InvalidArgument(tr("nothing is activated: first place or discard a zone"))
    parcel, target = [None, None, *places][-2:]
    is_edge = ":" in target if target else kinds == [SIDEWALK]
    if target and is_edge:
        target = view.rules.layout.canonical_edge(target)
    fitting = [
        (each, piece)
        for each in sources
        for piece in each.places
        if (each.builds == SIDEWALK) == is_edge
        and (not kinds or piece in kinds)
        and parcel in (None, each.name)
    ]
    if not fitting:
        could = joined(map(str, sources))
        raise InvalidArgument(
            tr("nothing that is open can do that: {could}; an edge is like 'd4:e'", could=could)
        )
    able = [
        (each, piece, at)
        for each, piece in fitting
        for at in each.places[piece]
        if target in (None, at)
    ]
    if not able and target is None:
        raise InvalidArgument(_nowhere(view, seat, *fitting[0]))
    # A zone that has begun goes on, unless another is named. With no place named, none is meant.
    uses = (
        [use for use in able if use[0].has_begun]
        or [use for use in able if use[2] is None and len(kinds) == 1]
        or able
        or [(*fitting[0], target)]
    )
    return _only([each.action(seat, piece, at) for each, piece, at in uses], view)


def _only(actions: Sequence[Action], view: View) -> Action:
    if len(actions) > 1:
        raise InvalidArgument(tr("say which: {moves}", moves=_quoted(actions, view)))
    return actions[0]


def _quoted(actions: Iterable[Action], view: View) -> str:
    return joined((f"'{typed_form(each, view)}'" for each in actions), "or")


def _nowhere(view: View, seat: int, source: _Source, piece: str) -> str:
    """That a piece has no place, with the engine's reason if that is not a lack of room."""
    layout = view.rules.layout
    for at in layout.edges if source.builds == SIDEWALK else (None, *layout.parcels):
        try:
            view.preview(source.action(seat, piece, at))
        except IllegalAction as error:
            if error.code in _WORTH_TELLING:
                if at is None:
                    return str(error)
                return tr("there is nowhere for {piece:term} now: {why}", piece=piece, why=error)
    return tr("there is nowhere for {piece:term} now", piece=piece)


def _keep(words: list[str], view: View, seat: int) -> Action:
    if not (actions := _cards_meant(after("keep", words) or words, view, seat)):
        raise InvalidArgument(tr("type {moves}", moves=_quoted(view.legal_actions(), view)))
    return _only(actions, view)


def _cards_meant(words: list[str], view: View, seat: int) -> list[Action]:
    """The cards to keep that a name fits. It may be followed by the id of a deck."""
    offers = view.offers
    if words[1:] and (named := tuple(each for each in offers if each.source == words[-1])):
        words, offers = words[:-1], named
    drawn = [Choose(seat, each.source, card.name) for each in offers for card in each.options]
    cards = starting(as_id("".join(words)), (each.name for each in drawn), partial(_title, view))
    return [each for each in drawn if each.name in cards]


def _title(view: View, id: str) -> str:
    return next(card_name(card) for card in view.rules.cards if card.id == id)
