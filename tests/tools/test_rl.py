import copy
import pickle
import re
import subprocess
import sys
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import EXAMPLES, HAS_NUMBA, ROOT, code_blocks, random_game, table, variant
from learning_content import CITY, FENLAND, TOWN, any_of
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import average_total_reward

import subdivision_core as sub
from subdivision_core.bots import make_bot
from subdivision_core.rl import subdivision_v1

ID = "subdivision_core.rl:Subdivision-v1"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def finish(env, info, seed=0):
    """Play a Gymnasium episode out at random, and give its return."""
    chance, earned, done = np.random.default_rng(seed), 0, False
    while not done:
        assert (info["action_mask"] == env.unwrapped.action_masks()).all()
        _, reward, done, _, info = env.step(any_of(info["action_mask"], chance))
        assert "illegal" not in info
        earned += reward
    assert not info["action_mask"].any()
    return earned


@pytest.mark.parametrize("options", [{}, {"opponents": ["random", "greedy"]}, FENLAND])
def test_gymnasiums_own_checks(options):
    env = gymnasium.make(ID, **options).unwrapped
    check_env(env, skip_render_check=bool(options))
    assert len(env.game.names) == 1 + len(options.get("opponents", ()))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 1},
        {"players": 3, "reward": "delta", **FENLAND},
        {"max_cycles": 9},
        {"variant": CITY},
    ],
)
def test_pettingzoos_own_checks(options, capsys):
    api_test(subdivision_v1.env(**options), num_cycles=200)
    seed_test(lambda: subdivision_v1.env(**options))
    parallel_api_test(subdivision_v1.parallel_env(**options), num_cycles=200)
    parallel_seed_test(lambda: subdivision_v1.parallel_env(**options), num_cycles=20)
    assert "Passed API test" in capsys.readouterr().out


def test_pettingzoos_random_play_finds_the_mask():
    pytest.importorskip("pettingzoo", minversion="1.28")  # Before that, it reads no game's mask.
    assert average_total_reward(subdivision_v1.env(masked=True), max_episodes=1) > -200


def test_a_masked_observation_holds_the_mask():
    # PettingZoo excuses its own masked environments, by name, from these two warnings.
    # A mark would not do, as older pytest lets the module's outrank it.
    warnings.filterwarnings("ignore", "Observation is not a NumPy array")
    warnings.filterwarnings("ignore", "Observation space for each agent probably")
    api_test(subdivision_v1.env(masked=True), num_cycles=50)
    plain, masked = (subdivision_v1.parallel_env(masked=each) for each in (False, True))
    (observations, infos), (both, _) = plain.reset(seed=1), masked.reset(seed=1)
    for agent in plain.agents:
        assert both[agent] in masked.observation_space(agent)
        assert data_equivalence(both[agent], {"observation": observations[agent], **infos[agent]})


@pytest.mark.parametrize("masked", [False, True])
def test_the_state_is_every_seats_observation(masked):
    env = subdivision_v1.env(3, masked=masked)
    env.reset(seed=1)
    assert env.state() in env.state_space
    hands = env.encoding.split(env.state().reshape(3, -1))["hand"]
    zones = [zone.id for zone in env.game.rules.variant.zones]
    assert hands.tolist() == [[*map(hand.count, zones)] for hand in env.game.deal.hands[0]]


@pytest.mark.parametrize("reward", ["final", "delta", "win"])
def test_an_episode_is_a_game_and_rewards_add_up(reward):
    env = subdivision_v1.env(masked=True, reward=reward, render_mode="ansi")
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


def test_pictures_keep_their_size():
    table = subdivision_v1.env(1, render_mode="rgb_array")
    for env in (gymnasium.make(ID, render_mode="rgb_array"), table):
        env.reset(seed=1)
        before = env.render()
        env.step(env.unwrapped.action_masks().argmax())
        assert (before.shape, before.dtype) == (env.render().shape, np.uint8)
        assert (before != env.render()).any()


