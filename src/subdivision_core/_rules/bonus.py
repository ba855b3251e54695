"""Bonus tiles and what they measure."""

from collections.abc import Callable

from attrs import Factory, field, frozen

from .._variant import held
from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored
from .._vocabulary.errors import PluginError
from .._vocabulary.messages import joined, tr
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from .calling import blame, in_play
from .context import Context
from .scoring import in_points


@frozen(kw_only=True)
class Measure(Authored):
    """A measure with a name, which logs record, and a label for players.

    A plain function serves as a measure too; its label is then its name.
    """

    id: str = field(validator=checks.an_id)
    """Its name in logs and content files."""
    label: str = field(validator=checks.typed(str), eq=False)
    """What it counts, in the plural: ``kinds of zone``."""
    count: Callable[[Context], int] = field(validator=checks.a_function, eq=False, repr=False)
    """The function that measures."""

    def __call__(self, context: Context) -> int:
        """Measure one seat."""
        return self.count(context)


def _measure_id(tile: "BonusTile") -> str | None:
    return tile.measure.id if isinstance(tile.measure, Measure) else None


@frozen(kw_only=True)
class BonusTile(Authored):
    """A goal checked before a round, and its reward: any of money, points and activations."""

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change the tile or its measure in place."""
    round: int = checks.number(2, limits.ROUNDS)
    """The round before which it is checked."""
    measure: Callable[[Context], int] = field(validator=checks.a_function, eq=False, repr=False)
    """From a seat's context to a whole number."""
    at_least: int = checks.number(-limits.NUMBER)
    """The measure that wins it."""
    money: int = checks.number(0, default=0)
    """The dollars that it pays."""
    activate: tuple[str, ...] = field(
        default=(), converter=held.names, validator=checks.distinct, eq=frozenset
    )
    """One or more kinds of zone; each of the winner's zones of these kinds is activated once."""
    points: int = checks.number(0, default=0)
    """The points that it awards."""
    _measure_id: str | None = field(
        init=False, default=Factory(_measure_id, takes_self=True), repr=False
    )

    def __attrs_post_init__(self) -> None:
        if not (self.money or self.points or self.activate):
            raise checks.invalid(self, "it needs a reward: money, points or activate")

    @property
    def goal(self) -> str:
        """What wins it, in words: ``4+ kinds of zone``."""
        name = getattr(self.measure, "__name__", "").strip("_").replace("_", " ")
        label = self.measure.label if isinstance(self.measure, Measure) else name
        if not label or label == "<lambda>":
            return tr("{count}+ of its measure", count=self.at_least)
        if (kind := label.removesuffix(" tiles")) == self._measure_id != label:
            return tr("{count}+ {kind:term} tiles", count=self.at_least, kind=kind)
        return tr("{count}+ {measure:term}", count=self.at_least, measure=label)

    @property
    def reward(self) -> str:
        """What it gives, in words: ``$3``, or ``activate each civic zone``."""
        money = [f"${self.money}"] if self.money else []
        points = [in_points(self.points)] if self.points else []
        zones = [tr("activate each {zones:and} zone", zones=self.activate)] if self.activate else []
        return joined(money + points + zones)

    def progress(self, context: Context) -> int:
        """A seat's measure, to hold against :attr:`at_least`.

        :raises PluginError: if the measure fails.
        """
        try:
            value = whole(in_play(self.measure, context))
        except Exception as error:
            raise blame(f"the measure of bonus tile {self.id!r}", error) from error
        if not isinstance(value, int):
            raise PluginError(
                f"the measure of bonus tile {self.id!r} returned {brief(value)}, not a whole number"
            )
        return int(value)
