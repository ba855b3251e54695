"""Games without secrets: what a spectator knows, replayed with no guess at the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from attrs import evolve

from .._play.actions import Action, Choose, Discard, PlaceZone
from .._play.box import zones_in_box
from .._play.calendar import passing
from .._play.deal import Deal, batched, blank_draws, draw_in_force, draws_of, with_draws
from .._play.decks import SOME_SECRET, Draws, filled
from .._play.reducer import apply, events_of
from .._play.rules import Rules
from .._play.seat import Zones
from .._play.state import State
from .._vocabulary.errors import InvalidArgument, PluginError
from ..events import Event, ZoneDiscarded
from .sampling import known_draws
from .view import view


class Transcript:
    """Replays a game whose hands are not known, as far as some deal could explain it.

    :param hands: those that its start gives.
    """

    def __init__(self, rules: Rules, hands: Sequence[Zones | None]) -> None:
        self._hands = [None if hand is None else Counter(hand) for hand in hands]
        self._box = Counter(zones_in_box(rules.variant, len(hands)))
        self._rest = self._box - Counter(zone for hand in hands for zone in hand or ())

    def apply(self, state: State, action: Action) -> State:
        """The state after one more action."""
        if state.turn and not state.die:
            raise InvalidArgument(f"the deal has no roll for {state._table.moment}")
        if isinstance(action, Discard) and action.zone is None:
            _check_face_down(state, action)
        later = apply(state, action)
        if isinstance(action, PlaceZone | Discard) and action.zone is not None:
            self._take(state, action.player, action.zone)
        elif isinstance(action, Choose) and action.name is None:
            deck = next(deck for deck in state.rules.decks if deck.id == action.source)
            if state.rules._lookups.secrets.isdisjoint(deck.cards):
                raise InvalidArgument(f"no card of {deck.id!r} is secret, so name the one kept")
        return later

    def _take(self, state: State, seat: int, zone: str) -> None:
        start, now, hand = state._table.setup.start.moment, state._table.moment, None
        if now.round == start.round:
            _, shift = passing(state.rules.variant, now.round)
            hand = self._hands[
                (seat - shift * (now.next_turn - start.next_turn)) % len(self._hands)
            ]
        pile = self._rest if hand is None else hand
        if not pile[zone]:
            cause = f"this game has only {self._box[zone]} {zone} zones"
            if hand is not None:
                cause = f"by the start's hands, {state.names[seat]} holds no {zone} zone"
            raise InvalidArgument(f"no deal could explain this: {cause}")
        pile[zone] -= 1


def _check_face_down(state: State, action: Discard) -> None:
    """Refuse a hidden discard unless the same would follow from any zone."""
    if not (rules := [rule.id for rule in state._table.binding[action.player].react]):
        return

    def sequel(zone: str) -> tuple[object, ...]:
        discard = Discard(action.player, zone)
        events: list[Event] = [*events_of(state, discard)]
        return apply(state, discard)._seats, *(
            e for e in events if not isinstance(e, ZoneDiscarded)
        )

    problem = f"a play rule ({', '.join(rules)}) depends on which zone was discarded, a secret"
    try:
        if {*map(sequel, {*zones_in_box(state.rules.variant, 1)})} != {sequel(action.zone)}:
            raise InvalidArgument(problem)
    except PluginError as error:
        raise InvalidArgument(problem) from error


def check_ending(state: State) -> None:
    """Refuse a game without secrets that would stop on a guess."""
    if state.is_over and any(None in seat.holdings.all_cards for seat in state._seats):
        raise InvalidArgument("a finished game shows every card, or it could not be scored")
    needs_roll = any(
        rules.each_turn or (state.turn == 1 and rules.react) for rules in state._table.binding
    )
    if state.turn and not state.die and needs_roll:
        raise InvalidArgument(f"a play rule may need the roll for {state._table.moment}")


def public_deal(state: State) -> Deal:
    """What a spectator knows of a game's deal: the rolls and the open cards so far."""
    seen, turns = view(state, None), state.rules.variant.turns
    known = (None,) * state._table.setup.start.moment.turns_before + seen.rolls
    unfinished = known[len(known) - len(known) % turns :]
    rolls = (*batched(known, turns), *[unfinished] * bool(unfinished))
    deal = Deal((), rolls, state.deal.bonus_tiles)  # type: ignore[arg-type]
    draws = [known_draws(seen, index, None) for index in range(len(state.rules.decks))]
    return with_draws(deal, state.rules, draws)


def public_action(action: Action, public: State) -> Action:
    """An action as a spectator knows it, given the state without secrets that it is played in."""
    if isinstance(action, Discard):
        return evolve(action, zone=None)  # type: ignore[arg-type]
    if (
        isinstance(action, Choose)
        and action.source in public._seats[action.player].decisions.keeping
    ):
        index, deck = next(
            (n, d) for n, d in enumerate(public.rules.decks) if d.id == action.source
        )
        shown = draw_in_force(public.deal, deck, index, public._table.moment)[action.player]
        return action if action.name in shown else evolve(action, name=None)  # type: ignore[arg-type]
    return action


def completed(deal: Deal, rules: Rules, filler: Deal, turns_before: int) -> Deal:
    """A deal without secrets with its gaps filled in, so that it can be checked like any other."""
    rolls = [*map(list, deal.rolls)]
    for index, symbol in enumerate(chain(*filler.rolls)):
        number, turn = divmod(index, rules.variant.turns)
        if number == len(rolls):
            rolls.append([])
        if turn == len(rolls[number]) and number + 1 >= len(deal.rolls):
            rolls[number].append(symbol)
        elif index < turns_before and turn < len(rolls[number]):
            rolls[number][turn] = rolls[number][turn] or symbol
    whole = evolve(deal, hands=filler.hands, rolls=tuple(map(tuple, rolls)))
    seats = len(filler.hands[0])
    draws = [_completed_draws(deal, rules, index, seats) for index in range(len(rules.decks))]
    whole = with_draws(whole, rules, draws)
    return evolve(whole, cards=whole.cards or deal.cards, decks={**deal.decks, **whole.decks})


def _completed_draws(deal: Deal, rules: Rules, index: int, seats: int) -> Draws:
    deck = rules.decks[index]
    unknown = None if deck.keep else SOME_SECRET
    known = tuple(
        tuple(tuple(card or unknown for card in row) for row in draw)
        for draw in draws_of(deal, deck)
    )
    return filled(deck, blank_draws(rules, index, seats, known), list, rules._lookups.secrets)
