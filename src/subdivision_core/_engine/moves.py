"""The rule of each action: what it does to a seat, or the reason against it."""

from collections.abc import Callable
from typing import Any

from attrs import asdict

from .._board import places
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .abilities import take_option
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import require_building, require_placing
from .refusals import Refused
from .seat import PICKED
from .turn import Turn


def place_zone(turn: Turn, action: PlaceZone) -> None:
    """Pay for a zone, put it down, take any income, and activate the zones beside it.

    The price must be in the purse already: the zone's own income cannot pay it.
    """
    zone, at, held = action.zone, action.at, turn.hand.held
    is_plain = type(zone) is type(at) is str and zone in held and at in turn.lookups.parcels
    if turn.activations or not is_plain:
        _check_pick(turn, action)
    require_placing(turn, zone, at)
    turn.hand = PICKED[held, zone, True]
    if price := turn.price(zone, at):
        turn.pay(price)
    if neighbours := turn.put(zone, at) & turn.lookups.able:
        turn.activate(places.tiles_on(turn.board, neighbours))


def discard(turn: Turn, action: Discard) -> None:
    """Give up a zone for money."""
    if turn.activations or type(action.zone) is not str or action.zone not in turn.hand.held:
        _check_pick(turn, action)
    amount = turn.table.setup.rules.variant.discard_income
    turn.hand = PICKED[turn.hand.held, action.zone]
    turn.money += amount
    if turn.story:
        turn.story.zone_discarded(turn.player, action.zone, amount)


def build(turn: Turn, action: Build) -> None:
    """Build one improvement, or take one option of an ability."""
    source, piece, at = action.source, action.improvement, action.at
    is_text = type(source) is type(piece) is type(at) is str
    if not (is_text and piece in turn.lookups.pieces and at in turn.lookups.parcels):
        require_known_names(turn, action)
    index = _source_index(turn, action)
    used = turn.activations[index]
    if used.ability:
        take_option(turn, used, piece, at)
        return
    # An ability may call a choice "sidewalk", but a real one is laid and not built.
    if piece != used.piece or piece == SIDEWALK:
        raise refusals.wrong_piece(used, piece)
    if not turn.lookups.only[at] & turn.targets[index]:  # The rule has found those already.
        require_building(turn, piece, at, used)
    turn.use_up(used)
    turn.put(piece, at, used.source)


def lay_sidewalk(turn: Turn, action: LaySidewalk) -> None:
    """Lay one sidewalk."""
    edge = action.edge
    if not (type(action.source) is type(edge) is str and edge in turn.lookups.edges):
        require_known_names(turn, action)
    index = _source_index(turn, action)
    used = turn.activations[index]
    if used.ability and SIDEWALK in used.ability.choices:
        raise refusals.not_offered(used, SIDEWALK, edge)
    if used.ability or used.piece != SIDEWALK:
        raise refusals.wrong_piece(used, SIDEWALK)
    if not turn.lookups.only[edge] & turn.targets[index]:
        require_building(turn, SIDEWALK, edge, used)
    turn.use_up(used)
    turn.pave(edge, used.source)


def end_turn(turn: Turn, _: EndTurn) -> None:
    """Decline what is left."""
    _require_free(turn)
    if turn.story:
        turn.story.activations_declined(turn.player, tuple(one.source for one in turn.activations))
    turn.activations = ()


MOVES: dict[type, Callable[[Turn, Any], None]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def require_known_names(turn: Turn, action: Action, *, face_down: bool = False) -> None:
    """Refuse a name that the game does not have. This comes before any reason that a rule gives."""
    lookups = turn.lookups
    names = {"zone": lookups.zones, "improvement": lookups.pieces, "edge": lookups.edges}
    for field, name in asdict(action, recurse=False).items():
        if field != "player" and not (face_down and name is None and type(action) is Discard):
            known = names.get(field, lookups.parcels)
            if not isinstance(name, str) or name not in known:
                raise refusals.unknown_name(turn.board.layout, field, name, known)


def _check_pick(turn: Turn, action: PlaceZone | Discard) -> None:
    """Look closer at a pick that is not plainly from the hand.

    In a log without secrets no hand is known, so any zone may have been in it.
    """
    held = turn.hand.held
    require_known_names(turn, action, face_down=not held and not turn.activations)
    if turn.activations:
        raise refusals.zone_already_played(turn)
    if held and action.zone not in held:
        code = Refusal.ZONE_NOT_IN_HAND
        raise Refused(code, "{name} has no {zone:term} zone", name=turn.name, zone=str(action.zone))


def _require_free(turn: Turn) -> None:
    """Refuse unless the seat may choose among its activations, or decline them."""
    if not turn.activations:
        code = Refusal.MUST_PLAY_ZONE
        raise Refused(code, "{name} must first place or discard a zone", name=turn.name)
    if turn.activations[0].must_go_on:
        raise refusals.unfinished(turn.activations[0])


def _source_index(turn: Turn, action: Build | LaySidewalk) -> int:
    """Which activation is the source's, if the seat may use it now."""
    index = 0
    for each in turn.activations:
        if each.source == action.source:
            return index
        if each.must_go_on:
            break
        index += 1  # noqa: SIM113
    require_known_names(turn, action)
    _require_free(turn)
    raise Refused(
        Refusal.NOT_ACTIVATED,
        "{source} has no activation left to use; try {activated:or}",
        source=action.source,
        activated=[each.source for each in turn.activations],
    )
