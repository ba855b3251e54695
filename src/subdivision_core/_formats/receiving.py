"""Views and events from their JSON forms, for a client in another process."""

from collections import Counter
from random import Random
from typing import Any

from attrs import evolve, frozen

from .. import events
from .._game.errors import InvalidLog
from .._game.notes import check_seats, seat_names
from .._knowledge.sampling import made_up
from .._knowledge.view import View, view
from .._play.calendar import Start
from .._play.deal import deal_faults
from .._play.options import settle
from .._play.rules import Rules
from .._play.seat import NO_HAND, Hand, Seat
from .._play.steps import is_kept, still_to_keep
from .._play.table import Past, Setup, Table, set_table
from .._play.turn import Turn
from .._plugins.registry import Registry
from .._rules.holdings import Cards
from .._vocabulary.checks import seat_number
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.values import replaced
from .lookup import Found
from .parsing import child
from .record import Record
from .seats import SeatDocument, read_seat
from .strict import converter, structure, tagged
from .views import view_to_dict

_EVENTS: dict[str, Any] = {
    kind.type: kind for name in events.__all__ if hasattr(kind := vars(events)[name], "type")
}
_DISAGREES = "no game could give this view, as its parts disagree"
# These depend on the language, or on what is installed.
_WORDS = ("note", "goal", "reward", "rules", "variant", "content")
# The keys that are not read follow from those that are, or come from a later release.
_OPEN_ENDED = converter.copy(forbid_extra_keys=False)


@frozen
class _Named:
    id: str


@frozen
class _Seated:
    name: str


@frozen
class _Memory:
    first_step: int
    had_played: tuple[int, ...]
    bonus_tiles: tuple[str | None, ...]
    bonus_winners: tuple[tuple[int, ...], ...]
    past_cards: tuple[tuple[tuple[Cards, ...], ...], ...]
    drawn: tuple[tuple[Cards, ...], ...]
    began: tuple[SeatDocument, ...]
    own: SeatDocument | None


@frozen
class _View:
    player: int | None
    variant: _Named
    layout: _Named
    step: int
    die: str | None
    to_act: tuple[int, ...]
    players: tuple[_Seated, ...]
    hand: tuple[str, ...]
    rolls: tuple[str, ...]
    hands_held: tuple[tuple[str, ...], ...]
    discards: tuple[str | None, ...]
    placed: tuple[tuple[str | None, ...], ...]
    content: Record | None
    memory: _Memory


def event_from_dict(data: object) -> events.Event:
    """The inverse of :meth:`.Event.to_dict`. Keys that it does not know are ignored.

    :raises InvalidArgument: if the shape is wrong, or the type is unknown to this release.
    """
    try:
        kind: type[events.Event] = tagged(data, _EVENTS, "event", "event")
        return structure(data, kind, "event", _OPEN_ENDED)
    except InvalidLog as error:
        raise InvalidArgument(str(error)) from None


def view_from_dict(data: object, *, registry: Registry | None = None) -> View:
    """The inverse of :func:`view_to_dict`: a real view, for bots and :func:`sample_state`.

    :param registry: where its rules' code is looked up; by default in the installed plugins.
    :raises InvalidArgument: if the shape is wrong, code is missing, or no game could give it.
    """
    try:
        given = structure(data, _View, "$", _OPEN_ENDED)
        seats = len(given.players)
        found = Found(registry, given.variant.id, given.layout.id, given.content, seats)
        check_seats(found.rules.variant, seats)
        seen = _explained(given, found.rules)
        found.require_cards(seen._seats)
    except InvalidLog as error:
        raise InvalidArgument(f"this view cannot be read: {error}") from None
    try:
        expected = view_to_dict(seen)
    except (LookupError, ValueError) as error:
        raise InvalidArgument(_DISAGREES) from error
    if where := _disagreement(expected, data, "$"):
        raise InvalidArgument(f"{_DISAGREES}, at {where}")
    return seen


def _disagreement(expected: object, given: object, path: str) -> str | None:
    """Where some JSON differs from what follows from its own memory, words and new keys aside."""
    if isinstance(expected, dict) and isinstance(given, dict):
        keys = [key for key in expected if key not in _WORDS]
        parts = [(expected[key], given.get(key, ...), child(path, key)) for key in keys]
    elif (
        isinstance(expected, list)
        and isinstance(given, list | tuple)
        and len(given) == len(expected)
    ):
        parts = [(each, given[n], child(path, n)) for n, each in enumerate(expected)]
    else:
        return None if expected == given else path
    return next(filter(None, (_disagreement(*part) for part in parts)), None)


