"""Reinforcement-learning environments for any variant. Needs the extra ``rl``.

Importing this registers ``Subdivision-v0`` and ``Subdivision-v1`` with Gymnasium.
"""

from .._vocabulary.extras import require

require("rl", "numpy", "gymnasium", "pettingzoo")

import gymnasium  # noqa: E402

from ..encoding import Encoding  # noqa: E402
from . import subdivision_v0, subdivision_v1  # noqa: E402
from ._gymnasium import SoloEnv  # noqa: E402

__all__ = ["Encoding", "SoloEnv", "subdivision_v0", "subdivision_v1"]

# `make_vec` prefers a vector entry point, so giving version 0 one would change programs.
gymnasium.register("Subdivision-v0", entry_point=f"{__name__}:SoloEnv")
gymnasium.register(
    "Subdivision-v1",
    entry_point=f"{__name__}._gymnasium:PickEnv",
    vector_entry_point=f"{__name__}._vector:make_vector",
)
