"""Asking abilities and play rules, and refusing any answer that makes no sense."""

from collections.abc import Callable, Sequence
from typing import Any

from .._rules.behaviour import Ability, PlayRule
from .._rules.calling import blame, gathered, in_play
from .._rules.effects import (
    Activate,
    Award,
    Count,
    Earn,
    Effect,
    Offer,
    Option,
    Pave,
    Pay,
    Put,
    PutZone,
    Remove,
    Send,
)
from .._vocabulary import limits
from .._vocabulary.checks import seat_number
from .._vocabulary.errors import InvalidArgument, PluginError
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import whole
from .lookups import Bill
from .rules import Rules
from .turn import Turn


def options_of(turn: Turn, ability: Ability, source: str | None, of_zone: bool) -> Sequence[Option]:
    """All that an ability offers, whether or not it can be applied."""
    most = len(ability.choices) * (limits.PARCELS + 1)
    options = in_play(
        gathered, "ability", ability.id, most, ability.options, turn.context(), source
    )
    rules, seats, offered = turn.table.setup.rules, len(turn.table.seats), set()
    for option in options:
        try:
            if not isinstance(option, Option):
                raise InvalidArgument("it must yield Options")
            if not isinstance(option.name, str) or option.name not in ability.choices:
                near = suggestion(option.name, ability.choices)
                raise InvalidArgument(f"{brief(option.name)} is not one of its choices{near}")
            if of_zone or option.at is not None:
                _check_parcel(rules, option.at)
            if (option.name, option.at) in offered:
                raise InvalidArgument(f"it offers {option.name} on {option.at} twice")
            offered.add((option.name, option.at))
            for effect in option.effects:
                check_effect(effect, rules, seats)
        except InvalidArgument as error:
            raise PluginError(f"ability {ability.id!r} gave {brief(option)}: {error}") from None
    return options


def objections(turn: Turn, rule: PlayRule, kind: str, parcels: Sequence[str]) -> dict[str, str]:
    """Those of some parcels on which a rule forbids a tile, each with its reason.

    A reason may be in the caller's language, so play itself asks through ``in_play``.
    """
    forbid: Any = rule.forbid
    context = turn.context()
    try:
        reasons = {at: why for at in parcels if (why := forbid(context, kind, at)) is not None}
    except Exception as error:
        raise blame(f"play rule {rule.id!r}", error) from error
    for reason in reasons.values():
        if not (reason and isinstance(reason, str)):
            raise _wrong(rule, reason, "forbid returns a reason in words, or None")
    return reasons


def prices(turn: Turn, rule: PlayRule, zone: str, parcels: Sequence[str], so_far: int) -> list[int]:
    """What a rule makes of one price for a zone, on each of some parcels."""
    ask: Any = rule.price
    context = turn.context()
    try:
        asked = in_play(lambda: [ask(context, zone, at, so_far) for at in parcels])
    except Exception as error:
        raise blame(f"play rule {rule.id!r}", error) from error
    if {*map(type, asked)} != {int} or min(asked) < 0:
        asked = [*map(whole, asked)]
        for price in asked:
            if type(price) is not int or price < 0:
                raise _wrong(rule, price, "a price is a whole number, 0 or more")
    return asked


def costs(turn: Turn, rule: PlayRule, kind: str, at: str) -> Bill:
    """What a rule says is due for a tile on a parcel, on top of any price."""
    bill: Bill = ()
    for due in reaction(turn, rule, rule.cost, kind, at):
        if not isinstance(due, Pay | Count):
            raise _wrong(rule, due, "a cost is made of Pay and Count")
        bill += (due,)
    return bill


def reaction(turn: Turn, rule: PlayRule, function: Any, *about: object) -> Sequence[Effect]:
    """The effects that one of a rule's functions gives. To return nothing is to give none."""
    effects = in_play(
        gathered, "play rule", rule.id, limits.EFFECTS, _or_none, function, turn.context(), *about
    )
    for effect in effects:
        try:
            check_effect(effect, turn.table.setup.rules, len(turn.table.seats))
        except InvalidArgument as error:
            raise _wrong(rule, effect, str(error)) from None
    return effects


def check_effect(effect: object, rules: Rules, seats: int) -> None:
    """Refuse what is no effect, or names something that the game does not have."""
    match effect:
        case Put():
            _check_name("improvement", effect.improvement, rules._lookups.improvements)
            _check_parcel(rules, effect.at)
        case Earn() | Pay():
            _check_number(effect.amount, 0)
        case Count():
            _check_name("counter", effect.name, rules.variant.counters)
            _check_number(effect.amount, -limits.NUMBER)
        case Award():
            _check_number(effect.points, -limits.NUMBER)
            if not isinstance(effect.note, str):
                raise InvalidArgument(f"a note is text, not {brief(effect.note)}")
        case PutZone():
            _check_name("zone", effect.zone, rules._lookups.zones)
            _check_parcel(rules, effect.at)
        case Remove() | Activate():
            _check_parcel(rules, effect.at)
        case Pave():
            rules.layout.canonical_edge(effect.edge)
        case Offer():
            _check_name(
                "ability", effect.ability, rules._lookups.abilities, "; add it with with_ability"
            )
            if effect.at is not None:
                _check_parcel(rules, effect.at)
            if not isinstance(effect.required, bool):
                raise InvalidArgument(f"required is True or False, not {brief(effect.required)}")
        case Send():
            seat_number(effect.seat, seats)
            for each in effect.effects:
                if isinstance(each, Activate | Offer | Send):
                    raise InvalidArgument(f"{type(each).__name__} cannot be sent")
                check_effect(each, rules, seats)
        case _:
            raise InvalidArgument(f"{brief(effect)} is not an effect, such as Earn(1)")


def _check_name(noun: str, name: object, known: Any, advice: str = "") -> None:
    if not isinstance(name, str) or name not in known:
        near = suggestion(name, sorted(known))
        raise InvalidArgument(f"there is no {noun} {brief(name)}{advice}{near}")


def _check_parcel(rules: Rules, at: Any) -> None:
    rules.layout._grid.parcel(at)


def _check_number(number: object, least: int) -> None:
    if type(number) is not int or not least <= number <= limits.NUMBER:
        raise InvalidArgument(
            f"expected a whole number from {least:,} to {limits.NUMBER:,}, not {brief(number)}"
        )


def _or_none(function: Callable[..., object], *arguments: object) -> object:
    effects = function(*arguments)
    return [] if effects is None else effects


def _wrong(rule: PlayRule, result: object, problem: str) -> PluginError:
    return PluginError(f"play rule {rule.id!r} gave {brief(result)}: {problem}")
