"""Actions as numbers, and views as arrays."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import index as as_integer
from typing import Any, SupportsIndex

import numpy as np
from attrs import evolve
from gymnasium import spaces
from numpy.typing import NDArray

from .. import (
    Action,
    Board,
    BoardLayout,
    Build,
    Discard,
    EndTurn,
    IllegalAction,
    InvalidArgument,
    LaySidewalk,
    PlaceZone,
    Refusal,
    Rules,
    Variant,
    View,
)

Observation = dict[str, NDArray[Any]]
_LARGEST = 1000
"""Money and prices are clipped here, since a space needs bounds."""


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


class Encoding:
    """The fixed action index and observation layout of some rules; see :doc:`/rl`."""

    action_count: int
    """The size of the action index."""
    shapes: dict[str, tuple[int, ...]]
    """The parts of an observation, in order, each with its shape."""

    def __init__(self, rules: Rules, players: int) -> None:
        variant, layout = rules.variant, rules.layout
        self._rules, self._players = rules, players
        self._zones = _numbered(zone.id for zone in variant.zones)
        self._parcels, self._edges = _numbered(layout.parcels), _numbered(layout.edges)
        self._faces = _numbered(variant.die)
        self._tiles = _numbered(tile.id for tile in rules.bonus_tiles)
        zones, parcels, edges = len(self._zones), len(self._parcels), len(self._edges)
        self._discards, self._builds, self._sidewalks, self._end = accumulate(
            (zones * parcels, zones, parcels * parcels, parcels * edges)
        )
        self.action_count = self._end + 1
        self.shapes = {
            "tiles": (players, zones + len(variant.improvements), parcels),
            "sidewalks": (players, edges),
            "money": (players,),
            "prices": (parcels,),
            "activated": (parcels,),
            "hand": (zones,),
            "passed": (zones,),
            "die": (len(self._faces),),
            "round": (variant.rounds,),
            "turn": (variant.turns + 1,),
            "bonus_tiles": (len(self._tiles),),
        }
        *starts, self._size = accumulate(map(prod, self.shapes.values()), initial=0)
        self._at = dict(zip(self.shapes, starts, strict=True))

    def index(self, action: Action) -> int:
        """An action's number, which is the same for every seat."""
        if type(action) is LaySidewalk:
            action = evolve(action, edge=self._rules.layout.canonical_edge(action.edge))
        return next(self._indices([action]))

    def _indices(self, actions: Iterable[Action]) -> Iterator[int]:
        zones, parcels, edges = self._zones, self._parcels, self._edges
        parcel_count, edge_count = len(parcels), len(edges)
        for action in actions:
            if type(action) is PlaceZone:
                yield zones[action.zone] * parcel_count + parcels[action.at]
            elif type(action) is Build:
                yield self._builds + parcels[action.source] * parcel_count + parcels[action.at]
            elif type(action) is LaySidewalk:
                yield self._sidewalks + parcels[action.source] * edge_count + edges[action.edge]
            else:
                yield self._discards + zones[action.zone] if type(action) is Discard else self._end

    def action(self, number: SupportsIndex, view: View) -> Action:
        """The action that a number stands for, for the view's seat. It may be illegal.

        :raises IllegalAction: if the number is out of range.
        """
        seat, layout = _seat(view), self._rules.layout
        try:
            index = as_integer(number)
        except TypeError:
            index = -1
        if not 0 <= index < self.action_count:
            message = f"actions are numbered 0 to {self._end}, and this is {number!r}"
            raise IllegalAction(message, code=Refusal.NOT_AN_ACTION, action=number)
        zones, parcels = self._rules.variant.zones, layout.parcels
        if index < self._discards:
            zone, at = divmod(index, len(parcels))
            return PlaceZone(seat, zones[zone].id, parcels[at])
        if index < self._builds:
            return Discard(seat, zones[index - self._discards].id)
        if index < self._sidewalks:
            source, at = divmod(index - self._builds, len(parcels))
            builds = {
                each.source: each.builds for each in view.pending if each.builds != "sidewalk"
            }
            # Any real improvement lets the engine say what is wrong with the source.
            anything = [*(kind.id for kind in self._rules.variant.improvements), ""][0]
            return Build(seat, builds.get(parcels[source], anything), parcels[source], parcels[at])
        if index < self._end:
            source, edge = divmod(index - self._sidewalks, len(layout.edges))
            return LaySidewalk(seat, parcels[source], layout.edges[edge])
        return EndTurn(seat)

    def mask(self, view: View) -> NDArray[np.int8]:
        """A 1 for each of the view's legal actions."""
        mask = bytearray(self.action_count)
        for index in self._indices(view.legal_actions()):
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def observe(self, view: View) -> Observation:
        """``observation`` and ``action_mask``, from the view alone."""
        seat, at = _seat(view), self._at
        tiles = sidewalks = b""
        for own_tiles, own_sidewalks in map(_planes, view.boards[seat:] + view.boards[:seat]):
            tiles, sidewalks = tiles + own_tiles, sidewalks + own_sidewalks
        planes = (tiles + sidewalks).ljust(self._size, b"\0")
        observation = np.frombuffer(planes, np.uint8).astype(np.float32)
        array: Any = observation.data  # Single items are set far quicker through the buffer.
        for position, money in enumerate(view.money[seat:] + view.money[:seat], at["money"]):
            array[position] = min(money, _LARGEST)
        for activation in view.pending:
            array[at["activated"] + self._parcels[activation.source]] = 1 + activation.built
        zones, hand, passed = self._zones, at["hand"], at["passed"]
        for zone in view.hand:
            array[hand + zones[zone]] += 1
        turn = view.turn or 0
        if turn > 1:
            for zone in view.hands_held[-2]:
                array[passed + zones[zone]] += 1
            played = view.placed[-1][seat] or view.discards[len(view.placed) - 1]
            array[passed + zones[str(played)]] -= 1
        if turn:
            die = view.rolls[-1]
            array[at["prices"] : at["activated"]] = _prices(self._rules, die)
            array[at["die"] + self._faces[die]] = 1
        array[at["round"] + view.round - 1] = array[at["turn"] + turn] = 1
        for tile in filter(None, view.bonus_tiles):
            array[at["bonus_tiles"] + self._tiles[tile.id]] = 1
        return {"observation": observation, "action_mask": self.mask(view)}

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """A flat observation as its named parts, each in its shape."""
        return {
            name: observation[self._at[name] :][: prod(shape)].reshape(shape)
            for name, shape in self.shapes.items()
        }

    def observation_space(self) -> spaces.Space[Any]:
        """A new space that holds every observation."""
        return spaces.Dict(
            observation=spaces.Box(0, _LARGEST, (self._size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.action_count,), np.int8),
        )


