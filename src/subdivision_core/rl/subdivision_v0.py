"""The PettingZoo environment, version 0."""

from .. import Registry
from ..encoding import Encoding
from ._episode import RENDER_MODES, AnyVariant, IndexEpisode, Reward
from ._pettingzoo import InTurn

__all__ = ["SubdivisionEnv", "env", "raw_env"]


class SubdivisionEnv(InTurn):
    """Seats take their turns in order, and each sees the others as the turn began.

    An action outside the mask raises :class:`.IllegalAction` and changes nothing.

    :param reward: ``final``, the total at the end; ``delta``, each change in the total; or
        ``win``, a share of 1 for the winners.
    :param render_mode: ``ansi`` returns the table as text, ``human`` prints it, and
        ``rgb_array`` returns its picture.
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
        super().__init__(IndexEpisode(players, variant, board, registry, reward, render_mode))


env = SubdivisionEnv
"""PettingZoo's usual name for the constructor."""
raw_env = SubdivisionEnv
"""The same, since the environment needs no wrappers."""
