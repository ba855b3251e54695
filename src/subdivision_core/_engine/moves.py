"""The rule of each action: the seat after it, or the reason against it."""

from collections.abc import Callable
from typing import Any

from attrs import asdict

from .._board import places
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .abilities import use
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .changes import activate, put
from .conditions import PLACING, first_failed, placing
from .refusals import Refused
from .seat import Seat, make_seat, picked
from .story import Story
from .table import Table


def place_zone(table: Table, seat: Seat, action: PlaceZone, story: Story | None) -> Seat:
    """Pay for a zone, put it down, take any income, and activate the zones beside it.

    The price must be in the purse already: the zone's own income cannot pay it.
    """
    player, zone, at = action.player, action.zone, action.at
    board, money, awards, hand, _, activations, reactivated, _, _ = seat
    lookups = table.setup.lookups
    if activations or not (
        type(zone) is type(at) is str and zone in hand and at in lookups.parcels
    ):
        _check_pick(table, seat, action)
    left = placing(table, player, seat, zone, lookups.only[at])
    if not left[-1]:
        raise first_failed(PLACING, left, refusals.Case(table, player, seat, zone, at))

    price = table.price(player, seat, zone, at)
    if story:
        story.money_paid(player, price)
    board, earned = put(table, player, board, zone, at, "", story)
    if zones := places.tiles_on(board, lookups.able_beside[at]):
        activations = activate(table, player, board, zones, story)
    pick, hand = picked(hand, zone, True)
    return make_seat(
        (board, money - price + earned, awards, hand, pick, activations, reactivated, (), ())
    )


def discard(table: Table, seat: Seat, action: Discard, story: Story | None) -> Seat:
    """Give up a zone for money."""
    board, money, awards, hand, _, activations, reactivated, _, _ = seat
    if activations or type(action.zone) is not str or action.zone not in hand:
        _check_pick(table, seat, action)
    amount = table.setup.rules.variant.discard_income
    if story:
        story.zone_discarded(action.player, action.zone, amount)
    pick, hand = picked(hand, action.zone, False)
    return make_seat((board, money + amount, awards, hand, pick, (), reactivated, (), ()))


def build(table: Table, seat: Seat, action: Build, story: Story | None) -> Seat:
    """Build one improvement, or take one option of an ability."""
    source, piece, at = action.source, action.improvement, action.at
    lookups = table.setup.lookups
    is_text = type(source) is type(piece) is type(at) is str
    if not (is_text and piece in lookups.pieces and at in lookups.parcels):
        require_known_names(table, action)
    index = _source_index(table, seat, action)
    # An ability may call a choice "sidewalk", but a real one is laid and not built.
    if piece == SIDEWALK == seat.activations[index].piece:
        raise refusals.wrong_piece(table, seat.activations[index], piece)
    return use(table, action.player, seat, index, piece, at, story)


def lay_sidewalk(table: Table, seat: Seat, action: LaySidewalk, story: Story | None) -> Seat:
    """Lay one sidewalk."""
    edge = action.edge
    if not (type(action.source) is type(edge) is str and edge in table.setup.lookups.edges):
        require_known_names(table, action)
    return use(
        table, action.player, seat, _source_index(table, seat, action), SIDEWALK, edge, story
    )


def end_turn(table: Table, seat: Seat, action: EndTurn, story: Story | None) -> Seat:
    """Decline what is left."""
    _require_free(table, action.player, seat)
    if story:
        sources = tuple(each.source for each in seat.activations)
        story.activations_declined(action.player, sources)
    return make_seat((*seat[:5], (), seat.reactivated, (), ()))


MOVES: dict[type, Callable[[Table, Seat, Any, Story | None], Seat]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def require_known_names(table: Table, action: Action, *, face_down: bool = False) -> None:
    """Refuse a name that the game does not have. This comes before any reason that a rule gives."""
    for field, name in asdict(action, recurse=False).items():
        if field != "player" and not (face_down and name is None and type(action) is Discard):
            known = table.setup.lookups.known(field)
            if not isinstance(name, str) or name not in known:
                raise refusals.unknown_name(table.setup.rules, field, name, known)


def _check_pick(table: Table, seat: Seat, action: PlaceZone | Discard) -> None:
    """Look closer at a pick that is not plainly from the hand.

    In a log without secrets no hand is known, so any zone may have been in it.
    """
    name = table.setup.names[action.player]
    require_known_names(table, action, face_down=not seat.hand and not seat.activations)
    if seat.activations:
        raise refusals.zone_already_played(table, name)
    if seat.hand and action.zone not in seat.hand:
        code = Refusal.ZONE_NOT_IN_HAND
        raise Refused(code, "{name} has no {zone:term} zone", name=name, zone=str(action.zone))


def _require_free(table: Table, player: int, seat: Seat) -> None:
    """Refuse unless the seat may choose among its activations, or decline them."""
    if not seat.activations:
        code, name = Refusal.MUST_PLAY_ZONE, table.setup.names[player]
        raise Refused(code, "{name} must first place or discard a zone", name=name)
    if seat.activations[0].must_go_on:
        raise refusals.unfinished(seat.activations[0])


def _source_index(table: Table, seat: Seat, action: Build | LaySidewalk) -> int:
    """Which activation is the source's, if the seat may use it now."""
    source, activations = action.source, seat.activations
    if activations and activations[0].source == source:
        return 0
    if source not in table.setup.lookups.parcels:
        require_known_names(table, action)
    _require_free(table, action.player, seat)
    for index, activation in enumerate(activations):
        if activation.source == source:
            return index
    raise Refused(
        Refusal.NOT_ACTIVATED,
        "{source} has no activation left to use; try {activated:or}",
        source=source,
        activated=[each.source for each in activations],
    )
