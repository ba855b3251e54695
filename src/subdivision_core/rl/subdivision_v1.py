"""The PettingZoo environments, version 1."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from .. import Registry
from .._vocabulary.checks import expect, positive
from ..encoding import PickEncoding
from ._episode import RENDER_MODES, AnyVariant, PickEpisode, Reward, known_options
from ._pettingzoo import Agents, InTurn

__all__ = ["env", "parallel_env", "raw_env"]


class _Version1(Agents):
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
    ) -> None:
        super().__init__(PickEpisode(players, variant, board, registry, reward, render_mode))
        self.max_cycles = None if max_cycles is None else positive(max_cycles, "max_cycles")

    def _is_cut_short(self, cycles: int) -> bool:
        return self.max_cycles is not None and cycles >= self.max_cycles and not self.game.is_over


class raw_env(_Version1, InTurn):  # noqa: N801 - PettingZoo's name
    """Seats take their turns in order. An action outside the mask raises :class:`.IllegalAction`.

    Other parameters are those of :class:`~subdivision_core.rl.subdivision_v0.SubdivisionEnv`.

    :param max_cycles: truncates an episode after so many steps for each agent.
    """

    def action_masks(self) -> NDArray[np.bool_]:
        """The selected agent's mask."""
        return self._mask(self.game.to_act[0] if self.game.to_act else 0).astype(np.bool_)

    def _mask(self, seat: int) -> NDArray[np.int8]:
        if self.game.to_act[:1] == (seat,) and self.agents and not any(self.truncations.values()):
            return self._episode.mask(seat)
        return np.zeros(self.encoding.action_count, np.int8)

    def _move_on(self) -> None:
        super()._move_on()
        if self._is_cut_short(self._steps // len(self.agents)):
            self.truncations = dict.fromkeys(self.agents, True)
        self.infos = {
            agent: {"action_mask": self._mask(seat)} for seat, agent in enumerate(self.agents)
        }


class parallel_env(_Version1, ParallelEnv[str, Any, Any]):  # noqa: N801 - PettingZoo's name
    """All the seats that are due make one pick in each step, and other seats' are ignored.

    An action outside the mask changes nothing, and sets the agent's ``info["illegal"]``.
    The parameters are those of :class:`raw_env`.
    """

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        self._deal(seed, known_options(options))
        self._cycles = 0
        return self._observe()

    def step(self, actions: Mapping[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        """Play a pick for each seat that is due."""
        episode, due, agents = self._episode, self.game.to_act, self.possible_agents
        expect(actions, Mapping, "a dictionary from agents to actions")
        picks = {self._seat(agent): number for agent, number in actions.items()}
        if not self.agents:
            return {}, {}, {}, {}, {}
        refusals = {seat: episode.try_to_play(seat, picks.get(seat)) for seat in due}  # type: ignore[arg-type]
        self._cycles += 1
        observations, infos = self._observe()
        for seat, refusal in refusals.items():
            infos[agents[seat]] |= refusal
        rewards = {agent: episode.collect(seat) for seat, agent in enumerate(agents)}
        ends = self.game.is_over, self._is_cut_short(self._cycles)
        if any(ends):
            self.agents = []
        terminations, truncations = (dict.fromkeys(agents, end) for end in ends)
        return observations, rewards, terminations, truncations, infos

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Each agent's mask."""
        seats = enumerate(self.possible_agents)
        return {agent: self._episode.mask(seat).astype(np.bool_) for seat, agent in seats}

    def _observe(self) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        episode, seats = self._episode, [*enumerate(self.possible_agents)]
        infos = {agent: {"action_mask": episode.mask(seat)} for seat, agent in seats}
        return {agent: episode.observe(seat) for seat, agent in seats}, infos


env = raw_env
"""The same as :class:`raw_env`, which needs no wrappers."""
