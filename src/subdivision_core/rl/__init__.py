"""Reinforcement-learning environments for any variant. Needs the extra ``rl``; see :doc:`/rl`.

Importing this registers ``Subdivision-v1`` with Gymnasium.
"""

from .._vocabulary.extras import require as _require

_require("rl", "numpy", "gymnasium", "pettingzoo")

import gymnasium  # noqa: E402

from . import subdivision_v1  # noqa: E402

__all__ = ["subdivision_v1"]

gymnasium.register(
    "Subdivision-v1",
    entry_point=f"{__name__}._gymnasium:PickEnv",
    vector_entry_point=f"{__name__}._vector:make_vector",
)
