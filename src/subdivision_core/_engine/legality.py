"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

from .._board import places
from .._board.board import Board
from .._board.places import EVERYWHERE
from .._rules.lookups import Activated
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
    return actions_of(state._stage.table, player, state._seats[player])


def actions_of(table: Table, player: int, seat: Seat) -> Sequence[Action]:
    """The legal actions of a seat that is due."""
    if seat.activations:
        return _Listed(_uses(player, seat)) if seat.options else _Uses(player, seat)
    if table.setup.play_rules[player] or not seat.hand:
        rows = [_Picks(table, player, seat, (zone,)) for zone in _different(seat.hand)]
        return _Listed(chain(*rows))
    # Without play rules, every zone may go where any may.
    return _Picks(table, player, seat, _different(seat.hand))


@lru_cache(maxsize=1024)
def _different(hand: Hand) -> Hand:
    return tuple(dict.fromkeys(hand))


class _Actions(Sequence[Action], Immutable):
    """Behaves as the tuple of its actions would, and equals a list of them too."""

    __slots__ = ("_board", "_length", "_player")
    _board: Board
    _length: int
    _player: int

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        """The ways to index that subclasses leave: from the end, by slice, or out of range."""
        is_from_end = type(index) is int and -self._length <= index < 0
        return self[index + self._length] if is_from_end else tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Actions | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


class _Listed(_Actions):
    """Actions that have all been made."""

    __slots__ = ("_actions",)

    def __init__(self, actions: Iterable[Action]) -> None:
        self._actions = tuple(actions)
        self._length = len(self._actions)

    def __getitem__(self, index: Any) -> Any:
        return self._actions[index]

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)


class _Picks(_Actions):
    """Each of some zones on each parcel where the first may go, and then discarded."""

    __slots__ = ("_each", "_parcels", "_zones")

    def __init__(self, table: Table, player: int, seat: Seat, zones: Hand) -> None:
        self._player = player
        self._board = seat.board
        self._zones = zones
        self._parcels = placing(table, player, seat, zones[0], EVERYWHERE)[-1]
        self._each = places.size(self._parcels) + 1
        self._length = self._each * len(zones)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            return _Actions.__getitem__(self, index)
        zone, rank = self._zones[index // self._each], index % self._each
        if rank + 1 == self._each:
            return _discard(self._player, zone)
        return _place(self._player, zone, places.nth(self._board, self._parcels, rank))

    def __iter__(self) -> Iterator[Action]:
        parcels = places.names(self._board, self._parcels)
        for zone in self._zones:
            yield from map(_place, repeat(self._player), repeat(zone), parcels)
            yield _discard(self._player, zone)


class _Uses(_Actions):
    """The :func:`_uses` of a seat that has no options."""

    __slots__ = ("_seat",)

    def __init__(self, player: int, seat: Seat) -> None:
        self._player, self._seat = player, seat
        self._length = 0 if seat.activations[0].must_go_on else 1
        for targets in seat.targets:
            self._length += places.size(targets)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            return _Actions.__getitem__(self, index)
        seat, nth = self._seat, 0
        for targets in seat.targets:
            if index < (count := places.size(targets)):
                used = seat.activations[nth]
                return _use(self._player, used, places.nth(seat.board, targets, index, used.piece))
            index, nth = index - count, nth + 1
        return _end(self._player)

    def __iter__(self) -> Iterator[Action]:
        return iter(_uses(self._player, self._seat))


def _uses(player: int, seat: Seat) -> list[Action]:
    """Each option or target of each activation, and then the end of the turn if it may end."""
    actions: list[Action] = []
    for each, targets in zip(seat.activations, seat.targets, strict=True):
        for source, option in seat.options:
            if source == each.source:
                actions.append(_build(player, option.name, source, option.at))
        actions += [_use(player, each, at) for at in places.names(seat.board, targets, each.piece)]
    return actions if seat.activations[0].must_go_on else [*actions, _end(player)]


def _use(player: int, activation: Activated, place: str) -> Action:
    if activation.piece == SIDEWALK:
        return _lay(player, activation.source, place)
    return _build(player, activation.piece, activation.source, place)
