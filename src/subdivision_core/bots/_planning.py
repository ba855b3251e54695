"""Finding good ways to play out one seat's turn, by previews of its view."""

from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from .. import Action, EndTurn, PlaceZone, View
from ._valuation import Model, Valuer

_RECHECKED = 2  # After a build, only so many of the next best are valued again: most barely move.
_DEARER = 4  # The parcels to try besides the cheapest.
_VALUE = attrgetter("value")


class Plan(NamedTuple):
    """Actions of one seat's turn, and what the seat is worth afterwards."""

    value: float
    actions: tuple[Action, ...]


class Line(NamedTuple):
    """A plan in the making."""

    value: float
    actions: tuple[Action, ...]
    view: View
    is_finished: bool
    gains: dict[Action, float]
    """What other builds would have gained, when they were last valued."""


class Planner:
    """Plans for one seat in one step."""

    def __init__(self, model: Model, view: View, seat: int) -> None:
        self._seat = seat
        self.valuer = Valuer(model, view, seat)
        self.start = Line(0, (), view, False, {})
        self.work = 0
        """How many actions it has valued."""

    def after(self, line: Line, action: Action) -> Line:
        """A line with one more action."""
        self.work += 1
        preview = line.view.preview(action)
        value = self.valuer.value(preview.view)
        return Line(value, (*line.actions, action), preview.view, preview.ends_turn, {})

    def finished(self, line: Line) -> Plan:
        """A line, and then always the action that looks best."""
        while not line.is_finished:
            line = self.following(line)[0]
        return Plan(line.value, line.actions)

    def following(self, line: Line, *, thorough: bool = False) -> list[Line]:
        """The likely lines that are one action longer, best first."""
        actions = [*line.view.legal_actions()]
        places = [each for each in actions if isinstance(each, PlaceZone)]
        gains = {each: line.gains[each] for each in actions if each in line.gains}
        others: list[Action] = [
            each for each in actions if not (isinstance(each, PlaceZone) or each in gains)
        ]
        others += nlargest(_RECHECKED, gains, key=gains.__getitem__)
        lines = [self.after(line, each) for each in others]
        if line.actions and not places:
            gains |= {each.actions[-1]: each.value - line.value for each in lines}
            gains.pop(EndTurn(self._seat), None)
            for each in lines:
                each.gains.update(gains)
        if places:
            lines[:0] = self._placements(line, places, thorough=thorough)
        return sorted(lines, key=_VALUE, reverse=True)

    def _placements(self, line: Line, places: list[PlaceZone], *, thorough: bool) -> list[Line]:
        """Every zone on one parcel; the best zone on the others; every zone on the best."""
        by_parcel: dict[str, dict[str, PlaceZone]] = {}
        for place in places:
            by_parcel.setdefault(place.at, {})[place.zone] = place
        lines: dict[PlaceZone, Line] = {}

        def value(place: PlaceZone) -> float:
            if place not in lines:
                lines[place] = self.after(line, place)
            return lines[place].value

        samples = [next(iter(zones.values())) for zones in by_parcel.values()]
        samples = samples if thorough else self._likely(line.view, samples)
        zone = max(by_parcel[samples[0].at].values(), key=value).zone
        samples = [by_parcel[place.at].get(zone, place) for place in samples]
        for best in sorted(samples, key=value, reverse=True)[: 4 if thorough else 1]:
            max(by_parcel[best.at].values(), key=value)
        return [*lines.values()]

    def _likely(self, view: View, places: list[PlaceZone]) -> list[PlaceZone]:
        """The cheapest placements, and a few others that activate most, of each terrain."""
        board = view.own.board
        zones, layout = {*board.zones}, board.layout
        prices = {place: view.price(place) for place in places}
        least = min(prices.values())
        dearer = sorted(
            (place for place in places if prices[place] > least),
            key=lambda place: (
                -len(zones.intersection(board.neighbours(place.at))),
                not layout.touches_highway(place.at),
            ),
        )
        terrains = {layout.terrain(place.at): place for place in reversed(dearer)}
        cheapest = [place for place in places if prices[place] == least]
        return [*dict.fromkeys([*cheapest, *dearer[:_DEARER], *terrains.values()])]
