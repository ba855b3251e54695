"""Games without secrets: what a spectator knows, replayed with no guess at the rest."""

from collections import Counter
from itertools import chain

from attrs import evolve

from .._rules.rules import Rules
from .._vocabulary.errors import InvalidArgument, PluginError
from ..events import Event, ZoneDiscarded
from .actions import Action, Discard, PlaceZone
from .calendar import passing
from .deal import Deal, batched, box, draw_deal, generator
from .game import Game, Heading, extend
from .position import Position
from .reducer import events_of
from .start import first_state, start_of, with_position
from .state import State, moment_of_state
from .view import view


class Transcript:
    """Replays a game whose hands are not known, as far as some deal could explain it."""

    def __init__(self, game: Game) -> None:
        given = game.start.hands if game.start else [None] * len(game.names)
        self._hands = [None if hand is None else Counter(hand) for hand in given]
        self._box = Counter(box(game.rules.variant, len(given)))
        self._rest = self._box - Counter(zone for hand in given for zone in hand or ())

    def extend(self, game: Game, action: Action, comment: str | None) -> Game:
        """The game with one more action."""
        state = game.state
        if state.turn and not state.die:
            raise InvalidArgument(f"the deal has no roll for {moment_of_state(state)}")
        if isinstance(action, Discard) and action.zone is None:
            _check_face_down(state, action)
        later = extend(game, action, comment)
        if isinstance(action, PlaceZone | Discard) and action.zone is not None:
            self._take(game, action.player, action.zone)
        return later

    def _take(self, game: Game, seat: int, zone: str) -> None:
        state, start, hand = game.state, start_of(game.start).moment, None
        if state.round == start.round:
            _, shift = passing(game.rules.variant, state.round)
            passes = (state.turn or 1) - (start.turn or 1)
            hand = self._hands[(seat - shift * passes) % len(self._hands)]
        pile = self._rest if hand is None else hand
        if not pile[zone]:
            cause = f"this game has only {self._box[zone]} {zone} zones"
            if hand is not None:
                cause = f"by the start's hands, {game.names[seat]} holds no {zone} zone"
            raise InvalidArgument(f"no deal could explain this: {cause}")
        pile[zone] -= 1


def _reacts(state: State, seat: int) -> list[str]:
    return [rule.id for rule in state._table.setup.play_rules[seat] if rule.react]


def _check_face_down(state: State, action: Discard) -> None:
    """Refuse a hidden discard unless the same would follow from any zone."""
    seat = action.player
    if type(seat) is not int or seat not in state.to_act or not (rules := _reacts(state, seat)):
        return

    def sequel(discard: Discard) -> tuple[Event, ...]:
        return tuple(e for e in events_of(state, discard) if not isinstance(e, ZoneDiscarded))

    outcomes = {sequel(Discard(seat, zone)) for zone in {*box(state.rules.variant, 1)}}
    problem = f"a play rule ({', '.join(rules)}) depends on which zone was discarded, a secret"
    try:
        if outcomes != {sequel(action)}:
            raise InvalidArgument(problem)
    except PluginError as error:
        raise InvalidArgument(problem) from error


def check_ending(game: Game) -> None:
    """Refuse a game without secrets that would stop on a guess."""
    state = game.state
    if state.is_over and None in game.deal.cards:
        raise InvalidArgument("a finished game shows every card, or it could not be scored")
    if state.turn == 1 and not state.die and any(_reacts(state, seat) for seat in state.to_act):
        raise InvalidArgument(f"a play rule may need the roll for {moment_of_state(state)}")


def completed(deal: Deal, rules: Rules, seats: int, start: Position | None) -> Deal:
    """A deal without secrets with its gaps filled in, so that it can be checked like any other."""
    variant, chance = rules.variant, generator(0)
    filler = draw_deal(rules, seats, chance)
    filler = with_position(filler, start, chance) if start else filler
    past, rolls = start_of(start).turns_before(variant), [*map(list, deal.rolls)]
    for index, symbol in enumerate(chain(*filler.rolls)):
        number, turn = divmod(index, variant.turns)
        if number == len(rolls):
            rolls.append([])
        if turn == len(rolls[number]) and number + 1 >= len(deal.rolls):
            rolls[number].append(symbol)
        elif index < past and turn < len(rolls[number]):
            rolls[number][turn] = rolls[number][turn] or symbol
    spare = [card.id for card in rules.cards if card.secret and card.id not in deal.cards]
    cards = tuple(card or (spare.pop() if spare else None) for card in deal.cards)
    return Deal(filler.hands, tuple(map(tuple, rolls)), deal.bonus_tiles, cards)


def face_down(position: Position) -> Position:
    """A position without its hands and secret cards."""
    secret = {card.id for card in position.rules.cards if card.secret}
    cards = tuple(None if card in secret else card for card in position.cards)
    return evolve(position, hands=(None,) * len(cards), cards=cards)


def without_secrets(game: Game) -> Game:
    """What a spectator knows of a game: its finished steps, and the rolls so far."""
    seen, turns = view(game.state, None), game.rules.variant.turns
    known = (None,) * start_of(game.start).turns_before(game.rules.variant) + seen.rolls
    unfinished = known[len(known) - len(known) % turns :]
    rolls = (*batched(known, turns), *[unfinished] * bool(unfinished))
    deal = Deal((), rolls, game.deal.bonus_tiles, seen.cards)  # type: ignore[arg-type]
    start = game.start and face_down(game.start)
    public = Game(first_state(game.rules, game.names, deal, start), Heading(start=start))
    transcript, comments = Transcript(public), game.comments
    for n, (state, action) in enumerate(zip(game.states(), game.actions, strict=False)):
        if state.step < seen.step:
            hidden = evolve(action, zone=None) if isinstance(action, Discard) else action  # type: ignore[arg-type]
            public = transcript.extend(public, hidden, comments.get(n))
    return public
