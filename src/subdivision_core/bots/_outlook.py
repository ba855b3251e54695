"""What the longest sidewalk promises. Only the search bot can spare the time to ask."""

from .. import Board, Sidewalk
from ._valuation import WEIGHTS as BASIC_WEIGHTS
from ._valuation import Valuer, Weights

WEIGHTS: Weights = {
    "zone kinds along the walk": (0.00, 0.35),
    "improvement kinds along the walk": (0.33, 0.11),
    "empty parcels along the walk": (0.13, 0.43),
}
_ROOM_THAT_COUNTS = 4


class CarefulValuer(Valuer):
    """Also weighs the kinds that the longest walk passes, and its room for more."""

    _TABLES = (BASIC_WEIGHTS, WEIGHTS)

    def _features(self, board: Board, money: int, turns_left: int) -> list[float]:
        walks = (_along(board, walk) for walk in board.longest_sidewalks())
        best = max(walks, default=(0, 0, 0), key=sum)
        return [*super()._features(board, money, turns_left), *best]


def _along(board: Board, walk: Sidewalk) -> tuple[int, int, int]:
    beside = {parcel for edge in walk.edges for parcel in board.borders(edge)}
    room = min(len(beside) - len(walk.parcels), _ROOM_THAT_COUNTS)
    return len(walk.zone_kinds), len(walk.improvement_kinds), room
