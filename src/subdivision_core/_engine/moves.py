"""The rule of each action: the seat after it, or the reason against it."""

from collections.abc import Callable
from typing import Any

from .._board import places
from .._rules.lookups import Activated
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .abilities import must_go_on, use
from .actions import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .changes import activate, put
from .conditions import PLACING, first_failed, placing
from .refusals import Refused
from .seat import Seat, make_seat, picked
from .story import Story
from .table import Table


def place_zone(table: Table, seat: Seat, action: PlaceZone, story: Story | None) -> Seat:
    """Pay first; then put the zone down, with any income, and activate the zones beside it."""
    player, zone, at = action.player, action.zone, action.at
    board, money, awards, hand, _, activations, reactivated = seat
    if activations or zone not in hand:
        _refuse_pick(table, player, seat, zone)
    left = placing(table, player, seat, zone, places.only(board, at))
    if not left[-1]:
        raise first_failed(PLACING, left, refusals.Case(table, player, seat, zone, at))

    price = table.price(player, seat, zone, at)
    if story:
        story.money_paid(player, price)
    board, earned = put(table, player, board, zone, at, "", story)
    if zones := places.tiles_around(board, at, table.setup.lookups.able_kinds):
        activations = activate(table, player, board, zones, story)
    pick, hand = picked(hand, zone, True)
    return make_seat((board, money - price + earned, awards, hand, pick, activations, reactivated))


def discard(table: Table, seat: Seat, action: Discard, story: Story | None) -> Seat:
    """Give up a zone for money."""
    board, money, awards, hand, _, activations, reactivated = seat
    if activations or action.zone not in hand:
        _refuse_pick(table, action.player, seat, action.zone)
    amount = table.setup.rules.variant.discard_income
    if story:
        story.zone_discarded(action.player, action.zone, amount)
    pick, hand = picked(hand, action.zone, False)
    return make_seat((board, money + amount, awards, hand, pick, (), reactivated))


def build(table: Table, seat: Seat, action: Build, story: Story | None) -> Seat:
    """Build one improvement, or take one option of an ability."""
    activation = _activation(table, action.player, seat, action.source)
    return use(table, action.player, seat, activation, action.improvement, action.at, story)


def lay_sidewalk(table: Table, seat: Seat, action: LaySidewalk, story: Story | None) -> Seat:
    """Lay one sidewalk."""
    activation = _activation(table, action.player, seat, action.source)
    return use(table, action.player, seat, activation, SIDEWALK, action.edge, story)


def end_turn(table: Table, seat: Seat, action: EndTurn, story: Story | None) -> Seat:
    """Decline what is left."""
    _require_free(table, action.player, seat)
    if story:
        sources = tuple(each.site.source for each in seat.activations)
        story.activations_declined(action.player, sources)
    return make_seat((*seat[:5], (), seat.reactivated))


MOVES: dict[type, Callable[[Table, Seat, Any, Story | None], Seat]] = {
    PlaceZone: place_zone,
    Discard: discard,
    Build: build,
    LaySidewalk: lay_sidewalk,
    EndTurn: end_turn,
}


def _refuse_pick(table: Table, player: int, seat: Seat, zone: str) -> None:
    name = table.setup.names[player]
    if seat.activations:
        raise refusals.zone_already_played(table, name)
    if seat.hand:  # In a log without secrets no hand is known, so any zone may have been in it.
        code = Refusal.ZONE_NOT_IN_HAND
        raise Refused(code, "{name} has no {zone:term} zone", name=name, zone=str(zone))


def _require_free(table: Table, player: int, seat: Seat) -> None:
    """Refuse unless the seat may choose among its activations, or decline them."""
    if not seat.activations:
        code, name = Refusal.MUST_PLAY_ZONE, table.setup.names[player]
        raise Refused(code, "{name} must first place or discard a zone", name=name)
    if must_go_on(seat.activations[0]):
        raise refusals.unfinished(seat.activations[0])


def _activation(table: Table, player: int, seat: Seat, source: str) -> Activated:
    """The activation of a source, if the seat may use it now."""
    activations = seat.activations
    if activations and activations[0].site.source == source:
        return activations[0]
    _require_free(table, player, seat)
    for activation in activations:
        if activation.site.source == source:
            return activation
    raise Refused(
        Refusal.NOT_ACTIVATED,
        "{source} has no activation left to use; try {activated:or}",
        source=source,
        activated=[each.site.source for each in activations],
    )
