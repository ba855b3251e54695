"""What abilities and play rules can do. Each acts on the seat's own holdings, unless it is sent."""

from collections.abc import Iterable
from typing import TypeAlias, final

from attrs import field, frozen

from .._variant.held import Named
from .._vocabulary import limits
from .._vocabulary.values import Immutable, whole_field
from .calling import at_most


@final
@frozen
class Earn(Immutable):
    """Take ``amount`` dollars from the bank."""

    amount: int = field(converter=whole_field)


@final
@frozen
class Pay(Immutable):
    """Pay ``amount`` dollars, which the seat must have."""

    amount: int = field(converter=whole_field)


@final
@frozen
class Count(Immutable):
    """Add ``amount``, which may be negative, to the counter ``name``. It cannot go below 0."""

    name: str
    amount: int = field(converter=whole_field)


@final
@frozen
class Put(Immutable):
    """Build an ``improvement`` on the parcel ``at``, or raise its stack, with the usual income.

    It needs room and supply, no play rule may forbid it, and any cost must be met.
    """

    improvement: str
    at: str


@final
@frozen
class PutZone(Immutable):
    """Put a ``zone`` from outside the draft on the parcel ``at``. It activates nothing.

    On an empty parcel it has the usual income. It may also take the place of another zone, whose
    activation then lapses. No play rule may forbid it, and any cost must be met.
    """

    zone: str
    at: str


@final
@frozen
class Remove(Immutable):
    """Return the top tile of the improvement ``at`` to the box.

    It may not leave a sidewalk beside no tile.
    """

    at: str


@final
@frozen
class Pave(Immutable):
    """Lay a sidewalk from the box on a free ``edge`` that borders a tile."""

    edge: str


@final
@frozen
class Activate(Immutable):
    """Give the zone ``at`` an activation.

    It needs an ability and no activation pending, and effects activate it only once in a step.
    """

    at: str


@final
@frozen
class Award(Immutable):
    """Score ``points`` at once, under the category ``awards``, with a ``note`` for the player."""

    points: int = field(converter=whole_field)
    note: str = ""


def _id(ability: Named) -> str:
    return ability if isinstance(ability, str) else getattr(ability, "id", ability)  # type: ignore[arg-type]


@final
@frozen
class Offer(Immutable):
    """Open the options of an ``ability``, given as itself or by id, with ``at`` as their source.

    Each ability is offered to a seat once in a step. If the offer is ``required`` and has a legal
    option, the seat answers it before anything else.
    """

    ability: str = field(converter=_id)
    at: str | None = None
    required: bool = False


def _effects(effects: "Effect | Iterable[Effect]") -> "tuple[Effect, ...]":
    is_many = type(effects) is list or isinstance(effects, Iterable)
    return at_most(limits.EFFECTS, effects if is_many else [effects])


@final
@frozen
class Send(Immutable):
    """Apply some ``effects`` to any ``seat`` as the step ends, as if they were a reaction."""

    seat: int = field(converter=whole_field)
    effects: "tuple[Effect, ...]" = field(converter=_effects)


Effect: TypeAlias = (
    Earn | Pay | Count | Put | PutZone | Remove | Pave | Activate | Award | Offer | Send
)
"""Any effect."""


@final
@frozen
class Option(Immutable):
    """One way to use an ability. It is legal exactly when all its effects can be applied in order.

    A player takes a zone's option with :class:`Build`, and any other with :class:`Choose`.
    """

    name: str
    """One of the ability's choices."""
    at: str | None
    """The parcel that the player points at. Only an offer's option may have none."""
    effects: tuple[Effect, ...] = field(converter=_effects)
    """What it does."""
