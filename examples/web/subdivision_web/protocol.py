"""What the page sends, and what is kept between its requests."""

from attrs import Factory, frozen

import subdivision_core as sub


class Refused(Exception):
    """A request that cannot be met, in words for the person who made it."""


@frozen
class Bookmark:
    """Where the page is in a game or table. Each screen has one, and the page sends it back."""

    seat: int = 0
    """The seat that is being played or filled in."""
    choice: str | None = None
    """The zone, activation or tile that has been picked up."""
    draft: list[dict] = Factory(list)
    """The moves of this turn, which are only previewed until it is ended."""
    ticket: int | None = None
    """The seat's ticket when the draft began."""
    move: int | None = None
    """In a replay, how many moves have been played."""
    secrets: bool = False
    """Whether a replay shows what a spectator may not know."""


@frozen
class Request:
    """``do`` names a function of ``answers.py``, which reads the fields that it needs."""

    do: str
    language: str = "en"
    key: str = ""
    bookmark: Bookmark = Factory(Bookmark)
    variant: str = "base"
    board: str | None = None
    players: int = 3
    with_bots: bool = True
    file: str | None = None
    """Its bytes, in Base64."""
    link: str | None = None
    move: int | None = None
    seat: int = 0
    category: str = ""
    secrets: bool = False
    edit: dict = Factory(dict)


@frozen
class Record:
    """A game or a table, as it is kept under a key."""

    key: str
    subject: sub.Game | sub.Position
    people: tuple[int, ...] = ()
    """The seats that no bot plays. A log that is only being replayed has none."""
