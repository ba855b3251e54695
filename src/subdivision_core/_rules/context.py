"""What a plugin's functions are given."""

from attrs import frozen

from .._board.board import Board
from .._vocabulary.checks import expect, whole_argument
from .._vocabulary.values import Immutable
from .variant import Variant


@frozen(weakref_slot=False)
class Context(Immutable):
    """What a rule may read: one seat's board and money, everyone's, and where the game is.

    During play, this seat's are as they stand, and the others' as the step began.
    """

    player: int
    """The seat that the rule is asked about."""
    board: Board
    """Its board."""
    money: int
    """Its dollars."""
    all_boards: tuple[Board, ...]
    """Every seat's board, this one's included."""
    all_money: tuple[int, ...]
    """Every seat's dollars, this one's included."""
    round: int | None = None
    """The round, from 1; ``None`` outside a game."""
    turn: int | None = None
    """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
    die: str | None = None
    """The symbol rolled for this turn, if there is one."""

    @staticmethod
    def solo(board: Board, money: int = 0) -> "Context":
        """The context of a single board, for trying a rule out."""
        expect(board, Board, "a board")
        money = whole_argument(money, "money")
        return Context(0, board, money, (board,), (money,))

    @property
    def variant(self) -> Variant:
        """The variant being played."""
        variant: Variant = self.board.variant
        return variant
