"""What one seat has."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from .._board.board import Board
from .._vocabulary.values import FrozenMap
from .effects import Award

Cards = tuple[str | None, ...]
"""The ids of some cards. One that is hidden, or not known, is ``None``."""


class Holdings(NamedTuple):
    """One seat's board, money, awards, counters and cards."""

    board: Board
    money: int
    awards: tuple[Award, ...] = ()
    counters: Mapping[str, int] = FrozenMap()
    cards: tuple[Cards, ...] = ()
    """Those in force for it from each deck, the table's included."""

    @property
    def awarded(self) -> int:
        """The points of its awards."""
        return sum([award.points for award in self.awards])

    @property
    def all_cards(self) -> Cards:
        """Its cards, deck by deck."""
        return tuple(chain(*self.cards))
