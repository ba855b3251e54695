"""A game's picture as pixels, for the reinforcement-learning environments."""

from io import BytesIO
from typing import TYPE_CHECKING

from .. import Game, View
from .._vocabulary.extras import require
from ._art import PAPER
from ._scene import scene_of
from ._svg import whole_table

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray


def to_rgb(subject: Game | View) -> "NDArray[uint8]":
    """What :func:`to_svg` shows, as height × width × 3 bytes, of one size from start to end.

    Cards and offers are left out, as they would change the size. Without fonts, so are all words.
    """
    require("rl", "numpy", "PIL", "resvg_py")
    import numpy as np
    from PIL import Image
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(whole_table(scene_of(subject), {}, [], hands=True), background=PAPER)
    picture = Image.open(BytesIO(png)).convert("RGB")
    # Video encoders want even sides.
    return np.array(picture.crop((0, 0, picture.width // 2 * 2, picture.height // 2 * 2)))
