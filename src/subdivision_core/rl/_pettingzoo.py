"""What the PettingZoo environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .. import Game, InvalidArgument
from .._vocabulary.text import brief
from ._episode import Episode, checked_seed, known_options


class Agents:
    """An agent for each seat, whether they take turns or act at once."""

    def __init__(self, episode: Episode) -> None:
        self._episode, self._chance = episode, np.random.default_rng()
        self.encoding, self.render_mode = episode.encoding, episode.render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(episode.players)]
        self.observation_spaces = {
            agent: self.encoding.observation_space() for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in self.possible_agents
        }
        one = _without_mask(self.encoding.observation_space())
        self.state_space = spaces.Box(0, np.tile(one.high, episode.players), dtype=np.float32)

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of an agent's observations."""
        self._seat(agent)
        return self.observation_spaces[agent]  # type: ignore[no-any-return]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of the encoding."""
        self._seat(agent)
        return self.action_spaces[agent]

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, end to end, for a central critic. It shows every hand."""
        seats = range(self._episode.players)
        return np.concatenate([_without_mask(self._episode.observe(seat)) for seat in seats])

    def render(self) -> Any:
        """The whole table, as text or as pixels."""
        return self._episode.render()

    def close(self) -> None:
        """Do nothing: there is no window or file to release."""

    def _deal(self, seed: int | None, options: dict[str, Any]) -> None:
        if (seed := checked_seed(seed)) is not None:
            self._chance = np.random.default_rng(seed)
        self._episode.deal(seed, self._chance, options)
        self.agents = list(self.possible_agents)

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise InvalidArgument(f"the agents are {self.possible_agents}, not {brief(agent)}")
        return self.possible_agents.index(agent)


class InTurn(Agents, AECEnv[str, Any, Any]):
    """Seats take their turns in order, and each sees the others as the turn began."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        self._deal(seed, known_options(options))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._steps = 0
        self._move_on()

    def observe(self, agent: str) -> Any:
        """What an agent sees."""
        return self._episode.observe(self._seat(agent))

    def step(self, action: Any) -> None:
        """Play the selected agent's action; once it is terminated or truncated, ``None``."""
        due = self.game.to_act
        if not self.agents:
            raise InvalidArgument("the episode has ended; call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if due:
                self.truncations = dict.fromkeys(self.agents, True)  # None can play on without it.
            self._was_dead_step(action)
            return
        self._episode.play(due[0], action)
        self._steps += 1
        self._cumulative_rewards[agent] = 0.0
        self.rewards = {each: self._episode.collect(seat) for seat, each in enumerate(self.agents)}
        self._accumulate_rewards()
        self._move_on()

    def _move_on(self) -> None:
        due = self.game.to_act
        if not due:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[due[0] if due else 0]


def _without_mask(observed: Any) -> Any:
    """An observation or its space. In version 0 each is a dictionary with the mask in it."""
    return observed["observation"] if isinstance(observed, dict | spaces.Dict) else observed
