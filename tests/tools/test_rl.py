import copy
import pickle

import gymnasium
import numpy as np
import pytest
import subdivision_metropolis
from gymnasium.utils.env_checker import check_env
from helpers import BASE_ONLY, place, random_game, table
from pettingzoo.test import api_test, seed_test

import subdivision_core as sub
from subdivision_core.rl import Encoding, subdivision_v0

SOLO = "subdivision_core.rl:Subdivision-v0"
pytestmark = pytest.mark.filterwarnings("ignore:.*Subdivision-v0 is out of date")
METROPOLIS = {
    "variant": "metropolis:metropolis",
    "registry": BASE_ONLY.extended(subdivision_metropolis),
}


# Their checks report some faults as warnings. PettingZoo excuses its own masked
# environments, by name, from the two that are ignored here.
@pytest.mark.filterwarnings(
    "error::UserWarning",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
)
@pytest.mark.parametrize(
    "options", [{}, {"players": 1}, {"players": 4, "reward": "delta"}, {"players": 6, **METROPOLIS}]
)
def test_pettingzoos_own_checks(options, capsys):
    api_test(subdivision_v0.env(**options), num_cycles=500)
    seed_test(lambda: subdivision_v0.env(**options))
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_own_checks():
    env = gymnasium.make(SOLO).unwrapped
    check_env(env)
    assert env.game.names == ("Player 1",)


def test_the_index_is_as_documented():
    encoding = Encoding(BASE_ONLY.rules(), 2)
    actions = [
        sub.PlaceZone(0, "commercial", "A2"),
        sub.Discard(1, "civic"),
        sub.Build(0, "park", "A2", "A1"),
        sub.LaySidewalk(0, "A1", "A2:W"),
        sub.EndTurn(0),
    ]
    assert [encoding.index(action) for action in actions] == [38, 185, 227, 1559, 6443]


def test_the_mask_is_exactly_the_legal_actions():
    final = random_game(2, **METROPOLIS)
    encoding = Encoding(final.rules, 2)
    for game in final.history():
        view = game.view(1)
        assert {encoding.action(n, view) for n in np.flatnonzero(encoding.mask(view))} == set(
            view.legal_actions()
        )


def test_an_observation_puts_its_own_seat_first_and_hides_the_turn_under_way():
    start = table("", "civ . sch2\nsidewalks: A1:E")
    encoding = Encoding(start.rules, 2)
    parts = encoding.split(encoding.observe(place(start, "A2", "luxury", 1).view(1))["observation"])
    assert np.argwhere(parts["tiles"]).tolist() == [[0, 0, 0], [0, 3, 1], [0, 6, 2]]
    assert (parts["tiles"].max(), parts["sidewalks"][0, 0], parts["activated"][0]) == (2, 1, 1)
    assert [parts[key].tolist() for key in ("money", "hand", "turn")] == [
        [0, 2],
        [1, 1, 1, 0, 1],
        [0, 1, 0, 0, 0],
    ]
    assert parts["prices"][:2].tolist() == [0, 2]
    before, after = (
        encoding.observe(game.view(0))["observation"]
        for game in (start, place(start, "A2", player=1))
    )
    assert (before == after).all()


@pytest.mark.parametrize("reward", ["final", "delta", "win"])
def test_an_episode_is_a_game_and_rewards_add_up(reward):
    env = subdivision_v0.env(players=2, reward=reward, render_mode="ansi")
    env.reset(seed=3)
    earned = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        observation, gain, done, _, _ = env.last()
        earned[agent] += gain
        env.step(None if done else np.flatnonzero(observation["action_mask"])[0])
    game = sub.loads(sub.dumps(env.game))
    totals = [sheet.total for sheet in game.scores()]
    expected = {
        "final": totals,
        "delta": [total + 57 for total in totals],
        "win": [seat in game.winners for seat in (0, 1)],
    }
    assert (list(earned.values()), game.deal) == (expected[reward], sub.new_game(2, seed=3).deal)
    assert "Winner" in env.render()


@pytest.mark.parametrize("make", [subdivision_v0.env, lambda: gymnasium.make(SOLO)])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_the_game_and_goes_its_own_way(make, duplicate):
    env = make()
    env.reset(seed=1)
    env.step(env.unwrapped.encoding.index(env.unwrapped.game.legal_actions(0)[-1]))
    twin, game = duplicate(env), env.unwrapped.game
    assert twin.unwrapped.game == game
    twin.step(env.unwrapped.encoding.index(game.legal_actions(game.to_act[0])[0]))
    assert (twin.unwrapped.game.action_count, env.unwrapped.game.action_count) == (2, 1)


def test_an_action_outside_the_mask():
    solo, table = gymnasium.make(SOLO), subdivision_v0.env()
    solo.reset(seed=1)
    assert solo.step(6443)[1:4] == (0, False, False)
    assert solo.step(300)[4]["illegal"] == "must_play_zone"
    with pytest.raises(sub.InvalidArgument, match="reset"):
        table.step(0)
    table.reset()
    for action in (6443, 6444, -1, None):
        with pytest.raises(sub.IllegalAction):
            table.step(action)


def test_pictures_keep_their_size():
    table = subdivision_v0.env(render_mode="rgb_array")
    for env in (gymnasium.make(SOLO, render_mode="rgb_array"), table):
        env.reset(seed=1)
        before = env.render()
        env.step(env.unwrapped.encoding.index(env.unwrapped.game.legal_actions(0)[0]))
        assert (before.shape, before.dtype) == (env.render().shape, np.uint8)
        assert (before != env.render()).any()


def test_an_unknown_option_warns():
    with pytest.warns(UserWarning, match="'position'"):
        gymnasium.make(SOLO).reset(options={"position": None})


def test_many_environments_still_step_one_by_one():
    assert type(gymnasium.make_vec(SOLO, 2)) is gymnasium.vector.SyncVectorEnv
