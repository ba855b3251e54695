"""A caller's start position, made ready for a game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve

from .._board.board import Board
from .._engine.notes import seat_names
from .._engine.position import Position
from .._engine.start import position_faults
from .._rules.rules import Rules
from .._vocabulary.checks import expect, whole_argument
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, counted
from .._vocabulary.values import whole


def _all(items: Any, fits: Callable[[Any], bool]) -> bool:
    return isinstance(items, tuple) and all(map(fits, items))


def _is_activation(pair: Any) -> bool:
    return isinstance(pair, tuple) and [*map(type, pair)] == [str, int]


_FOR_EACH_SEAT: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "boards": ("a board", lambda board: isinstance(board, Board)),
    "money": ("a whole number, 0 or more,", lambda money: type(money) is int and money >= 0),
    "awards": ("a whole number", lambda points: type(points) is int),
    "hands": ("zones or None", lambda hand: hand is None or _all(hand, lambda z: type(z) is str)),
    "cards": ("an id or None", lambda card: isinstance(card, str | None)),
    "pending": (
        "pairs of a parcel and a number, or None,",
        lambda pending: pending is None or _all(pending, _is_activation),
    ),
}


def plain_start(start: Position) -> Position:
    """A position in tuples, ints and strings, as one that was made in Python may not be."""
    expect(start, Position, "a position to start from")
    expect(start.rules, Rules, "rules in the position")
    changes = {key: _plain(getattr(start, key)) for key in ("names", "die", "bonus_tiles")}
    expect(changes["names"], tuple, "a list of names in the position")
    if start.bonus_tiles is not None:
        expect(changes["bonus_tiles"], tuple, "a list of bonus tiles in the position")
    seats = len(seat_names(changes["names"], len(changes["names"])))
    for key, (noun, fits) in _FOR_EACH_SEAT.items():
        values = changes[key] = _plain(getattr(start, key))
        if not _all(values, fits) or len(values) != seats:
            wanted = f"{noun} for each of {counted(seats, 'player')}"
            raise InvalidArgument(f"start.{key}: expected {wanted}, not {brief(values)}")
    for key in ("round", "turn"):
        if (number := getattr(start, key)) is not None:
            changes[key] = whole_argument(number, f"start.{key}")
    return evolve(start, **changes)


def checked_start(start: Position, rules: Rules, names: tuple[str, ...]) -> Position:
    """A position under the game's own rules and names, if a game can start from it."""
    if len(start.boards) != len(names):
        has, seats = counted(len(start.boards), "board"), counted(len(names), "seat")
        raise InvalidArgument(f"the start has {has}, and the game {seats}")
    for layout in (start.rules.layout, *(board.layout for board in start.boards)):
        if layout != rules.layout:
            raise InvalidArgument(f"the start is on {layout.id!r}, not {rules.layout.id!r}")
    boards = tuple(_copied(board, rules.empty_board()) for board in start.boards)
    start = evolve(start, rules=rules, names=names, boards=boards)
    for fault in position_faults(start):
        raise InvalidArgument(f"start{fault.path}: {fault.problem}")
    return start


def _plain(value: Any) -> Any:
    if isinstance(value := whole(value), str):
        return str(value)
    is_list = isinstance(value, Iterable) and not isinstance(value, Mapping)
    return tuple(map(_plain, value)) if is_list else value


def _copied(board: Board, onto: Board) -> Board:
    for parcel, kind in board.tiles.items():
        for _ in range(board.height(parcel)):
            onto = onto.with_tile(parcel, kind)
    for edge in board.sidewalks:
        onto = onto.with_sidewalk(edge)
    return onto