def _explained(given: _View, rules: Rules) -> View:
    """The view, if its parts fit together: which they do if some state would give it."""
    if not 0 <= given.memory.first_step <= given.step < len(rules._lookups.calendar):
        raise InvalidArgument(_DISAGREES)
    try:
        seen = _view(given, rules)
        state, start = made_up(seen, Random(0)), seen._table.setup.start
        again = view(state, seen.player)
        # A log without secrets may stop before a roll.
        rolls = again.rolls[:-1] if seen.turn and not seen.die else again.rolls
        # Other seats may have finished the step, but its own is due just as it stands.
        due = [seat for seat in state.to_act if seat in seen.to_act or seat == seen.player]
        if (
            evolve(again, rolls=rolls, to_act=tuple(due)) == seen
            and (seen.to_act or seen.is_over or seen.player is not None)
            and seen.die in ((None, *rolls[-1:]) if seen.turn else (None,))
            and len(seen.placed) == seen._table.moment.turns_before - start.moment.turns_before
            and not (seen.must_play_zone and (seen._hand.placed or seen._hand.discarded))
            and _could_begin(seen._table)
            and state.deal.bonus_tiles == given.memory.bonus_tiles
            and not any(
                deal_faults(state.deal, rules, len(seen.names), tiles_optional=True, start=start)
            )
        ):
            return seen
    except (LookupError, ValueError, StopIteration) as error:
        raise InvalidArgument(_DISAGREES) from error
    raise InvalidArgument(_DISAGREES)


def _could_begin(table: Table) -> bool:
    """Whether each seat has the zone to play and the cards with which such a step begins."""
    start, moment, decks = table.setup.start, table.moment, table.setup.rules.decks
    played = start.played if moment == start.moment else ()
    return all(
        decisions.must_play == (bool(moment.turn) and player not in played)
        and all(
            len(cards) == deck._in_force or deck.id in decisions.keeping
            for deck, cards in zip(decks, holdings.cards, strict=True)
        )
        for player, (holdings, decisions, _, _) in enumerate(table.seats)
    )


def _view(given: _View, rules: Rules) -> View:
    memory, lookups = given.memory, rules._lookups
    names = seat_names([each.name for each in given.players], len(memory.began))
    start = Start(lookups.calendar[memory.first_step], memory.had_played)
    setup = Setup(rules, names, start, tuple(map(lookups.bonus_tiles.get, memory.bonus_tiles)))
    moment, past = lookups.calendar[given.step], Past(memory.bonus_winners, memory.past_cards)
    began = tuple(read_seat(each, rules, len(names), "$.memory.began") for each in memory.began)
    table = set_table(setup, moment, given.die, past, began)
    began = tuple(_settled(table, player, seat) for player, seat in enumerate(began))
    table = set_table(setup, moment, given.die, past, began)
    if given.player is None or not memory.own:
        return View(table, given.to_act, table.seats, None, given.rolls, given.placed)

    player, turns = seat_number(given.player, len(names)), len(given.placed)
    # A zone that has left the hand in this turn, and was not discarded, was placed.
    left = Counter(given.hands_held[turns] if moment.turn else ()) - Counter(given.hand)
    placed = [*(row[player] for row in given.placed), next(iter(left), None)]
    discards = dict(enumerate(given.discards))
    hands = [
        Hand(held, None if discards.get(turn) else placed[turn], discards.get(turn))
        for turn, held in enumerate(given.hands_held)
    ]
    hand = hands[turns] if moment.turn else NO_HAND
    if moment.phase == "keep":
        drawn = [
            rows[-1] if is_kept(rules, moment, n) else () for n, rows in enumerate(memory.drawn)
        ]
        hand = Hand(drawn=tuple(drawn))
    own = _settled(table, player, read_seat(memory.own, rules, len(names), "$.memory.own"))
    known = given.rolls, given.placed, hand, tuple(hands[:turns]), memory.drawn
    return View(table, given.to_act, replaced(table.seats, player, own), player, *known)


def _settled(table: Table, player: int, seat: Seat) -> Seat:
    turn = Turn(table, player, seat)
    turn.keeping = still_to_keep(table.setup.rules, table.moment, turn.cards)
    return settle(turn)
