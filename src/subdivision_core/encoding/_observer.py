"""Views as arrays."""

from collections.abc import Iterable
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import Board, InvalidArgument, PlaceZone, Rules, View
from .._vocabulary.checks import expect, positive

LARGEST = 1000
"""Money and prices are clipped here, since a space needs bounds."""
_BOARDS_KEPT = 64


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Each different name's place."""
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _names_in(rules: Rules) -> list[dict[str, int]]:
    variant = rules.variant
    content = variant.zones, variant.improvements, rules.bonus_tiles, rules.cards
    return [
        *(numbered(each.id for each in items) for items in content),
        *map(numbered, (rules.layout.parcels, rules.layout.edges, variant.die)),
        numbered(choice for ability in rules.abilities for choice in ability.choices),
    ]


class Observer:
    """The number of everything that some rules name, and the layout of their observations."""

    shapes: dict[str, tuple[int, ...]]
    """The parts of an observation, in order, each with its shape."""

    def __init__(self, rules: Rules, players: int, *more: str) -> None:
        """``more`` names further parts, each with a number for every parcel."""
        expect(rules, Rules, "rules, such as a game's .rules")
        players = positive(players, "players")
        self._rules, self._players, self._names = rules, players, _names_in(rules)
        self._zones, self._improvements, self._tiles, self._cards = self._names[:4]
        self._parcels, self._edges, self._faces, self._choices = self._names[4:]
        variant, zones, parcels = rules.variant, len(self._zones), len(self._parcels)
        terrain = [*map(rules.layout.terrain, self._parcels)]
        terrains = sorted({*filter(None, terrain)})
        play_rules = [*rules.play_rules, *(card.rule for card in rules.cards if card.rule)]
        optional = {
            "terrain": (len(terrains), parcels),
            "cards": (players, len(self._cards)),
            "zone_prices": (zones * any(rule.price for rule in play_rules), parcels),
        }
        self.shapes = {
            "tiles": (players, zones + len(self._improvements), parcels),
            "sidewalks": (players, len(self._edges)),
            "money": (players,),
            "prices": (parcels,),
            "activated": (parcels,),
            "hand": (zones,),
            "passed": (zones,),
            "die": (len(self._faces),),
            "round": (variant.rounds,),
            "turn": (variant.turns + 1,),
            "bonus_tiles": (len(self._tiles),),
            **dict.fromkeys(more, (parcels,)),
            **{name: shape for name, shape in optional.items() if prod(shape)},
        }
        *starts, self._size = accumulate(map(prod, self.shapes.values()), initial=0)
        self._at = dict(zip(self.shapes, starts, strict=True))
        self._blank = np.zeros(self._size, np.float32)
        if terrains:
            planes = [[here == kind for here in terrain] for kind in terrains]
            self.split(self._blank)["terrain"][:] = planes
        self._printed_prices = {
            die: np.minimum([rules.price(at, die) for at in self._parcels], LARGEST)
            for die in self._faces
        }
        self._planes: dict[Board, tuple[bytes, bytes]] = {}

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """A flat observation, or a batch of them, as its named parts, each in its shape."""
        if not isinstance(observation, np.ndarray) or observation.shape[-1:] != (self._size,):
            raise InvalidArgument(f"expected an observation: an array of {self._size} numbers")
        batch = observation.shape[:-1]
        return {
            name: observation[..., self._at[name] :][..., : prod(shape)].reshape(batch + shape)
            for name, shape in self.shapes.items()
        }

    def _seat(self, view: View) -> int:
        expect(view, View, "a view")
        if view.player is None:
            raise InvalidArgument("a spectator has no actions or observation")
        if view.rules is not self._rules and _names_in(view.rules) != self._names:
            raise InvalidArgument(f"this encoding is for {self._rules!r}, not {view.rules!r}")
        return view.player

    def _observed(self, view: View) -> NDArray[np.float32]:
        seat, at, boards, money = self._seat(view), self._at, view.boards, view.money
        if len(boards) != self._players:
            raise InvalidArgument(f"this encoding is for {self._players} seats, not {len(boards)}")
        observation = self._blank.copy()
        tiles, sidewalks = zip(*map(self._planes_of, boards[seat:] + boards[:seat]), strict=True)
        observation[: at["money"]] = np.frombuffer(b"".join(tiles + sidewalks), np.uint8)
        array: Any = observation.data  # Single items are set far quicker through the buffer.
        for position, dollars in enumerate(money[seat:] + money[:seat], at["money"]):
            array[position] = min(dollars, LARGEST)
        for activation in view.pending:
            array[at["activated"] + self._parcels[activation.source]] = 1 + activation.built
        for part, zones in (("hand", view.hand), ("passed", _passed_on(view, seat))):
            for zone in zones:
                array[at[part] + self._zones[zone]] += 1
        if die := view.die:
            array[at["die"] + self._faces[die]] = 1
            observation[at["prices"] : at["activated"]] = self._printed_prices[die]
            if "zone_prices" in at:
                self._reprice(view, seat, self.split(observation))
        array[at["round"] + view.round - 1] = array[at["turn"] + (view.turn or 0)] = 1
        for tile in filter(None, view.bonus_tiles):
            array[at["bonus_tiles"] + self._tiles[tile.id]] = 1
        for place, card in enumerate(view.cards[seat:] + view.cards[:seat]):
            if card:
                array[at["cards"] + place * len(self._cards) + self._cards[card]] = 1
        return observation

    def _reprice(self, view: View, seat: int, parts: dict[str, NDArray[np.float32]]) -> None:
        """Under a play rule, a price may depend on anything, the zone included."""
        held = {self._zones[zone]: zone for zone in view.hand}
        for row, zone in held.items():
            prices = [view.price(PlaceZone(seat, zone, at)) for at in self._parcels]
            parts["zone_prices"][row] = [min(price, LARGEST) for price in prices]
        parts["prices"][:] = parts["zone_prices"][[*held]].min(0) if held else 0

    def _planes_of(self, board: Board) -> tuple[bytes, bytes]:
        """A board's tiles and sidewalks. Most boards in a view were in the one before."""
        if planes := self._planes.get(board):
            return planes
        zones, parcels = self._zones, self._parcels
        tiles, sidewalks = bytearray(prod(self.shapes["tiles"][1:])), bytearray(len(self._edges))
        for kind in board.kinds():
            plane = zones[kind] if kind in zones else len(zones) + self._improvements[kind]
            height = 1
            while stacked := board.parcels(kind, height=height):
                for parcel in stacked:
                    tiles[plane * len(parcels) + parcels[parcel]] = height
                height += 1
        for edge in board.sidewalks:
            sidewalks[self._edges[edge]] = 1
        if len(self._planes) >= _BOARDS_KEPT:
            self._planes = {}
        planes = self._planes[board] = bytes(tiles), bytes(sidewalks)
        return planes


def _passed_on(view: View, seat: int) -> list[str]:
    """The hand that a seat last passed on in this round."""
    if (view.turn or 0) < 2 or not view.placed:
        return []
    hand = [*view.hands_held[-2]]
    # There is no such zone if the seat had played before the game's start position.
    if played := view.placed[-1][seat] or view.discards[len(view.placed) - 1]:
        hand.remove(played)
    return hand
