"""All the chance in a game, drawn before it starts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import partial
from itertools import repeat, starmap
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from attrs import evolve, field, frozen

from .._variant.deck import PLAIN, Deck
from .._vocabulary.errors import ArgumentTooLarge, InvalidArgument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import FrozenMap, Immutable
from .box import zones_in_box
from .calendar import Moment, Start
from .decks import Draw, Draws, cards_in, filled, holders, padded, shuffles
from .rules import Rules

T = TypeVar("T")


def _by_deck(decks: Mapping[str, Draws]) -> Mapping[str, Draws]:
    return FrozenMap(decks) if isinstance(decks, Mapping) else decks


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
    """Each seat's card, if the variant has any from ``with_cards``."""
    decks: Mapping[str, Draws] = field(default=FrozenMap(), converter=_by_deck)
    """For each other deck by its id, and each of its draws, the cards of each seat or the table."""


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


def draw_deal(rules: Rules, seats: int, chance: Random) -> Deal:
    """Draw a deal. Seeds are promised to keep their deals, so never reorder these draws."""
    variant = rules.variant
    rolls = [one_of(variant.die, chance) for _ in range(variant.rounds * variant.turns)]
    dealt = batched(shuffled(zones_in_box(variant, seats), chance), variant.hand_size)
    deal = Deal(
        batched(map(tuple, map(sorted, dealt)), seats)[: variant.rounds],
        batched(rolls, variant.turns),
        tuple([one_of(pool, chance) if pool else None for pool in rules._lookups.tile_pools]),
    )
    blanks = [blank_draws(rules, index, seats) for index in range(len(rules.decks))]
    shuffle = partial(shuffled, chance=chance)
    return with_draws(deal, rules, map(filled, rules.decks, blanks, repeat(shuffle)))


def roll(deal: Deal, moment: Moment) -> str | None:
    """What the die shows. A log without secrets may stop before a turn's roll."""
    number, turn = moment.round, moment.turn
    if turn and number <= len(deal.rolls) and turn <= len(deal.rolls[number - 1]):
        return deal.rolls[number - 1][turn - 1]
    return None


def draws_of(deal: Deal, deck: Deck) -> Draws:
    """All of one deck's draws."""
    return (
        (tuple(zip(deal.cards, strict=True)),) if deck.id == PLAIN else deal.decks.get(deck.id, ())
    )


def with_draws(deal: Deal, rules: Rules, draws: Iterable[Draws]) -> Deal:
    """A deal with other draws for each deck."""
    by_deck = {deck.id: each for deck, each in zip(rules.decks, draws, strict=True)}
    return evolve(deal, cards=cards_in(by_deck.pop(PLAIN, ())), decks=by_deck)


def draw_in_force(deal: Deal, deck: Deck, index: int, moment: Moment) -> Draw:
    """The latest draw of the deck at some position. A log without secrets may lack it."""
    draws = draws_of(deal, deck)
    if moment.draws[index] >= len(draws):
        raise InvalidArgument(f"the deal has no draw from {deck.id!r} for {moment}")
    return draws[moment.draws[index]]


def blank_draws(rules: Rules, index: int, seats: int, known: Draws = ()) -> Draws:
    """Some first draws of the deck at some position, and then the rest with no card known."""
    deck, count = rules.decks[index], rules._lookups.calendar[-1].draws[index] + 1
    return known + (padded(deck, [()] * holders(deck, seats)),) * (count - len(known))


def deal_faults(
    deal: Deal,
    rules: Rules,
    seats: int,
    *,
    tiles_optional: bool = False,
    start: Start,
) -> Iterator[Fault]:
    """Why the box does not allow a deal. Stop at the first, since later checks rely on it."""
    variant = rules.variant
    in_box = Counter(zones_in_box(variant, seats))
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
        zip(deal.bonus_tiles, rules._lookups.tile_pools, strict=True)
    ):
        is_needed = pool and not tiles_optional and index + 2 > start.moment.round
        if tile not in pool and (tile is not None or is_needed):
            problem = f"{brief(tile)} is not a bonus tile for round {index + 2} of {variant.id!r}"
            yield Fault(f".bonus_tiles[{index}]", problem + suggestion(tile, pool))

    yield from _length(".cards", deal.cards, seats if variant.cards else 0, "cards")
    yield from _members(".cards", deal.cards, variant.cards, f"a card of {variant.id!r}")
    if len({*deal.cards}) < len(deal.cards):
        yield Fault(".cards", "two seats have the same card")

    ids = [deck.id for deck in variant.decks]
    for id in [*deal.decks, *ids]:
        if id not in ids:
            yield Fault(".decks", f"{brief(id)} is not a deck{suggestion(id, ids)}")
        if id not in deal.decks:
            yield Fault(".decks", f"the draws of the deck {id!r} are missing")
    for index, deck in enumerate(rules.decks):
        if deck.id != PLAIN:
            count = len(blank_draws(rules, index, seats))
            yield from _deck_faults(
                deck, deal.decks[deck.id], seats, start.moment.draws[index], count
            )


def _deck_faults(deck: Deck, draws: Draws, seats: int, first: int, count: int) -> Iterator[Fault]:
    path = f'.decks["{deck.id}"]'
    yield from _length(path, draws, count, "draws")
    for number, draw in enumerate(draws):
        rows = holders(deck, seats) if number >= first else 0
        yield from _length(
            f"{path}[{number}]", draw, rows, "lists of cards, one for each who draws"
        )
        for seat, row in enumerate(draw):
            where = f"{path}[{number}][{seat}]"
            yield from _length(where, row, deck.draw, "cards")
            yield from _members(where, row, deck.cards, f"a card of {deck.id!r}")
    for run in shuffles(deck, draws):
        for card in Counter(cards_in(run)) - Counter[str | None](deck.cards):
            yield Fault(path, f"{card!r} is drawn more often than one shuffle of the deck holds it")


def _length(path: str, items: Sized, expected: int, noun: str) -> Iterator[Fault]:
    if len(items) != expected:
        yield Fault(path, f"expected {expected} {noun}, found {len(items)}")


def _members(
    path: str, names: Sequence[str | None], known: Sequence[str], noun: str
) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if name not in known:
            yield Fault(f"{path}[{index}]", f"{brief(name)} is not {noun}{suggestion(name, known)}")
