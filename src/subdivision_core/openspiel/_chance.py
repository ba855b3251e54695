"""A deal as a sequence of chance nodes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from attrs import evolve

from .. import Deal, Game


class _Bag(NamedTuple):
    """What one draw is made from."""

    noun: str
    items: Counter[str]
    filled: int
    """The number of the first draw since it was full."""


class Draws:
    """One draw for each zone dealt, then each roll, each bonus tile and each card."""

    names: list[str]
    """What each outcome is, in words."""

    def __init__(self, example: Game) -> None:
        """Every deal of a game has the same shape, which the example gives."""
        rules, players, self._example = example.rules, len(example.names), example.deal
        variant, self._bags = rules.variant, list[_Bag]()
        zones = Counter({zone.id: zone.per_player * players for zone in variant.zones})
        self._add("zone", zones, variant.rounds * players * variant.hand_size)
        for _ in range(variant.rounds * variant.turns):
            self._add("roll", variant.die, 1)
        for number, drawn in enumerate(self._example.bonus_tiles, 2):
            pool = [tile.id for tile in rules.bonus_tiles if tile.round == number]
            self._add("bonus tile", pool, 1 if drawn else 0)
        self._add("card", variant.cards, len(self._example.cards))
        self._decks = [deck.id for deck in variant.decks]
        for deck in variant.decks:
            # It is shuffled whole whenever it cannot fill a draw for all.
            draws = self._example.decks[deck.id]
            size = deck.draw * len(draws[0])
            each = len(deck.cards) // size
            for first in range(0, len(draws), each):
                self._add("card", deck.cards, size * len(draws[first : first + each]))
        outcomes = dict.fromkeys((bag.noun, id) for bag in self._bags for id in bag.items)
        self._outcomes = [*outcomes]
        self._numbers = {outcome: number for number, outcome in enumerate(outcomes)}
        self.names = [f"{noun} {id}" for noun, id in outcomes]

    def __len__(self) -> int:
        return len(self._bags)

    def odds(self, drawn: Sequence[int]) -> list[tuple[int, float]]:
        """Each outcome that the next draw can have, with its probability."""
        noun, items, filled = self._bags[len(drawn)]
        full, gone = {self._numbers[noun, id]: count for id, count in items.items()}, drawn[filled:]
        left = {number: count - gone.count(number) for number, count in sorted(full.items())}
        size = sum(left.values())
        return [(number, count / size) for number, count in left.items() if count]

    def deal(self, drawn: Sequence[int]) -> Deal:
        """The deal that all the draws make."""
        ids, like = (self._outcomes[number][1] for number in drawn), self._example
        parts = _shaped((like.hands, like.rolls, like.bonus_tiles, like.cards), ids)
        return evolve(Deal(*parts), decks={id: _shaped(like.decks[id], ids) for id in self._decks})

    def making(self, deal: Deal) -> tuple[int, ...]:
        """Draws that make a deal."""
        cards = [card for id in self._decks for card in chain(*chain(*deal.decks[id]))]
        tiles = filter(None, deal.bonus_tiles)
        ids = chain(*chain(*deal.hands), *deal.rolls, tiles, deal.cards, cards)
        bags = zip(self._bags, ids, strict=True)
        return tuple([self._numbers[bag.noun, str(id)] for bag, id in bags])

    def _add(self, noun: str, items: Iterable[str], draws: int) -> None:
        """Some draws from a full bag, with nothing put back."""
        self._bags += [_Bag(noun, Counter(items), len(self._bags))] * draws


def _shaped(like: tuple[Any, ...], ids: Iterator[str]) -> tuple[Any, ...]:
    """Nested tuples with the next ids in place of those that they hold."""
    return tuple(_shaped(each, ids) if type(each) is tuple else each and next(ids) for each in like)
