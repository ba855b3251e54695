"""What a seat's activations and offers can do, and whether it has anything left to decide."""

from collections.abc import Iterator, Sequence

from .._board import places
from .._board.sets import ALL_EDGES, ALL_PARCELS
from .._rules.behaviour import Ability
from .._rules.effects import Option
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import packed
from . import refusals
from .asking import options_of
from .conditions import building, paving
from .effects import apply_effect
from .refusals import Refused
from .seat import NOTHING_LEFT, Activated, Offered, Seat, Use
from .story import Story
from .turn import Turn


def settle(turn: Turn) -> Seat:
    """The seat with what it could do now. If that is nothing, its step is over."""
    uses = _uses(turn) if turn.activations or turn.offers else ()
    for use in uses:
        if use.targets or use.options:
            return turn.seat(uses)
    if turn.must_play or turn.keeping:
        return turn.seat(uses)
    return packed(Seat, (turn.holdings(), NOTHING_LEFT, turn.sent, ()))


def _uses(turn: Turn) -> tuple[Use, ...]:
    """A build that has begun comes first, then a required offer, and then all else at once.

    Either of the first two lapses if it has nothing that it could do.
    """
    if turn.activations and turn.activations[0].required:
        if (begun := _use(turn, turn.activations[0])).targets:
            return (begun,)
        turn.activations = turn.activations[1:]
    optional, required = [], []
    for offer in turn.offers:
        use = _use(turn, offer)
        if not offer.required:
            optional.append(use)
        elif use.options:
            required.append(use)
        else:
            turn.use_up(offer)
    if required or turn.must_play:
        return tuple(required or optional)
    free = []
    for activation in turn.activations:
        free.append(_use(turn, activation))
    return tuple(free + optional)


def _use(turn: Turn, by: Activated | Offered) -> Use:
    if by.ability:
        return Use(by, (), tuple(_legal_options(turn, by, by.ability)))
    assert isinstance(by, Activated)
    if by.piece == SIDEWALK:
        targets = places.edges_in(turn.board, paving(turn, SIDEWALK, by, ALL_EDGES)[0])
    else:
        targets = places.parcels_in(turn.board, building(turn, by.piece, by, ALL_PARCELS)[0])
    return packed(Use, (by, targets, ()))


def _offered(turn: Turn, by: Activated | Offered, ability: Ability) -> Sequence[Option]:
    return options_of(turn, ability, by.at, isinstance(by, Activated))


def _legal_options(turn: Turn, by: Activated | Offered, ability: Ability) -> Iterator[Option]:
    """An option is legal if it can be taken, so each is tried on a copy of the seat."""
    spent = Turn(turn.table, turn.player, turn.seat())
    spent.use_up(by)
    seat = spent.seat()
    for option in _offered(turn, by, ability):
        try:
            _apply(Turn(turn.table, turn.player, seat), option, by.source, ability)
        except Refused:
            continue
        yield option


def take_option(
    turn: Turn, by: Activated | Offered, ability: Ability, name: str, at: str | None
) -> None:
    """Take the option that a player means. If it is not legal, taking it will say why."""

    def meant(options: Sequence[Option]) -> Option | None:
        return next((each for each in options if (each.name, each.at) == (name, at)), None)

    legal = [option for use in turn.uses if use.by.source == by.source for option in use.options]
    if not (option := meant(legal) or meant(_offered(turn, by, ability))):
        raise refusals.not_offered(by, name, at)
    turn.use_up(by)
    turn.tell(Story.option_taken, ability.id, name, at)
    _apply(turn, option, by.source, ability)


def _apply(turn: Turn, option: Option, source: str, ability: Ability) -> None:
    for effect in option.effects:
        apply_effect(turn, effect, source, ability.id)
