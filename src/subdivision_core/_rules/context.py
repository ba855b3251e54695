"""What a plugin's functions are given."""

from collections.abc import Mapping

from attrs import field, frozen

from .._board.board import Board
from .._variant.variant import Variant
from .._vocabulary.checks import expect, seat_number, whole_argument
from .._vocabulary.values import Immutable, replaced
from .holdings import Holdings


@frozen(weakref_slot=False)
class Context(Immutable):
    """What a rule may read: all that one seat has in the open, the others', and where the game is.

    During play, this seat's holdings are as they stand, and the others' as the step began.
    """

    player: int
    """The seat that the rule is asked about."""
    board: Board
    """Its board."""
    _own: Holdings = field(repr=False)
    _table: tuple[Holdings, ...] = field(repr=False)
    round: int | None = None
    """The round, from 1; ``None`` outside a game."""
    turn: int | None = None
    """The turn of the round, from 1; ``None`` between turns and at the end."""
    die: str | None = None
    """The symbol rolled for this turn, if there is one."""

    @staticmethod
    def solo(board: Board, money: int = 0) -> "Context":
        """The context of a single board, with counters as they start, for trying a rule out."""
        expect(board, Board, "a board")
        holdings = Holdings(board, whole_argument(money, "money"), (), board.variant.counters)
        return Context(0, board, holdings, (holdings,))

    @property
    def money(self) -> int:
        """Its dollars."""
        return self._own.money

    @property
    def counters(self) -> Mapping[str, int]:
        """Its counters, by name."""
        return self._own.counters

    @property
    def awards(self) -> int:
        """The points that it has been awarded."""
        return self._own.awarded

    @property
    def cards(self) -> tuple[str, ...]:
        """The ids of the cards in force for it. Secret ones are left out until the game ends."""
        return tuple(filter(None, self._table[self.player].all_cards))

    @property
    def all_boards(self) -> tuple[Board, ...]:
        """Every seat's board, this one's included."""
        return tuple([each.board for each in replaced(self._table, self.player, self._own)])

    @property
    def all_money(self) -> tuple[int, ...]:
        """Every seat's dollars, this one's included."""
        return tuple([each.money for each in replaced(self._table, self.player, self._own)])

    @property
    def variant(self) -> Variant:
        """The variant being played."""
        return self.board.variant

    def of(self, seat: int) -> "Context":
        """Another seat's context, as the step began."""
        seat = seat_number(seat, len(self._table))
        own = self._table[seat]
        return Context(seat, own.board, own, self._table, self.round, self.turn, self.die)
