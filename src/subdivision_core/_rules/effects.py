"""What abilities and play rules can do. Each acts on the seat's own board."""

from collections.abc import Iterable
from typing import TypeAlias, final

from attrs import field, frozen

from .._board.board import Board
from .._vocabulary import limits
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable, whole
from .calling import at_most


@final
@frozen
class Earn(Immutable):
    """Take ``amount`` dollars from the bank."""

    amount: int = field(converter=whole)


@final
@frozen
class Pay(Immutable):
    """Pay ``amount`` dollars, which the seat must have."""

    amount: int = field(converter=whole)


@final
@frozen
class Put(Immutable):
    """Build an ``improvement`` on the parcel ``at``, or raise its stack, with the usual income.

    It needs room and supply, and no play rule may forbid it.
    """

    improvement: str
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

    points: int = field(converter=whole)
    note: str = ""


Effect: TypeAlias = Earn | Pay | Put | Remove | Pave | Activate | Award


def _effects(effects: Effect | Iterable[Effect]) -> tuple[Effect, ...]:
    return (effects,) if isinstance(effects, Effect) else at_most(limits.EFFECTS, effects)


@final
@frozen
class Option(Immutable):
    """One way to use an ability. It is legal exactly when all its effects can be applied in order.

    A player takes it with ``Build(player, name, source, at)``.
    """

    name: str
    """One of the ability's choices."""
    at: str
    """The parcel that the player points at."""
    effects: tuple[Effect, ...] = field(converter=_effects)
    """What it does."""


def check_effect(effect: object, board: Board) -> None:
    """Refuse what is no effect, or names something that a board does not have."""
    match effect:
        case Earn(amount) | Pay(amount):
            _check_number(amount, 0)
        case Award(points, note):
            _check_number(points, -limits.NUMBER)
            if not isinstance(note, str):
                raise InvalidArgument(f"a note is text, not {brief(note)}")
        case Put(kind, at):
            known = [each.id for each in board.variant.improvements]
            if not isinstance(kind, str) or kind not in known:
                near = suggestion(kind, known)
                raise InvalidArgument(f"there is no improvement {brief(kind)}{near}")
            board.tile(at)
        case Remove(at) | Activate(at):
            board.tile(at)
        case Pave(edge):
            board.canonical_edge(edge)
        case _:
            raise InvalidArgument(f"{brief(effect)} is not an effect, such as Earn(1)")


def _check_number(number: object, least: int) -> None:
    if type(number) is not int or not least <= number <= limits.NUMBER:
        raise InvalidArgument(
            f"expected a whole number from {least:,} to {limits.NUMBER:,}, not {brief(number)}"
        )
