"""Making up what a view does not show."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .._vocabulary.checks import expect
from .._vocabulary.values import whole
from .calendar import passing
from .deal import Deal, batched, box, generator, one_of, shuffled
from .legality import legal_actions
from .reducer import apply
from .seat import NO_HAND, Zones, holding
from .state import Stage, State
from .steps import begin_step
from .table import replaced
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
    state = _made_up(view, _trails(view), (), chance)
    while state.to_act != view.to_act:
        seat = next(seat for seat in state.to_act if seat not in view.to_act)
        state = apply(state, one_of(legal_actions(state, seat), chance))
    return state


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
    return Counter(box(view.rules.variant, len(view.names))) - seen


def _made_up(view: View, trails: list[_Trail], to_come: Sequence[str], chance: Random) -> State:
    """A state in which the view's seat stands as it does, and the others as the step began."""
    table, variant, seats = view._table, view.rules.variant, range(len(view.names))
    unseen = shuffled(list(_unseen(view, trails).elements()), chance)
    dealt = [
        tuple(sorted(zones + [unseen.pop() for _ in range(trail.size - len(zones))]))
        for trail, zones in zip(trails, map(_known_zones, trails), strict=True)
    ]

    picks = [[NO_HAND] * len(seats) for _ in view.placed]
    hands = [NO_HAND] * len(seats)
    for trail, hand in zip(trails, dealt, strict=True):
        left = hand
        for turn, zone in _fill_discards(trail, hand, chance).items():
            holder = trail.holders[turn]
            picks[turn][holder] = holding(left, zone or None, bool(view.placed[turn][holder]))
            left = picks[turn][holder].zones
        if view.turn and len(picks) in trail.holders:
            hands[trail.holders[len(picks)]] = holding(left)

    skipped = table.setup.start.turns_before(variant)
    rolls = [one_of(variant.die, chance) for _ in range(skipped)] + [*view.rolls, *to_come]
    rolls += [
        one_of(variant.die, chance) for _ in range(len(rolls), variant.rounds * variant.turns)
    ]
    secrets = [card.id for card in view.rules.cards if card.secret and card.id not in view.cards]
    secrets = shuffled(secrets, chance)
    deal = Deal(
        batched(dealt, len(seats)),
        batched(rolls, variant.turns),
        tuple([tile.id if tile else None for tile in view.bonus_tiles]),
        tuple([card or secrets.pop() for card in view.cards]),
    )
    state = begin_step(Stage(table, deal, tuple(map(tuple, picks))), tuple(hands), None)
    if (own := view.player) is None:
        return state
    due = tuple(seat for seat in state.to_act if seat != own or seat in view.to_act)
    seated = replaced(state._seats, own, view._known.seats[own])
    return State(state._known, seated, replaced(state._hands, own, view._known.hand), due)


def _follow(view: View, number: int, first_holder: int) -> _Trail:
    """The trail of the hand that a seat is dealt for a round."""
    variant, start, picks = view.rules.variant, view._table.setup.start, view._known.picks
    skipped = start.turns_before(variant)
    first, (_, shift) = max((number - 1) * variant.turns - skipped, 0), passing(variant, number)
    holders = {
        turn: (first_holder + shift * (turn - first)) % len(view.names)
        for turn in range(first, number * variant.turns - skipped)
    }
    trail = _Trail(start.hand_size(variant, number, first_holder), holders, {}, {})
    for turn, holder in holders.items():
        if turn < len(view.placed):
            trail.taken[turn] = view.placed[turn][holder]
            if holder == view.player:
                trail.seen[turn] = picks[turn].held
                trail.taken[turn] = picks[turn].placed or picks[turn].discarded
            if not turn and holder in start.played:
                trail.taken[turn] = _NOTHING
        elif turn == len(view.placed) and view.turn and holder == view.player:
            trail.seen[turn] = view._known.hand.held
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
