"""The game for OpenSpiel. Needs the extra ``openspiel``; see :doc:`/openspiel`.

Importing this registers ``python_subdivision``.
"""

from .._vocabulary.extras import require as _require
from .._vocabulary.public import name_publicly

_require("openspiel", "numpy", "pyspiel")

import pyspiel  # noqa: E402

from ._evaluator import RolloutEvaluator  # noqa: E402
from ._game import SpielGame, game_type  # noqa: E402

__all__ = ["RolloutEvaluator"]

pyspiel.register_game(game_type(), SpielGame)
name_publicly(globals())