def _seat(view: View) -> int:
    if view.player is None:
        raise InvalidArgument("a spectator has no actions or observation")
    return view.player


@lru_cache(maxsize=256)
def _planes(board: Board) -> tuple[bytes, bytes]:
    """A board's tiles and sidewalks. Most boards in a view were in the one before."""
    parcels, edges, layers = _layers(board.variant, board.layout)
    tiles = bytearray(len(layers) * len(parcels))
    for kind in board.kinds():
        start, heights = layers[kind]
        for height in heights:
            for parcel in board.parcels(kind, height=height):
                tiles[start + parcels[parcel]] = height
    sidewalks = bytearray(len(edges))
    for edge in board.sidewalks:
        sidewalks[edges[edge]] = 1
    return bytes(tiles), bytes(sidewalks)


@lru_cache(maxsize=16)
def _layers(
    variant: Variant, layout: BoardLayout
) -> tuple[dict[str, int], dict[str, int], dict[str, tuple[int, range]]]:
    """The number of each parcel and edge, and each kind's place and possible heights."""
    heights = [(zone.id, 1) for zone in variant.zones]
    heights += [(kind.id, kind.height) for kind in variant.improvements]
    layers = {
        kind: (plane * len(layout.parcels), range(1, highest + 1))
        for plane, (kind, highest) in enumerate(heights)
    }
    return _numbered(layout.parcels), _numbered(layout.edges), layers


@lru_cache(maxsize=256)
def _prices(rules: Rules, die: str) -> memoryview:
    prices = [rules.price(parcel, die) for parcel in rules.layout.parcels]
    return np.array(prices, np.float32).clip(0, _LARGEST).data
