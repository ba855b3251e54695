"""How a run can end early. Each error keeps the figures so far."""

from .. import Game, SubdivisionError
from ._report import Comparison, Report, Sweep


class BotFailed(SubdivisionError):
    """A bot or a rule raised, a bot moved illegally or too late, or a worker was lost for good."""

    game: Game
    """The game up to the failure. Its ``seed`` deals it again, and ``dumps`` gives its log."""
    report: Report | Comparison | Sweep
    """The figures of the games before it."""

    def __init__(self, message: str, *, game: Game, report: Report | Comparison | Sweep) -> None:
        super().__init__(message)
        self.game = game
        self.report = report


class WriteFailed(OSError, SubdivisionError):
    """A game's log or rows could not be written, as on a full disk."""

    report: Report | Comparison | Sweep
    """The figures of the games before it, with the seed of the run."""
