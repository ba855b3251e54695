"""What a new tile earns: the rule for lakes, and for any other improvement with an income.

The amounts are each kind's ``income``, as in ``base``. It is asked only about neighbours with which
an income is at stake, the ``partners`` of the lookups. The kernel has its copy in ``fast/_turn``.
"""

from .._board import places
from .._board.board import Board
from .._board.places import Spots
from .._rules.lookups import Lookups


def income(lookups: Lookups, board: Board, kind: str, at: str, beside: Spots) -> dict[str, int]:
    """The dollars that each parcel pays for a new tile, given the board before it.

    A tile that covers an empty parcel makes a pair with each tile beside it of another kind.
    For each such pair, each of the two that has an income pays it. Raising a stack pays nothing.
    """
    paid: dict[str, int] = {}
    if lookups.only[at] & places.vacant(board):
        for parcel, other in places.tiles_on(board, beside):
            if other != kind and kind in lookups.incomes:
                paid[at] = paid.get(at, 0) + lookups.incomes[kind]
            if other != kind and other in lookups.incomes:
                paid[parcel] = lookups.incomes[other]
    return paid
