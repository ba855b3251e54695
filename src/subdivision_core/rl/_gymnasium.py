"""The Gymnasium environments."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import Bot, Game, Registry
from ..encoding import Encoding, PickEncoding
from ._episode import (
    RENDER_MODES,
    AnyVariant,
    Episode,
    IndexEpisode,
    PickEpisode,
    Reward,
    checked_seed,
    known_options,
)


class _FirstSeat(gymnasium.Env[Any, np.int64]):
    """The game of seat 0."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self.encoding, self.render_mode = episode.encoding, episode.render_mode
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.action_count)

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable learners look for."""
        return self._episode.mask(0).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        super().reset(seed=(seed := checked_seed(seed)))
        self._episode.deal(seed, self.np_random, known_options(options))
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action."""
        refusal = self._episode.try_to_play(0, action)
        observation, info = self._observe()
        return observation, self._episode.collect(0), self.game.is_over, False, info | refusal

    def render(self) -> Any:
        """The whole table, as text or as pixels."""
        return self._episode.render()

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        return self._episode.observe(0), {"action_mask": self._episode.mask(0)}


class SoloEnv(_FirstSeat):
    """A solo game, as ``gymnasium.make("subdivision_core.rl:Subdivision-v0")`` gives it.

    Gymnasium expects every action of the space to be playable, so one outside the mask
    changes nothing, earns 0, and puts its code in ``info["illegal"]``. The parameters are
    those of :class:`~subdivision_core.rl.subdivision_v0.SubdivisionEnv`.
    """

    encoding: Encoding
    """The action index and the layout of observations."""

    def __init__(
        self,
        *,
        variant: AnyVariant = "base",
        board: str | None = None,
        registry: Registry | None = None,
        reward: Reward = "delta",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(IndexEpisode(1, variant, board, registry, reward, render_mode))

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        observation = self._episode.observe(0)
        return observation, {"action_mask": observation["action_mask"].copy()}


class PickEnv(_FirstSeat):
    """``Subdivision-v1``: seat 0 against some bots, or alone."""

    encoding: PickEncoding

    def __init__(
        self,
        *,
        opponents: Sequence[str | Bot] | None = None,
        variant: AnyVariant = "base",
        board: str | None = None,
        registry: Registry | None = None,
        reward: Reward = "delta",
        render_mode: str | None = None,
    ) -> None:
        bots = () if opponents is None else opponents
        self.episode = PickEpisode(1, variant, board, registry, reward, render_mode, bots)
        super().__init__(self.episode)
