"""The errors of readers, which carry the game as far as it could be read."""

from .._vocabulary.errors import LimitExceeded, SubdivisionError
from .game import Game


class InvalidLog(SubdivisionError):
    """A log, position or content file that cannot be read."""

    path: str
    """Where the fault is, as a JSON path such as ``$.actions[12].at``."""
    index: int | None
    """The index of the action at fault, if one is."""
    game: Game | None
    """The :class:`Game` as far as it could be replayed, or ``None`` if it could not be set up."""

    def __init__(
        self, message: str, *, path: str = "$", index: int | None = None, game: Game | None = None
    ) -> None:
        super().__init__(message)
        self.path = path
        self.index = index
        self.game = game

    def __str__(self) -> str:
        message = super().__str__()
        return message if self.path == "$" else f"{self.path}: {message}"


class FileTooLarge(InvalidLog, LimitExceeded):
    """A file past a limit: callers may be catching either base."""
