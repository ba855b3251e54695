"""Applying effects: those of an action, of an option, and of a play rule's reaction."""

from collections.abc import Iterable

from .._board import places
from .._board.board import remove_tile
from .._rules.calling import RuleTooLarge
from .._rules.effects import (
    Activate,
    Award,
    Count,
    Earn,
    Effect,
    Offer,
    Pave,
    Pay,
    Put,
    PutZone,
    Remove,
    Send,
)
from .._vocabulary import limits
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from ..events import Event, RoundStarted
from . import refusals
from .asking import reaction
from .bills import bill_for
from .conditions import BUILDING, PAVING, ZONING, require
from .refusals import Refused
from .seat import BY_EFFECT, Activated, Sent
from .story import Story
from .turn import Turn


def apply_effect(turn: Turn, effect: Effect, source: str, rule: str) -> None:
    """Apply an effect, or else change nothing and raise the reason against it.

    :param source: the parcel of the zone that it comes from, or else the rule's id again.
    :param rule: the id of the play rule or the ability that gave it.
    """
    board, cannot = turn.board, Refusal.CANNOT_APPLY
    match effect:
        case Put(kind, at):
            build(turn, kind, at, BY_EFFECT, source)
        case Pay() | Count() if lacking := turn.lacks((effect,)):
            raise refusals.cannot_meet(turn, (effect,), lacking)
        case Pay() | Count():
            turn.meet((effect,))
        case Earn(amount):
            turn.earn(amount, Story.money_earned, board, source)
        case Award():
            turn.award(effect, rule)
        case Pave(edge):
            pave(turn, edge, BY_EFFECT, source)
        case PutZone(zone, at):
            _put_zone(turn, zone, at, source)
        case Remove(at) if at not in board.improvements:
            raise Refused(cannot, "{at} holds no improvement to remove", at=at)
        case Remove(at) if places.has_stranded_sidewalk(remove_tile(board, at)):
            raise Refused(cannot, "without the tile on {at}, a sidewalk would border none", at=at)
        case Remove(at):
            turn.remove(at, source)
        case Activate(at) if (at, board.tile(at)) not in turn.layout.activated:
            raise Refused(cannot, "{at} holds no zone with an ability", at=at)
        case Activate(at) if at in (*turn.reactivated, *(one.source for one in turn.activations)):
            raise Refused(cannot, "the zone at {at} has been activated already", at=at)
        case Activate(at):
            turn.reactivated += (at,)
            turn.activate([(at, board.tile(at))])
        case Offer(ability) if ability in turn.offered:
            raise Refused(cannot, "{ability:term} has been offered already", ability=ability)
        case Offer(ability, at, required):
            turn.offer(ability, at, required)
            turn.tell(Story.offer_opened, turn.offers[-1])
        case Send():  # pragma: no branch - the effects are closed
            _send(turn, effect, rule)


def build(turn: Turn, kind: str, at: str, by: Activated, source: str) -> None:
    """Pay any cost of an improvement, and build it."""
    require(BUILDING, turn, kind, by, at, turn.layout.parcels[at])
    turn.meet(bill_for(turn, kind, by, at))
    turn.put(kind, at, Story.improvement_built, source)


def pave(turn: Turn, edge: str, by: Activated, source: str) -> None:
    """Lay a sidewalk."""
    require(PAVING, turn, SIDEWALK, by, edge, turn.layout.edges[edge])
    turn.pave(edge, source)


def _put_zone(turn: Turn, zone: str, at: str, source: str) -> None:
    require(ZONING, turn, zone, BY_EFFECT, at, turn.layout.parcels[at])
    turn.meet(bill_for(turn, zone, BY_EFFECT, at))
    if turn.board.tile(at):
        turn.replace_zone(zone, at, source)
    else:
        turn.put(zone, at, Story.zone_put, source, None)


def _send(turn: Turn, send: Send, rule: str) -> None:
    turn.sent += (Sent(send, rule),)
    if sum(len(each.send.effects) or 1 for each in turn.sent) > limits.EFFECTS:
        problem = f"a seat sends at most {limits.EFFECTS:,} effects in a step"
        raise RuleTooLarge(f"{rule!r} sends too much: {problem}")
    turn.tell(Story.effects_sent, send.seat, rule)


def apply_reaction(turn: Turn, effects: Iterable[Effect], rule: str) -> None:
    """Apply what can be of some effects. A ``Pay`` or ``Count`` that cannot be met ends them."""
    for effect in effects:
        try:
            apply_effect(turn, effect, rule, rule)
        except Refused:
            if isinstance(effect, Pay | Count) and not turn.table.setup.rules._skips_unpaid:
                return


def react(turn: Turn, events: Iterable[Event]) -> None:
    """Let a seat's play rules answer some events. A new round activates no zone."""
    for event in events:
        for rule in turn.rules.react:
            effects = reaction(turn, rule, rule.react, event)
            if isinstance(event, RoundStarted):
                effects = [effect for effect in effects if not isinstance(effect, Activate)]
            apply_reaction(turn, effects, rule.id)
