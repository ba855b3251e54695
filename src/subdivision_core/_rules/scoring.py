"""Scoring rules, and the sheets that they fill in."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from attrs import field, frozen

from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored
from .._vocabulary.errors import InvalidArgument, PluginError
from .._vocabulary.messages import tr, translated, words_of
from .._vocabulary.text import brief
from .._vocabulary.values import Immutable, whole_field
from .calling import gathered
from .context import Context

AWARDS, CARDS = "awards", "cards"
TOTAL = "total"


@frozen(weakref_slot=False)
class ScoreItem(Immutable):
    """Some points, and what on the board earned them, for a front end to highlight."""

    points: int = field(converter=whole_field)
    """May be negative."""
    parcels: tuple[str, ...] = field(default=(), converter=checks.places)
    """The parcels behind the points, or a single parcel."""
    edges: tuple[str, ...] = field(default=(), converter=checks.places)
    """The edges behind the points, or a single edge."""
    note: str = ""
    """A few words for the player."""


@frozen(kw_only=True)
class ScoringRule(Authored):
    """One line of the score sheet."""

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change what the function returns, so that old logs say why they differ."""
    category: str = field(validator=checks.an_id)
    """Its key on the sheet: lower-case, and never ``total``."""
    score: Callable[[Context], Iterable[ScoreItem]] = field(
        validator=checks.a_function, eq=False, repr=False
    )
    """Returns or yields the items whose points make a seat's score."""
    text: str = field(default="", validator=checks.typed(str), eq=False)
    """The rule in a player's words."""

    def __attrs_post_init__(self) -> None:
        if self.category == TOTAL:
            raise checks.invalid(self, f"{TOTAL!r} is the sum of the categories, not one of them")


@frozen(repr=False, weakref_slot=False)
class ScoreSheet(Mapping[str, int], Immutable):
    """One seat's score: a read-only mapping from category to points, in the sheet's order.

    >>> sheet = new_game(1).scores()[0]
    >>> sheet.total, sheet["money"], sheet.explain("money")
    (-57, 1, (ScoreItem(points=1, parcels=(), edges=(), note='$2, at 1 point for ...'),))
    """

    _lines: tuple[tuple[str, int, tuple[ScoreItem, ...]], ...]
    total: int
    """The sum of all categories."""
    _authors: tuple[str, ...] = field(default=(), eq=False)

    def explain(self, category: str) -> tuple[ScoreItem, ...]:
        """The items behind one category's points, with their notes in the chosen language."""
        with words_of(self):
            return tuple(map(_worded, self._line(category)[2]))

    def to_dict(self) -> dict[str, int]:
        """The categories and ``total``, as a log records them."""
        return {**self, TOTAL: self.total}

    def __getitem__(self, category: str) -> int:
        return self.total if category == TOTAL else self._line(category)[1]

    def __contains__(self, category: object) -> bool:
        return category in tuple(self)

    def __iter__(self) -> Iterator[str]:
        return (category for category, _, _ in self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __repr__(self) -> str:
        return f"ScoreSheet({self.to_dict()})"

    def _repr_html_(self) -> str:
        from ..render._pages import sheet_table

        return sheet_table(self)

    def _line(self, category: str) -> tuple[str, int, tuple[ScoreItem, ...]]:
        for line in self._lines:
            if line[0] == category:
                return line
        raise KeyError(category)


def _worded(item: ScoreItem) -> ScoreItem:
    note = translated(item.note) if isinstance(item.note, str) else item.note
    return item if note is item.note else ScoreItem(item.points, item.parcels, item.edges, note)


def score_items(
    score: Callable[[Context], Iterable[ScoreItem]], context: Context, noun: str, id: str
) -> tuple[ScoreItem, ...]:
    """What a scoring function gives one seat."""
    items = gathered(noun, id, limits.SCORE_ITEMS, score, context)
    for item in items:
        if type(item) is not ScoreItem or type(item.points) is not int:
            raise PluginError(
                f"{noun} {id!r} gave {brief(item)}; it must return or yield "
                "ScoreItems whose points are whole numbers"
            )
    return items


def checked_items(
    score: Callable[[Context], Iterable[ScoreItem]], context: Context, noun: str, id: str
) -> tuple[ScoreItem, ...]:
    """As :func:`score_items`, for a card or a tie-break, whose places must be real."""
    items, board = score_items(score, context, noun, id), context.board
    try:
        for item in items:
            board.kinds(item.parcels)
            for edge in item.edges:
                board.canonical_edge(edge)
    except InvalidArgument as error:
        raise PluginError(f"{noun} {id!r} gave {brief(item)}: {error}") from None
    return items


def fill_sheet(
    categories: Mapping[str, tuple[ScoreItem, ...]], authors: tuple[str, ...]
) -> ScoreSheet:
    """A sheet from the items of each category."""
    lines, total = [], 0
    for category, items in categories.items():
        points = 0
        for item in items:
            points += item.points
        lines.append((category, points, items))
        total += points
    return ScoreSheet(tuple(lines), total, authors)


def in_points(number: int) -> str:
    """``1 point``, ``2 points``."""
    return tr("{count} point", "{count} points", count=number)
