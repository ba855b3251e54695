"""What an action caused, as typed values with a sentence each.

Get them from :meth:`.Game.events`, :meth:`.Game.events_for` or :func:`.events_of`.
An event's ``type`` is its class's name in snake case, such as ``zone_placed``.
Later releases may add types and fields, so ignore those that you do not know.
"""

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from attrs import frozen

from ._vocabulary.event import Event as _Event
from ._vocabulary.public import name_publicly

__all__ = [
    "ActivationsDeclined",
    "BonusWon",
    "CardDrawn",
    "CardKept",
    "CounterChanged",
    "DieRolled",
    "EffectsSent",
    "Event",
    "GameOver",
    "HandsPassed",
    "ImprovementBuilt",
    "ImprovementRemoved",
    "IncomeEarned",
    "MoneyPaid",
    "OfferOpened",
    "OptionTaken",
    "PlayerFinished",
    "PointsAwarded",
    "RoundStarted",
    "SidewalkLaid",
    "ZoneDiscarded",
    "ZonePlaced",
    "ZonePut",
    "ZonesActivated",
]


@frozen
class MoneyPaid(_Event):
    """``player`` paid ``amount`` dollars, to place a zone or for an effect."""

    type: ClassVar[Literal["money_paid"]] = "money_paid"
    player: int
    amount: int


@frozen
class ZonePlaced(_Event):
    """``player`` placed a ``zone`` on the parcel ``at``."""

    type: ClassVar[Literal["zone_placed"]] = "zone_placed"
    player: int
    zone: str
    at: str


@frozen
class ZoneDiscarded(_Event):
    """``player`` discarded for ``amount`` dollars. Other seats see ``zone`` as ``None``."""

    type: ClassVar[Literal["zone_discarded"]] = "zone_discarded"
    player: int
    zone: str | None
    amount: int


@frozen
class IncomeEarned(_Event):
    """The tiles on ``parcels``, or with none a rule, paid ``player`` an ``amount``."""

    type: ClassVar[Literal["income_earned"]] = "income_earned"
    player: int
    amount: int
    parcels: tuple[str, ...]


@frozen
class ZonesActivated(_Event):
    """A placement, a bonus or an effect activated the zones of ``player`` on ``parcels``."""

    type: ClassVar[Literal["zones_activated"]] = "zones_activated"
    player: int
    parcels: tuple[str, ...]


@frozen
class ImprovementBuilt(_Event):
    """The zone on ``source`` built an ``improvement`` on ``at``, now ``height`` tiles high.

    If no zone built it, ``source`` is the id of the play rule or ability, as in every event.
    """

    type: ClassVar[Literal["improvement_built"]] = "improvement_built"
    player: int
    improvement: str
    source: str
    at: str
    height: int


@frozen
class ImprovementRemoved(_Event):
    """``source`` removed a tile of an ``improvement`` from ``at``, which leaves ``height``."""

    type: ClassVar[Literal["improvement_removed"]] = "improvement_removed"
    player: int
    improvement: str
    source: str
    at: str
    height: int


@frozen
class PointsAwarded(_Event):
    """``player`` scored ``points`` at once, for what the ``note`` says.

    ``source`` is the id of the rule, ability or bonus tile that gave them.
    """

    type: ClassVar[Literal["points_awarded"]] = "points_awarded"
    player: int
    points: int
    note: str
    source: str = ""


@frozen
class SidewalkLaid(_Event):
    """The zone on ``source`` laid a sidewalk on ``edge``, given by its canonical name."""

    type: ClassVar[Literal["sidewalk_laid"]] = "sidewalk_laid"
    player: int
    source: str
    edge: str


@frozen
class ActivationsDeclined(_Event):
    """``player`` ended the turn with the zones on ``parcels`` activated, and ``offers`` open."""

    type: ClassVar[Literal["activations_declined"]] = "activations_declined"
    player: int
    parcels: tuple[str, ...]
    offers: tuple[str, ...] = ()


