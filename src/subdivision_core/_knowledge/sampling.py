"""Making up what a view does not show."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from .._play.box import zones_in_box
from .._play.calendar import passing
from .._play.deal import Deal, batched, blank_draws, generator, one_of, shuffled, with_draws
from .._play.decks import SOME_SECRET, Draw, Draws, filled, holders, padded
from .._play.legality import legal_actions
from .._play.reducer import apply
from .._play.seat import NO_HAND, Hand, Seat, Zones
from .._play.state import State
from .._play.steps import Picks, cards_to_keep, moved_on
from .._vocabulary.checks import expect
from .._vocabulary.values import replaced, whole
from .view import View

_NOTHING = ""
"""What leaves a hand whose holder had already played when the game started from a position."""


class _Trail(NamedTuple):
    """What a seat knows of one hand on its way round the table."""

    size: int
    holders: dict[int, int]
    """The seat that holds it in each turn. Turns count from 0 at the start of the game."""
    seen: dict[int, Zones]
    """The whole hand, in the turns when this seat held it."""
    taken: dict[int, str | None]
    """The zone that left it in each finished turn; ``None`` for another seat's discard."""


class Hidden(NamedTuple):
    """What a view leaves to chance about the zones."""

    unseen: Counter[str]
    """The box, less every zone that the seat has seen."""
    hands: tuple[tuple[int, Zones], ...]
    """For each seat as the turn began: how many zones it held and, if known, among which."""


def sample_state(view: View, seed: int | None = None) -> State:
    """A full state that agrees with all that a view shows and remembers.

    It is made from the view alone, so a bot that searches it does not cheat. Unseen zones and
    cards are drawn from what the box still allows, and later rolls are rolled afresh. Seats that
    have finished this step are given random moves; those still due have done nothing yet.

    >>> seen = new_game(3, seed=1).view(0)
    >>> view(sample_state(seen, seed=5), 0) == seen
    True
    """
    expect(view, View, "a view")
    chance = generator(whole(seed))
    state = moved_on(made_up(view, chance), [])
    for seat in [seat for seat in state.to_act if seat not in view.to_act]:
        while seat in state.to_act and state.step == view.step:
            state = apply(state, one_of(legal_actions(state, seat), chance))
    return state


def made_up(view: View, chance: Random) -> State:
    """A state in which the view's seat stands as it does, and the others as the step began."""
    return _made_up(view, _trails(view), (), chance)


def known_draws(view: View, index: int, hidden: str | None = SOME_SECRET) -> Draws:
    """The draws so far of the deck at some position, with the cards that a view knows of."""
    table, deck = view._table, view.rules.decks[index]
    draws: Draws = ((),) * table.setup.start.moment.draws[index]
    now = tuple([each.cards[index] for each in table.holdings])
    for number, shown in enumerate([*table.past.cards[index], now]):
        rows = [tuple([card or hidden for card in row]) for row in shown]
        if view.player is not None:
            rows[view.player] = view._drawn[index][number]
        draws += (padded(deck, rows[: holders(deck, len(rows))]),)
    return draws


def hidden_from(view: View) -> Hidden:
    """What is left to draw, for one who makes guesses by other means."""
    trails, now = _trails(view), len(view.placed)
    hands: list[tuple[int, Zones]] = [(0, ())] * len(view.names)
    for trail in (trail for trail in trails if view.turn and now in trail.holders):
        among: list[str] = []
        if trail.seen:
            last = max(trail.seen)
            since = [zone or _NOTHING for turn, zone in trail.taken.items() if turn >= last]
            among = _without(trail.seen[last], since)
        size = trail.size - sum(zone != _NOTHING for zone in trail.taken.values())
        hands[trail.holders[now]] = size, tuple(among)
    return Hidden(_unseen(view, trails), tuple(hands))


def state_from_guess(view: View, hands: Sequence[Sequence[Zones]], rolls: Sequence[str]) -> State:
    """A state with a guess that fits :func:`hidden_from`. Other seats have yet to act in the step.

    :param hands: by seat, for the view's round as the turn began, and then for each later round.
        In a bonus step, the first are those about to be dealt.
    :param rolls: those still to come.
    """
    trails, now = _trails(view), len(view.placed)
    for index, trail in enumerate(trails):
        rounds_ahead = index // len(view.names) + 1 - view.round
        if rounds_ahead >= 0 and not view.is_over:
            turn = max(now, min(trail.holders))
            trail.seen.setdefault(turn, hands[rounds_ahead][trail.holders[turn]])
    return _made_up(view, trails, rolls, Random(0))


def _trails(view: View) -> list[_Trail]:
    return [
        _follow(view, number, seat)
        for number in range(1, view.rules.variant.rounds + 1)
        for seat in range(len(view.names))
    ]


def _unseen(view: View, trails: list[_Trail]) -> Counter[str]:
    seen = Counter([zone for trail in trails for zone in _known_zones(trail)])
    return Counter(zones_in_box(view.rules.variant, len(view.names))) - seen