@pytest.mark.parametrize("reward", ["final", "delta", "win"])
@pytest.mark.parametrize("options", [{}, FENLAND, {"variant": CITY}])
def test_a_game_against_opponents(reward, options):
    env = gymnasium.make(ID, opponents=["random", make_bot("random")], reward=reward, **options)
    _, info = env.reset(seed=4)
    earned, game = finish(env, info), env.unwrapped.game
    total, first = game.scores()[0].total, game.at(0).scores()[0].total
    share = (0 in game.winners) / len(game.winners)
    assert earned == {"final": total, "delta": total - first, "win": share}[reward]
    assert game.deal == sub.new_game(3, seed=4, **options).deal


def test_a_seed_settles_the_opponents_too():
    env, games = gymnasium.make(ID, opponents=["random"]), []
    for _ in range(2):
        finish(env, env.reset(seed=np.int64(2))[1])
        games.append(env.unwrapped.game)
    assert games[0] == games[1]


def test_an_opponents_seed_owes_nothing_to_the_deals():
    seeds = []
    spy = sub.BotFactory(id="test:spy", make=lambda seed: seeds.append(seed) or make_bot("pass"))
    env = gymnasium.make(ID, opponents=["test:spy"] * 2, registry=sub.Registry([spy]))
    for seed in (1, None, 2, None):
        env.reset(seed=seed)
    assert seeds[:4] == seeds[4:]
    assert len(set(seeds)) == 4


def test_an_opponents_illegal_move_is_not_the_learners():
    class Cheat:
        def choose(self, view):
            return None

    with pytest.raises(sub.PluginError, match="opponent"):
        gymnasium.make(ID, opponents=[Cheat()]).reset()


@pytest.mark.parametrize(("target", "earned"), [(1000, 0), (-1000, 1)])
def test_a_solo_game_may_have_no_winner(target, earned):
    env = gymnasium.make(ID, variant=variant(target=target), reward="win")
    assert finish(env, env.reset(seed=1)[1]) == earned


def test_anothers_secret_card_shows_in_no_observation_or_reward():
    deal = sub.new_game(2, seed=1, **FENLAND).deal
    records = []
    for card in {*sub.new_game(2, **FENLAND).rules.variant.cards} - {deal.cards[0]}:
        env, chance = subdivision_v1.env(reward="delta", **FENLAND), np.random.default_rng(0)
        env.reset(options={"deal": evolve(deal, cards=(deal.cards[0], card))})
        records.append(record := [])
        while not env.game.is_over:
            record.append((env.observe("player_0"), env.rewards["player_0"]))
            env.step(any_of(env.action_masks(), chance))
        record.append(env.rewards["player_0"])
    assert all(data_equivalence(records[0], other, exact=True) for other in records)


def test_cards_that_another_seat_drew_or_are_yet_to_come_show_in_no_observation_or_reward():
    deal = sub.new_game(2, seed=1, variant=CITY).deal
    (own, _), later = deal.decks["test:goals"]
    others = sorted({*CITY.decks[1].cards} - {*own})
    records = []
    for drawn, last in ((others[:2], later), (others[2:], later[::-1])):
        env, chance = subdivision_v1.env(reward="delta", variant=CITY), np.random.default_rng(0)
        goals = {"test:goals": ((own, tuple(drawn)), last)}
        env.reset(options={"deal": evolve(deal, decks={**deal.decks, **goals})})
        records.append(record := [])
        while env.game.state.round == 1:
            record.append((env.observe("player_0"), env.rewards["player_0"]))
            mask = env.action_masks()
            env.step(any_of(mask, chance) if env.game.state.turn else mask.argmax())
    assert data_equivalence(*records, exact=True)


def test_a_forced_pick_is_skipped():
    env = gymnasium.make(ID)
    rows = "ind . park park\n . park park park park\n. park park park park park"
    env.reset(options={"start": table(rows).position()})
    env.step(env.unwrapped.encoding.blocks["place"][1])
    free = [each.at for each in env.unwrapped.game.legal_actions(0)[:-1]]
    assert len(free) == 2
    env.step(np.flatnonzero(env.unwrapped.action_masks())[0])
    assert env.unwrapped.game.view(0).boards[0].parcels("road") == tuple(free)


