"""Drawing from a deck, which is shuffled whole whenever it cannot fill a draw for all."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from .._rules.holdings import Cards
from .._variant.deck import Deck

T = TypeVar("T")

Draw = tuple[Cards, ...]
"""The cards drawn by each seat, or by the table alone. One before a game's start is empty."""
Draws = tuple[Draw, ...]

SOME_SECRET = ""
"""Stands for a card that is known to be secret, where ``None`` stands for any."""


def holders(deck: Deck, seats: int) -> int:
    """How many draw from a deck each time."""
    return 1 if deck.to == "table" else seats


def row_of(draw: Draw, deck: Deck, seat: int) -> Cards:
    """The cards of a draw that are for one seat."""
    return draw[0 if deck.to == "table" else seat]


def padded(deck: Deck, rows: Iterable[Cards]) -> Draw:
    """A draw of which the first cards of each row are known."""
    return tuple(row + (None,) * (deck.draw - len(row)) for row in rows)


def without(items: Iterable[T], taken: Iterable[object]) -> list[T]:
    """Some items in their order, less one copy for each that is taken."""
    left = [*items]
    for item in taken:
        if item in left:
            left.remove(item)
    return left


def choices_of(drawn: Cards, kept: Cards) -> Cards:
    """The different cards that a seat could still keep."""
    return tuple(dict.fromkeys(without(drawn, kept)))


def shuffles(deck: Deck, draws: Draws) -> Iterator[Draws]:
    """A game's draws, in runs that each come from one shuffle."""
    each = len(deck.cards) // (deck.draw * max([1, *map(len, draws)])) or 1
    return (draws[start : start + each] for start in range(0, len(draws), each))


def cards_in(draws: Draws) -> Cards:
    """All the cards of some draws, in order."""
    return tuple(chain(*chain(*draws)))


def filled(
    deck: Deck,
    draws: Draws,
    shuffle: Callable[[Sequence[str]], list[str]],
    secrets: Collection[str] = (),
) -> Draws:
    """Some draws with each card that is not known taken from what its shuffle has left."""
    done: list[Draw] = []
    for run in shuffles(deck, draws):
        if not (known := cards_in(run)):
            done += run
            continue
        pile = shuffle([*(Counter(map(str, deck.cards)) - Counter(filter(None, known))).elements()])
        if hidden := [card for card in pile if card in secrets][: known.count(SOME_SECRET)]:
            pile = shuffle(without(pile, hidden))
        piles = {None: iter(pile), SOME_SECRET: iter(hidden)}
        done += [
            tuple(tuple(card or next(piles[card], None) for card in row) for row in draw)
            for draw in run
        ]
    return tuple(done)
