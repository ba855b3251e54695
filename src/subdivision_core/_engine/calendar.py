"""Steps, rounds and turns. Every round but the first opens with a bonus step."""

from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from .._rules.variant import PASSES, Variant
from .._vocabulary.messages import tr


@frozen
class Moment:
    """Where a step falls."""

    step: int
    round: int
    """From 1. A bonus step belongs to the round that it leads into."""
    turn: int | None
    """From 1; ``None`` in a bonus step and at the end."""
    is_end: bool = False

    def __str__(self) -> str:
        if self.turn:
            return tr("round {round}, turn {turn}", round=self.round, turn=self.turn)
        if self.is_end:
            return tr("the end of the game")
        return tr("the bonus step of round {round}", round=self.round)


class Start(NamedTuple):
    """Where a game began, which is later than the first turn only from a position."""

    moment: Moment
    played: tuple[int, ...] = ()
    """The seats that had already played their zone of that turn."""

    def turns_before(self, variant: Variant) -> int:
        """How many of a whole game's turns are left out."""
        return turns_through(variant, self.moment) - bool(self.moment.turn)

    def hand_size(self, variant: Variant, number: int, seat: int) -> int:
        """How many zones a seat is dealt for a round."""
        if number != self.moment.round:
            return variant.hand_size if number > self.moment.round else 0
        return variant.hand_size - ((self.moment.turn or 1) - 1) - (seat in self.played)


FIRST_TURN = Start(Moment(0, 1, 1))


def moment_at(variant: Variant, step: int) -> Moment:
    """The round and turn of a step."""
    return _moment(variant.rounds, variant.turns, step)


@lru_cache(maxsize=256)
def _moment(rounds: int, turns: int, step: int) -> Moment:
    finished, turn = divmod(step + 1, turns + 1)
    if finished == rounds:
        return Moment(step, finished, None, True)
    return Moment(step, finished + 1, turn or None)


def moment_of(variant: Variant, number: int, turn: int | None) -> Moment:
    """A turn of a round, or with ``None`` its bonus step."""
    return moment_at(variant, (number - 1) * (variant.turns + 1) + (turn or 0) - 1)


def turns_through(variant: Variant, moment: Moment) -> int:
    """How many of a whole game's turns have begun by some moment."""
    return (moment.round - 1 + moment.is_end) * variant.turns + (moment.turn or 0)


def passing(variant: Variant, number: int) -> tuple[str, int]:
    """Which way hands pass in a round, and how far round the table that is, in seats."""
    direction = variant.passing[(number - 1) % len(variant.passing)]
    return direction, PASSES[direction]
