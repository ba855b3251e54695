"""The first state of a game: from empty boards, or from a position."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from attrs import evolve

from .._play.box import zones_in_box
from .._play.calendar import Start
from .._play.deal import Deal, blank_draws, draws_of, shuffled, with_draws
from .._play.decks import SOME_SECRET, Draws, filled, holders, padded, without
from .._play.options import settle
from .._play.rules import Rules
from .._play.seat import Hand, Seat, Zones
from .._play.state import State
from .._play.steps import Opening, moved_on
from .._play.story import Notes
from .._play.table import Past, Setup
from .._play.turn import Turn
from .._vocabulary.values import replaced
from .position import Position, at_rest


def start_of(rules: Rules, position: Position | None) -> Start:
    """Where a game begins."""
    return position._start() if position else Start(rules._lookups.calendar[0])


def first_state(
    rules: Rules,
    names: tuple[str, ...],
    deal: Deal,
    position: Position | None = None,
    notes: Notes | None = None,
) -> State:
    """The start of a game, from a deal and a position that have no faults."""
    tiles = tuple(map(rules._lookups.bonus_tiles.get, deal.bonus_tiles))
    setup = Setup(rules, names, start_of(rules, position), tiles)
    notes, moment = [] if notes is None else notes, setup.start.moment
    position = position or at_rest(rules, names)

    def seated(seat: Seat) -> Seat:
        return (
            seat
            if moment.turn
            else seat._replace(decisions=seat.decisions._replace(must_play=False))
        )

    past = Past(((),) * (moment.round - 1), ((),) * len(setup.rules.decks))
    seats = tuple(
        [
            seated(began or seat)
            for began, seat in zip(position._began, position._seats, strict=True)
        ]
    )
    opening = Opening(setup, moment, past, seats, deal, (), notes)
    if position._is_under_way:
        opening.tell_roll()
    else:
        opening.set_going()
    state = opening.state()
    for player, began in enumerate(position._began):
        if began:
            seat = opening.with_cards(player, seated(position._seats[player]))
            state = _having_acted(state, player, seat, position._picks[player])
    return moved_on(state, notes)


def _having_acted(state: State, player: int, seat: Seat, pick: Hand) -> State:
    """A state in which one seat has gone on from how the step began."""
    hand = state._hands[player]
    if state._seats[player].decisions.must_play and not seat.decisions.must_play:
        # A position without secrets does not say what was discarded, so any zone will do.
        discarded = None if pick.placed else pick.discarded or next(iter(hand.held), None)
        hand = Hand(hand.held, pick.placed, discarded)
    seats = replaced(state._seats, player, settle(Turn(state._table, player, seat)))
    due = tuple(n for n, each in enumerate(seats) if each.is_due)
    return evolve(state, to_act=due, seats=seats, hands=replaced(state._hands, player, hand))


def zones_given(position: Position, seat: int) -> Zones:
    """The zones that a position shows a seat to have held as its turn began."""
    pick = position._picks[seat]
    return (*(position.hands[seat] or ()), *filter(None, (pick.placed, pick.discarded)))


def with_position(deal: Deal, position: Position, chance: Random | None = None) -> Deal:
    """A deal with all that a position gives, and nothing for the rounds before it.

    With a source of chance, the other hands and cards are drawn again from what is left.
    """
    variant, seats, start = position.rules.variant, range(len(position.names)), position._start()
    number, turn = start.moment.round, start.moment.next_turn
    given = Counter(zone for seat in seats for zone in zones_given(position, seat))
    left = Counter(zones_in_box(variant, len(seats))) - given
    zones = shuffled([*left.elements()], chance) if chance else []

    def hand(index: int, seat: int) -> Zones:
        known = zones_given(position, seat) if index + 1 == number else ()
        missing = start.hand_size(variant, index + 1, seat) - len(known)
        if chance:
            return tuple(sorted([*known, *(zones.pop() for _ in range(missing))]))
        if known or not missing:
            return tuple(sorted([*known, *without(deal.hands[index][seat], known)[:missing]]))
        return deal.hands[index][seat]

    rolls = deal.rolls
    if position.die:
        rolls = replaced(rolls, number - 1, replaced(rolls[number - 1], turn - 1, position.die))
    tiles = deal.bonus_tiles if position.bonus_tiles is None else position.bonus_tiles
    deal = evolve(
        deal,
        hands=tuple(tuple(hand(n, seat) for seat in seats) for n in range(len(deal.hands))),
        rolls=rolls,
        bonus_tiles=(None,) * (number - 1) + tiles[number - 1 :],
    )
    return with_cards_of(deal, position, chance)


def with_cards_of(deal: Deal, position: Position, chance: Random | None) -> Deal:
    """A deal in which each deck's draws begin with the cards that a position gives."""
    decks = range(len(position.rules.decks))
    return with_draws(deal, position.rules, [_draws(deal, position, n, chance) for n in decks])


def _draws(deal: Deal, position: Position, index: int, chance: Random | None) -> Draws:
    rules, seats, first = position.rules, len(position.names), position._start().moment.draws[index]
    deck, rows = rules.decks[index], []
    for seat, pick in [*zip(position._seats, position._picks, strict=True)][: holders(deck, seats)]:
        held = seat.holdings.cards[index]
        drawn = filter(None, without(pick.drawn[index], held)) if pick.drawn else ()
        rows.append((*(card or SOME_SECRET for card in held), *drawn))
    past: Draws = ((),) * first
    if chance:

        def from_the_end(cards: Sequence[str]) -> list[str]:
            return shuffled(cards, chance)[::-1]  # Seeds are promised to keep their deals.

        draws = blank_draws(rules, index, seats, (*past, padded(deck, rows)))
        return filled(deck, draws, from_the_end, rules._lookups.secrets)
    dealt = draws_of(deal, deck)
    others = [iter(without(row, known)) for row, known in zip(dealt[first], rows, strict=True)]
    draw = tuple(
        tuple(card or next(rest) for card in row)
        for row, rest in zip(padded(deck, rows), others, strict=True)
    )
    return (*past, draw, *dealt[first + 1 :])
