"""What an action caused, as typed values with a sentence each.

Get them from :meth:`.Game.events`, :meth:`.Game.events_for` or :func:`.events_of`.
An event's ``type`` is its class's name in snake case, such as ``zone_placed``.
Later releases may add types and fields, so ignore those that you do not know.
"""

from typing import Any, ClassVar

from attrs import fields, frozen

__all__ = [
    "ActivationsDeclined",
    "BonusWon",
    "DieRolled",
    "Event",
    "GameOver",
    "HandsPassed",
    "ImprovementBuilt",
    "IncomeEarned",
    "MoneyPaid",
    "PlayerFinished",
    "RoundStarted",
    "SidewalkLaid",
    "ZoneDiscarded",
    "ZonePlaced",
    "ZonesActivated",
]


@frozen
class Event:
    """The base of all events."""

    type: ClassVar[str]
    """The event's name in JSON."""
    text: str
    """A sentence for players. Its wording may change between releases."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: ``type``, then the fields."""
        values = {field.name: getattr(self, field.name) for field in fields(self.__class__)}
        lists = {name: list(value) for name, value in values.items() if isinstance(value, tuple)}
        return {"type": self.type, **values, **lists}


@frozen
class MoneyPaid(Event):
    """``player`` paid ``amount`` dollars to place a zone."""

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
    """The lakes, or other paying improvements, on ``parcels`` paid ``player`` an ``amount``."""

    type = "income_earned"
    player: int
    amount: int
    parcels: tuple[str, ...]


@frozen
class ZonesActivated(Event):
    """A placement or a bonus activated the zones of ``player`` on ``parcels``."""

    type = "zones_activated"
    player: int
    parcels: tuple[str, ...]


@frozen
class ImprovementBuilt(Event):
    """The zone on ``source`` built an ``improvement`` on ``at``, now ``height`` tiles high."""

    type = "improvement_built"
    player: int
    improvement: str
    source: str
    at: str
    height: int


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
    """The game ended, with each seat's ``totals`` and the ``winners``."""

    type = "game_over"
    totals: tuple[int, ...]
    winners: tuple[int, ...]
