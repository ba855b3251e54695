"""The Gymnasium environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import Bot, Game, Registry
from ._episode import RENDER_MODES, AnyVariant, Episode, Reward, checked_seed, known_options


class PickEnv(gymnasium.Env[Any, np.int64]):
    """``Subdivision-v1``: seat 0 against some bots, or alone.

    Gymnasium expects every action of the space to be playable, so one outside the mask
    changes nothing, earns 0, and puts its code in ``info["illegal"]``.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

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
        self.episode = Episode(1, variant, board, registry, reward, render_mode, bots)
        self.encoding, self.render_mode = self.episode.encoding, render_mode
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.action_count)

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self.episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable learners look for."""
        return self.episode.mask(0).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a game. The options ``deal`` and ``start`` are those of :func:`.new_game`."""
        super().reset(seed=(seed := checked_seed(seed)))
        self.episode.deal(seed, self.np_random, known_options(options))
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action."""
        refusal = self.episode.try_to_play(0, action)
        observation, info = self._observe()
        return observation, self.episode.collect(0), self.game.is_over, False, info | refusal

    def render(self) -> Any:
        """The table, as text or as pixels."""
        return self.episode.render()

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        return self.episode.observe(0), {"action_mask": self.episode.mask(0)}
