"""The parts of the kernel that the rest of this library builds on.

In Python, ``kernel_for(rules)`` has the ``tables``, ``die`` and ``tiles`` that compiled functions
take; keep the rules alive while they run. ``blank(MATCH, n)`` makes matches, ``match_of`` makes one
from a state, and ``action_of`` reads a move. All else is for functions marked ``@entry`` or
``@compiled``, and checks nothing: ``play`` must be given a move from ``list_moves``.
"""

from ._chance import below, reseed
from ._compiling import compiled, entry, inlined
from ._dealing import deal
from ._loading import action_of, match_of, match_of_view
from ._machine import copy, lowest, members, size
from ._moves import BUILD, DISCARD, END, PAVE, PLACE, move_of, parts_of
from ._records import (
    ANY_IMPROVEMENT,
    IMPROVEMENTS,
    MATCH,
    NOTHING,
    SEAT,
    SIDEWALK,
    Match,
    Seat,
    Tables,
    blank,
)
from ._scoring import line_points, progress, total
from ._sets import has, has_edge
from ._steps import copy_match, play
from ._tables import Kernel, kernel_for
from ._turn import MOST_MOVES, count_moves, list_moves, nth_move

__all__ = [
    "ANY_IMPROVEMENT", "BUILD", "DISCARD", "END", "IMPROVEMENTS", "MATCH", "MOST_MOVES", "NOTHING",
    "PAVE", "PLACE", "SEAT", "SIDEWALK", "Kernel", "Match", "Seat", "Tables", "action_of", "below",
    "blank", "compiled", "copy", "copy_match", "count_moves", "deal", "entry", "has", "has_edge",
    "inlined", "kernel_for", "line_points", "list_moves", "lowest", "match_of", "match_of_view",
    "members", "move_of", "nth_move", "parts_of", "play", "progress", "reseed", "size", "total",
]  # fmt: skip
