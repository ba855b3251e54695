"""What no rule can break, tried with rules that are made up."""

from collections import Counter
from functools import reduce
from itertools import product
from random import Random

from generated import CHOICES, PATCH, SEEDS, made_up
from helpers import BASE_ONLY, random_game
from hypothesis import given, settings
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core.testing import check_variant

MOST_ACTIONS = 3 * 7 * (2 + 2 * 6 * 3)  # Seats × steps × all that six zones can do, twice.


def game_of(seed, seats):
    return random_game(seats, seed, actions=MOST_ACTIONS, variant=made_up(seed))


GAMES = st.builds(game_of, SEEDS, st.integers(1, 3))


def test_the_made_up_rules_do_all_that_rules_can():
    games = [game_of(seed, 2) for seed in range(12)]
    events = [event for game in games for each in game.history() for event in each.events()]
    assert len({event.type for event in events}) == len(sub.events.__all__) - 1
    assert {"one", "two"} < {getattr(each, "improvement", "") for g in games for each in g.actions}


@settings(max_examples=40)
@given(GAMES)
def test_no_game_is_endless_or_stuck_and_events_account_for_every_dollar_and_point(game):
    assert game.is_over
    dollars, points = Counter(dict.fromkeys(range(len(game.names)), 2)), Counter()
    for moment in game.history():
        for event in moment.events():
            if hasattr(event, "amount"):
                dollars[event.player] += event.amount * (-1 if event.type == "money_paid" else 1)
            if event.type == "points_awarded":
                points[event.player] += event.points
        for seat, player in enumerate(moment.state.players):
            assert bool(moment.legal_actions(seat)) == (seat in moment.to_act)
            assert (player.money, player.awards) == (dollars[seat], points[seat])
            assert player.money >= 0
            board = player.board
            assert all(any(map(board.tile, board.borders(edge))) for edge in board.sidewalks)
    assert [sheet["awards"] for sheet in game.scores()] == [points[seat] for seat in dollars]


@settings(max_examples=25)
@given(st.builds(game_of, SEEDS, st.integers(2, 3)), st.randoms(use_true_random=True))
def test_the_order_of_seats_never_matters(game, chance):
    state = game.at(0).state
    steps = [each.step for each in game.states()]
    for step in sorted(set(steps[:-1])):
        actions = [each for each, n in zip(game.actions, steps, strict=False) if n == step]
        own = {n: [each for each in actions if each.player == n] for n in range(len(game.names))}
        order = chance.sample([each.player for each in actions], len(actions))
        state = reduce(sub.apply, [own[seat].pop(0) for seat in order], state)
        assert state == next(each for each in game.states() if each.step > step)


def every_action(view):
    seat, variant = view.player, view.rules.variant
    sources = {*(each.source for each in view.pending), "A1"}
    pieces = {*CHOICES, *(kind.id for kind in variant.improvements)}
    yield sub.EndTurn(seat)
    for zone in variant.zones:
        yield sub.Discard(seat, zone.id)
        yield from (sub.PlaceZone(seat, zone.id, at) for at in PATCH.parcels)
    yield from (sub.Build(seat, *each) for each in product(pieces, sources, PATCH.parcels))
    yield from (sub.LaySidewalk(seat, *each) for each in product(sources, PATCH.edges))


@settings(max_examples=15)
@given(GAMES, SEEDS)
def test_an_action_is_accepted_exactly_when_it_is_listed(game, seed):
    for moment in Random(seed).sample(game.history()[:-1], 5):
        view, accepted = moment.view(moment.to_act[0]), []
        for action in every_action(view):
            try:
                moment.play(action)
            except sub.IllegalAction:
                continue
            accepted.append(action)
        assert Counter(accepted) == Counter(view.legal_actions())


@settings(max_examples=15)
@given(GAMES)
def test_a_sample_agrees_with_its_view(game):
    for moment in game.history():
        for seat in (0, None):
            view = moment.view(seat)
            assert sub.view(sub.sample_state(view, moment.action_count), seat) == view


def test_they_pass_the_testing_kit():
    rules = made_up(1)
    content = [*rules.abilities, *rules.play_rules, *rules.cards, *rules.tie_breaks]
    registry = BASE_ONLY.extended(PATCH, *content, *rules.bonus_tiles)
    check_variant(rules.variant, registry=registry, games=1)
