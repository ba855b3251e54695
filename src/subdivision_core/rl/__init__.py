"""Reinforcement-learning environments for any variant. Needs the extra ``rl``.

Importing this registers ``Subdivision-v0`` with Gymnasium.
"""

from .._vocabulary.extras import require

require("rl", "numpy", "gymnasium", "pettingzoo")

import gymnasium  # noqa: E402

from . import subdivision_v0  # noqa: E402
from ._encoding import Encoding  # noqa: E402
from ._solo import SoloEnv  # noqa: E402

__all__ = ["Encoding", "SoloEnv", "subdivision_v0"]

gymnasium.register("Subdivision-v0", entry_point=f"{__name__}:SoloEnv")
