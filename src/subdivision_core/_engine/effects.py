"""Applying the effects that abilities and play rules give."""

from collections.abc import Iterable
from contextlib import suppress

from .._board import places
from .._board.board import remove_tile
from .._rules.behaviour import reaction
from .._rules.effects import Activate, Award, Earn, Effect, Pave, Pay, Put, Remove
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from ..events import Event, ImprovementBuilt, RoundStarted, SidewalkLaid, ZoneDiscarded, ZonePlaced
from .conditions import paving, putting, require
from .refusals import Refused
from .turn import Turn

_HEARD = (ZonePlaced, ZoneDiscarded, ImprovementBuilt, SidewalkLaid, RoundStarted)


def attempt(turn: Turn, effect: Effect, source: str) -> None:
    """Apply an effect, or give the reason that it cannot be applied and change nothing."""
    _check(turn, effect)
    carry_out(turn, effect, source)


def carry_out(turn: Turn, effect: Effect, source: str) -> None:
    """Apply an effect that can be applied. Its source is a zone's parcel, or a play rule's id."""
    match effect:
        case Put():
            turn.put(effect.improvement, effect.at, source)
        case Pave():
            turn.pave(effect.edge, source)
        case Earn():
            turn.earn(effect.amount, source)
        case Pay():
            turn.pay(effect.amount)
        case Remove():
            turn.remove(effect.at, source)
        case Award():
            turn.award(effect.points, effect.note)
        case Activate():  # pragma: no branch - the effects are closed
            turn.reactivated += (effect.at,)
            turn.activate([(effect.at, str(turn.board.tile(effect.at)))])


def react(turn: Turn, events: Iterable[Event]) -> None:
    """Let the seat's play rules answer some events. What cannot be applied is skipped."""
    for event in [each for each in events if isinstance(each, _HEARD)]:
        for rule in turn.play_rules:
            for effect in reaction(rule, turn.context(), event):
                if not (isinstance(event, RoundStarted) and isinstance(effect, Activate)):
                    with suppress(Refused):
                        attempt(turn, effect, rule.id)


def _check(turn: Turn, effect: Effect) -> None:
    board, cannot = turn.board, Refusal.CANNOT_APPLY
    match effect:
        case Put(kind, at):
            require(turn, putting(turn, kind, places.only(board, at)), kind, at)
        case Pave(edge):
            require(turn, paving(turn), SIDEWALK, edge)
        case Pay(price) if price > turn.money:
            facts = {"price": price, "name": turn.name, "money": turn.money}
            code = Refusal.CANNOT_AFFORD
            raise Refused(code, "that costs ${price} and {name} has ${money}", **facts)
        case Remove(at) if at not in board.improvements:
            raise Refused(cannot, "{at} holds no improvement to remove", at=at)
        case Remove(at) if places.has_stranded_sidewalk(remove_tile(board, at)):
            raise Refused(cannot, "without the tile on {at}, a sidewalk would border none", at=at)
        case Activate(at) if board.tile(at) not in turn.lookups.able_zones:
            raise Refused(cannot, "{at} holds no zone with an ability", at=at)
        case Activate(at) if at in turn.pending or at in turn.reactivated:
            raise Refused(cannot, "the zone at {at} has been activated already", at=at)
