"""The rule of each action: what it does to the seat that takes it, or the reason against it."""

from collections.abc import Callable
from typing import Any

from .._board import places
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .abilities import effects_of, must_go_on
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing, require
from .effects import carry_out
from .refusals import Refused
from .turn import Turn


def place_zone(turn: Turn, action: PlaceZone) -> None:
    """Pay first; then put the zone down, with any income, and activate the zones beside it."""
    zone, at = action.zone, action.at
    _require_in_hand(turn, zone)
    require(turn, placing(turn, zone, places.only(turn.board, at)), zone, at)
    turn.play_from_hand(zone, placed=True)
    turn.pay(turn.price(zone, at))
    neighbours = turn.put(zone, at)
    turn.activate(neighbours)


def discard(turn: Turn, action: Discard) -> None:
    """Give up a zone for money."""
    _require_in_hand(turn, action.zone)
    turn.play_from_hand(action.zone, placed=False)
    turn.sell(action.zone)


def build(turn: Turn, action: Build) -> None:
    """Build one improvement, or take one option of an ability."""
    _use(turn, action.source, action.improvement, action.at)


def lay_sidewalk(turn: Turn, action: LaySidewalk) -> None:
    """Lay one sidewalk."""
    _use(turn, action.source, SIDEWALK, action.edge)


def end_turn(turn: Turn, _action: EndTurn) -> None:
    """Decline what is left."""
    _require_free_to_use(turn, None)
    turn.decline()


MOVES: dict[type, Callable[[Turn, Any], None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def _require_in_hand(turn: Turn, zone: str) -> None:
    if turn.activations:
        raise refusals.zone_already_played(turn)
    # In a log without secrets no hand is known, so any zone may have been in it.
    if turn.hand and zone not in turn.hand:
        code = Refusal.ZONE_NOT_IN_HAND
        raise Refused(code, "{name} has no {zone:term} zone", name=turn.name, zone=str(zone))


def _require_free_to_use(turn: Turn, source: str | None) -> None:
    if not turn.activations:
        code = Refusal.MUST_PLAY_ZONE
        raise Refused(code, "{name} must first place or discard a zone", name=turn.name)
    first = turn.activations[0]
    if first.source != source and must_go_on(turn, first):
        raise refusals.unfinished(turn, first.source)


def _use(turn: Turn, source: str, piece: str, place: str) -> None:
    """Use an activation, and then apply the effects that its ability gives."""
    _require_free_to_use(turn, source)
    for activation in turn.activations:
        if activation.source == source:
            effects = effects_of(turn, activation, piece, place)
            turn.use(source, turn.lookups.able_zones[activation.zone].at_most)
            for effect in effects:
                carry_out(turn, effect, source)
            return
    raise Refused(
        Refusal.NOT_ACTIVATED,
        "{source} has no activation left to use; try {activated:or}",
        source=source,
        activated=[*turn.pending],
    )
