"""All the chance in a game, drawn before it starts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import partial
from itertools import repeat, starmap
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from attrs import frozen

from .._rules.rules import Rules, lookups_of
from .._rules.variant import Variant
from .._vocabulary.errors import ArgumentTooLarge, InvalidArgument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable
from .calendar import FIRST_TURN, Start

T = TypeVar("T")


@frozen
class Deal(Immutable):
    """The outcome of every shuffle, roll and draw of a game."""

    hands: tuple[tuple[tuple[str, ...], ...], ...]
    """For each round, each seat's zones."""
    rolls: tuple[tuple[str, ...], ...]
    """For each round, each turn's symbol."""
    bonus_tiles: tuple[str | None, ...]
    """For each round after the first, its tile's id, or ``None`` if the variant has none."""
    cards: tuple[str | None, ...] = ()
    """Each seat's card, if the variant has any."""


class Fault(NamedTuple):
    """What is wrong with a deal, and where, as a JSON path from the deal."""

    path: str
    problem: str


def generator(seed: int | None) -> Random:
    """A source of chance. Use only its ``random()``: Python keeps nothing else stable."""
    if seed is None:
        return SystemRandom()
    if type(seed) is not int or seed.bit_length() > 1024:
        error = ArgumentTooLarge if type(seed) is int else InvalidArgument
        raise error(f"a seed is a whole number of up to 1024 bits, not {brief(seed)}")
    # Random drops the sign of an integer.
    return Random(seed if seed >= 0 else str(seed))


def shuffled(items: Sequence[T], chance: Random) -> list[T]:
    """The items in a random order."""
    # Each item's key is the next draw; `next` takes the item as a default that it never needs.
    return sorted(items, key=partial(next, starmap(chance.random, repeat(()))))


def one_of(items: Sequence[T], chance: Random) -> T:
    """A random item."""
    return items[int(chance.random() * len(items))]


def batched(items: Iterable[T], size: int) -> tuple[tuple[T, ...], ...]:
    """The items in runs of one size, without any that are left over."""
    return tuple(zip(*[iter(items)] * size, strict=False))


def box(variant: Variant, seats: int) -> list[str]:
    """The zones that are shuffled for a game."""
    zones = []
    for zone in variant.zones:
        zones += [zone.id] * (zone.per_player * seats)
    return zones


def draw_deal(rules: Rules, seats: int, chance: Random) -> Deal:
    """Draw a deal. Seeds are promised to keep their deals, so never reorder these draws."""
    variant = rules.variant
    rolls = [one_of(variant.die, chance) for _ in range(variant.rounds * variant.turns)]
    dealt = batched(shuffled(box(variant, seats), chance), variant.hand_size)
    return Deal(
        batched(map(tuple, map(sorted, dealt)), seats)[: variant.rounds],
        batched(rolls, variant.turns),
        tuple([one_of(pool, chance) if pool else None for pool in lookups_of(rules).tile_pools]),
        tuple(shuffled(variant.cards, chance)[:seats]),
    )


def deal_faults(
    deal: Deal,
    rules: Rules,
    seats: int,
    *,
    tiles_optional: bool = False,
    start: Start = FIRST_TURN,
) -> Iterator[Fault]:
    """Why the box does not allow a deal. Stop at the first, since later checks rely on it."""
    variant = rules.variant
    in_box = Counter(box(variant, seats))
    dealt: Counter[str] = Counter()
    yield from _length(".hands", deal.hands, variant.rounds, "rounds")
    for number, hands in enumerate(deal.hands):
        yield from _length(f".hands[{number}]", hands, seats, "hands, one for each player")
        for seat, hand in enumerate(hands):
            path = f".hands[{number}][{seat}]"
            yield from _length(path, hand, start.hand_size(variant, number + 1, seat), "zones")
            yield from _members(path, hand, [zone.id for zone in variant.zones], "a zone")
            dealt.update(hand)
    for zone, count in dealt.items():
        if count > in_box[zone]:
            problem = f"{count} {zone} zones are dealt, and this game has only {in_box[zone]}"
            yield Fault(".hands", problem)

    yield from _length(".rolls", deal.rolls, variant.rounds, "rounds")
    for number, rolls in enumerate(deal.rolls):
        yield from _length(f".rolls[{number}]", rolls, variant.turns, "rolls")
        yield from _members(f".rolls[{number}]", rolls, variant.die, "on the die")

    noun = "entries, one for each round after the first"
    yield from _length(".bonus_tiles", deal.bonus_tiles, variant.rounds - 1, noun)
    for index, (tile, pool) in enumerate(
        zip(deal.bonus_tiles, lookups_of(rules).tile_pools, strict=True)
    ):
        is_needed = pool and not tiles_optional and index + 2 > start.moment.round
        if tile not in pool and (tile is not None or is_needed):
            problem = f"{brief(tile)} is not a bonus tile for round {index + 2} of {variant.id!r}"
            yield Fault(f".bonus_tiles[{index}]", problem + suggestion(tile, pool))

    yield from _length(".cards", deal.cards, seats if variant.cards else 0, "cards")
    yield from _members(".cards", deal.cards, variant.cards, f"a card of {variant.id!r}")
    if len({*deal.cards}) < len(deal.cards):
        yield Fault(".cards", "two seats have the same card")


def _length(path: str, items: Sized, expected: int, noun: str) -> Iterator[Fault]:
    if len(items) != expected:
        yield Fault(path, f"expected {expected} {noun}, found {len(items)}")


def _members(
    path: str, names: Sequence[str | None], known: Sequence[str], noun: str
) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if name not in known:
            yield Fault(f"{path}[{index}]", f"{brief(name)} is not {noun}{suggestion(name, known)}")
