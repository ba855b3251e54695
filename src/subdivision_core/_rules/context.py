"""What a plugin's functions are given, and how their failures are reported."""

from attrs import frozen

from .._board.board import Board
from .._quick import quick
from .._vocabulary.errors import LimitExceeded, PluginError, SubdivisionError, plugin_line
from .variant import Variant


@frozen(weakref_slot=False)
class Context:
    """What a scoring rule or a measure may read: one seat's board and money, and everyone's."""

    player: int
    """The seat being scored or measured."""
    board: Board
    """Its board."""
    money: int
    """Its dollars."""
    all_boards: tuple[Board, ...]
    """Every seat's board, this one's included."""
    all_money: tuple[int, ...]
    """Every seat's dollars, this one's included."""

    @staticmethod
    def solo(board: Board, money: int = 0) -> "Context":
        """The context of a single board, for trying a rule out."""
        return Context(0, board, money, (board,), (money,))

    @property
    def variant(self) -> Variant:
        """The variant being played."""
        return self.board.variant


new_context = quick(Context)


def contexts(boards: tuple[Board, ...], money: tuple[int, ...]) -> list[Context]:
    """One context for each seat."""
    return [
        new_context(seat, board, money[seat], boards, money) for seat, board in enumerate(boards)
    ]


def blame(culprit: str, error: Exception) -> SubdivisionError:
    """The error to raise when a plugin's function has raised one."""
    if isinstance(error, LimitExceeded):
        return LimitExceeded(f"{culprit}: {error}")
    return PluginError(f"{culprit} raised {type(error).__name__}: {error}{plugin_line(error)}")
