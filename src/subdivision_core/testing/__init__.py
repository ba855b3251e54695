"""Tools for testing variants and front ends. Needs the extra ``testing``."""

from .._vocabulary.extras import require

require("testing", "hypothesis")

from ._check import check_variant  # noqa: E402
from ._diagrams import board_from_diagram, game_from_diagram  # noqa: E402
from ._strategies import boards, games, states  # noqa: E402

__all__ = ["board_from_diagram", "boards", "check_variant", "game_from_diagram", "games", "states"]
