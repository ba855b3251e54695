"""Putting what happens into events, each with its sentence.

Play only leaves notes, each a method of ``Story`` and its arguments, so words cost nothing until
somebody asks for them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from .. import events
from .._board.board import Board
from .._rules.behaviour import Card
from .._rules.bonus import BonusTile
from .._rules.effects import Award
from .._rules.scoring import in_points
from .._vocabulary.errors import LimitExceeded
from .._vocabulary.messages import joined, term, tr, translated, words_of
from ..events import Event
from .calendar import Moment
from .rules import Rules
from .seat import Activated, Offered
from .standing import Standing

Note = tuple[Any, ...]
Notes = list[Note]


class Story:
    """The events so far, and a method for each thing that can happen."""

    def __init__(self, names: tuple[str, ...], step: int, rules: Rules) -> None:
        self.names, self.step, self.rules = names, step, rules
        self.events: list[Event] = []

    def step_begun(self, step: int) -> None:
        self.step = step

    def money_paid(self, seat: int, amount: int) -> None:
        text = tr("{name} pays ${amount}.", name=self.names[seat], amount=amount)
        self._add(events.MoneyPaid, text, seat, amount)

    def money_earned(self, seat: int, amount: int, board: Board, source: str) -> None:
        parcels = (source,) if source in board.covered else ()
        if amount:
            self._earned(
                seat, amount, _tiles(board, parcels) if parcels else self._named(source), parcels
            )

    def income_earned(
        self, seat: int, amount: int, board: Board, at: str, paid: Mapping[str, int]
    ) -> None:
        parcels = tuple(parcel for parcel in (at, *board.neighbours(at)) if parcel in paid)
        self._earned(seat, amount, _tiles(board, parcels), parcels)

    def counter_changed(self, seat: int, counter: str, amount: int, value: int) -> None:
        facts = {
            "name": self.names[seat],
            "counter": counter,
            "amount": abs(amount),
            "value": value,
        }
        if amount > 0:
            text = tr("{name} gains {amount} {counter:term}, and has {value}.", **facts)
        else:
            text = tr("{name} loses {amount} {counter:term}, and has {value}.", **facts)
        self._add(events.CounterChanged, text, seat, str(counter), amount, value)

    def zone_discarded(self, seat: int, amount: int, zone: str | None) -> None:
        facts = {"name": self.names[seat], "zone": zone, "amount": amount}
        if zone is None:
            text = tr("{name} discards a zone for ${amount}.", **facts)
        else:
            text = tr("{name} discards {zone:a} zone for ${amount}.", **facts)
        self._add(events.ZoneDiscarded, text, seat, zone, amount)

    def zone_placed(self, seat: int, board: Board, at: str) -> None:
        kind = board.tile(at)
        text = tr("{name} places {kind:a} zone on {at}.", name=self.names[seat], kind=kind, at=at)
        self._add(events.ZonePlaced, text, seat, kind, at)

    def zone_put(self, seat: int, board: Board, at: str, source: str, old: str | None) -> None:
        facts = self._tile(seat, board, at, source) | {"old": old}
        if old is None:
            text = tr("{name} puts {kind:a} zone on {at}, from {source}.", **facts)
        else:
            text = tr("{name} turns the {old:term} zone on {at} into {kind:a} zone.", **facts)
        self._add(events.ZonePut, text, seat, facts["kind"], source, at, old)

    def improvement_built(self, seat: int, board: Board, at: str, source: str) -> None:
        facts = self._tile(seat, board, at, source)
        if facts["height"] == 1:
            text = tr("{name} builds {kind:a} on {at}, from {source}.", **facts)
        else:
            text = tr("{name} raises the {kind:term} on {at} to {height}, from {source}.", **facts)
        self._add(events.ImprovementBuilt, text, seat, facts["kind"], source, at, facts["height"])

    def improvement_removed(self, seat: int, before: Board, at: str, source: str) -> None:
        facts = self._tile(seat, before, at, source)
        text = tr("{name} removes {kind:a} on {at}, from {source}.", **facts)
        height = facts["height"] - 1
        self._add(events.ImprovementRemoved, text, seat, facts["kind"], source, at, height)

    def sidewalk_laid(self, seat: int, board: Board, edge: str, source: str) -> None:
        edge = board.canonical_edge(edge)
        facts = {"name": self.names[seat], "edge": edge, "source": self._named(source)}
        text = tr("{name} lays a sidewalk on {edge}, from {source}.", **facts)
        self._add(events.SidewalkLaid, text, seat, source, edge)

    def points_awarded(self, seat: int, award: Award, rule: str) -> None:
        points, note = in_points(award.points), translated(award.note)
        facts = {"name": self.names[seat], "points": points, "note": note}
        if note:
            text = tr("{name} scores {points} ({note}).", **facts)
        else:
            text = tr("{name} scores {points}.", **facts)
        self._add(events.PointsAwarded, text, seat, award.points, award.note, rule)

    def zones_activated(self, seat: int, board: Board, fresh: Iterable[Activated]) -> None:
        activated = {each.source for each in fresh}
        parcels = tuple(parcel for parcel in board.zones if parcel in activated)
        zones = joined(tr("{kind:term} {at}", kind=board.tile(at), at=at) for at in parcels)
        text = tr("{name} activates {zones}.", name=self.names[seat], zones=zones)
        self._add(events.ZonesActivated, text, seat, parcels)

    def option_taken(self, seat: int, ability: str, choice: str, at: str | None) -> None:
        facts = {"name": self.names[seat], "choice": choice, "at": at}
        if at is None:
            text = tr("{name} chooses {choice:term}.", **facts)
        else:
            text = tr("{name} chooses {choice:term} on {at}.", **facts)
        self._add(events.OptionTaken, text, seat, ability, choice, at)

    def offer_opened(self, seat: int, offer: Offered) -> None:
        facts = {"name": self.names[seat], "text": translated(offer.ability.text)}
        if offer.required:
            text = tr("{name} must choose: {text}", **facts)
        else:
            text = tr("{name} may choose: {text}", **facts)
        self._add(events.OfferOpened, text, seat, offer.source, offer.at, offer.required)

    def effects_sent(self, seat: int, to: int, rule: str) -> None:
        facts = {"name": self.names[seat], "other": self.names[to], "source": self._named(rule)}
        text = tr("{name} sends the effects of {source:term} to {other}.", **facts)
        self._add(events.EffectsSent, text, seat, to, rule)

    def card_drawn(self, seat: int | None, deck: str, card: Card | None) -> None:
        if seat is None:
            text = tr("{card} comes into force for everyone.", card=_card(card))
        else:
            text = tr("{name} draws {card}.", name=self.names[seat], card=_card(card))
        self._add(events.CardDrawn, text, seat, deck, card and card.id)

    def card_kept(self, seat: int, deck: str, card: Card | None) -> None:
        text = tr("{name} keeps {card}.", name=self.names[seat], card=_card(card))
        self._add(events.CardKept, text, seat, deck, card and card.id)

    def activations_declined(
        self, seat: int, activations: Iterable[Activated], offers: Iterable[Offered]
    ) -> None:
        parcels = tuple(each.source for each in activations)
        abilities = tuple(each.source for each in offers)
        facts = {"name": self.names[seat], "parcels": [*parcels, *map(self._named, abilities)]}
        text = tr("{name} declines what is left from {parcels:and}.", **facts)
        self._add(events.ActivationsDeclined, text, seat, parcels, abilities)

    def player_finished(self, seat: int) -> None:
        self._add(events.PlayerFinished, tr("{name} is done.", name=self.names[seat]), seat)

    def hands_passed(self, direction: str) -> None:
        if direction == "none":
            return
        if len(self.names) == 1:
            text = tr("The hand comes back.")
        else:
            text = tr("Hands pass left.") if direction == "left" else tr("Hands pass right.")
        self._add(events.HandsPassed, text, direction)

    def bonus_won(self, seat: int, amount: int, tile: BonusTile) -> None:
        facts = {"tile": tile.id, "goal": tile.goal, "reward": tile.reward}
        text = tr("{name} wins {tile:term} ({goal}): {reward}.", name=self.names[seat], **facts)
        self._add(events.BonusWon, text, seat, tile.id, amount)

    def round_started(self, number: int) -> None:
        text = tr("Round {round} begins with new hands.", round=number)
        self._add(events.RoundStarted, text, number)

    def die_rolled(self, moment: Moment, symbol: str) -> None:
        facts = {"round": moment.round, "turn": moment.turn, "symbol": symbol}
        text = tr("Round {round}, turn {turn}: the die shows {symbol:a}.", **facts)
        self._add(events.DieRolled, text, moment.round, moment.turn, symbol)

    def game_over(self, standing: Standing) -> None:
        try:
            totals, winners = tuple(sheet.total for sheet in standing.sheets()), standing.winners()
        except LimitExceeded:
            self._add(events.GameOver, tr("The game is over, and cannot be scored."), (), ())
            return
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

    def _named(self, source: str) -> str:
        """A parcel, or a rule or an ability as players know it: by its card, if it has one."""
        for card in self.rules.cards if ":" in source else ():
            if source in (card.rule and card.rule.id, card.ability and card.ability.id):
                return _card(card)
        return _short(source)

    def _tile(self, seat: int, board: Board, at: str, source: str) -> dict[str, Any]:
        tile = {"kind": board.tile(at), "height": board.height(at), "at": at}
        return tile | {"name": self.names[seat], "source": self._named(source)}

    def _earned(self, seat: int, amount: int, source: str, parcels: tuple[str, ...]) -> None:
        facts = {"name": self.names[seat], "amount": amount, "source": source}
        text = tr("{name} earns ${amount} from {source}.", **facts)
        self._add(events.IncomeEarned, text, seat, amount, parcels)

    def _add(self, kind: type[Event], *fields: Any) -> None:
        self.events.append(kind(*fields, step=self.step))


_HEARD = (Story.zone_placed, Story.zone_discarded, Story.improvement_built, Story.sidewalk_laid)


def told(
    notes: Iterable[Note], names: tuple[str, ...], step: int, rules: Rules
) -> tuple[Event, ...]:
    """The events of some notes, in the chosen language and the words of some rules."""
    story = Story(names, step, rules)
    with words_of(rules):
        for telling, *facts in notes:
            telling(story, *facts)
    return tuple(story.events)


def heard_by_rules(notes: Notes) -> Notes:
    """Those of an action's notes that play rules react to."""
    return [note for note in notes if note[0] in _HEARD]


def _card(card: Card | None) -> str:
    if card is None:
        return tr("a secret card")
    return translated(card.name) if card.name else _short(card.id)


def _short(id: str) -> str:
    """An id as its catalogue has it, or else without its namespace."""
    return word if (word := term(id)) != id else id.rpartition(":")[2]


def _tiles(board: Board, parcels: Iterable[str]) -> str:
    return joined(tr("the {kind:term} on {at}", kind=board.tile(at), at=at) for at in parcels)
