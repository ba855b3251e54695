"""What no rule can break, tried with rules that are made up."""

import json
from collections import Counter
from functools import reduce
from itertools import product
from random import Random

from generated import CHOICES, COUNTERS, PATCH, SEEDS, made_up
from helpers import BASE_ONLY, random_game
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core.testing import check_variant

# Seats × steps × all that ten zones can do twice, and every offer and card.
MOST_ACTIONS = 3 * 13 * (2 + 2 * 10 * 3 + 12)


def examples(count):
    """A smaller seed makes no simpler game, so there is nothing to shrink."""
    return settings(max_examples=count, phases=[Phase.generate])


def game_of(seed, seats):
    return random_game(seats, seed, actions=MOST_ACTIONS, variant=made_up(seed))


GAMES = st.builds(game_of, SEEDS, st.integers(1, 3))


def some_moments(game, count=8):
    return Random(game.seed).sample(game.history(), min(count, game.action_count + 1))


def registry_of(game):
    return BASE_ONLY.extended(game.rules.variant)


def seats_of(game):
    return range(len(game.names))


def test_the_made_up_rules_do_all_that_rules_can():
    games = [game_of(seed, 2) for seed in range(12)]
    events = [event for game in games for each in game.history() for event in each.events()]
    assert len({event.type for event in events}) == len(sub.events.__all__) - 1
    assert {"one", "two"} < {getattr(each, "improvement", "") for g in games for each in g.actions}


@examples(40)
@given(GAMES)
def test_no_game_is_endless_or_stuck_and_events_account_for_every_dollar_point_and_counter(game):
    assert game.is_over
    dollars, points = Counter(dict.fromkeys(seats_of(game), 2)), Counter()
    counters = [Counter(COUNTERS) for _ in game.names]
    for moment in game.history():
        for event in moment.events():
            if event.type == "counter_changed":
                counters[event.player][event.counter] += event.amount
            elif hasattr(event, "amount"):
                dollars[event.player] += event.amount * (-1 if event.type == "money_paid" else 1)
            if event.type == "points_awarded":
                points[event.player] += event.points
        for seat, player in enumerate(moment.state.players):
            assert bool(moment.legal_actions(seat)) == (seat in moment.to_act)
            assert (player.money, player.awards) == (dollars[seat], points[seat])
            assert player.counters == dict(counters[seat])
            assert min(player.money, *player.counters.values()) >= 0
            board = player.board
            assert all(any(map(board.tile, board.borders(edge))) for edge in board.sidewalks)
    assert [sheet["awards"] for sheet in game.scores()] == [points[seat] for seat in dollars]


@examples(25)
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
    for ability, name, at in product(view.rules.abilities, CHOICES, (None, *PATCH.parcels)):
        yield sub.Choose(seat, ability.id, name, at)
    for deck in view.rules.decks:
        yield from (sub.Choose(seat, deck.id, card) for card in {*deck.cards})
    for zone in variant.zones:
        yield sub.Discard(seat, zone.id)
        yield from (sub.PlaceZone(seat, zone.id, at) for at in PATCH.parcels)
    yield from (sub.Build(seat, *each) for each in product(pieces, sources, PATCH.parcels))
    yield from (sub.LaySidewalk(seat, *each) for each in product(sources, PATCH.edges))


@examples(15)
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


@examples(15)
@given(GAMES)
def test_a_sample_agrees_with_its_view(game):
    for moment in game.history():
        for seat in (0, None):
            view = moment.view(seat)
            assert sub.view(sub.sample_state(view, moment.action_count), seat) == view


def table_of(view):
    cards = [*map(view.cards_of, range(len(view.names)))]
    holdings = view.boards, view.money, view.counters, cards, view.hand, view.scores()
    return view.step, view.to_act, holdings, view.pending, view.offers, view.legal_actions()


