"""What only the search bot weighs: the longest sidewalk's promise, and which zones to draft."""

from .. import Board, Context, Sidewalk
from ._valuation import ACTIVATIONS, Valuer, Weights
from ._valuation import WEIGHTS as BASIC_WEIGHTS

WEIGHTS: Weights = {
    "zone kinds along the walk": (0.00, 0.35),
    "improvement kinds along the walk": (0.33, 0.11),
    "empty parcels along the walk": (0.13, 0.43),
    "zones that build plain": (0.90, 0.80),
    "zones that build stacking": (-0.30, -0.60),
    "zones that build paying": (-0.20, 0.20),
    "zones that build carrying": (-1.60, 0.55),
    "zones that build sidewalk": (0.50, -0.80),
    "kinds to draft": (0.00, 0.40),
}
_ROOM_THAT_COUNTS = 4


class CarefulValuer(Valuer):
    """Also weighs the kinds that the longest walk passes, and its room for more."""

    _TABLES = (BASIC_WEIGHTS, WEIGHTS)

    def _features(self, context: Context, turns_left: int) -> list[float]:
        board = context.board
        walks = (_along(board, walk) for walk in board.longest_sidewalks())
        best = max(walks, default=(0, 0, 0), key=sum)
        return [*super()._features(context, turns_left), *best, *self._drafted(board)]

    def _drafted(self, board: Board) -> list[int]:
        """Alone, a zone left in the hand comes back, so which to take matters only with rivals."""
        counts = dict.fromkeys(ACTIVATIONS, 0)
        if len(self._view.boards) == 1:
            return [*counts.values(), 0]
        for zone, sort in self._shape.sorts.items():
            counts[sort] += board.count(zone)
        return [*counts.values(), len(board.kinds())]


def _along(board: Board, walk: Sidewalk) -> tuple[int, int, int]:
    beside = {parcel for edge in walk.edges for parcel in board.borders(edge)}
    room = min(len(beside) - len(walk.parcels), _ROOM_THAT_COUNTS)
    return len(walk.zone_kinds), len(walk.improvement_kinds), room
