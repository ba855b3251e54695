"""What the two PettingZoo environments share."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import Game, InvalidArgument, Registry
from .._vocabulary.checks import positive
from .._vocabulary.text import brief
from ..encoding import PickEncoding
from ._episode import RENDER_MODES, AnyVariant, Episode, Reward, checked_seed


class Agents(ABC):
    """An agent for each seat, whether they take turns or act at once."""

    metadata = {  # noqa: RUF012
        "name": "subdivision_v1",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    encoding: PickEncoding
    """The picks and the layout of observations."""

    def __init__(
        self,
        players: int = 2,
        *,
        variant: AnyVariant = "base",
        board: str | None = None,
        registry: Registry | None = None,
        reward: Reward = "final",
        render_mode: str | None = None,
        max_cycles: int | None = None,
        masked: bool = False,
    ) -> None:
        episode = self._episode = Episode(players, variant, board, registry, reward, render_mode)
        self._chance, self._masked = np.random.default_rng(), masked
        self.encoding, self.render_mode = episode.encoding, render_mode
        self.max_cycles = None if max_cycles is None else positive(max_cycles, "max_cycles")
        agents = self.possible_agents = [f"player_{seat}" for seat in range(episode.players)]
        self.observation_spaces = {agent: self._new_observation_space() for agent in agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in agents
        }
        highest = np.tile(self.encoding.observation_space().high, len(agents))
        self.state_space = spaces.Box(0, highest, dtype=np.float32)

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of an agent's observations."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of the encoding."""
        self._seat(agent)
        return self.action_spaces[agent]

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, end to end, for a central critic. It shows every hand."""
        return np.concatenate([*map(self._episode.observe, range(self._episode.players))])

    def render(self) -> Any:
        """The table, as text or as pixels."""
        return self._episode.render()

    def close(self) -> None:  # noqa: B027
        """Do nothing: there is no window or file to release."""

    @abstractmethod
    def _mask(self, seat: int) -> NDArray[np.int8]: ...

    def _new_observation_space(self) -> spaces.Space[Any]:
        plain = self.encoding.observation_space()
        mask = spaces.Box(0, 1, (self.encoding.action_count,), np.int8)
        return spaces.Dict(observation=plain, action_mask=mask) if self._masked else plain

    def _observation(self, seat: int) -> Any:
        plain = self._episode.observe(seat)
        return {"observation": plain, "action_mask": self._mask(seat)} if self._masked else plain

    def _infos(self) -> dict[str, dict[str, Any]]:
        seats = enumerate(self.possible_agents)
        return {agent: {"action_mask": self._mask(seat)} for seat, agent in seats}

    def _deal(self, seed: int | None, options: dict[str, Any]) -> None:
        if (seed := checked_seed(seed)) is not None:
            self._chance = np.random.default_rng(seed)
        self._episode.deal(seed, self._chance, options)
        self.agents, self._steps = list(self.possible_agents), 0

    def _is_cut_short(self, cycles: int) -> bool:
        return self.max_cycles is not None and cycles >= self.max_cycles and not self.game.is_over

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise InvalidArgument(f"the agents are {self.possible_agents}, not {brief(agent)}")
        return self.possible_agents.index(agent)
