"""The rule of each action: what it does to a seat, or the reason against it.

Every name that these are given is one that the game has. An activation's targets are the places
that its conditions allowed as the seat last settled, so for any other they give the reason against.
"""

from collections.abc import Callable

from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import packed, replaced
from . import refusals
from .actions import Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .bills import bill_for, pay_and_build
from .conditions import building, paving, placing, require
from .decks import choices_of
from .options import take_option
from .refusals import Refused
from .seat import FROM_HAND, Activated, Hand
from .story import Story
from .turn import Turn


def place_zone(turn: Turn, zone: str, at: str) -> None:
    """Pay for a zone, put it down, take any income, and activate the zones beside it.

    The price must be in the purse already: the zone's own income cannot pay it.
    """
    _play_from_hand(turn, placed=zone)
    require(placing, turn, zone, FROM_HAND, at, turn.layout.parcels[at])
    turn.meet(bill_for(turn, zone, FROM_HAND, at))
    neighbours = turn.put(zone, at, Story.zone_placed)
    turn.activate(neighbours)


def discard(turn: Turn, zone: str | None) -> None:
    """Give up a zone for money. A log without secrets does not say which."""
    _play_from_hand(turn, discarded=zone)
    turn.earn(turn.board.variant.discard_income, Story.zone_discarded, zone)


def build(turn: Turn, piece: str, source: str, at: str) -> None:
    """Build one improvement with an activated zone, or take one option of its ability."""
    used, targets = _activation(turn, source)
    if used.ability and piece in used.ability.choices:
        take_option(turn, used, used.ability, piece, at)
        return
    # An ability may call a choice "sidewalk", but a real one is laid and not built.
    if used.ability or piece != used.piece or piece == SIDEWALK:
        raise refusals.wrong_piece(used, piece)
    if at not in targets:
        require(building, turn, piece, used, at, turn.layout.parcels[at])
    pay_and_build(turn, piece, used, at, source)
    turn.use_up(used)


def lay_sidewalk(turn: Turn, source: str, edge: str) -> None:
    """Lay one sidewalk with an activated zone."""
    used, targets = _activation(turn, source)
    if used.ability and SIDEWALK in used.ability.choices:
        raise refusals.not_offered(used, SIDEWALK, edge)
    if used.ability or used.piece != SIDEWALK:
        raise refusals.wrong_piece(used, SIDEWALK)
    if edge not in targets:
        require(paving, turn, SIDEWALK, used, edge, turn.layout.edges[edge])
    turn.pave(edge, source)
    turn.use_up(used)


def choose(turn: Turn, source: str, name: str, at: str | None) -> None:
    """Keep one of the cards that were drawn, or take one option of an open offer."""
    if source in turn.keeping:
        _keep(turn, source, name, at)
        return
    _require_free(turn, source)
    for offer in turn.offers:
        if offer.source == source:
            take_option(turn, offer, offer.ability, name, at)
            return
    raise refusals.not_open(turn, source)


def end_turn(turn: Turn) -> None:
    """Decline what is left."""
    _require_free(turn)
    _require_zone_played(turn)
    turn.tell(Story.activations_declined, turn.activations, turn.offers)
    turn.activations = turn.offers = ()


MOVES: dict[type, Callable[..., None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    Choose: choose,
    EndTurn: end_turn,
}


def _play_from_hand(turn: Turn, placed: str | None = None, discarded: str | None = None) -> None:
    """In a log without secrets no hand is known, so any zone may have been in it."""
    if not turn.must_play and not turn.keeping:
        raise refusals.zone_already_played(turn)
    _require_free(turn)
    held, zone = turn.hand.held, placed or discarded
    if held and zone not in held:
        code = Refusal.ZONE_NOT_IN_HAND
        raise Refused(code, "{name} has no {zone:term} zone", name=turn.name, zone=zone)
    turn.hand, turn.must_play = packed(Hand, (held, placed, discarded, ())), False


def _keep(turn: Turn, source: str, card: str, at: str | None) -> None:
    index, deck = next((n, each) for n, each in enumerate(turn.lookups.decks) if each.id == source)
    kept = turn.cards[index]
    if card not in choices_of(turn.hand.drawn[index], kept) or at is not None:
        raise refusals.not_drawn(turn, source, card, at)
    turn.cards = replaced(turn.cards, index, (*kept, card))
    if len(kept) + 1 == deck.keep:
        turn.keeping = tuple([each for each in turn.keeping if each != source])
    turn.tell(Story.card_kept, source, turn.lookups.cards.get(card))


def _activation(turn: Turn, source: str) -> tuple[Activated, tuple[str, ...]]:
    """The activation of the zone on a parcel, if the seat may use it now, and its targets."""
    for use in turn.uses:
        if (by := use.by).source == source and isinstance(by, Activated):
            return by, use.targets
    _require_free(turn)
    _require_zone_played(turn)
    raise refusals.not_activated(turn, source)


def _require_zone_played(turn: Turn) -> None:
    if turn.must_play:
        code = Refusal.MUST_PLAY_ZONE
        raise Refused(code, "{name} must first place or discard a zone", name=turn.name)


def _require_free(turn: Turn, source: str | None = None) -> None:
    """Refuse all but what a seat must do first: finish a build, answer an offer, or keep a card."""
    if turn.keeping:
        raise refusals.must_choose(turn, turn.keeping)
    if turn.uses and (first := turn.uses[0].by).required:
        required = [use.by.source for use in turn.uses]
        if source in required:
            return
        if isinstance(first, Activated):
            raise refusals.unfinished(first)
        raise refusals.must_choose(turn, required)
