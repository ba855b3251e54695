"""Views and events from their JSON forms, for a client in another process."""

from collections import Counter

from attrs import evolve, frozen

from .. import events
from .._engine.abilities import settle
from .._engine.calendar import Start, moment_at
from .._engine.deal import deal_faults
from .._engine.notes import check_seats, seat_names
from .._engine.sampling import sample_state
from .._engine.seat import NO_HAND, Pending, Seat, holding, resumed, seat_number
from .._engine.table import Table, replaced, set_up
from .._engine.turn import Turn
from .._engine.view import Knowledge, View, knowledge_of, view
from .._plugins.registry import Registry
from .._rules.rules import Rules, lookups_of
from .._rules.scoring import ScoreItem
from .._vocabulary.errors import InvalidArgument, InvalidLog
from .lookup import find_rules
from .position import Tiles, read_board
from .record import Record
from .strict import converter, structure, tagged

_EVENTS: dict[str, type[events.Event]] = {
    kind.type: kind for name in events.__all__ if hasattr(kind := vars(events)[name], "type")
}
# The keys that are not read follow from those that are, or come from a later release.
_OPEN_ENDED = converter.copy(forbid_extra_keys=False)


@frozen
class _Named:
    id: str


@frozen
class _Seated:
    name: str


@frozen(kw_only=True)
class _Holdings(Tiles):
    money: int
    awards: tuple[ScoreItem, ...]
    pending: Pending
    reactivated: tuple[str, ...]


@frozen
class _Memory:
    first_step: int
    had_played: tuple[int, ...]
    bonus_tiles: tuple[str | None, ...]
    bonus_winners: tuple[tuple[int, ...], ...]
    began: tuple[_Holdings, ...]
    own: _Holdings | None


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
    cards: tuple[str | None, ...]
    content: Record | None
    memory: _Memory


def event_from_dict(data: object) -> events.Event:
    """The inverse of :meth:`.Event.to_dict`. Keys that it does not know are ignored.

    :raises InvalidArgument: if the shape is wrong, or the type is unknown to this release.
    """
    try:
        return structure(data, tagged(data, _EVENTS, "event", "event"), "event", _OPEN_ENDED)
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
        rules = find_rules(registry, given.variant.id, given.layout.id, given.content, seats)
        check_seats(rules.variant, seats)
        return _explained(given, rules)
    except InvalidLog as error:
        raise InvalidArgument(f"this view cannot be read: {error}") from None


def _explained(given: _View, rules: Rules) -> View:
    """The view, if its parts fit together: which they do if some state would give it."""
    problem = "no game could give this view, as its parts disagree"
    variant, memory = rules.variant, given.memory
    if not 0 <= memory.first_step <= given.step < variant.rounds * (variant.turns + 1):
        raise InvalidArgument(problem)
    try:
        seen = _view(given, rules)
        # Only a bonus or a start position gives activations before anyone has played.
        played = memory.had_played if given.step == memory.first_step else ()
        early = [n for n, each in enumerate(memory.began) if each.pending and n not in played]
        state = sample_state(seen, 0)
        again, seats = view(state, seen.player), len(seen.names)
        start = knowledge_of(seen).table.setup.start
        # A log without secrets may stop before a roll.
        rolls = again.rolls[:-1] if seen.turn and not seen.die else again.rolls
        if (
            evolve(again, rolls=rolls) == seen
            and seen.die in (None, *rolls[-1:])
            and (seen.hand, seen.discards) == (given.hand, given.discards)
            and not (early and (seen.turn or seen.is_over))
            and state.deal.bonus_tiles == memory.bonus_tiles
            and not any(deal_faults(state.deal, rules, seats, tiles_optional=True, start=start))
        ):
            return seen
    except (LookupError, ValueError, StopIteration) as error:
        raise InvalidArgument(problem) from error
    raise InvalidArgument(problem)


def _view(given: _View, rules: Rules) -> View:
    memory, variant = given.memory, rules.variant
    names = seat_names([each.name for each in given.players], len(memory.began))
    start = Start(moment_at(variant, memory.first_step), memory.had_played)
    setup = set_up(rules, names, start, memory.bonus_tiles, given.cards)
    seats = tuple(_seat(rules, each, "$.memory.began") for each in memory.began)
    table = Table(setup, moment_at(variant, given.step), given.die, seats, memory.bonus_winners)
    known = Knowledge(table, seats)
    if given.player is not None and memory.own:
        player, turns = seat_number(given.player, len(names)), len(given.placed)
        # A zone that has left the hand in this turn, and was not discarded, was placed.
        left = Counter(given.hands_held[turns] if table.moment.turn else ()) - Counter(given.hand)
        placed = [*(row[player] for row in given.placed), next(iter(left), None)]
        discards = dict(enumerate(given.discards))
        hands = [
            holding(held, discards.get(turn) or placed[turn], not discards.get(turn))
            for turn, held in enumerate(given.hands_held)
        ]
        own = settle(Turn(table, player, _seat(rules, memory.own, "$.memory.own")))
        hand = hands[turns] if table.moment.turn else NO_HAND
        known = Knowledge(table, replaced(seats, player, own), hand, tuple(hands[:turns]))
    return View(given.player, given.to_act, given.rolls, given.placed, given.cards, known)


def _seat(rules: Rules, given: _Holdings, path: str) -> Seat:
    seat = Seat(read_board(rules, given, path), given.money, given.awards, (), given.reactivated)
    return resumed(lookups_of(rules), seat, given.pending)
