"""Every exception that the library raises on purpose."""

from enum import StrEnum, auto
from os.path import basename
from sys import stdlib_module_names
from traceback import walk_tb
from typing import Any

_PACKAGE = __name__.partition(".")[0]


class SubdivisionError(Exception):
    """The base of all our errors."""

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith(f"{_PACKAGE}._"):
            cls.__module__ = _PACKAGE  # As a traceback should name it.

    def __reduce__(self) -> tuple[Any, ...]:
        # The default calls __init__ without its keywords, which fails between processes.
        return Exception.__new__, (type(self), *self.args), self.__dict__


class Refusal(StrEnum):
    """The stable codes of :class:`IllegalAction`. Later releases may add more."""

    NOT_AN_ACTION = auto()
    """The value is none of the six actions, or is a malformed JSON form of one."""
    UNKNOWN_PLAYER = auto()
    """``player`` is not the index of a seat."""
    UNKNOWN_ZONE = auto()
    """The variant has no such zone."""
    UNKNOWN_IMPROVEMENT = auto()
    """The variant has no such improvement."""
    UNKNOWN_PARCEL = auto()
    """The board has no such parcel."""
    UNKNOWN_EDGE = auto()
    """The board has no such edge."""
    GAME_OVER = auto()
    """The game has ended."""
    NOT_DUE = auto()
    """The seat has nothing left to decide in this step."""
    WRONG_STEP = auto()
    """The action was meant for another step."""
    ZONE_NOT_IN_HAND = auto()
    """The seat does not hold that zone."""
    PARCEL_OCCUPIED = auto()
    """The parcel holds a tile, or a stack that is as high as it goes."""
    CANNOT_AFFORD = auto()
    """The seat has too little money, or too little of a counter."""
    MUST_PLAY_ZONE = auto()
    """The seat has yet to place or discard a zone."""
    CANNOT_PLAY_ZONE = auto()
    """The seat has played its zone for this turn, or this is a bonus step."""
    NOT_ACTIVATED = auto()
    """The source is not an activated zone."""
    WRONG_PIECE = auto()
    """The source builds something else."""
    MUST_FINISH_BUILDING = auto()
    """An activation has not yet built as many pieces as it must."""
    OUT_OF_REACH = auto()
    """The source cannot build on that parcel."""
    NO_ROOM = auto()
    """There is no room for as many pieces as the source must build."""
    OUT_OF_SUPPLY = auto()
    """The box holds too few pieces."""
    EDGE_OCCUPIED = auto()
    """The edge already has a sidewalk."""
    EDGE_BORDERS_NO_TILE = auto()
    """Neither side of the edge holds a tile."""
    SIDEWALK_NOT_JOINED = auto()
    """The edge is not joined to a network that belongs to the source."""
    TURN_ENDED = auto()
    """The action to undo belongs to a turn that has ended."""
    NOTHING_TO_UNDO = auto()
    """The seat has not acted yet."""
    FORBIDDEN = auto()
    """A play rule forbids the tile on that parcel; the message is its reason."""
    CANNOT_APPLY = auto()
    """An option would remove a tile, activate a zone or make an offer, and cannot."""
    NOT_OFFERED = auto()
    """The seat has no such offer open, or the offer has no such option."""
    MUST_CHOOSE = auto()
    """The seat must first answer a required offer, or keep a card."""
    STALE_TICKET = auto()
    """The seat has played or taken back a move since this request was made."""
    SECRETS_UNKNOWN = auto()
    """The game came from a log without secrets, so nobody can play on."""


class IllegalAction(SubdivisionError):
    """An action that the rules refuse. The message is a sentence for the player."""

    code: Refusal
    """Why, as a string that never changes."""
    action: object
    """What was refused; ``None`` for an undo with nothing to take back."""
    details: dict[str, Any]
    """The facts in the message, as JSON values under keys that no language changes."""

    def __init__(
        self, message: str, *, code: Refusal, action: object, details: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.action = action
        self.details = details or {}


class PluginError(SubdivisionError):
    """Content that is unknown, ambiguous or broken, or a plugin's rule that raised."""


class InvalidContent(PluginError):
    """A board, bonus tile, scoring rule or variant that makes no sense."""

    line: int | None
    """For a mistake in a diagram, its line, counted from 1."""
    column: int | None
    """For a mistake in a diagram, its column, counted from 1."""

    def __init__(self, message: str, *, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}, column {column}: {message}")
        self.line = line
        self.column = column


class LimitExceeded(SubdivisionError):
    """Input or work past one of the stated limits."""


class InvalidArgument(SubdivisionError, ValueError):
    """A call with a value that makes no sense, such as seven players for the base game."""


class ArgumentTooLarge(InvalidArgument, LimitExceeded):
    """An argument past a limit: callers may be catching either base."""


class ContentTooLarge(InvalidContent, LimitExceeded):
    """Content past a limit: callers may be catching either base."""


class TooFewCards(InvalidArgument, InvalidContent):
    """More players than a deck can serve, which is the fault of either."""


def plugin_line(error: BaseException) -> str:
    """The end of a sentence about an error: where in the plugin's own file it arose."""
    others = (_PACKAGE, "pluggy", *stdlib_module_names)
    lines = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in others
    ]
    own = [(file, line) for file, line in lines if file == lines[0][0] and file[0] != "<"]
    return f" ({basename(own[-1][0])}, line {own[-1][1]})" if own else ""  # noqa: PTH119 - pathlib is slow to import
