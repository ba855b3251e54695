"""Applying the effects that abilities and play rules give."""

from collections.abc import Iterable
from contextlib import suppress

from .._board import places
from .._board.board import remove_tile
from .._rules.behaviour import reaction
from .._rules.effects import Activate, Award, Earn, Effect, Pave, Pay, Put, Remove
from .._rules.lookups import BY_EFFECT
from .._vocabulary.errors import Refusal
from .._vocabulary.tiles import SIDEWALK
from ..events import Event, ImprovementBuilt, RoundStarted, SidewalkLaid, ZoneDiscarded, ZonePlaced
from .conditions import require_building
from .refusals import Refused
from .turn import Turn

_HEARD = (ZonePlaced, ZoneDiscarded, ImprovementBuilt, SidewalkLaid, RoundStarted)


def react(turn: Turn, events: Iterable[Event]) -> None:
    """Let a seat's play rules answer some events. What cannot be applied is skipped."""
    for event in [each for each in events if isinstance(each, _HEARD)]:
        for rule in turn.play_rules:
            for effect in reaction(rule, turn.context(), event):
                if not (isinstance(event, RoundStarted) and isinstance(effect, Activate)):
                    with suppress(Refused):
                        apply_effect(turn, effect, rule.id)


def apply_effect(turn: Turn, effect: Effect, source: str) -> None:
    """Apply an effect, or else change nothing and raise the reason against it."""
    board, cannot = turn.board, Refusal.CANNOT_APPLY
    match effect:
        case Earn(amount):
            turn.earn(amount, source)
        case Pay(price) if price > turn.money:
            facts = {"price": price, "name": turn.name, "money": turn.money}
            code = Refusal.CANNOT_AFFORD
            raise Refused(code, "that costs ${price} and {name} has ${money}", **facts)
        case Pay(price):
            turn.pay(price)
        case Award(points, note):
            turn.award(points, note)
        case Put(kind, at):
            require_building(turn, kind, at, BY_EFFECT)
            turn.put(kind, at, source)
        case Pave(edge):
            require_building(turn, SIDEWALK, edge, BY_EFFECT)
            turn.pave(edge, source)
        case Remove(at) if at not in board.improvements:
            raise Refused(cannot, "{at} holds no improvement to remove", at=at)
        case Remove(at) if places.has_stranded_sidewalk(remove_tile(board, at)):
            raise Refused(cannot, "without the tile on {at}, a sidewalk would border none", at=at)
        case Remove(at):
            turn.remove(at, source)
        case Activate(at) if (at, board.tile(at)) not in turn.lookups.activated:
            raise Refused(cannot, "{at} holds no zone with an ability", at=at)
        case Activate(at) if at in turn.reactivated or at in dict(turn.seat().pending):
            raise Refused(cannot, "the zone at {at} has been activated already", at=at)
        case Activate(at):  # pragma: no branch - the effects are closed
            turn.reactivated += (at,)
            turn.activate(((at, board.tile(at) or ""),))
