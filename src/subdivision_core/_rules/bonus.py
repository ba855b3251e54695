"""Bonus tiles and what they measure."""

from collections.abc import Callable

from attrs import Factory, field, frozen

from .._vocabulary import checks, limits
from .._vocabulary.errors import PluginError
from .._vocabulary.text import brief, listing
from .context import Context, blame


@frozen(kw_only=True)
class Measure:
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
class BonusTile:
    """A goal checked before a round, and its reward: money, activations or both."""

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = field(default=1, validator=checks.whole(1))
    """Raise it when you change the tile or its measure in place."""
    round: int = field(validator=checks.whole(2, limits.ROUNDS))
    """The round before which it is checked."""
    measure: Callable[[Context], int] = field(validator=checks.a_function, eq=False, repr=False)
    """From a seat's context to a whole number."""
    at_least: int = field(validator=checks.whole(-limits.NUMBER))
    """The measure that wins it."""
    money: int = field(default=0, validator=checks.whole(0))
    """The dollars that it pays."""
    activate: tuple[str, ...] = field(default=(), converter=checks.ids, validator=checks.distinct)
    """One or more kinds of zone; each of the winner's zones of these kinds is activated once."""
    _measure_id: str | None = field(
        init=False, default=Factory(_measure_id, takes_self=True), repr=False
    )

    def __attrs_post_init__(self) -> None:
        if not self.money and not self.activate:
            raise checks.invalid(self, "it needs a reward: money, activate or both")

    @property
    def goal(self) -> str:
        """What wins it, in words: ``4+ kinds of zone``."""
        name = getattr(self.measure, "__name__", "").strip("_").replace("_", " ")
        label = self.measure.label if isinstance(self.measure, Measure) else name
        return f"{self.at_least}+ {label if label and label != '<lambda>' else 'of its measure'}"

    @property
    def reward(self) -> str:
        """What it gives, in words: ``$3``, or ``activate each civic zone``."""
        money = [f"${self.money}"] if self.money else []
        zones = [f"activate each {listing(self.activate)} zone"] if self.activate else []
        return listing(money + zones)

    def progress(self, context: Context) -> int:
        """A seat's measure, to hold against :attr:`at_least`.

        :raises PluginError: if the measure fails.
        """
        measure = self.measure
        try:
            value = measure.count(context) if type(measure) is Measure else measure(context)
        except Exception as error:
            raise blame(f"the measure of bonus tile {self.id!r}", error) from error
        if not isinstance(value, int):
            raise PluginError(
                f"the measure of bonus tile {self.id!r} returned {brief(value)}, not a whole number"
            )
        return int(value)
