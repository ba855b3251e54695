"""What a new tile earns: the rule for lakes, and for any other improvement with an income.

The amounts are each kind's ``income``, as in ``base``. The kernel has its copy in ``fast/_turn``.
"""

from .._board import places
from .._board.board import Board
from .._rules.lookups import Lookups


def income(lookups: Lookups, board: Board, kind: str, at: str) -> dict[str, int]:
    """The dollars that each parcel pays for a new tile, given the board before it.

    A tile that covers an empty parcel makes a pair with each neighbouring tile of another kind.
    For each such pair, each of the two that has an income pays it. Raising a stack pays nothing.
    """
    incomes = lookups.incomes
    paid: dict[str, int] = {}
    partners = lookups.tiles_beside if kind in incomes else lookups.paying_beside
    for parcel, other in places.tiles_on(board, partners[at]):
        if other != kind:
            if kind in incomes:
                paid[at] = paid.get(at, 0) + incomes[kind]
            if other in incomes:
                paid[parcel] = incomes[other]
    raises_a_stack = paid and not lookups.only[at] & places.vacant(board)
    return {} if raises_a_stack else paid
