"""A deal as a sequence of chance nodes."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice

from .. import Deal, Rules


class Draws:
    """One draw for each zone dealt, then each roll, each bonus tile and each card."""

    names: list[str]
    """What each outcome is, in words."""

    def __init__(self, rules: Rules, players: int) -> None:
        variant = rules.variant
        self._variant, self._players = variant, players
        self._pools = [
            [tile.id for tile in rules.bonus_tiles if tile.round == number]
            for number in range(2, variant.rounds + 1)
        ]
        zones = Counter({zone.id: zone.per_player * players for zone in variant.zones})
        # Each draw's noun, and what it is made from. Only rolls are put back.
        self._bags = [
            *[("zone", zones)] * (variant.rounds * players * variant.hand_size),
            *[("roll", Counter(variant.die))] * (variant.rounds * variant.turns),
            *[("bonus tile", Counter(pool)) for pool in self._pools if pool],
            *[("card", Counter(variant.cards))] * (players if variant.cards else 0),
        ]
        self._outcomes = [*dict.fromkeys((noun, id) for noun, bag in self._bags for id in bag)]
        self._numbers: dict[tuple[str, str | None], int] = {
            outcome: number for number, outcome in enumerate(self._outcomes)
        }
        self.names = [f"{noun} {id}" for noun, id in self._outcomes]

    def __len__(self) -> int:
        return len(self._bags)

    def odds(self, drawn: Sequence[int]) -> list[tuple[int, float]]:
        """Each outcome that the next draw can have, with its probability."""
        noun, bag = self._bags[len(drawn)]
        left = {self._numbers[noun, id]: count for id, count in bag.items()}
        if noun != "roll":
            left = {number: count - drawn.count(number) for number, count in left.items()}
        size = sum(left.values())
        return [(number, count / size) for number, count in left.items() if count]

    def deal(self, drawn: Sequence[int]) -> Deal:
        """The deal that all the draws make."""
        variant, ids = self._variant, (self._outcomes[number][1] for number in drawn)
        rounds, seats = range(variant.rounds), range(self._players)
        return Deal(
            tuple(tuple(tuple(islice(ids, variant.hand_size)) for _ in seats) for _ in rounds),
            tuple(tuple(islice(ids, variant.turns)) for _ in rounds),
            tuple(next(ids) if pool else None for pool in self._pools),
            tuple(ids),
        )

    def making(self, deal: Deal) -> tuple[int, ...]:
        """Draws that make a deal."""
        ids = chain(*chain(*deal.hands), *deal.rolls, filter(None, deal.bonus_tiles), deal.cards)
        bags = zip(self._bags, ids, strict=True)
        return tuple([self._numbers[noun, id] for (noun, _), id in bags])