@examples(20)
@given(GAMES)
def test_a_position_from_any_point_brings_the_game_back(game):
    registry = registry_of(game)
    for moment in some_moments(game):
        position = sub.loads_position(sub.dumps(moment.position()), registry=registry)
        assert position == moment.position()
        assert position.scores() == moment.scores()
        if moment.is_over:
            assert position.winners == moment.winners
            continue
        again = sub.new_game(len(game.names), start=position, deal=game.deal)
        for seat in (None, *seats_of(game)):
            assert table_of(again.view(seat)) == table_of(moment.view(seat))
            assert sub.view(sub.sample_state(again.view(seat), 1), seat) == again.view(seat)
        assert again.position().pending == position.pending
        for action in game.actions[moment.action_count :]:
            again = again.play(action)
        assert again.state.players == game.state.players


@examples(15)
@given(GAMES)
def test_a_log_brings_the_game_back_and_so_does_one_from_a_position(game):
    registry, (moment,) = registry_of(game), some_moments(game, 1)
    resumed = random_game(len(game.names), 1, 20, start=moment.position())
    for each in (game, moment, resumed, resumed.at(0)):
        assert sub.loads(sub.dumps(each), registry=registry) == each
        public = sub.loads(sub.dumps(each, secrets=False), registry=registry)
        assert table_of(public.view(None))[2] == table_of(each.view(None))[2]


@examples(15)
@given(GAMES)
def test_a_view_comes_back_from_its_json(game):
    for moment in some_moments(game, 4):
        for view in (moment.view(0), moment.view(None)):
            sent = json.loads(json.dumps(sub.view_to_dict(view)))
            assert sub.view_from_dict(sent, registry=registry_of(game)) == view


def shown_cards(game, seat):
    """After each action, the cards that a seat has seen: its own draws, and all laid face up."""
    secret, shown, laid = {card.id for card in game.rules.cards if card.secret}, set(), set()
    step = 0
    for moment in game.history():
        if moment.state.step != step:
            step, shown = moment.state.step, shown | laid
        for event in moment.events():
            if event.type in ("card_drawn", "card_kept") and event.player == seat:
                shown.add(event.card)
            elif event.type in ("card_drawn", "card_kept") and event.card not in secret:
                (laid if event.step == step and event.type == "card_kept" else shown).add(
                    event.card
                )
        shown |= {option.name for offer in moment.view(seat).offers for option in offer.options}
        if moment.is_over:
            shown |= {card for player in moment.state.players for card in player.cards}
        yield moment, {*shown}


@examples(20)
@given(st.builds(game_of, SEEDS, st.integers(2, 3)), st.sampled_from([0, None]))
def test_nothing_that_a_seat_is_sent_names_a_card_that_is_secret_or_yet_to_come(game, seat):
    chosen, events = [each.action_count for each in some_moments(game, 3)], []
    for moment, shown in shown_cards(game, seat):
        events += [event.to_dict() for event in moment.events_for(seat)]
        if moment.action_count in chosen or moment.is_over:
            view = sub.view_to_dict(moment.view(seat))
            log = json.loads(sub.dumps(moment, secrets=False))
            # These list every card of the variant.
            del view["rules"], view["variant"], view["content"], log["content"]
            text = json.dumps([view, log, events])
            assert {card.id for card in game.rules.cards if f'"{card.id}"' in text} <= shown


@examples(20)
@given(GAMES)
def test_a_preview_is_the_action_as_far_as_the_seats_own_step_and_undo_takes_it_back(game):
    for after in some_moments(game):
        if not after.previous:
            continue
        action, before = after.last_action, after.previous
        preview = before.view(action.player).preview(action)
        assert preview.events == after.events()[: len(preview.events)]
        assert preview.ends_turn == any(event.type == "player_finished" for event in after.events())
        assert (preview.view.step, preview.view.is_over) == (before.state.step, False)
        if after.state.step == before.state.step:
            assert preview.view == after.view(action.player)
            assert after.undo(action.player).state == before.state


def test_they_pass_the_testing_kit():
    check_variant(made_up(1), registry=BASE_ONLY, games=1)
