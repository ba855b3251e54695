"""Why a line of a score sheet is what it is, in words and in marks on the board."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .. import Board, Rules, ScoreItem
from .._vocabulary.messages import joined, tr
from .._vocabulary.text import printable
from ..base import scoring
from . import _svg_board as layers
from ._wording import function_of

Drawing = tuple[Callable[..., str], *tuple[Any, ...]]
"""A function of ``_svg_board``, and what it takes after the layout."""


class Reason(NamedTuple):
    """Some points, or something that missed them."""

    points: int
    note: str
    marks: tuple[Drawing, ...]


def reasons(
    rules: Rules, board: Board, category: str, items: Iterable[ScoreItem]
) -> Iterator[Reason]:
    """Each item of a category and, where the rule is the base game's, what scored nothing."""
    functions = [function_of(rule) for rule in rules.scoring_rules if rule.category == category]
    for item in items:
        marks: list[Drawing] = [(layers.mark, place) for place in item.parcels + item.edges]
        if scoring.highway in functions:
            marks += [(layers.leg, *leg) for leg in routes(board)]
        yield Reason(item.points, printable(str(item.note)), tuple(marks))
    if scoring.highway in functions:
        connected = set(board.connected_zones)
        if zones := [zone for zone in board.zones if zone not in connected]:
            yield _missed(tr("cut off from the highway: {zones}", zones=joined(zones)), zones)
    if scoring.schools in functions:
        full = rules.variant.improvement("school").height
        for at in board.parcels("school"):
            if (height := board.height(at)) < full:
                facts = {"at": at, "height": height, "full": full}
                yield _missed(tr("the school on {at} is {height} high, not {full}", **facts), [at])


def _missed(note: str, parcels: list[str]) -> Reason:
    return Reason(0, note, tuple((layers.crossed, parcel) for parcel in parcels))


def routes(board: Board) -> list[tuple[str, str]]:
    """The legs of a shortest route from each connected zone, each leg once.

    A leg goes from a parcel to a neighbour, or at last to a side that the highway runs along.
    """
    layout = board.layout
    passable = set(board.empty)
    for kind in board.variant.improvements:
        if kind.carries_highway:
            passable.update(board.parcels(kind.id))
    onward = {parcel: edge for edge in layout.highway for parcel in layout.borders(edge)}
    reached = list(onward)
    for parcel in reached:  # Breadth first: the list grows as it is read.
        if parcel in passable:
            beyond = [near for near in layout.neighbours(parcel) if near not in onward]
            onward |= dict.fromkeys(beyond, parcel)
            reached += beyond
    legs = {}
    for zone in board.zones:
        place = zone
        while place in onward and place not in legs:
            legs[place] = onward[place]
            place = onward[place]
    return list(legs.items())
