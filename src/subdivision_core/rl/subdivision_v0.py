"""The PettingZoo environment, version 0."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from .. import Game, Registry
from ._encoding import Encoding, Observation
from ._episode import RENDER_MODES, AnyVariant, Episode, Reward

__all__ = ["SubdivisionEnv", "env", "raw_env"]


class SubdivisionEnv(AECEnv[str, Observation, Any]):
    """Seats take their turns in order, and each sees the others as the turn began.

    An action outside the mask raises :class:`.IllegalAction` and changes nothing.

    :param reward: ``final``, the total at the end; ``delta``, each change in the total; or
        ``win``, a share of 1 for the winners.
    :param render_mode: ``ansi`` returns the table as text, and ``human`` prints it.
    """

    metadata = {"name": "subdivision_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    encoding: Encoding
    """The action index and the layout of observations."""

    def __init__(
        self,
        players: int = 2,
        *,
        variant: AnyVariant = "base",
        board: str | None = None,
        registry: Registry | None = None,
        reward: Reward = "final",
        render_mode: str | None = None,
    ) -> None:
        self._episode = Episode(players, variant, board, registry, reward, render_mode)
        self._chance = np.random.default_rng()
        self.encoding, self.render_mode = self._episode.encoding, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.observation_spaces = {
            agent: self.encoding.observation_space() for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dictionary of ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of the action index."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. ``options={"deal": ...}`` chooses the deal."""
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._episode.deal(seed, self._chance, options)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        """What an agent sees."""
        return self.encoding.observe(self._episode.view(self.possible_agents.index(agent)))

    def step(self, action: Any) -> None:
        """Play the selected agent's action; once the game is over, ``None``."""
        due = self.game.to_act
        if not due:
            self._was_dead_step(action)
            return
        rewards = self._episode.play(due[0], action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        if any(rewards) or any(self.rewards.values()):  # Most steps leave them all at zero.
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
        due = self.game.to_act
        if not due:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[due[0] if due else 0]

    def render(self) -> str | None:
        """The whole table as text."""
        return self._episode.render()

    def close(self) -> None:
        """Do nothing: there is no window or file to release."""


env = SubdivisionEnv
"""PettingZoo's usual name for the constructor."""
raw_env = SubdivisionEnv
"""The same, since the environment needs no wrappers."""
