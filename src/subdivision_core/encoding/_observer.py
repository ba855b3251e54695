"""Views as arrays."""

from collections.abc import Hashable, Iterable
from itertools import accumulate
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import Board, BoardLayout, Choose, InvalidArgument, PlaceZone, PlayRule, Rules, View
from .._vocabulary.checks import expect, positive

LARGEST = 1000
"""Money, prices and counters are clipped here, since a space needs bounds."""
_BOARDS_KEPT = 64

Name = TypeVar("Name", bound=Hashable)


def numbered(names: Iterable[Name]) -> dict[Name, int]:
    """Each different name's place."""
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _play_rules(rules: Rules) -> list[PlayRule]:
    return [*rules.play_rules, *(card.rule for card in rules.cards if card.rule)]


def _may_offer(rules: Rules) -> bool:
    """Whether to give offers any numbers.

    Any rule might yield an ``Offer``, but numbers that a trained policy knows must never change.
    So only a variant that has one of these parts gets them.
    """
    variant, powers = rules.variant, [card.ability for card in rules.cards]
    parts = [variant.abilities, variant.counters, variant.decks, *powers]
    return any(parts) or any(rule.each_turn or rule.cost for rule in _play_rules(rules))


def _names_in(rules: Rules) -> list[dict[str, int]]:
    variant = rules.variant
    offered = rules.abilities if _may_offer(rules) else ()
    content = variant.zones, variant.improvements, rules.bonus_tiles, rules.cards, offered
    of_zones = [each for each in rules.abilities if each.id in {z.ability for z in variant.zones}]
    return [
        *(numbered(each.id for each in items) for items in content),
        *map(numbered, (rules.layout.parcels, rules.layout.edges, variant.die, variant.counters)),
        numbered(choice for ability in of_zones for choice in ability.choices),
    ]


def _chosen_in(rules: Rules) -> dict[tuple[str, str, str | None], int]:
    """The place of every ``Choose``, by its source, name and parcel."""
    offered, places = rules.abilities if _may_offer(rules) else (), [*rules.layout.parcels, None]
    options = [(each.id, name, at) for each in offered for name in each.choices for at in places]
    keeps = [(deck.id, card, None) for deck in rules.decks if deck.keep for card in deck.cards]
    return numbered([*options, *keeps])


class Observer:
    """The number of everything that some rules name, and the layout of their observations."""

    shapes: dict[str, tuple[int, ...]]
    """The parts of an observation, in order, each with its shape."""

    def __init__(self, rules: Rules, players: int, *more: str) -> None:
        """``more`` names further parts, each with a number for every parcel."""
        expect(rules, Rules, "rules, such as a game's .rules")
        players = positive(players, "players")
        self._rules, self._players, self._names = rules, players, _names_in(rules)
        self._zones, self._improvements, self._tiles, self._cards, self._offers = self._names[:5]
        self._parcels, self._edges, self._faces, self._counters, self._choices = self._names[5:]
        self._chosen = _chosen_in(rules)
        variant, zones, parcels = rules.variant, len(self._zones), len(self._parcels)
        layouts = [rules.layout, *(card.board for card in rules.cards if card.board)]
        found = {layout.terrain(at) for layout in layouts for at in self._parcels}
        self._terrains = sorted(filter(None, found))
        repriced = len(layouts) > 1 or any(rule.price or rule.cost for rule in _play_rules(rules))
        optional = {
            "terrain": (len(self._terrains), parcels),
            "cards": (players, len(self._cards)),
            "zone_prices": (zones * repriced, parcels),
            "counters": (players, len(self._counters)),
            "must_play_zone": (int(_may_offer(rules)),),
            "offers": (len(self._offers), parcels + 1),
            "drawn": (len(self._cards) * any(deck.keep for deck in rules.decks),),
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
        self._blanks = {layout.id: self._blank(layout) for layout in layouts}
        self._usual_blank = self._blanks[rules.layout.id]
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
        observation = self._blanks.get(boards[seat].layout.id, self._usual_blank).copy()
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
        if self._cards or "must_play_zone" in at:
            self._add_cards_counters_and_offers(view, seat, self.split(observation))
        return observation

    def _blank(self, layout: BoardLayout) -> NDArray[np.float32]:
        """An observation with only what is printed on a board."""
        blank, terrain = np.zeros(self._size, np.float32), [*map(layout.terrain, self._parcels)]
        for plane, kind in enumerate(self._terrains):
            self.split(blank)["terrain"][plane] = [here == kind for here in terrain]
        return blank

    def _add_cards_counters_and_offers(
        self, view: View, seat: int, parts: dict[str, NDArray[np.float32]]
    ) -> None:
        for row in range(self._players):
            holder = (seat + row) % self._players
            for card in filter(None, view.cards_of(holder)):
                parts["cards"][row, self._cards[card]] += 1
            for name, count in view.counters[holder].items():
                parts["counters"][row, self._counters[name]] = min(count, LARGEST)
        if "must_play_zone" in parts:
            parts["must_play_zone"][0] = view.must_play_zone
        for offer in view.offers:
            if offer.source in self._offers:
                place = -1 if offer.at is None else self._parcels[offer.at]
                parts["offers"][self._offers[offer.source], place] = 1 + offer.required
            elif "drawn" in parts:
                parts["drawn"][[self._cards[card.name] for card in offer.options]] = 1

    def _place_of(self, action: Choose) -> int:
        """A ``Choose``'s place among them all."""
        try:
            return self._chosen[action.source, action.name, action.at]
        except (KeyError, TypeError):
            is_zones = not self._offers and action.source in [a.id for a in self._rules.abilities]
            advice = "; to offer a zone's ability, add it with with_ability too" * is_zones
            raise InvalidArgument(f"these rules have no number for {action}{advice}") from None

    def _reprice(self, view: View, seat: int, parts: dict[str, NDArray[np.float32]]) -> None:
        """A play rule, or a card's board, gives other prices than the game's board does."""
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
        for at in board.covered:
            kind = str(board.tile(at))
            plane = zones[kind] if kind in zones else len(zones) + self._improvements[kind]
            tiles[plane * len(parcels) + parcels[at]] = board.height(at)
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
