"""The facts of one finished game that a report counts."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from .. import Game, PlaceZone


class SeatOutcome(NamedTuple):
    """How one seat fared."""

    bot: str
    scores: dict[str, int]
    win: Fraction
    """Its share of the win."""
    placed: Counter[str]
    """The zones that it placed from its hand, by kind."""
    zones: tuple[str, ...]
    improvements: tuple[str, ...]
    cards: frozenset[str]
    """All that were ever in force for it."""
    awards: Counter[str]
    counters: dict[str, int]


class Outcome(NamedTuple):
    """How a game went."""

    seats: list[SeatOutcome]
    bonus_winners: dict[str, int]
    """How many seats won each tile that was checked."""
    standings: dict[int, Sequence[int]]
    """Each seat's total after each round but the last."""
    offered: Counter[tuple[str, str]]
    """By ability and option."""
    taken: Counter[tuple[str, str]]


def outcome_of(game: Game, bots: Sequence[str]) -> Outcome:
    """Read a finished game."""
    history, winners = game.history(), game.winners
    placed = [action for action in game.actions if isinstance(action, PlaceZone)]
    seats = [
        SeatOutcome(
            bot=bots[seat],
            scores=sheet.to_dict(),
            win=Fraction(seat in winners, len(winners) or 1),
            placed=Counter(action.zone for action in placed if action.player == seat),
            zones=has.board.zones,
            improvements=has.board.improvements,
            cards=frozenset(),
            awards=Counter(),
            counters={},
        )
        for seat, (sheet, has) in enumerate(zip(game.scores(), game.state.players, strict=True))
    ]
    bonus_winners = {each.tile.id: len(each.winners or ()) for each in game.view(None).bonuses()}
    standings: dict[int, Sequence[int]] = {
        before.state.round: [sheet.total for sheet in after.scores()]
        for before, after in pairwise(history)
        if len(seats) > 1 and after.state.round > before.state.round
    }
    return Outcome(seats, bonus_winners, standings, Counter(), Counter())
