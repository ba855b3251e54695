"""Making up what a view does not show."""

from collections import Counter
from random import Random
from typing import NamedTuple

from .._rules.variant import PASSES
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .deal import Deal, batched, box, generator, one_of, shuffled
from .hands import NO_PICK, Hand, Pick
from .legality import legal_actions
from .reducer import apply
from .state import Seat, Setup, State
from .steps import open_step
from .view import View


class _Trail(NamedTuple):
    """What a seat knows of one hand on its way round the table, turn by turn."""

    holders: list[int]
    seen: dict[int, Hand]
    """The whole hand, in the turns when this seat held it."""
    taken: list[str | None]
    """The zone that left it in each finished turn; ``None`` for another seat's discard."""


def sample_state(view: View, seed: int | None = None) -> State:
    """A full state that agrees with all that a view shows and remembers.

    It is made from the view alone, so a bot that searches it does not cheat. Unseen zones
    are drawn from what the box still allows, and later rolls are rolled afresh. Seats that
    have finished this step are given random moves; those still due have done nothing yet.

    >>> seen = new_game(3, seed=1).view(0)
    >>> view(sample_state(seen, seed=5), 0) == seen
    True
    """
    if not isinstance(view, View):
        raise InvalidArgument(f"expected a view, not {brief(view)}")
    chance = generator(seed)
    variant, seats = view.rules.variant, len(view.names)
    trails = [
        [_follow(view, number, seat) for seat in range(seats)] for number in range(variant.rounds)
    ]
    known = [[_known_zones(trail) for trail in row] for row in trails]
    seen = Counter(zone for row in known for zones in row for zone in zones)
    unseen = shuffled(list((Counter(box(variant, seats)) - seen).elements()), chance)
    hands = tuple(
        tuple(
            tuple(sorted(zones + [unseen.pop() for _ in range(variant.hand_size - len(zones))]))
            for zones in row
        )
        for row in known
    )

    picks: list[dict[int, Pick]] = [{} for _ in view.placed]
    held: dict[int, Hand] = {}
    for number, row in enumerate(trails):
        for trail, dealt in zip(row, hands[number], strict=True):
            hand = dealt
            for turn, zone in enumerate(_fill_discards(trail, dealt, chance)):
                holder, index = trail.holders[turn], number * variant.turns + turn
                placed = view.placed[index][holder]
                left = tuple(_without(hand, [zone]))
                picks[index][holder] = Pick(hand, left, placed, None if placed else zone)
                hand = left
            if view.turn and number + 1 == view.round:
                held[trail.holders[view.turn - 1]] = hand

    rolls = [*view.rolls]
    rolls += [
        one_of(variant.die, chance) for _ in range(len(rolls), variant.rounds * variant.turns)
    ]
    deal = Deal(
        hands,
        batched(rolls, variant.turns),
        tuple(tile.id if tile else None for tile in view.bonus_tiles),
    )
    money, boards = [*view.money], [board._bits for board in view.boards]
    if view.player is not None:
        money[view.player], boards[view.player], _ = view._own_opening
    opening: list[Seat] = [
        (money[seat], boards[seat], (), 0, picks[-1][seat] if picks else NO_PICK)
        for seat in range(seats)
    ]
    state = open_step(
        Setup(view.rules, view.names, deal, view.bonus_tiles),
        view.step,
        tuple(opening),
        tuple(held.get(seat, ()) for seat in range(seats)),
        tuple(tuple(made[seat] for seat in range(seats)) for made in picks),
        view._bonus_winners,
    )
    return _catch_up(state, view, chance)


def _follow(view: View, number: int, first_holder: int) -> _Trail:
    variant = view.rules.variant
    shift = PASSES[variant.passing[number % len(variant.passing)]]
    holders = [(first_holder + shift * turn) % len(view.names) for turn in range(variant.turns)]
    trail = _Trail(holders, {}, [])
    for turn, holder in enumerate(holders):
        index = number * variant.turns + turn
        if index < len(view.placed):
            if holder == view.player:
                trail.seen[turn], _, placed, discarded = view._own_picks[index]
                trail.taken.append(placed or discarded)
            else:
                trail.taken.append(view.placed[index][holder])
        elif index < len(view.rolls) and holder == view.player:
            trail.seen[turn] = view.hands_held[-1]
    return trail


def _known_zones(trail: _Trail) -> list[str]:
    """The zones that a hand is known to have been dealt."""
    first = min(trail.seen, default=len(trail.taken))
    return [*trail.seen.get(first, ()), *filter(None, trail.taken[:first])]


def _fill_discards(trail: _Trail, dealt: Hand, chance: Random) -> list[str]:
    """The zone taken in each turn, with hidden discards chosen to fit every sighting."""
    taken: list[str] = []
    hand, start = dealt, 0
    for end in (*trail.seen, None):
        stretch = trail.taken[start:end]
        later = () if end is None else trail.seen[end]
        missing = shuffled(_without(hand, [*later, *filter(None, stretch)]), chance)
        taken += [zone or missing.pop() for zone in stretch]
        hand, start = later, end or 0
    return taken


def _without(hand: Hand, zones: list[str]) -> list[str]:
    left = list(hand)
    for zone in zones:
        left.remove(zone)
    return left


def _catch_up(state: State, view: View, chance: Random) -> State:
    """Bring a state from the start of the step to the moment that the view shows."""
    if view.player is not None and view._own is not None:
        seats = list(state._seats)
        seats[view.player] = view._own
        due = tuple(seat for seat in state.to_act if seat != view.player or seat in view.to_act)
        state = State(state._stage, tuple(seats), due)
    while state.to_act != view.to_act:
        seat = next(seat for seat in state.to_act if seat not in view.to_act)
        state = apply(state, one_of(legal_actions(state, seat), chance))
    return state
