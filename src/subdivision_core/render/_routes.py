"""How a board's zones reach the highway."""

from .. import Board


def routes(board: Board) -> list[tuple[str, str]]:
    """The legs of a shortest route from each connected zone, each leg once.

    A leg goes from a parcel to a neighbour, or at last to a side that the highway runs along.
    """
    layout = board.layout
    highway, passable = set(layout.highway), set(board.empty)
    for kind in board.variant.improvements:
        if kind.carries_highway:
            passable.update(board.parcels(kind.id))
    onward = {
        parcel: next(side for side in layout.sides(parcel) if side in highway)
        for parcel in layout.parcels
        if layout.touches_highway(parcel)
    }
    reached = list(onward)
    for parcel in reached:  # Breadth first: the list grows as it is read.
        if parcel in passable:
            beyond = [near for near in layout.neighbours(parcel) if near not in onward]
            onward |= dict.fromkeys(beyond, parcel)
            reached += beyond
    legs = {}
    for zone in board.zones:
        place = zone
        while place in onward:
            legs[place] = onward[place]
            place = onward[place]
    return list(legs.items())
