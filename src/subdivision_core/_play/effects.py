"""Applying effects: those of an action, of an option, and of a play rule's reaction."""

from collections.abc import Iterable
from typing import assert_never

from .._board import places
from .._board.board import remove_tile
from .._rules.calling import RuleTooLarge, in_play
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
from . import refusals
from .asking import reaction
from .bills import bill_for, pay_and_build
from .conditions import building, paving, require, zoning
from .refusals import Refused
from .seat import BY_EFFECT, Sent
from .story import Notes, Story, told
from .turn import Turn


def apply_effect(turn: Turn, effect: Effect, source: str, rule: str) -> None:
    """Apply an effect, or else change nothing and raise the reason against it.

    :param source: the parcel of the zone that it comes from, or else the rule's id again.
    :param rule: the id of the play rule or the ability that gave it.
    """
    board, cannot = turn.board, Refusal.CANNOT_APPLY
    match effect:
        case Put(kind, at):
            require(building, turn, kind, BY_EFFECT, at, turn.layout.parcels[at])
            pay_and_build(turn, kind, BY_EFFECT, at, source)
        case Pay() | Count() if lacking := turn.lacks((effect,)):
            raise refusals.cannot_meet(turn, (effect,), lacking)
        case Pay() | Count():
            turn.meet((effect,))
        case Earn(amount):
            turn.earn(amount, Story.money_earned, board, source)
        case Award():
            turn.award(effect, rule)
        case Pave(edge):
            require(paving, turn, SIDEWALK, BY_EFFECT, edge, turn.layout.edges[edge])
            turn.pave(edge, source)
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
        case Send():
            _send(turn, effect, rule)
        case _:  # pragma: no cover - so that a new effect cannot be forgotten here
            assert_never(effect)


def _put_zone(turn: Turn, zone: str, at: str, source: str) -> None:
    require(zoning, turn, zone, BY_EFFECT, at, turn.layout.parcels[at])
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


def react(turn: Turn, heard: Notes) -> None:
    """Let a seat's play rules answer the events of some notes. A new round activates no zone."""
    setup = turn.table.setup
    for event in in_play(told, heard, setup.names, turn.table.moment.step, setup.rules):
        for rule in turn.rules.react:
            effects = reaction(turn, rule, rule.react, event)
            if event.type == "round_started":
                effects = [effect for effect in effects if not isinstance(effect, Activate)]
            apply_reaction(turn, effects, rule.id)
