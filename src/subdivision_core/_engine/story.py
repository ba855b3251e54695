"""Putting what happens into events, each with its sentence."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from attrs import evolve

from .. import events
from .._board.board import Board
from .._rules.bonus import BonusTile
from .._rules.scoring import in_points
from .._vocabulary.messages import joined, tr, translated
from ..events import Event
from .calendar import Moment
from .standing import Standing


class Story:
    """The events so far, and a method for each thing that can happen."""

    def __init__(self, names: tuple[str, ...], step: int) -> None:
        self.names, self.step = names, step
        self.events: list[Event] = []

    def money_paid(self, seat: int, amount: int) -> None:
        text = tr("{name} pays ${amount}.", name=self.names[seat], amount=amount)
        self._add(events.MoneyPaid, text, seat, amount)

    def money_earned(self, seat: int, amount: int, board: Board, source: str) -> None:
        parcels = (source,) if source in board.covered else ()
        self._earned(seat, amount, _tiles(board, parcels) if parcels else source, parcels)

    def zone_discarded(self, seat: int, zone: str | None, amount: int) -> None:
        text = _discards(self.names[seat], zone, amount)
        self._add(events.ZoneDiscarded, text, seat, zone, amount)

    def tile_put(
        self, seat: int, board: Board, at: str, source: str, paid: Mapping[str, int]
    ) -> None:
        self._tile(seat, board, at, source)
        parcels = tuple(parcel for parcel in (at, *board.neighbours(at)) if parcel in paid)
        if parcels:
            self._earned(seat, sum(paid.values()), _tiles(board, parcels), parcels)

    def _tile(self, seat: int, board: Board, at: str, source: str) -> None:
        kind, height = board.tile(at), board.height(at)
        facts = {"name": self.names[seat], "kind": kind, "at": at, "source": source}
        if not source:
            text = tr("{name} places {kind:a} zone on {at}.", **facts)
            self._add(events.ZonePlaced, text, seat, kind, at)
            return
        if height == 1:
            text = tr("{name} builds {kind:a} on {at}, from {source}.", **facts)
        else:
            facts["height"] = str(height)
            text = tr("{name} raises the {kind:term} on {at} to {height}, from {source}.", **facts)
        self._add(events.ImprovementBuilt, text, seat, kind, source, at, height)

    def tile_removed(self, seat: int, before: Board, at: str, source: str) -> None:
        kind = before.tile(at)
        facts = {"name": self.names[seat], "kind": kind, "at": at, "source": source}
        text = tr("{name} removes {kind:a} on {at}, from {source}.", **facts)
        self._add(events.ImprovementRemoved, text, seat, kind, source, at, before.height(at) - 1)

    def sidewalk_laid(self, seat: int, edge: str, source: str) -> None:
        facts = {"name": self.names[seat], "edge": edge, "source": source}
        text = tr("{name} lays a sidewalk on {edge}, from {source}.", **facts)
        self._add(events.SidewalkLaid, text, seat, source, edge)

    def points_awarded(self, seat: int, points: int, note: str) -> None:
        facts = {"name": self.names[seat], "points": in_points(points), "note": translated(note)}
        if note:
            text = tr("{name} scores {points} ({note}).", **facts)
        else:
            text = tr("{name} scores {points}.", **facts)
        self._add(events.PointsAwarded, text, seat, points, note)

    def zones_activated(self, seat: int, board: Board, activated: Collection[str]) -> None:
        parcels = tuple(parcel for parcel in board.zones if parcel in activated)
        zones = joined(tr("{kind:term} {at}", kind=board.tile(at), at=at) for at in parcels)
        text = tr("{name} activates {zones}.", name=self.names[seat], zones=zones)
        self._add(events.ZonesActivated, text, seat, parcels)

    def activations_declined(self, seat: int, parcels: tuple[str, ...]) -> None:
        facts = {"name": self.names[seat], "parcels": parcels}
        text = tr("{name} declines what is left from {parcels:and}.", **facts)
        self._add(events.ActivationsDeclined, text, seat, parcels)

    def player_finished(self, seat: int) -> None:
        self._add(events.PlayerFinished, tr("{name} is done.", name=self.names[seat]), seat)

    def hands_passed(self, direction: str) -> None:
        if len(self.names) == 1:
            text = tr("The hand comes back.")
        else:
            text = tr("Hands pass left.") if direction == "left" else tr("Hands pass right.")
        self._add(events.HandsPassed, text, direction)

    def bonus_won(self, seat: int, tile: BonusTile) -> None:
        facts = {"tile": tile.id, "goal": tile.goal, "reward": tile.reward}
        text = tr("{name} wins {tile:term} ({goal}): {reward}.", name=self.names[seat], **facts)
        self._add(events.BonusWon, text, seat, tile.id, tile.money)

    def round_started(self, number: int) -> None:
        text = tr("Round {round} begins with new hands.", round=number)
        self._add(events.RoundStarted, text, number)

    def die_rolled(self, moment: Moment, symbol: str) -> None:
        facts = {"round": moment.round, "turn": moment.turn, "symbol": symbol}
        text = tr("Round {round}, turn {turn}: the die shows {symbol:a}.", **facts)
        self._add(events.DieRolled, text, moment.round, moment.turn, symbol)

    def game_over(self, standing: Standing) -> None:
        totals, winners = tuple(sheet.total for sheet in standing.sheets()), standing.winners()
        facts = {
            "names": joined(self.names[seat] for seat in winners or (0,)),
            "points": in_points(max(totals)),
            "target": standing.rules.variant.target,
        }
        if not winners:
            text = tr("The game is over: {names} has {points}, and needed {target}.", **facts)
        elif len(winners) == 1:
            text = tr("The game is over: {names} wins with {points}.", **facts)
        else:
            text = tr("The game is over: {names} share the win with {points}.", **facts)
        self._add(events.GameOver, text, totals, winners)

    def _earned(self, seat: int, amount: int, source: str, parcels: tuple[str, ...]) -> None:
        facts = {"name": self.names[seat], "amount": amount, "source": source}
        text = tr("{name} earns ${amount} from {source}.", **facts)
        self._add(events.IncomeEarned, text, seat, amount, parcels)

    def _add(self, kind: type[Event], *fields: Any) -> None:
        self.events.append(kind(*fields, step=self.step))


def face_down(event: Event, names: tuple[str, ...]) -> Event:
    """An event as other seats hear of it."""
    if not isinstance(event, events.ZoneDiscarded):
        return event
    return evolve(event, zone=None, text=_discards(names[event.player], None, event.amount))


def _discards(name: str, zone: str | None, amount: int) -> str:
    if zone is None:
        return tr("{name} discards a zone for ${amount}.", name=name, amount=amount)
    return tr("{name} discards {zone:a} zone for ${amount}.", name=name, zone=zone, amount=amount)


def _tiles(board: Board, parcels: Iterable[str]) -> str:
    return joined(tr("the {kind:term} on {at}", kind=board.tile(at), at=at) for at in parcels)