def test_reset_starts_from_a_position():
    game = random_game(2, 3, actions=30)
    while 0 in game.to_act:
        game = game.play(game.legal_actions(0)[-1])
    options = {"start": game.position()}
    gym, aec = gymnasium.make(ID, opponents=["greedy"]), subdivision_v1.env()
    finish(gym, gym.reset(seed=1, options=options)[1])
    assert gym.unwrapped.game.at(0).position().boards == game.position().boards
    aec.reset(options=options)
    assert aec.agent_selection == "player_1"
    _, infos = subdivision_v1.parallel_env().reset(options=options)
    assert [info["action_mask"][:396].any() for info in infos.values()] == [False, True]
    with pytest.raises(sub.InvalidArgument, match="2 boards"):
        gymnasium.make(ID).reset(options=options)


@pytest.mark.parametrize(
    "make",
    [partial(gymnasium.make, ID), subdivision_v1.env, subdivision_v1.parallel_env],
)
def test_an_unknown_option_warns(make):
    with pytest.warns(UserWarning, match="'position'.*'start'"):
        make().reset(options={"position": None})


def test_only_the_selected_agent_has_a_mask():
    env, chance = subdivision_v1.env(3), np.random.default_rng(0)
    env.reset(seed=1)
    while not env.game.is_over:
        masked = [agent for agent, info in env.infos.items() if info["action_mask"].any()]
        assert masked == [env.agent_selection]
        env.step(any_of(env.action_masks(), chance))
    assert not any(info["action_mask"].any() for info in env.infos.values())


def test_in_parallel_a_seat_that_is_not_due_has_one_pick_which_does_nothing():
    env, chance = subdivision_v1.parallel_env(3, reward="delta", **TOWN), np.random.default_rng(0)
    (_, infos), earned = env.reset(seed=1), np.zeros(3)
    while env.agents:
        masks = [info["action_mask"] for info in infos.values()]
        idle = [np.flatnonzero(mask).tolist() == [396] for mask in masks]
        assert np.any(masks, 1).all()
        assert idle == [seat not in env.game.to_act for seat in range(3)]
        assert data_equivalence([*env.action_masks().values()], [m.astype(bool) for m in masks])
        before = env.game
        _, rewards, _, _, infos = env.step(dict(zip(infos, any_of(masks, chance), strict=True)))
        assert {each.player for each in env.game.actions[before.action_count :]} <= {*before.to_act}
        assert not any("illegal" in info for info in infos.values())
        earned += [*rewards.values()]
    assert earned.tolist() == [sheet.total + 57 for sheet in env.game.scores()]


def test_numbers_from_numpy_are_ordinary():
    env = subdivision_v1.parallel_env(np.uint8(3), max_cycles=np.uint8(1))
    env.reset(seed=np.uint8(255))
    assert (env.game.seed, env.step({})[3]["player_2"]) == (255, True)
    for arguments in ({}, {"opponents": ["pass"]}):
        with warnings.catch_warnings(action="ignore"):
            envs = gymnasium.make_vec(ID, np.uint8(2), max_episode_steps=np.uint8(1), **arguments)
        envs.reset(seed=np.uint8(255))
        assert envs.np_random_seed == (255, 256)
        assert envs.step(np.zeros(2, np.uint8))[3].all()


def test_max_cycles_truncates():
    aec, parallel = subdivision_v1.env(max_cycles=2), subdivision_v1.parallel_env(max_cycles=2)
    aec.reset(seed=1)
    ends = []
    for _ in aec.agent_iter():
        *_, terminated, truncated, info = aec.last()
        ends.append((terminated, truncated))
        aec.step(None if truncated else info["action_mask"].argmax())
    assert ends == [(False, False)] * 4 + [(False, True)] * 2
    assert not aec.action_masks().any()
    parallel.reset(seed=1)
    assert [parallel.step({})[3]["player_1"] for _ in range(2)] == [False, True]
    assert not parallel.agents


