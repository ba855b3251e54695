"""Train sb3-contrib's MaskablePPO on the solo game, and score it on deals that it has not seen.

Run ``python examples/train_policy.py [MINUTES]`` with the extra ``rl`` and ``sb3-contrib``.
"""

import sys
from time import process_time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

ID = "subdivision_core.rl:Subdivision-v1"
TEST_SEEDS = range(1_000_000, 1_000_300)


def train(minutes: float) -> MaskablePPO:
    """A policy, after so many minutes of processor time."""
    envs = VecNormalize(make_vec_env(ID, 64, seed=0), norm_obs=False, gamma=0.95)
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 3, "gamma": 0.95, "gae_lambda": 0.7}
    layers = {"net_arch": {"pi": [], "vf": [64]}}
    model = MaskablePPO("MlpPolicy", envs, 3e-3, policy_kwargs=layers, seed=0, **settings)
    start = process_time()
    while process_time() - start < 60 * minutes:
        model.learn(4096, reset_num_timesteps=False)
    return model


def score(model: MaskablePPO, seed: int, *, best: bool) -> int:
    """The total of one game, playing the policy's best pick or drawing from it."""
    env = gymnasium.make(ID, reward="final")
    (observation, info), done = env.reset(seed=seed), False
    while not done:
        pick, _ = model.predict(observation, action_masks=info["action_mask"], deterministic=best)
        observation, total, done, _, info = env.step(pick)
    return total


if __name__ == "__main__":
    torch.set_num_threads(1)
    began = process_time()
    model = train(float(sys.argv[1]) if sys.argv[1:] else 10)
    rate = model.num_timesteps / (process_time() - began)
    print(f"{model.num_timesteps} steps, {rate:.0f} a second")
    for name, best in (("drawing its picks", False), ("taking its best pick", True)):
        totals = [score(model, seed, best=best) for seed in TEST_SEEDS]
        margin = 1.96 * np.std(totals, ddof=1) / np.sqrt(len(totals))
        print(f"{name}: {np.mean(totals):.1f} +/- {margin:.1f}")
