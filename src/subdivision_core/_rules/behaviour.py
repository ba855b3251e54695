"""Rules as code: abilities, play rules and cards, and how each is asked."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import field, frozen
from attrs.validators import optional

from .._vocabulary import checks, limits
from .._vocabulary.errors import ContentTooLarge, InvalidArgument, PluginError
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable, whole
from .calling import answer, gathered
from .context import Context
from .effects import Effect, Option, check_effect
from .scoring import ScoreItem

_ANY_FUNCTION = optional(checks.a_function)


@frozen(kw_only=True)
class _Rule(Immutable):
    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change what a function gives, so that old logs say why they differ."""
    text: str = field(validator=checks.typed(str), eq=False)
    """The rule in a player's words."""


@frozen(kw_only=True)
class Ability(_Rule):
    """What a zone can do when it is activated; give it to one with :meth:`Variant.with_zone`."""

    choices: tuple[str, ...] = field(converter=checks.ids, validator=checks.distinct)
    """The names that its options may have, in lower case."""
    options: Callable[[Context, str], Iterable[Option]] = field(
        validator=checks.a_function, eq=False, repr=False
    )
    """From a context and the zone's parcel to options, each pair of name and parcel once."""

    def __attrs_post_init__(self) -> None:
        if not self.choices or not all(map(checks.is_id, self.choices)):
            problem = f"choices must list names in lower case, not {brief(self.choices)}"
            raise checks.invalid(self, problem)
        if len(self.choices) > limits.CHOICES:
            raise checks.invalid(self, f"it has at most {limits.CHOICES} choices", ContentTooLarge)


@frozen(kw_only=True)
class PlayRule(_Rule):
    """A rule about where tiles go, what zones cost, or what follows from a move."""

    forbid: Callable[[Context, str, str], str | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``forbid(context, kind, at)``: a reason against a zone or improvement there, or ``None``."""
    price: Callable[[Context, str, str, int], int] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``price(context, zone, at, price)``: the price of a placement, 0 or more."""
    react: Callable[[Context, Any], Iterable[Effect] | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``react(context, event)``: effects, of which those that cannot be applied are skipped.

    It hears this seat's ``zone_placed``, ``zone_discarded``, ``improvement_built`` and
    ``sidewalk_laid``, and ``round_started``. Reactions cause no reactions.
    """


@frozen(kw_only=True)
class Card(_Rule):
    """A power or a goal that is dealt to one seat."""

    rule: PlayRule | None = field(default=None, validator=optional(checks.typed(PlayRule)))
    """Binds that seat alone. It needs no registering of its own."""
    score: Callable[[Context], Iterable[ScoreItem]] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """As a scoring rule's function; it counts under the category ``cards``."""
    secret: bool = field(default=False, validator=checks.typed(bool))
    """Whether other seats see neither it nor its points until the game ends."""

    def __attrs_post_init__(self) -> None:
        if self.secret and self.rule:
            raise checks.invalid(self, "a secret card has no rule, as play would give it away")


def options_of(ability: Ability, context: Context, source: str) -> tuple[Option, ...]:
    """All that an ability offers, whether or not it can be applied."""
    most = len(ability.choices) * limits.PARCELS
    options = gathered("ability", ability.id, most, ability.options, context, source)
    offered = set()
    for option in options:
        try:
            if not isinstance(option, Option):
                raise InvalidArgument("it must yield Options")
            if not isinstance(option.name, str) or option.name not in ability.choices:
                near = suggestion(option.name, ability.choices)
                raise InvalidArgument(f"{brief(option.name)} is not one of its choices{near}")
            context.board.tile(option.at)
            if (option.name, option.at) in offered:
                raise InvalidArgument(f"it offers {option.name} on {option.at} twice")
            offered.add((option.name, option.at))
            for effect in option.effects:
                check_effect(effect, context.board)
        except InvalidArgument as error:
            raise PluginError(f"ability {ability.id!r} gave {brief(option)}: {error}") from None
    return options


def objection(
    rules: Iterable[PlayRule], context: Context, kind: str, at: str
) -> tuple[PlayRule, str] | None:
    """The first rule that forbids a tile on a parcel, with its reason."""
    for rule in rules:
        if rule.forbid:
            reason = answer("play rule", rule.id, rule.forbid, context, kind, at)
            if reason and isinstance(reason, str):
                return rule, reason
            if reason is not None:
                raise _wrong(rule, reason, "forbid returns a reason in words, or None")
    return None


def price_after(rules: Iterable[PlayRule], context: Context, zone: str, at: str, price: int) -> int:
    """The price of a placement, once each rule has had its say."""
    for rule in rules:
        if rule.price:
            price = whole(answer("play rule", rule.id, rule.price, context, zone, at, price))
            if type(price) is not int or price < 0:
                raise _wrong(rule, price, "a price is a whole number, 0 or more")
    return price


def reaction(rule: PlayRule, context: Context, event: object) -> tuple[Effect, ...]:
    """The effects with which a rule answers an event."""
    if rule.react is None:
        return ()
    effects = gathered("play rule", rule.id, limits.EFFECTS, _or_none, rule.react, context, event)
    for effect in effects:
        try:
            check_effect(effect, context.board)
        except InvalidArgument as error:
            raise _wrong(rule, effect, str(error)) from None
    return effects


def _or_none(react: Callable[[Context, Any], object], context: Context, event: object) -> object:
    """A reaction that returns nothing has no effects."""
    effects = react(context, event)
    return [] if effects is None else effects


def _wrong(rule: PlayRule, result: object, problem: str) -> PluginError:
    return PluginError(f"play rule {rule.id!r} gave {brief(result)}: {problem}")
