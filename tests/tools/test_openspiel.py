import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from learning_content import CITY as CITY_VARIANT
from learning_content import FENLAND
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import subdivision_core as sub
from subdivision_core.openspiel import RolloutEvaluator

FEN = {"variant": "fenland:fenland"}
CITY = {"variant": CITY_VARIANT.id}
REGISTRY = FENLAND["registry"].extended(CITY_VARIANT)


@pytest.fixture(autouse=True)
def _the_variants_are_installed(monkeypatch):
    monkeypatch.setattr(sub.Registry, "default", lambda: REGISTRY)


def load(**parameters):
    return pyspiel.load_game("python_subdivision", parameters)


def states(game, seed=0):
    """Every state of a random game."""
    found, chance = [game.new_initial_state()], Random(seed)
    while not (state := found[-1]).is_terminal():
        if state.is_chance_node():
            (number,) = chance.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            number = chance.choice(state.legal_actions())
        found.append(state.child(number))
    return found


def first_decision(game):
    return next(state for state in states(game) if not state.is_chance_node())


@pytest.mark.parametrize(
    "parameters", [{}, {"players": 1, "board": "crosstown"}, {"players": 3, **FEN}, CITY]
)
def test_openspiels_own_checks(parameters):
    game = load(**parameters)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert parameters.items() <= game.get_parameters().items()


def test_openspiel_writes_a_playthrough():
    lines = generate_playthrough.playthrough_lines("python_subdivision", seed=0)
    assert "NumDistinctActions() = 6444" in lines
    assert lines[-1].startswith("Returns() = ")


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_history_is_a_game(players):
    end = states(load(players=players), seed=players)[-1]
    game = sub.loads(sub.dumps(end.to_game()))
    assert game.is_over
    if players == 1:
        assert end.returns() == [game.scores()[0].total]
    else:
        (winner,) = game.winners
        assert end.returns() == [1 if n == winner else -1 / (players - 1) for n in range(players)]


def test_chance_draws_from_what_is_left_in_the_box():
    state = load().new_initial_state()
    for _ in range(7):
        state.apply_action(0)
    assert state.chance_outcomes() == [(0, 1 / 33), *((n, 8 / 33) for n in range(1, 5))]
    state.apply_action(0)
    with pytest.raises(sub.IllegalAction):
        state.apply_action(0)
    assert state.action_to_string(1) == "zone commercial"


@pytest.mark.parametrize("parameters", [{"players": 3}, FEN, CITY])
def test_a_resampled_state_is_one_that_the_seat_cannot_tell_apart(parameters):
    game, chance, differed = load(**parameters), Random(0), Counter()
    for number, state in enumerate(states(game)[::-3]):
        seat = number % game.num_players()
        guess = state.resample_from_infostate(seat, chance.random)
        assert guess.current_player() == state.current_player()
        assert guess.information_state_string(seat) == state.information_state_string(seat)
        assert guess.observation_tensor(seat) == state.observation_tensor(seat)
        replayed = game.new_initial_state()
        for action in guess.history():
            replayed.apply_action(action)
        assert replayed.serialize() == guess.serialize()
        assert replayed.legal_actions() == guess.legal_actions()
        assert replayed.information_state_string(1) == guess.information_state_string(1)
        if not state.is_chance_node():
            assert replayed.to_game().view(seat) == state.to_game().view(seat)
            assert replayed.observation_tensor(1) == guess.observation_tensor(1)
            differed[guess.to_game().deal != state.to_game().deal] += 1
    assert differed[True] > 5 * differed[False]


def test_a_guess_depends_on_nothing_that_the_seat_cannot_see():
    state = [each for each in states(load()) if each.current_player() == 1][10]
    twin = state.resample_from_infostate(1, lambda: 0.1)
    assert twin.history() != state.history()
    guesses = [each.resample_from_infostate(1, lambda: 0.2).history() for each in (state, twin)]
    assert guesses[0] == guesses[1]


def test_an_information_state_hides_the_turn_under_way_and_what_others_discard():
    start = first_decision(load())
    discards = [n for n in start.legal_actions() if "Discard" in start.action_to_string(n)]
    children = [start.child(n) for n in start.legal_actions()]
    assert len({child.information_state_string(1) for child in children}) == 1
    assert len({child.information_state_string(0) for child in children}) == len(children)
    later = start.child(discards[0])
    later.apply_action(later.legal_actions()[0])
    assert "moves 0:discard 1:" in later.information_state_string(1)
    assert f"moves 0:{discards[0]} 1:" in later.information_state_string(0)