@frozen
class OptionTaken(_Event):
    """``player`` took the option ``name`` of an ``ability``, pointing ``at`` a parcel or none."""

    type: ClassVar[Literal["option_taken"]] = "option_taken"
    player: int
    ability: str
    name: str
    at: str | None


@frozen
class CounterChanged(_Event):
    """The ``counter`` of ``player`` changed by ``amount``, to ``value``."""

    type: ClassVar[Literal["counter_changed"]] = "counter_changed"
    player: int
    counter: str
    amount: int
    value: int


@frozen
class ZonePut(_Event):
    """``source`` put a ``zone`` on the parcel ``at``, in the place of one ``replaced`` or none."""

    type: ClassVar[Literal["zone_put"]] = "zone_put"
    player: int
    zone: str
    source: str
    at: str
    replaced: str | None


@frozen
class OfferOpened(_Event):
    """The options of an ``ability`` were opened to ``player``, with the source ``at``."""

    type: ClassVar[Literal["offer_opened"]] = "offer_opened"
    player: int
    ability: str
    at: str | None
    required: bool


@frozen
class EffectsSent(_Event):
    """``source`` sent effects from ``player`` ``to`` a seat. They are told as the step ends."""

    type: ClassVar[Literal["effects_sent"]] = "effects_sent"
    player: int
    to: int
    source: str


@frozen
class CardDrawn(_Event):
    """A ``card`` of a ``deck`` came into force for ``player``, or with ``None`` for the table.

    Other seats see a secret ``card`` as ``None``. Cards that a seat must choose among are not told.
    """

    type: ClassVar[Literal["card_drawn"]] = "card_drawn"
    player: int | None
    deck: str
    card: str | None


@frozen
class CardKept(_Event):
    """``player`` kept a ``card`` of a ``deck``. Other seats see a secret one as ``None``."""

    type: ClassVar[Literal["card_kept"]] = "card_kept"
    player: int
    deck: str
    card: str | None


@frozen
class PlayerFinished(_Event):
    """``player`` has nothing left to decide in this step. Everyone learns this at once."""

    type: ClassVar[Literal["player_finished"]] = "player_finished"
    player: int


@frozen
class HandsPassed(_Event):
    """Hands moved one seat in a ``direction``: ``left`` or ``right``."""

    type: ClassVar[Literal["hands_passed"]] = "hands_passed"
    direction: str


@frozen
class BonusWon(_Event):
    """``player`` won the bonus tile with the id ``tile``, which paid ``amount`` dollars."""

    type: ClassVar[Literal["bonus_won"]] = "bonus_won"
    player: int
    tile: str
    amount: int


@frozen
class RoundStarted(_Event):
    """The hands of a ``round`` were dealt."""

    type: ClassVar[Literal["round_started"]] = "round_started"
    round: int


@frozen
class DieRolled(_Event):
    """The die shows a ``symbol`` for a ``turn`` of a ``round``."""

    type: ClassVar[Literal["die_rolled"]] = "die_rolled"
    round: int
    turn: int
    symbol: str


@frozen
class GameOver(_Event):
    """The game ended, with each seat's ``totals`` and the ``winners``; alone, perhaps none.

    Both are empty if a board's sidewalks are too tangled to score.
    """

    type: ClassVar[Literal["game_over"]] = "game_over"
    totals: tuple[int, ...]
    winners: tuple[int, ...]


# To a type checker an event is one of these, so that a test of its `type` narrows it.
if TYPE_CHECKING:
    Event: TypeAlias = (
        MoneyPaid
        | ZonePlaced
        | ZoneDiscarded
        | IncomeEarned
        | ZonesActivated
        | ImprovementBuilt
        | ImprovementRemoved
        | PointsAwarded
        | SidewalkLaid
        | ActivationsDeclined
        | OptionTaken
        | CounterChanged
        | ZonePut
        | OfferOpened
        | EffectsSent
        | CardDrawn
        | CardKept
        | PlayerFinished
        | HandsPassed
        | BonusWon
        | RoundStarted
        | DieRolled
        | GameOver
    )
else:
    Event = _Event

name_publicly(globals())
