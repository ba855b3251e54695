"""The single environment judges the kernel's vector environment, step by step."""

import copy
import pickle
from random import Random

import gymnasium
import numpy as np
import pytest
from content_files import generated_file
from gymnasium.utils.env_checker import data_equivalence
from helpers import random_game, variant

import subdivision_core as sub
from subdivision_core.fast import supports

ID = "subdivision_core.rl:Subdivision-v1"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def pair(count=4, **arguments):
    modes = ("vector_entry_point", "sync")
    return [gymnasium.make_vec(ID, count, mode, **arguments) for mode in modes]


def in_lockstep(envs, steps, **reset):
    """Step with the same picks, a few of them illegal, and count the episodes that end."""
    chance, ended = np.random.default_rng(0), 0
    results = [env.reset(**reset) for env in envs]
    for _ in range(steps):
        assert data_equivalence(*results, exact=True)
        masks = results[0][-1]["action_mask"]
        assert (envs[0].action_masks() == masks).all()
        assert results[0][0] in envs[0].observation_space
        picks = ((1 + chance.random(masks.shape)) * masks).argmax(1)
        slips = chance.integers(-2, masks.shape[1] + 2, len(picks))
        results = [env.step(np.where(slips % 20, picks, slips - slips % 3)) for env in envs]
        ended += (results[0][2] | results[0][3]).sum()
    return ended


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"reward": "final", "board": "crosstown"},
        {"reward": "win", "variant": variant(target=50)},
        {"max_episode_steps": 20},
    ],
)
def test_it_gives_what_the_sync_mode_gives(arguments):
    assert in_lockstep(pair(**arguments), 150, seed=1) >= 8


@pytest.mark.parametrize("seed", range(12))
def test_generated_variants(seed):
    rules = sub.new_game(1, variant=sub.loads_content(generated_file(Random(seed)))).rules
    assert supports(rules)
    assert in_lockstep(pair(2, variant=rules, max_episode_steps=90), 100, seed=[seed, 99]) >= 2


@pytest.mark.parametrize("actions", range(3, 30, 3))
def test_from_a_position(actions):
    start = random_game(1, actions, actions).position()
    assert in_lockstep(pair(2), 70, seed=1, options={"start": start}) >= 1


@pytest.mark.parametrize("options", [None, {"start": random_game(1, 1, 9).position()}])
def test_each_environment_can_be_asked_what_the_sync_mode_answers(options):
    ours, theirs = envs = pair(2)
    assert all(seed > 2**64 for seed in ours.np_random_seed)
    for steps in (0, 30, 90):
        in_lockstep(envs, steps, seed=5, options=options)
        assert ours.np_random_seed == theirs.np_random_seed == (5, 6)
        for name in ("game", "spec", "np_random_seed", "render_mode", "action_space"):
            assert ours.get_attr(name) == theirs.get_attr(name)
            assert ours.call("get_wrapper_attr", name) == theirs.call("get_wrapper_attr", name)
        assert data_equivalence(ours.call("action_masks"), theirs.call("action_masks"), exact=True)
        assert ours.np_random[1].random() == theirs.get_attr("np_random")[1].random()
    with pytest.raises(AttributeError):
        ours.get_attr("colour")
    with pytest.raises(sub.InvalidArgument, match="together"):
        ours.call("step", 0)
    with pytest.raises(sub.InvalidArgument, match="sync"):
        ours.get_attr("unwrapped")


def test_resetting_only_some():
    envs = pair()
    in_lockstep(envs, 10, seed=1)
    chosen = np.array([True, False, False, True])
    first, second = (env.reset(seed=7, options={"reset_mask": chosen}) for env in envs)
    assert data_equivalence(first[0], second[0], exact=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_as_the_original_does(duplicate):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=1)
    assert in_lockstep([envs, duplicate(envs)], 60) >= 1


def test_wrong_arguments_get_our_own_error():
    envs = gymnasium.make_vec(ID, np.int64(2))
    with pytest.raises(sub.InvalidArgument, match="reset"):
        envs.step([0, 0])
    for seed in ([1], 1.5, [1, "2"]):
        with pytest.raises(sub.InvalidArgument):
            envs.reset(seed=seed)
    envs.reset()
    for actions in (0, [0], [0.0, 1.0], [None, 1], [[0], [0]]):
        with pytest.raises(sub.InvalidArgument, match="2 whole numbers"):
            envs.step(actions)
