"""What an action caused, as typed values with a sentence each.

Get them from :meth:`.Game.events`, :meth:`.Game.events_for` or :func:`.events_of`.
An event's ``type`` is its class's name in snake case, such as ``zone_placed``.
Later releases may add types and fields, so ignore those that you do not know.
"""

from typing import Any, ClassVar

from attrs import field, fields, frozen

from ._vocabulary.values import Immutable

__all__ = [
    "ActivationsDeclined",
    "BonusWon",
    "DieRolled",
    "Event",
    "GameOver",
    "HandsPassed",
    "ImprovementBuilt",
    "ImprovementRemoved",
    "IncomeEarned",
    "MoneyPaid",
    "PlayerFinished",
    "PointsAwarded",
    "RoundStarted",
    "SidewalkLaid",
    "ZoneDiscarded",
    "ZonePlaced",
    "ZonesActivated",
]


@frozen
class Event(Immutable):
    """The base of all events."""

    type: ClassVar[str]
    """The event's name in JSON."""
    text: str
    """A sentence for players. Its wording may change between releases."""
    step: int = field(default=0, kw_only=True)
    """The :attr:`.View.step` that it belongs to. Passing and rolling open the step that follows."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: ``type``, then the fields."""
        values = {each.name: getattr(self, each.name) for each in fields(self.__class__)}
        lists = {name: list(value) for name, value in values.items() if isinstance(value, tuple)}
        return {"type": self.type, **values, **lists}


@frozen
class MoneyPaid(Event):
    """``player`` paid ``amount`` dollars, to place a zone or for an effect."""

    type = "money_paid"
    player: int
    amount: int


@frozen
class ZonePlaced(Event):
    """``player`` placed a ``zone`` on the parcel ``at``."""

    type = "zone_placed"
    player: int
    zone: str
    at: str


@frozen
class ZoneDiscarded(Event):
    """``player`` discarded for ``amount`` dollars. Other seats see ``zone`` as ``None``."""

    type = "zone_discarded"
    player: int
    zone: str | None
    amount: int


@frozen
class IncomeEarned(Event):
    """The tiles on ``parcels``, or with none a play rule, paid ``player`` an ``amount``."""

    type = "income_earned"
    player: int
    amount: int
    parcels: tuple[str, ...]


@frozen
class ZonesActivated(Event):
    """A placement, a bonus or an effect activated the zones of ``player`` on ``parcels``."""

    type = "zones_activated"
    player: int
    parcels: tuple[str, ...]


@frozen
class ImprovementBuilt(Event):
    """The zone on ``source`` built an ``improvement`` on ``at``, now ``height`` tiles high.

    If a play rule built it, ``source`` is that rule's id. The same goes for sidewalks and removals.
    """

    type = "improvement_built"
    player: int
    improvement: str
    source: str
    at: str
    height: int


@frozen
class ImprovementRemoved(Event):
    """``source`` removed a tile of an ``improvement`` from ``at``, which leaves ``height``."""

    type = "improvement_removed"
    player: int
    improvement: str
    source: str
    at: str
    height: int


@frozen
class PointsAwarded(Event):
    """``player`` scored ``points`` at once, for what the ``note`` says."""

    type = "points_awarded"
    player: int
    points: int
    note: str


@frozen
class SidewalkLaid(Event):
    """The zone on ``source`` laid a sidewalk on ``edge``, given by its canonical name."""

    type = "sidewalk_laid"
    player: int
    source: str
    edge: str


@frozen
class ActivationsDeclined(Event):
    """``player`` ended the turn with the zones on ``parcels`` still activated."""

    type = "activations_declined"
    player: int
    parcels: tuple[str, ...]


@frozen
class PlayerFinished(Event):
    """``player`` has nothing left to decide in this step. Everyone learns this at once."""

    type = "player_finished"
    player: int


@frozen
class HandsPassed(Event):
    """Hands moved one seat in a ``direction``: ``left`` or ``right``."""

    type = "hands_passed"
    direction: str


@frozen
class BonusWon(Event):
    """``player`` won the bonus tile with the id ``tile``, which paid ``amount`` dollars."""

    type = "bonus_won"
    player: int
    tile: str
    amount: int


@frozen
class RoundStarted(Event):
    """The hands of a ``round`` were dealt."""

    type = "round_started"
    round: int


@frozen
class DieRolled(Event):
    """The die shows a ``symbol`` for a ``turn`` of a ``round``."""

    type = "die_rolled"
    round: int
    turn: int
    symbol: str


@frozen
class GameOver(Event):
    """The game ended, with each seat's ``totals`` and the ``winners``; alone, perhaps none."""

    type = "game_over"
    totals: tuple[int, ...]
    winners: tuple[int, ...]
