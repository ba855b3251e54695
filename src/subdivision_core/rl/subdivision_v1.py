"""The PettingZoo environments."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from .. import InvalidArgument
from .._vocabulary.checks import expect
from ._agents import Agents
from ._episode import known_options

__all__ = ["env", "parallel_env", "raw_env"]


class raw_env(Agents, AECEnv[str, Any, Any]):  # noqa: N801 - PettingZoo's name
    """Seats take their turns in order, and each sees the others as the turn began.

    An action outside the mask raises :class:`.IllegalAction` and changes nothing.

    :param reward: ``final``, the total at the end; ``delta``, each change in the total; or
        ``win``, a share of 1 for the winners.
    :param render_mode: ``ansi`` returns the table as text, ``human`` prints it, and
        ``rgb_array`` returns its picture.
    :param max_cycles: truncates an episode after so many steps for each agent.
    :param masked: makes each observation a dictionary of ``observation`` and ``action_mask``.
    """

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        self._deal(seed, known_options(options))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._move_on()

    def observe(self, agent: str) -> Any:
        """What an agent sees."""
        return self._observation(self._seat(agent))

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

    def action_masks(self) -> NDArray[np.bool_]:
        """The selected agent's mask."""
        return self._mask(self.game.to_act[0] if self.game.to_act else 0).astype(np.bool_)

    def _mask(self, seat: int) -> NDArray[np.int8]:
        if self.game.to_act[:1] == (seat,) and self.agents and not any(self.truncations.values()):
            return self._episode.mask(seat)
        return np.zeros(self.encoding.action_count, np.int8)

    def _move_on(self) -> None:
        due = self.game.to_act
        if not due:
            self.terminations = dict.fromkeys(self.agents, True)
        if self._is_cut_short(self._steps // len(self.agents)):
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[due[0] if due else 0]
        self.infos = self._infos()


class parallel_env(Agents, ParallelEnv[str, Any, Any]):  # noqa: N801 - PettingZoo's name
    """All the seats that are due make one pick in each step, and other seats' are ignored.

    An action outside the mask changes nothing, and sets the agent's ``info["illegal"]``.
    The parameters are those of :class:`raw_env`.
    """

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        self._deal(seed, known_options(options))
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        """Play a pick for each seat that is due."""
        episode, due, agents = self._episode, self.game.to_act, self.possible_agents
        expect(actions, Mapping, "a dictionary from agents to actions")
        picks = {self._seat(agent): number for agent, number in actions.items()}
        if not self.agents:
            return {}, {}, {}, {}, {}
        refusals = {seat: episode.try_to_play(seat, picks.get(seat)) for seat in due}
        self._steps += 1
        infos = self._infos()
        for seat, refusal in refusals.items():
            infos[agents[seat]] |= refusal
        rewards = {agent: episode.collect(seat) for seat, agent in enumerate(agents)}
        ends = self.game.is_over, self._is_cut_short(self._steps)
        if any(ends):
            self.agents = []
        terminations, truncations = (dict.fromkeys(agents, end) for end in ends)
        return self._observations(), rewards, terminations, truncations, infos

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Each agent's mask."""
        seats = enumerate(self.possible_agents)
        return {agent: self._mask(seat).astype(np.bool_) for seat, agent in seats}

    def _mask(self, seat: int) -> NDArray[np.int8]:
        mask = self._episode.mask(seat)
        if seat not in self.game.to_act:
            mask[self.encoding.blocks["end"]] = 1  # Learners cannot sample from a mask of zeros.
        return mask

    def _observations(self) -> dict[str, Any]:
        return {agent: self._observation(seat) for seat, agent in enumerate(self.possible_agents)}


env = raw_env
"""The same as :class:`raw_env`, which needs no wrappers."""
