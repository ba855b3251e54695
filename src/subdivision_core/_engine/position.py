"""Positions: a table at one moment, without its past."""

from typing import Any

from attrs import Factory, evolve, field, frozen

from .._board.board import Board
from .._board.shape import Drawn
from .._rules.rules import Rules
from .._rules.scoring import ScoreItem, ScoreSheet
from .._vocabulary.errors import InvalidArgument
from .seat import Pending, Seat, Zones
from .standing import Standing
from .state import State


def _for_each_seat(value: object) -> Any:
    return Factory(lambda position: (value,) * len(position.boards), takes_self=True)


@frozen
class Position(Drawn):
    """Some players' boards and money, to score or to start a game from.

    Nobody checks that play could reach it. Whatever is ``None`` is not given, and a game that
    starts here draws it as usual.

    >>> position = loads_position('{"board": "ring-road", "tiles": {"A1": "civic"}}')
    >>> position.scores()[0]["highway"]
    5
    """

    rules: Rules
    """What it is scored by."""
    names: tuple[str, ...]
    """The players' names."""
    boards: tuple[Board, ...]
    """Each player's board."""
    money: tuple[int, ...]
    """Each player's dollars."""
    round: int | None = None
    """The round; by default the first."""
    turn: int | None = None
    """The turn that is under way. Without one, the round is about to begin."""
    die: str | None = None
    """The roll for that turn."""
    bonus_tiles: tuple[str | None, ...] | None = None
    """The id of the tile for each round after the first."""
    hands: tuple[Zones | None, ...] = field(default=_for_each_seat(None))
    """Each player's zones."""
    awards: tuple[int, ...] = field(default=_for_each_seat(0))
    """The points that each player has been awarded."""
    cards: tuple[str | None, ...] = field(default=_for_each_seat(None))
    """The id of each player's card."""
    pending: tuple[Pending | None, ...] = field(default=_for_each_seat(None))
    """For a player who is past playing a zone, each activated parcel and the pieces it has built.

    Without a turn, these are the activations of the round's bonus step.
    """

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who would win if the game ended here."""
        return self._standing().winners()

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Each player's score.

        :raises LimitExceeded: if a very large board's sidewalks are too tangled to search.
        """
        return self._standing().sheets()

    def _standing(self) -> Standing:
        return Standing(self.rules, seats_in(self), self.cards, (self.round, self.turn, self.die))


def seats_in(position: Position) -> tuple[Seat, ...]:
    """Each player's board, money and awards."""
    for key in ("money", "awards", "cards"):
        if len(getattr(position, key)) < len(position.boards):
            raise InvalidArgument(f"a position's {key} must have an entry for each board")
    awards = [(ScoreItem(points),) if points else () for points in position.awards]
    return tuple(map(Seat, position.boards, position.money, awards))


def position_of(state: State) -> Position:
    """The position of a state, with as many of its secrets as the state knows."""
    seats, deal = state._seats, state.deal
    boards, money, *_ = zip(*seats, strict=True)
    awards, cards = tuple(seat.awarded for seat in seats), deal.cards or (None,) * len(seats)
    position = Position(state.rules, state.names, boards, money, awards=awards, cards=cards)
    if state.is_over:
        return position
    return evolve(
        position,
        round=state.round,
        turn=state.turn,
        die=state.die,
        bonus_tiles=deal.bonus_tiles,
        hands=tuple(hand.zones if state.turn and deal.hands else None for hand in state._hands),
        pending=tuple(
            None if player in state.to_act and not seat.activations else seat.pending
            for player, seat in enumerate(seats)
        ),
    )