def test_a_truncation_from_outside_ends_the_episode_for_all():
    env = subdivision_v1.env(3)
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    env.truncations[env.agent_selection] = True
    assert [env.step(None) for _ in env.agent_iter(10)] == [None] * 3
    with pytest.raises(sub.InvalidArgument, match="reset"):
        env.step(0)


@pytest.mark.parametrize("pick", [396, 397, -1, None, 1.5, True])
def test_a_pick_outside_the_mask_changes_nothing(pick):
    gym, aec = gymnasium.make(ID).unwrapped, subdivision_v1.env()
    before, _ = gym.reset(seed=1)
    after, *result, info = gym.step(pick)
    assert (result, info["illegal"]) == ([0, False, False], "not_an_action")
    assert (before == after).all()
    aec.reset(seed=1)
    with pytest.raises(sub.IllegalAction, match="mask"):
        aec.step(pick)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: gymnasium.make(ID, opponents="greedy"),
        lambda: gymnasium.make(ID, opponents=[3]),
        lambda: gymnasium.make(ID, opponents=["random"] * 4),
        lambda: gymnasium.make(ID).reset(seed=-1),
        lambda: gymnasium.make(ID).reset(options={"start": "A1"}),
        lambda: gymnasium.make(ID).unwrapped.step(0),
        lambda: gymnasium.make_vec(ID, 0),
        lambda: subdivision_v1.env(2.0),
        lambda: subdivision_v1.env(max_cycles=0),
        lambda: subdivision_v1.env().observe("player_2"),
        lambda: subdivision_v1.env().reset(seed="1"),
        lambda: subdivision_v1.parallel_env().step({}),
    ],
)
def test_wrong_arguments_get_our_own_error(attempt):
    with pytest.raises(sub.InvalidArgument):
        attempt()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_as_the_original_does(duplicate):
    table = subdivision_v1.env()
    table.reset(seed=1)
    (other := duplicate(table)).step(table.action_masks().argmax())
    assert other.game.previous == table.game

    env = gymnasium.make(ID, opponents=["random"])
    _, info = env.reset(seed=1)
    twin = duplicate(env)
    assert finish(twin, info) == finish(env, info)
    assert twin.unwrapped.game == env.unwrapped.game


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"opponents": ["random"]}, "opponents"),
        (FENLAND, "cannot run" if HAS_NUMBA else "'fast'"),
        ({"variant": variant().with_counter("energy")}, "counters"),
        ({}, "'fast'"),
    ],
)
def test_what_the_kernel_cannot_run_steps_one_by_one(options, why, monkeypatch):
    if not options:
        monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.warns(UserWarning, match=why):
        envs = gymnasium.make_vec(ID, 2, **options)
    _, infos = envs.reset(seed=np.int64(1))
    assert (envs.action_masks() == infos["action_mask"]).all()
    assert "illegal" not in envs.step(infos["action_mask"].argmax(1))[4]


def test_the_manual_trains_as_the_example_does():
    (block,) = (each for each in code_blocks(ROOT / "docs" / "rl.md") if "PPO" in each.text)
    example = (EXAMPLES / "train_policy.py").read_text("utf-8")
    assert [line for line in block.text.splitlines()[:8] if line not in example] == []


def test_the_example_learns_to_beat_random_play():
    pytest.importorskip("sb3_contrib", reason="PyTorch is too large to be a test dependency")
    command = [sys.executable, EXAMPLES / "train_policy.py", "0.2"]
    mean, margin = re.search(
        r"(\S+) \+/- (\S+)", subprocess.check_output(command, text=True)
    ).groups()
    env = gymnasium.make(ID, reward="final")
    at_random = [finish(env, env.reset(seed=seed)[1], seed) for seed in range(200)]
    assert float(mean) - float(margin) > np.mean(at_random) + 2
