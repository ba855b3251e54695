"""Applying the effects that abilities and play rules give."""

from collections.abc import Iterable
from contextlib import suppress

from .._board import places
from .._board.board import remove_tile
from .._rules.behaviour import reaction
from .._rules.effects import Activate, Award, Earn, Effect, Pave, Pay, Put, Remove
from .._rules.scoring import ScoreItem
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from ..events import Event, ImprovementBuilt, RoundStarted, SidewalkLaid, ZoneDiscarded, ZonePlaced
from .changes import activate, pave, put
from .conditions import PAVING, PUTTING, first_failed, paving, putting
from .refusals import Case, Refused
from .seat import Seat
from .story import Story
from .table import Table, pending_of

_HEARD = (ZonePlaced, ZoneDiscarded, ImprovementBuilt, SidewalkLaid, RoundStarted)


def react(table: Table, player: int, seat: Seat, events: Iterable[Event], story: Story) -> Seat:
    """A seat once its play rules have answered some events. What cannot be applied is skipped."""
    for event in [each for each in events if isinstance(each, _HEARD)]:
        for rule in table.setup.play_rules[player]:
            for effect in reaction(rule, table.context(player, seat), event):
                if not (isinstance(event, RoundStarted) and isinstance(effect, Activate)):
                    with suppress(Refused):
                        seat = applied(table, player, seat, effect, rule.id, story)
    return seat


def applied(
    table: Table, player: int, seat: Seat, effect: Effect, source: str, story: Story | None
) -> Seat:
    """A seat after an effect, or else the reason against it.

    The source is the parcel of a zone, or the id of a play rule or a bonus tile.
    """
    _check(table, player, seat, effect)
    board, money = seat.board, seat.money
    match effect:
        case Put(kind, at):
            board, earned = put(table, player, board, kind, at, source, story)
            return seat._replace(board=board, money=money + earned)
        case Pave(edge):
            return seat._replace(board=pave(player, board, edge, source, story))
        case Remove(at):
            if story:
                story.tile_removed(player, board, at, source)
            return seat._replace(board=remove_tile(board, at))
        case Earn(amount):
            if story:
                story.money_earned(player, amount, board, source)
            return seat._replace(money=money + amount)
        case Pay(amount):
            if story:
                story.money_paid(player, amount)
            return seat._replace(money=money - amount)
        case Award(points, note):
            if story:
                story.points_awarded(player, points, note)
            return seat._replace(awards=(*seat.awards, ScoreItem(points, note=note)))
        case Activate(at):  # pragma: no branch - the effects are closed
            fresh = activate(table, player, board, ((at, board.tile(at) or ""),), story)
            return seat._replace(
                activations=seat.activations + fresh, reactivated=(*seat.reactivated, at)
            )


def _check(table: Table, player: int, seat: Seat, effect: Effect) -> None:
    board, only, cannot = seat.board, table.setup.lookups.only, Refusal.CANNOT_APPLY
    match effect:
        case Put(kind, at):
            if not (left := putting(table, player, seat, kind, only[at]))[-1]:
                raise first_failed(PUTTING, left, Case(table, player, seat, kind, at))
        case Pave(edge):
            if not (left := paving(table, player, seat, SIDEWALK, only[edge]))[-1]:
                raise first_failed(PAVING, left, Case(table, player, seat, SIDEWALK, edge))
        case Pay(price) if price > seat.money:
            facts = {"price": price, "name": table.setup.names[player], "money": seat.money}
            code = Refusal.CANNOT_AFFORD
            raise Refused(code, "that costs ${price} and {name} has ${money}", **facts)
        case Remove(at) if at not in board.improvements:
            raise Refused(cannot, "{at} holds no improvement to remove", at=at)
        case Remove(at) if places.has_stranded_sidewalk(remove_tile(board, at)):
            raise Refused(cannot, "without the tile on {at}, a sidewalk would border none", at=at)
        case Activate(at) if (at, board.tile(at)) not in table.setup.lookups.activated:
            raise Refused(cannot, "{at} holds no zone with an ability", at=at)
        case Activate(at) if at in seat.reactivated or at in dict(pending_of(seat.activations)):
            raise Refused(cannot, "the zone at {at} has been activated already", at=at)
