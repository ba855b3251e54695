"""One number for each action: the encoding of OpenSpiel."""

from itertools import accumulate
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .. import (
    Action,
    Build,
    Choose,
    Discard,
    EndTurn,
    IllegalAction,
    InvalidArgument,
    LaySidewalk,
    PlaceZone,
    Refusal,
    Rules,
    View,
)
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import whole
from ._observer import Observer

_NO_IMPROVEMENT = ""


class Encoding(Observer):
    """A number for each whole action, and the observation layout; see :doc:`/openspiel`."""

    action_count: int
    """The size of the action index."""

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        zones, parcels, edges = len(self._zones), len(self._parcels), len(self._edges)
        self._discards, self._builds, self._sidewalks, self._end = accumulate(
            (zones * parcels, zones, parcels * parcels, parcels * edges)
        )
        self._chooses = self._end + 1 + len(self._choices) * parcels * parcels
        self.action_count = self._chooses + len(self._chosen)
        # One block serves all improvements, as a zone builds only one. Abilities offer several.
        self._plain = [kind for kind in self._improvements if kind not in self._choices]
        self._blocks = dict.fromkeys([*self._plain, _NO_IMPROVEMENT], self._builds) | {
            choice: self._end + 1 + number * parcels * parcels
            for choice, number in self._choices.items()
        }

    def index(self, action: Action) -> int:
        """An action's number, which is the same for every seat.

        :raises InvalidArgument: unless it is an action, and names only what these rules have.
        """
        zones, parcels = self._zones, self._parcels
        if type(action) is PlaceZone:
            zone = _find(zones, action.zone, "zone")
            return zone * len(parcels) + _find(parcels, action.at, "parcel")
        if type(action) is Build:
            block = _find(self._blocks, action.improvement, "improvement or option")
            source = _find(parcels, action.source, "parcel")
            return block + source * len(parcels) + _find(parcels, action.at, "parcel")
        if type(action) is LaySidewalk:
            edge = self._edges[self._rules.layout.canonical_edge(action.edge)]
            source = _find(parcels, action.source, "parcel")
            return self._sidewalks + source * len(self._edges) + edge
        if type(action) is Discard:
            return self._discards + _find(zones, action.zone, "zone")
        if type(action) is EndTurn:
            return self._end
        if type(action) is Choose:
            return self._chooses + self._place_of(action)
        raise InvalidArgument(f"expected an action, not {brief(action)}")

    def action(self, number: SupportsIndex, view: View) -> Action:
        """The action that a number stands for, for the view's seat. It may be illegal.

        :raises IllegalAction: if the number is out of range.
        """
        seat, layout, index = self._seat(view), self._rules.layout, whole(number)
        if type(index) is not int or not 0 <= index < self.action_count:
            last = self.action_count - 1
            message = f"actions are numbered 0 to {last}, and this is {brief(number)}"
            raise IllegalAction(message, code=Refusal.NOT_AN_ACTION, action=number)
        zones, parcels = self._rules.variant.zones, layout.parcels
        if index < self._discards:
            zone, at = divmod(index, len(parcels))
            return PlaceZone(seat, zones[zone].id, parcels[at])
        if index < self._builds:
            return Discard(seat, zones[index - self._discards].id)
        if index < self._sidewalks:
            source, at = divmod(index - self._builds, len(parcels))
            own = [each.builds for each in view.pending if each.source == parcels[source]]
            # Failing that, any real improvement lets the engine say what is wrong with the source.
            kinds = [kind for kind in own if kind in self._plain] or self._plain
            return Build(seat, [*kinds, _NO_IMPROVEMENT][0], parcels[source], parcels[at])
        if index < self._end:
            source, edge = divmod(index - self._sidewalks, len(layout.edges))
            return LaySidewalk(seat, parcels[source], layout.edges[edge])
        if index == self._end:
            return EndTurn(seat)
        if index >= self._chooses:
            return Choose(seat, *[*self._chosen][index - self._chooses])
        choice, rest = divmod(index - self._end - 1, len(parcels) ** 2)
        source, at = divmod(rest, len(parcels))
        return Build(seat, [*self._choices][choice], parcels[source], parcels[at])

    def mask(self, view: View) -> NDArray[np.int8]:
        """A 1 for each of the view's legal actions."""
        self._seat(view)
        mask = bytearray(self.action_count)
        for index in map(self.index, view.legal_actions()):
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def observe(self, view: View) -> dict[str, NDArray[Any]]:
        """``observation`` and ``action_mask``, from the view alone."""
        return {"observation": self._observed(view), "action_mask": self.mask(view)}


def _find(numbers: dict[str, int], name: str, noun: str) -> int:
    try:
        return numbers[name]
    except (KeyError, TypeError):
        near = suggestion(name, [*filter(None, numbers)])
        raise InvalidArgument(f"there is no {noun} {brief(name)}{near}") from None
