"""The steps of a game, in order.

Every round but the first opens with a bonus step. A turn before which seats must keep some of the
cards that they draw has a keep step in front of it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import frozen

from .._variant.deck import Deck
from .._variant.variant import PASSES, Variant, decks_of
from .._vocabulary.messages import tr


@frozen
class Moment:
    """Where a step falls."""

    step: int
    phase: Literal["bonus", "keep", "turn", "end"]
    round: int
    """From 1. A bonus step belongs to the round that it leads into."""
    next_turn: int
    """The turn of the round that it is, or that it leads into."""
    turn: int | None
    """The same, but only in a turn."""
    turns_before: int
    """How many of a whole game's turns are over."""
    draws: tuple[int, ...]
    """For each deck, which of its draws is in force."""
    fresh: tuple[int, ...] = ()
    """The decks, by position, that are drawn from as this step begins."""

    def __str__(self) -> str:
        facts = {"round": self.round, "turn": self.next_turn}
        match self.phase:
            case "turn":
                return tr("round {round}, turn {turn}", **facts)
            case "keep":
                return tr("the choice of cards before round {round}, turn {turn}", **facts)
            case "bonus":
                return tr("the bonus step of round {round}", round=self.round)
        return tr("the end of the game")


class Start(NamedTuple):
    """Where a game began, which is later than the first step only from a position."""

    moment: Moment
    played: tuple[int, ...] = ()
    """The seats that had played their zone of that turn, where the position does not say which."""

    def hand_size(self, variant: Variant, number: int, seat: int) -> int:
        """How many zones a seat is dealt for a round."""
        if number != self.moment.round:
            return variant.hand_size if number > self.moment.round else 0
        return variant.hand_size - (self.moment.next_turn - 1) - (seat in self.played)


def calendar(variant: Variant) -> Iterator[Moment]:
    """Every step of a game, and then its end."""
    decks, step, turns = decks_of(variant), 0, variant.rounds * variant.turns
    periods = [_period(variant, deck) for deck in decks]
    draws: tuple[int, ...] = ()
    for before in range(turns):
        number, turn = before // variant.turns + 1, before % variant.turns + 1
        if before and turn == 1:
            yield Moment(step, "bonus", number, turn, None, before, draws)
            step += 1
        draws = tuple(before // period for period in periods)
        fresh = tuple(n for n, period in enumerate(periods) if before % period == 0)
        if any(decks[n].keep for n in fresh):
            yield Moment(step, "keep", number, turn, None, before, draws, fresh)
            step, fresh = step + 1, ()
        yield Moment(step, "turn", number, turn, turn, before, draws, fresh)
        step += 1
    yield Moment(step, "end", variant.rounds, variant.turns + 1, None, turns, draws)


def _period(variant: Variant, deck: Deck) -> int:
    """How many turns one draw of a deck lasts."""
    return {"turn": 1, "round": variant.turns, "game": variant.rounds * variant.turns}[deck.each]


def passing(variant: Variant, number: int) -> tuple[str, int]:
    """Which way hands pass in a round, and how far round the table that is, in seats."""
    direction = variant.passing[(number - 1) % len(variant.passing)]
    return direction, PASSES[direction]
