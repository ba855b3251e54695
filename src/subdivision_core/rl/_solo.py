"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import Game, IllegalAction, Registry
from ._encoding import Encoding, Observation
from ._episode import RENDER_MODES, AnyVariant, Episode, Reward


class SoloEnv(gymnasium.Env[Observation, np.int64]):
    """A solo game, as ``gymnasium.make("subdivision_core.rl:Subdivision-v0")`` gives it.

    Gymnasium expects every action of the space to be playable, so one outside the mask
    changes nothing, earns 0, and puts its code in ``info["illegal"]``. The parameters are
    those of :class:`~subdivision_core.rl.subdivision_v0.SubdivisionEnv`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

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
        self._episode = Episode(1, variant, board, registry, reward, render_mode)
        self.encoding, self.render_mode = self._episode.encoding, render_mode
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.action_count)

    @property
    def game(self) -> Game:
        """The episode so far; :func:`.dumps` turns it into a log."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that maskable learners look for."""
        return self.encoding.mask(self._episode.view(0)).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game. ``options={"deal": ...}`` chooses the deal."""
        super().reset(seed=seed)
        self._episode.deal(seed, self.np_random, options)
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action."""
        reward, refusal = 0.0, {}
        try:
            (reward,) = self._episode.play(0, action)
        except IllegalAction as error:
            refusal = {"illegal": str(error.code)}
        observation, info = self._observe()
        return observation, reward, self.game.is_over, False, info | refusal

    def render(self) -> Any:
        """The board as text."""
        return self._episode.render()

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation = self.encoding.observe(self._episode.view(0))
        return observation, {"action_mask": observation["action_mask"].copy()}
