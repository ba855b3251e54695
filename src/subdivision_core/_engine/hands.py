"""What can be done with a hand of zones, worked out once for each hand that comes up."""

from typing import NamedTuple

Hand = tuple[str, ...]

# The base game has 251 different hands.
_REMEMBERED = 2048


class Pick(NamedTuple):
    """A seat's choice in one turn."""

    held: Hand
    left: Hand
    placed: str | None
    discarded: str | None


NO_PICK = Pick((), (), None, None)


class _Choices(dict[Hand, tuple[Hand, dict[str, Pick], dict[str, Pick]]]):
    """For a hand: its different zones, the pick that places each, and the one that discards it.

    This is asked at every turn, and a plain dictionary answers in half of ``lru_cache``'s time.
    """

    def __missing__(self, hand: Hand) -> tuple[Hand, dict[str, Pick], dict[str, Pick]]:
        if len(self) >= _REMEMBERED:
            self.clear()
        without = {zone: hand[:at] + hand[at + 1 :] for at, zone in enumerate(hand)}
        self[hand] = choices = (
            tuple(without),
            {zone: Pick(hand, left, zone, None) for zone, left in without.items()},
            {zone: Pick(hand, left, None, zone) for zone, left in without.items()},
        )
        return choices


CHOICES = _Choices()
