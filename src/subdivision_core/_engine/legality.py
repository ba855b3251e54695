"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from .._board import places
from .._vocabulary.checks import expect
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import whole
from .abilities import must_go_on
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing
from .state import State
from .turn import Turn

Row = tuple[Callable[..., Action], tuple[object, ...], Sequence[object]]
"""Actions of one class that differ only in their last field: the other fields, and that one's."""

# Actions are immutable and hold only names, so games share those that keep coming up.
_place, _discard, _build, _lay, _end = map(
    lru_cache(maxsize=8192), (PlaceZone, Discard, Build, LaySidewalk, EndTurn)
)


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(state) is not State:
        expect(state, State, "a state")
    if type(player := whole(player)) is not int or player not in state.to_act:
        return ()
    return actions_of(Turn(state._stage.table, player, state._seats[player]))


def actions_of(turn: Turn) -> Sequence[Action]:
    """The legal actions of a seat that is due."""
    return _Actions(_uses(turn) if turn.activations else _picks(turn))


def _picks(turn: Turn) -> list[Row]:
    """Each zone of the hand on each parcel, and then discarded."""
    player, board, parcels = turn.player, turn.board, None
    rows: list[Row] = []
    for zone in dict.fromkeys(turn.hand):
        # Only a play rule can make it matter which zone is placed.
        if parcels is None or turn.play_rules:
            parcels = places.passing(board, placing(turn, zone, places.everywhere(board)), zone)
        rows += (_place, (player, zone), parcels), (_discard, (player,), (zone,))
    return rows


def _uses(turn: Turn) -> list[Row]:
    """Each target of each activation, and then the end of the turn if that is allowed."""
    player = turn.player
    rows: list[Row] = []
    for each in turn.activations:
        if each.options:
            rows += [(_build, (player, one.name, each.source), (one.at,)) for one in each.options]
        elif each.builds == SIDEWALK:
            rows.append((_lay, (player, each.source), each.targets))
        else:
            rows.append((_build, (player, each.builds, each.source), each.targets))
    if not must_go_on(turn, turn.activations[0]):
        rows.append((_end, (), (player,)))
    return rows


class _Actions(Sequence[Action]):
    """Behaves as the tuple of its actions would, and equals a list of them too."""

    __slots__ = ("_length", "_rows")

    def __init__(self, rows: list[Row]) -> None:
        length = 0
        for row in rows:
            length += len(row[2])
        self._rows, self._length = rows, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and -self._length <= index < self._length:
            index %= self._length
            for make, fields, lasts in self._rows:  # pragma: no branch - the index is in range
                if index < len(lasts):
                    return make(*fields, lasts[index])
                index -= len(lasts)
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Action]:
        return iter([make(*fields, last) for make, fields, lasts in self._rows for last in lasts])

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
