"""A build as two picks, which keeps the numbers few: the environments' encoding."""

from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import Action, Build, Choose, Discard, InvalidArgument, LaySidewalk, PlaceZone, Rules, View
from .._vocabulary.extras import require
from .._vocabulary.text import brief
from ._observer import LARGEST, Observer

if TYPE_CHECKING:
    from gymnasium.spaces import Box


class PickEncoding(Observer):
    """The picks and the observation layout of some rules; see :doc:`/rl`.

    Between the two picks of a build, pass the first as ``source``.
    """

    action_count: int
    """How many picks there are."""
    blocks: dict[str, range]
    """The numbers of each kind of pick."""

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players, "source")
        zones, parcels = len(self._zones), len(self._parcels)
        sizes = {
            "place": zones * parcels,
            "discard": zones,
            "source": parcels,
            "parcel": parcels,
            "edge": len(self._edges),
            "end": 1,
            "option": len(self._choices) * parcels,
            "choose": len(self._chosen),
        }
        *starts, self.action_count = accumulate(sizes.values(), initial=0)
        self._first = dict(zip(sizes, starts, strict=True))
        self.blocks = {name: range(at, at + sizes[name]) for name, at in self._first.items()}

    def picks(self, view: View, source: str | None = None) -> dict[int, Action | str]:
        """Each number that is allowed now, with the action that it plays or the source it picks."""
        self._seat(view)
        building = self._source(view, source)
        first, zones, parcels = self._first, self._zones, self._parcels
        with_options = {each.source for each in view.pending if each.options}
        picks: dict[int, Action | str] = {}
        for action in view.legal_actions():
            if type(action) is PlaceZone:
                picks[zones[action.zone] * len(parcels) + parcels[action.at]] = action
            elif type(action) is Discard:
                picks[first["discard"] + zones[action.zone]] = action
            elif not isinstance(action, Build | LaySidewalk):
                if source is None and type(action) is Choose:
                    picks[first["choose"] + self._place_of(action)] = action
                elif source is None:
                    picks[first["end"]] = action
            elif building is None:
                # A source with only one target plays it at once.
                number = first["source"] + parcels[action.source]
                picks[number] = action.source if number in picks else action
            elif action.source != building:
                continue
            elif isinstance(action, LaySidewalk):
                picks[first["edge"] + self._edges[action.edge]] = action
            elif building in with_options:
                row = self._choices[action.improvement] * len(parcels)
                picks[first["option"] + row + parcels[action.at]] = action
            else:
                picks[first["parcel"] + parcels[action.at]] = action
        return picks

    def observe(self, view: View, source: str | None = None) -> NDArray[np.float32]:
        """The observation, from the view alone."""
        observation = self._observed(view)
        if building := self._source(view, source):
            observation[self._at["source"] + self._parcels[building]] = 1
        return observation

    def observation_space(self) -> "Box":
        """A new space that holds every observation. This alone needs Gymnasium."""
        require("rl", "gymnasium")
        from gymnasium import spaces

        return spaces.Box(0, LARGEST, (self._size,), np.float32)

    def _source(self, view: View, picked: str | None) -> str | None:
        """The zone that builds next: the one picked, or the only one that could be."""
        usable = [each.source for each in view.pending if each.targets]
        if picked is None:
            return usable[0] if len(usable) == 1 else None
        if not isinstance(picked, str) or picked not in usable:
            raise InvalidArgument(f"the sources that could build are {usable}, not {brief(picked)}")
        return picked