def _made_up(view: View, trails: list[_Trail], to_come: Sequence[str], chance: Random) -> State:
    table, rules, count = view._table, view.rules, len(view.names)
    unseen = shuffled(list(_unseen(view, trails).elements()), chance)
    dealt = [
        tuple(sorted(zones + [unseen.pop() for _ in range(trail.size - len(zones))]))
        for trail, zones in zip(trails, map(_known_zones, trails), strict=True)
    ]
    picks, hands = _played(view, trails, dealt, chance)
    tiles = tuple([tile.id if tile else None for tile in view.bonus_tiles])
    shuffle, secrets = partial(shuffled, chance=chance), rules._lookups.secrets
    deal = Deal(batched(dealt, count), _rolls(view, to_come, chance), tiles)
    draws = [
        filled(deck, blank_draws(rules, index, count, known_draws(view, index)), shuffle, secrets)
        for index, deck in enumerate(rules.decks)
    ]
    deal = with_draws(deal, rules, draws)
    if table.moment.phase == "keep":
        hands = cards_to_keep(table.setup, table.moment, deal)
    in_force = [each[number] for each, number in zip(draws, table.moment.draws, strict=True)]
    seats = tuple([_face_up(seat, player, in_force) for player, seat in enumerate(table.seats)])
    if (own := view.player) is not None:
        seats, hands = replaced(seats, own, view._seats[own]), replaced(hands, own, view._hand)
    due = tuple([player for player, seat in enumerate(seats) if seat.is_due])
    return State(table, due, seats, hands, picks, deal)


def _played(
    view: View, trails: list[_Trail], dealt: list[Zones], chance: Random
) -> tuple[Picks, tuple[Hand, ...]]:
    """Every seat's hand as each finished turn left it, and as this one began."""
    picks = [[NO_HAND] * len(view.names) for _ in view.placed]
    hands = [NO_HAND] * len(view.names)
    for trail, hand in zip(trails, dealt, strict=True):
        left = hand
        for turn, zone in _fill_discards(trail, hand, chance).items():
            holder = trail.holders[turn]
            placed = view.placed[turn][holder]
            picks[turn][holder] = Hand(left, placed, None if placed else zone or None)
            left = picks[turn][holder].zones
        if view.turn and len(picks) in trail.holders:
            hands[trail.holders[len(picks)]] = Hand(left)
    return tuple(map(tuple, picks)), tuple(hands)


def _rolls(view: View, to_come: Sequence[str], chance: Random) -> tuple[tuple[str, ...], ...]:
    variant, skipped = view.rules.variant, view._table.setup.start.moment.turns_before
    rolls = [one_of(variant.die, chance) for _ in range(skipped)] + [*view.rolls, *to_come]
    rolls += [
        one_of(variant.die, chance) for _ in range(len(rolls), variant.rounds * variant.turns)
    ]
    return batched(rolls, variant.turns)


def _face_up(seat: Seat, player: int, draws: list[Draw]) -> Seat:
    """A seat with its secret cards, which a made-up draw has in the same places."""
    cards = [
        draw[player][: len(held)] if None in held else held
        for held, draw in zip(seat.holdings.cards, draws, strict=True)
    ]
    return seat._replace(holdings=seat.holdings._replace(cards=tuple(cards))) if cards else seat


def _follow(view: View, number: int, first_holder: int) -> _Trail:
    """The trail of the hand that a seat is dealt for a round."""
    variant, start, picks = view.rules.variant, view._table.setup.start, view._picks
    skipped = start.moment.turns_before
    first, (_, shift) = max((number - 1) * variant.turns - skipped, 0), passing(variant, number)
    held_by = {
        turn: (first_holder + shift * (turn - first)) % len(view.names)
        for turn in range(first, number * variant.turns - skipped)
    }
    trail = _Trail(start.hand_size(variant, number, first_holder), held_by, {}, {})
    for turn, holder in held_by.items():
        if turn < len(view.placed):
            trail.taken[turn] = view.placed[turn][holder]
            if holder == view.player:
                trail.seen[turn] = picks[turn].held
                trail.taken[turn] = picks[turn].placed or picks[turn].discarded
            if not turn and holder in start.played:
                trail.taken[turn] = _NOTHING
        elif turn == len(view.placed) and view.turn and holder == view.player:
            trail.seen[turn] = view._hand.held
    return trail


def _known_zones(trail: _Trail) -> list[str]:
    """The zones that a hand is known to have been dealt."""
    first = min(trail.seen, default=None)
    earlier = [
        zone for turn, zone in trail.taken.items() if zone and (first is None or turn < first)
    ]
    return earlier if first is None else [*trail.seen[first], *earlier]


def _fill_discards(trail: _Trail, dealt: Zones, chance: Random) -> dict[int, str]:
    """The zone taken in each turn, with hidden discards chosen to fit every sighting."""
    taken: dict[int, str] = {}
    hand = dealt
    for end in (*trail.seen, None):
        stretch = {
            turn: zone
            for turn, zone in trail.taken.items()
            if turn not in taken and (end is None or turn < end)
        }
        later = () if end is None else trail.seen[end]
        missing = shuffled(_without(hand, [*later, *filter(None, stretch.values())]), chance)
        taken |= {turn: missing.pop() if zone is None else zone for turn, zone in stretch.items()}
        hand = later
    return taken


def _without(hand: Zones, zones: list[str]) -> list[str]:
    left = list(hand)
    for zone in filter(None, zones):
        left.remove(zone)
    return left
