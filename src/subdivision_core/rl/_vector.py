"""The vector entry point: in the kernel where it can be, and otherwise one by one."""

from functools import partial
from typing import Any
from warnings import warn

import gymnasium
import numpy as np
from gymnasium.vector import SyncVectorEnv, VectorEnv
from numpy.typing import NDArray

from .._vocabulary.checks import positive
from ..bots._compiled import kernel_obstacle
from ._episode import Episode, checked_seeds


def make_vector(
    num_envs: int = 1, *, max_episode_steps: int | None = None, **arguments: Any
) -> VectorEnv[Any, Any, Any]:
    """Many ``Subdivision-v1``. They give what the ``sync`` mode gives, seed for seed."""
    count = positive(num_envs, "num_envs")
    most = None if max_episode_steps is None else positive(max_episode_steps, "max_episode_steps")
    make = partial(gymnasium.make, "Subdivision-v1", max_episode_steps=most, **arguments)
    single = make()
    if obstacle := _obstacle(single.get_wrapper_attr("episode")):
        warn(
            f"these environments step one by one, since {obstacle}; "
            'vectorization_mode="sync" does the same without this warning',
            stacklevel=3,
        )
        return _OneByOne([make] * count)
    from ._kernel_vector import KernelVectorEnv

    return KernelVectorEnv(single, count, most)


def _obstacle(episode: Episode) -> str | None:
    if episode.opponents or episode.render_mode:
        return "the kernel plays no opponents and renders nothing"
    if episode.rules.variant.counters:
        return "the kernel observes no counters"
    return kernel_obstacle(episode.rules)


class _OneByOne(SyncVectorEnv):
    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        """As Gymnasium's, which takes no NumPy integer for a seed."""
        return super().reset(seed=checked_seeds(seed, self.num_envs), options=options)

    def action_masks(self) -> NDArray[np.bool_]:
        """Each environment's mask."""
        return np.stack(self.call("action_masks"))
