"""Train a small masked policy for the solo game by REINFORCE, in NumPy alone.

Run ``python examples/train_policy.py [EPISODES]`` with the extra ``rl`` installed.
"""

import sys

import gymnasium
import numpy as np

import subdivision_core as sub

LEARNING_RATE = 0.02
TEST_SEEDS = range(1_000_000, 1_000_300)


class Policy:
    """A softmax over the legal actions, linear in what each does and where it does it."""

    def __init__(self, env: gymnasium.Env) -> None:
        env.reset(seed=0)
        self.encoding, view = env.unwrapped.encoding, env.unwrapped.game.view(0)
        layout = view.rules.layout
        parcels = layout.parcels
        actions = [self.encoding.action(n, view) for n in range(self.encoding.action_count)]
        types = [sub.PlaceZone, sub.Discard, sub.Build, sub.LaySidewalk, sub.EndTurn]
        self.types = np.array([types.index(type(action)) for action in actions])
        self.targets = np.array([parcels.index(getattr(each, "at", "A1")) for each in actions])
        self.adjacent = np.array([[b in layout.neighbours(a) for b in parcels] for a in parcels])
        self.printed = np.array([[1, layout.touches_highway(p), layout.points(p)] for p in parcels])
        self.zone_kinds = len(view.rules.variant.zones)
        self.weights = np.zeros((len(types), self.printed.shape[1] + 4))

    def choose(self, observation: dict, chance: np.random.Generator) -> tuple[int, np.ndarray]:
        """An action, and the gradient of its log-probability."""
        parts = self.encoding.split(observation["observation"])
        tiles = parts["tiles"][0]
        zones, others = tiles[: self.zone_kinds].sum(0), tiles[self.zone_kinds :].sum(0)
        nearby = [self.adjacent @ zones, self.adjacent @ (others > 0).astype(float)]
        by_parcel = np.column_stack([self.printed, parts["prices"], others, *nearby])
        legal = np.flatnonzero(observation["action_mask"])
        types, features = self.types[legal], by_parcel[self.targets[legal]]
        logits = (self.weights[types] * features).sum(1)
        odds = np.exp(logits - logits.max())
        chosen = chance.choice(len(legal), p=odds / odds.sum())
        surprise = (np.arange(len(legal)) == chosen) - odds / odds.sum()
        gradient = np.zeros_like(self.weights)
        np.add.at(gradient, types, surprise[:, None] * features)
        return legal[chosen], gradient


def play(env: gymnasium.Env, policy: Policy, seed: int) -> tuple[float, np.ndarray]:
    """One episode's score, and the sum of its gradients."""
    chance = np.random.default_rng(seed)
    observation, _ = env.reset(seed=seed)
    gradients, done = [], False
    while not done:
        action, gradient = policy.choose(observation, chance)
        observation, score, done, _, _ = env.step(action)
        gradients.append(gradient)
    return score, sum(gradients)


def evaluate(env: gymnasium.Env, policy: Policy) -> tuple[float, float]:
    """The mean score on deals that training never sees, and its 95% margin."""
    scores = [play(env, policy, seed)[0] for seed in TEST_SEEDS]
    return np.mean(scores), 1.96 * np.std(scores, ddof=1) / np.sqrt(len(scores))


def main(episodes: int) -> None:
    env = gymnasium.make("subdivision_core.rl:Subdivision-v0", reward="final")
    policy = Policy(env)
    # With no weights yet, the policy is uniform over the legal actions.
    baseline, margin = evaluate(env, policy)
    print(f"random play: {baseline:.1f} +/- {margin:.1f}")
    for seed in range(episodes):
        score, gradient = play(env, policy, seed)
        policy.weights += LEARNING_RATE * (score - baseline) / 100 * gradient
        baseline += (score - baseline) / 50
    mean, margin = evaluate(env, policy)
    print(f"trained policy: {mean:.1f} +/- {margin:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4000)