def test_a_deck_is_shuffled_whole_when_it_cannot_fill_a_draw():
    news = [each for each in states(load(**CITY)) if each.is_chance_node()][-10:-2]
    assert [len(each.chance_outcomes()) for each in news] == [3, 2, 1, 3, 2, 1, 3, 2]


def test_a_secret_card_that_is_kept_stays_out_of_anothers_information_state():
    start = first_decision(load(**CITY))
    while "test:goals" not in start.action_to_string(start.legal_actions()[0]):
        start.apply_action(start.legal_actions()[0])
    children = [start.child(number) for number in start.legal_actions()]
    for child in children:
        while not child.to_game().state.turn:
            child.apply_action(child.legal_actions()[0])
    assert [len({each.information_state_string(n) for each in children}) for n in (0, 1)] == [2, 1]
    assert (
        len({(*each.observation_tensor(1), each.observation_string(1)) for each in children}) == 1
    )


def test_an_information_state_recalls_cards_that_are_no_longer_in_force():
    state = states(load(**CITY))[-10]
    game = state.to_game()
    for card in game.deal.decks["test:goals"][0][0]:
        assert card in state.information_state_string(0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_games_and_states_can_be_copied(duplicate):
    game = duplicate(load(**FEN))
    state = states(game)[-20]
    twin = duplicate(state)
    assert (twin.history(), twin.to_game()) == (state.history(), state.to_game())
    assert twin.get_game().encoding.action_count == game.num_distinct_actions()


def test_the_tensor_is_the_encodings_observation():
    game = load()
    state, observer = states(game)[-20], observation.make_observation(game)
    observer.set_from(state, 1)
    expected = game.encoding.observe(state.to_game().view(1))["observation"]
    assert state.observation_tensor(1) == expected.tolist() == observer.tensor.tolist()
    assert observer.dict["money"].tolist() == list(state.to_game().view(1).money[::-1])
    step = rl_environment.Environment(game).reset()
    assert len(step.observations["info_state"][0]) == len(expected)


@pytest.mark.parametrize("parameters", [{}, {"players": 1}, FEN])
@pytest.mark.parametrize("kernel", [True, False])
def test_our_evaluator_agrees_with_openspiels(parameters, kernel):
    game = load(**parameters)
    state, margin = states(game)[-5], 2 if parameters == {"players": 1} else 0.25
    theirs = RandomRolloutEvaluator(150, np.random.RandomState(0)).evaluate(state)
    evaluator = RolloutEvaluator(150, seed=0, kernel=kernel)
    assert evaluator.evaluate(state) == pytest.approx(theirs, abs=margin)
    end = states(game)[-1]
    assert evaluator.evaluate(end).tolist() == end.returns()
    assert RolloutEvaluator().evaluate(game.new_initial_state()).shape == theirs.shape


def test_their_is_mcts_beats_random_play():
    game = load(players=1)
    chance = np.random.RandomState(0)
    bot = ISMCTSBot(game, RolloutEvaluator(10, seed=0), 10, 40, random_state=chance)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, chance.random))
    state = first_decision(game)
    (at_random,) = RolloutEvaluator(200, seed=0).evaluate(state)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.returns()[0] > at_random + 20


def test_numbers_from_numpy_are_ordinary():
    state = states(load())[-20]
    guesses = [state.resample_from_infostate(n(1), lambda: 0.5) for n in (int, np.uint8)]
    assert guesses[0].history() == guesses[1].history()
    values = [RolloutEvaluator(n(9), seed=n(1)).evaluate(state) for n in (int, np.uint8)]
    assert values[0].tolist() == values[1].tolist()


def test_wrong_arguments_get_our_own_error():
    state = first_decision(load())
    with pytest.raises(sub.IllegalAction, match="place or discard"):
        state.apply_action(6443)
    for attempt in (
        lambda: load(players=9),
        lambda: load(board="moon"),
        lambda: load().new_initial_state().to_game(),
        lambda: state.resample_from_infostate(2, Random().random),
        lambda: RolloutEvaluator(0),
        lambda: RolloutEvaluator().evaluate(None),
    ):
        with pytest.raises(sub.SubdivisionError):
            attempt()
