"""Good ways to play out a seat's turn, found by a beam search on the learnt value."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ...fast._compiling import entry
from ...fast._moves import END, PAVE, parts_of
from ...fast._records import SEAT, Match, Seat, Tables, blank
from ...fast._turn import MOST_MOVES, count_moves, nth_move
from ._swift import rated, swift_move, try_move
from ._value import Weights, learnt_weights, note_walk

_WORTH = attrgetter("worth")


class Plan(NamedTuple):
    """Some moves, the seat after them, and the total that it can expect."""

    worth: float
    moves: tuple[int, ...]
    seat: Seat

    @property
    def pieces(self) -> tuple[tuple[int, ...], ...]:
        """What it plays where, in no matter what order or by which activation."""
        parts = map(parts_of, self.moves)
        return tuple(sorted((verb, kind, target) for verb, kind, _, target in parts if verb != END))


class Planner:
    """Plans for one seat of a match."""

    def __init__(self, tables: Tables, match: Match, player: int) -> None:
        self._tables, self._match, self._weights = tables, match, learnt_weights()
        self._root = Plan(0, (), match["seats"][player])
        self._moves, self._worths = np.empty(MOST_MOVES, np.int64), np.empty(MOST_MOVES)

    def swift_move(self) -> int:
        """What ``swift`` plays."""
        return _swift_move(self._tables, self._weights, self._match, self._root.seat)

    def first_moves(self) -> Iterator[Plan]:
        """Every legal move, best first."""
        return self._extended([self._root])

    def finished(self, opening: Plan, width: int) -> list[Plan]:
        """The ends of the turn that a beam of some width finds from an opening, best first."""
        ended, beam = [], [opening]
        while beam:
            ended += [plan for plan in beam if not plan.seat["pending"]]
            following: dict[object, Plan] = {}
            for plan in self._extended(plan for plan in beam if plan.seat["pending"]):
                following.setdefault((plan.pieces, plan.seat["pending"]), plan)
                if len(following) == width:
                    break
            beam = [*following.values()]
        # Sidewalks that pass the same parcels are as good as one plan.
        different: dict[object, Plan] = {}
        for plan in sorted(ended, key=_WORTH, reverse=True):
            tiles = tuple(piece for piece in plan.pieces if piece[0] != PAVE)
            different.setdefault((tiles, plan.seat["walk_parcels"]), plan)
        return [*different.values()]

    def _extended(self, plans: Iterable[Plan]) -> Iterator[Plan]:
        """Each plan with each move that could follow, best first. Seats are made on demand."""
        tables, match = self._tables, self._match
        steps: list[tuple[float, int, Plan]] = []
        for plan in plans:
            count = _rate_moves(tables, self._weights, match, plan.seat, self._moves, self._worths)
            worths, moves = self._worths[:count].tolist(), self._moves[:count].tolist()
            steps += zip(worths, moves, [plan] * count, strict=True)
        for worth, move, plan in sorted(steps, key=lambda step: -step[0]):
            _try_move(tables, match, plan.seat, move, after := blank(SEAT)[0])
            yield Plan(worth, (*plan.moves, move), after)


@entry
def _rate_moves(
    tables: Tables, weights: Weights, match: Match, seat: Seat, moves: Any, worths: Any
) -> int:
    note_walk(tables, seat)
    count = count_moves(tables, seat, match.matching)
    for n in range(count):
        move = nth_move(tables, seat, match.matching, n)
        worths[n], moves[n] = rated(tables, weights, match, seat, move)
    return count


@entry
def _try_move(tables: Tables, match: Match, seat: Seat, move: int, after: Seat) -> None:
    try_move(tables, match, seat, move, after)


@entry
def _swift_move(tables: Tables, weights: Weights, match: Match, seat: Seat) -> int:
    return swift_move(tables, weights, match, seat)
