"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

from .._board import places
from .._board.places import EVERYWHERE, Places, nth_edge, nth_parcel, size
from .._vocabulary.checks import expect
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import Immutable, whole
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing
from .seat import Hand, Seat
from .state import State
from .table import Table

# Actions are immutable and hold only names, so games share those that keep coming up.
_shared: Callable[[type], Callable[..., Action]] = lru_cache(maxsize=8192)
_place, _discard, _build, _lay, _end = map(
    _shared, (PlaceZone, Discard, Build, LaySidewalk, EndTurn)
)


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(state) is not State or type(player) is not int:
        expect(state, State, "a state")
        return legal_actions(state, seat) if type(seat := whole(player)) is int else ()
    if player not in state.to_act:
        return ()
    return Legal(state._stage.table, player, state._seats[player])


class Legal(Sequence[Action], Immutable):
    """The legal actions of a seat that is due. Behaves as a tuple, and equals a list too.

    They are only counted, unless code has a say in them: then they are listed at once.
    """

    __slots__ = ("_length", "_listed", "_parcels", "_player", "_seat", "_zones")

    def __init__(self, table: Table, player: int, seat: Seat) -> None:
        self._player = player
        self._seat = seat
        self._zones: Hand = ()
        self._listed: Sequence[Action] = ()
        if activations := seat.activations:
            length = 0 if activations[0].must_go_on else 1
            for targets in seat.targets:
                length += size(targets)
            if options := seat.options:
                self._listed, length = _uses(player, seat), length + len(options)
        elif table.setup.play_rules[player] or not seat.hand:
            self._listed = _picks_zone_by_zone(table, player, seat)
            length = len(self._listed)
        else:  # Without play rules, every zone may go where any may.
            self._zones = zones = _different(seat.hand)
            self._parcels = parcels = placing(table, player, seat, zones[0], EVERYWHERE)[-1]
            length = (size(parcels) + 1) * len(zones)
        self._length: int = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        if self._zones:
            return iter(_picks(self._player, self._seat, self._zones, self._parcels))
        return iter(self._listed or (_uses(self._player, self._seat) if self else ()))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            is_from_end = type(index) is int and -self._length <= index < 0
            return self[index + self._length] if is_from_end else tuple(self)[index]
        if zones := self._zones:
            each = self._length // len(zones)
            zone, rank = zones[index // each], index % each
            if rank + 1 == each:
                return _discard(self._player, zone)
            return _place(self._player, zone, nth_parcel(self._seat.board, self._parcels, rank))
        if self._listed:
            return self._listed[index]
        seat, row = self._seat, 0
        for targets in seat.targets:
            if index < (count := size(targets)):
                used = seat.activations[row]
                if used.piece == SIDEWALK:
                    return _lay(self._player, used.source, nth_edge(seat.board, targets, index))
                at = nth_parcel(seat.board, targets, index)
                return _build(self._player, used.piece, used.source, at)
            index, row = index - count, row + 1
        return _end(self._player)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Legal | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


def _picks(player: int, seat: Seat, zones: Hand, parcels: Places) -> list[Action]:
    """Each of some zones on each of some parcels, and then discarded."""
    names = places.names(seat.board, parcels)
    actions: list[Action] = []
    for zone in zones:
        actions += (*map(_place, repeat(player), repeat(zone), names), _discard(player, zone))
    return actions


def _picks_zone_by_zone(table: Table, player: int, seat: Seat) -> list[Action]:
    actions: list[Action] = []
    for zone in _different(seat.hand):
        actions += _picks(player, seat, (zone,), placing(table, player, seat, zone, EVERYWHERE)[-1])
    return actions


def _uses(player: int, seat: Seat) -> list[Action]:
    """Each option or target of each activation, and then the end of the turn if it may end."""
    actions: list[Action] = []
    for each, targets in zip(seat.activations, seat.targets, strict=True):
        for source, option in seat.options:
            if source == each.source:
                actions.append(_build(player, option.name, source, option.at))
        names = places.names(seat.board, targets, each.piece)
        if each.piece == SIDEWALK:
            actions += [_lay(player, each.source, edge) for edge in names]
        else:
            actions += [_build(player, each.piece, each.source, at) for at in names]
    return actions if seat.activations[0].must_go_on else [*actions, _end(player)]


@lru_cache(maxsize=1024)
def _different(hand: Hand) -> Hand:
    return tuple(dict.fromkeys(hand))
