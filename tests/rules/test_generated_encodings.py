"""The learning tools play made-up rules, which use every part that a variant may have."""

from random import Random

import numpy as np
import pyspiel
import pytest
from generated import made_up

import subdivision_core as sub
import subdivision_core.openspiel
from subdivision_core.rl import subdivision_v1


@pytest.mark.parametrize("seed", range(8))
def test_every_pick_in_a_mask_is_legal(seed):
    env = subdivision_v1.parallel_env(1 + seed % 3, variant=made_up(seed), masked=True)
    (seen, _), chance = env.reset(seed=seed), Random(seed)
    while env.agents:
        assert all(seen[agent] in env.observation_space(agent) for agent in seen)
        picks = {agent: chance.choice(np.flatnonzero(seen[agent]["action_mask"])) for agent in seen}
        seen, *_, infos = env.step(picks)
        assert not any("illegal" in info for info in infos.values())


@pytest.mark.parametrize("seed", range(8))
def test_a_resampled_history_is_a_game_that_the_seat_cannot_tell_apart(seed, monkeypatch):
    rules = made_up(seed)
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([rules.variant]))
    game = pyspiel.load_game("python_subdivision", {"variant": rules.variant.id})
    state, chance = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        if not state.is_chance_node() and chance.random() < 0.2:
            guess = state.resample_from_infostate(1, chance.random)
            assert guess.information_state_string(1) == state.information_state_string(1)
            assert guess.to_game().view(1) == state.to_game().view(1)
