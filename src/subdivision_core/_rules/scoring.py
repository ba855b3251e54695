"""Scoring rules, and the sheets that they fill in."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from types import GeneratorType

from attrs import field, fields, frozen

from .._quick import quick
from .._vocabulary import checks
from .._vocabulary.errors import PluginError
from .._vocabulary.text import brief
from .context import Context, blame

TOTAL = "total"


@frozen(init=False, weakref_slot=False)
class ScoreItem:
    """Some points, and what on the board earned them, for a front end to highlight."""

    points: int
    """May be negative."""
    parcels: tuple[str, ...]
    """The parcels behind the points, or a single parcel."""
    edges: tuple[str, ...]
    """The edges behind the points, or a single edge."""
    note: str
    """A few words for the player."""

    def __init__(
        self, points: int, parcels: Iterable[str] = (), edges: Iterable[str] = (), note: str = ""
    ) -> None:
        if type(parcels) is not tuple:
            parcels = (parcels,) if isinstance(parcels, str) else tuple(parcels)
        if type(edges) is not tuple:
            edges = (edges,) if isinstance(edges, str) else tuple(edges)
        _set_points(self, points)
        _set_parcels(self, parcels)
        _set_edges(self, edges)
        _set_note(self, note)


# The slots' own setters are the quickest way past a frozen class's `__setattr__`.
_set_points, _set_parcels, _set_edges, _set_note = (
    getattr(ScoreItem, slot.name).__set__ for slot in fields(ScoreItem)
)


@frozen(kw_only=True)
class ScoringRule:
    """One line of the score sheet."""

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = field(default=1, validator=checks.whole(1))
    """Raise it when you change what the function returns, so that old logs say why they differ."""
    category: str = field(validator=checks.an_id)
    """Its key on the sheet: lower-case, and never ``total``."""
    score: Callable[[Context], Iterable[ScoreItem]] = field(
        validator=checks.a_function, eq=False, repr=False
    )
    """Returns or yields the items whose points make a seat's score."""

    def __attrs_post_init__(self) -> None:
        if self.category == TOTAL:
            raise checks.invalid(self, f"{TOTAL!r} is the sum of the categories, not one of them")


@frozen(repr=False, weakref_slot=False)
class ScoreSheet(Mapping[str, int]):
    """One seat's score: a read-only mapping from category to points, in the sheet's order.

    >>> sheet = new_game(1).scores()[0]
    >>> sheet.total, sheet["money"], sheet.explain("money")
    (-57, 1, (ScoreItem(points=1, parcels=(), edges=(), note='$2'),))
    """

    _lines: tuple[tuple[str, int, tuple[ScoreItem, ...]], ...]
    total: int
    """The sum of all categories."""

    def explain(self, category: str) -> tuple[ScoreItem, ...]:
        """The items behind one category's points."""
        return self._line(category)[2]

    def to_dict(self) -> dict[str, int]:
        """The categories and ``total``, as a log records them."""
        return {**self, TOTAL: self.total}

    def __getitem__(self, category: str) -> int:
        return self._line(category)[1]

    def __iter__(self) -> Iterator[str]:
        return (category for category, _, _ in self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __repr__(self) -> str:
        return f"ScoreSheet({self.to_dict()})"

    def _line(self, category: str) -> tuple[str, int, tuple[ScoreItem, ...]]:
        for line in self._lines:
            if line[0] == category:
                return line
        raise KeyError(category)


_new_sheet = quick(ScoreSheet)


def fill_sheet(rules: Iterable[ScoringRule], context: Context) -> ScoreSheet:
    """Run every rule for one seat."""
    lines = []
    total = 0
    for rule in rules:
        try:
            result = rule.score(context)
            if type(result) is GeneratorType:
                result = _only_yielded(result)
            # A rule that returns a number or None is reported below, with what was expected.
            items = tuple(result) if hasattr(result, "__iter__") else (result,)
        except Exception as error:
            raise blame(f"scoring rule {rule.id!r}", error) from error
        points = 0
        for item in items:
            if type(item) is not ScoreItem or type(item.points) is not int:
                raise PluginError(
                    f"scoring rule {rule.id!r} gave {brief(item)}; it must return or yield "
                    "ScoreItems whose points are whole numbers"
                )
            points += item.points
        lines.append((rule.category, points, items))
        total += points
    return _new_sheet(tuple(lines), total)  # type: ignore[arg-type]


def _only_yielded(items: Generator[ScoreItem, None, object]) -> Iterator[ScoreItem]:
    returned = yield from items
    if returned:
        raise TypeError(f"it yields, so the {brief(returned)} that it returns would not count")


def leaders(sheets: Sequence[ScoreSheet]) -> tuple[int, ...]:
    """The seats that share the highest total."""
    highest = max(sheet.total for sheet in sheets)
    return tuple(seat for seat, sheet in enumerate(sheets) if sheet.total == highest)
