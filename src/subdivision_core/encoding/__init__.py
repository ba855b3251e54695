"""Actions as numbers and views as arrays, for learners. Needs only NumPy; see :doc:`/rl`."""

from .._vocabulary.extras import require as _require
from .._vocabulary.public import name_publicly

_require("rl", "numpy")

from ._index import Encoding  # noqa: E402
from ._picks import PickEncoding  # noqa: E402

__all__ = ["Encoding", "PickEncoding"]
name_publicly(globals())
