"""Rules as code: abilities, play rules and cards."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import field, frozen
from attrs.validators import optional

from .._board.layout import BoardLayout
from .._variant import held
from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored
from .._vocabulary.errors import ContentTooLarge
from .._vocabulary.text import brief
from ..events import Event
from .context import Context
from .effects import Count, Effect, Option, Pay
from .scoring import ScoreItem

_ANY_FUNCTION = optional(checks.a_function)


@frozen(kw_only=True)
class _Rule(Authored):
    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change what a function gives, so that old logs say why they differ."""
    text: str = field(validator=checks.typed(str), eq=False)
    """The rule in a player's words."""


@frozen(kw_only=True)
class Ability(_Rule):
    """A set of options: an activated zone's, a card's, or those that an :class:`Offer` opens."""

    choices: tuple[str, ...] = field(converter=held.names, validator=checks.distinct)
    """The names that its options may have, in lower case."""
    options: Callable[[Context, Any], Iterable[Option]] = field(
        validator=checks.a_function, eq=False, repr=False
    )
    """``options(context, source)``: its options, with each pair of name and parcel once.

    The source is the zone's parcel, the ``at`` of the offer, or for a card ``None``.
    """

    def __attrs_post_init__(self) -> None:
        if not self.choices or not all(map(checks.is_id, self.choices)):
            problem = f"choices must list names in lower case, not {brief(self.choices)}"
            raise checks.invalid(self, problem)
        if len(self.choices) > limits.CHOICES:
            raise checks.invalid(self, f"it has at most {limits.CHOICES} choices", ContentTooLarge)


@frozen(kw_only=True)
class PlayRule(_Rule):
    """A rule about where tiles go, what they cost, or what follows from a move or a new turn."""

    forbid: Callable[[Context, str, str], str | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``forbid(context, kind, at)``: a reason against a zone or improvement there, or ``None``."""
    price: Callable[[Context, str, str, int], int] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``price(context, zone, at, price)``: the price of a placement, 0 or more."""
    react: Callable[[Context, Event], Iterable[Effect] | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``react(context, event)``: a reaction, which is some effects.

    It hears this seat's ``zone_placed``, ``zone_discarded``, ``improvement_built`` and
    ``sidewalk_laid``, and ``round_started``. A ``Pay`` or ``Count`` that cannot be met ends a
    reaction, and any other effect that cannot be applied is skipped. Reactions cause no reactions.
    """
    each_turn: Callable[[Context], Iterable[Effect] | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``each_turn(context)``: a reaction as a turn begins, once its roll and cards are known."""
    cost: Callable[[Context, str, str], Iterable[Pay | Count] | None] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """``cost(context, kind, at)``: what is due, on top of any price, for a tile to go there."""


@frozen(kw_only=True)
class Card(_Rule):
    """A power, a goal or an event, which is in force for the seat or the table that draws it."""

    name: str = field(default="", validator=checks.typed(str), eq=False)
    """What players call it, if not by its id."""
    rule: PlayRule | None = field(default=None, validator=optional(checks.typed(PlayRule)))
    """Binds its holder."""
    ability: Ability | None = field(default=None, validator=optional(checks.typed(Ability)))
    """Is offered to its holder in every turn."""
    board: BoardLayout | None = field(default=None, validator=optional(checks.typed(BoardLayout)))
    """The layout that its holder plays on, which has the same parcels as the game's."""
    score: Callable[[Context], Iterable[ScoreItem]] | None = field(
        default=None, validator=_ANY_FUNCTION, eq=False, repr=False
    )
    """As a scoring rule's function; it counts under the category ``cards``."""
    secret: bool = field(default=False, validator=checks.typed(bool))
    """Whether other seats see neither it nor its points until the game ends."""

    def __attrs_post_init__(self) -> None:
        for name in ("rule", "ability", "board"):
            if self.secret and getattr(self, name):
                problem = f"a secret card has no {name}, as play would give it away"
                raise checks.invalid(self, problem)
