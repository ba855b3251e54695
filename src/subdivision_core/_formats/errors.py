"""The error for a file whose game used code that is not here."""

from .._game.errors import InvalidLog


class MissingCode(InvalidLog):
    """A file that names code which is not registered, or not in the revision that it records."""

    names: tuple[str, ...] = ()
    """A log's players."""
    scores: tuple[dict[str, int], ...] | None = None
    """The scores that it records, which nothing has checked."""
