"""Bulk play in a compiled kernel. It needs the extra ``fast``; see :doc:`/kernel`."""

from .._vocabulary.extras import require as _require
from .._vocabulary.public import name_publicly

_require("fast", "numba", "numpy")

from ._playouts import Playouts, playouts  # noqa: E402
from ._support import supports  # noqa: E402

__all__ = ["Playouts", "playouts", "supports"]
name_publicly(globals())
