"""What activated zones can do, whether their kind says so as data or as an Ability's code."""

from collections.abc import Sequence

from .._board import places
from .._rules.behaviour import options_of
from .._rules.effects import Effect, Option, Pave, Put
from .._rules.kinds import ZoneKind
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .conditions import building, require
from .effects import attempt
from .refusals import Refused
from .seat import Activation, Seat
from .turn import Turn


def settle(turn: Turn) -> Seat:
    """The seat that a turn has become, with what each of its activations could do now."""
    activations = _survey(turn) if turn.pending else ()
    return Seat(
        turn.board, turn.money, turn.awards, turn.hand, turn.pick, activations, turn.reactivated
    )


def must_go_on(turn: Turn, activation: Activation) -> bool:
    """Whether an activation has begun, and has not yet built as many pieces as it must."""
    return 0 < activation.built < turn.lookups.able_zones[activation.zone].at_least


def effects_of(turn: Turn, activation: Activation, piece: str, place: str) -> Sequence[Effect]:
    """What a use of an activation does, or else the reason against it."""
    source, zone = activation.source, turn.lookups.able_zones[activation.zone]
    if zone.ability:
        ability = turn.lookups.abilities[zone.ability]
        if piece not in ability.choices:
            raise refusals.wrong_piece(turn, piece, source)
        for option in activation.options:
            if (option.name, option.at) == (piece, place):
                return option.effects
        for option in options_of(ability, turn.context(), source):
            if (option.name, option.at) == (piece, place) and (why := _try(turn, source, option)):
                raise why
        raise refusals.not_offered(turn, piece, place, source)
    if piece != zone.builds:
        raise refusals.wrong_piece(turn, piece, source)
    if place not in activation.targets:
        require(turn, building(turn, zone, source, activation.built), piece, place, source)
    return (Pave(place) if piece == SIDEWALK else Put(piece, place),)


def _survey(turn: Turn) -> tuple[Activation, ...]:
    """The activations, with their targets. If none has any, all are dropped, and the turn ends."""
    activations = []
    is_usable = is_held = False
    for source, built in turn.pending.items():
        zone = turn.lookups.able_zones[turn.board.tile(source) or ""]
        if is_held:
            activation = Activation(source, zone.id, zone.builds or zone.ability or "", 0, ())
        else:
            activation = _activation(turn, zone, source, built)
        if built and must_go_on(turn, activation):
            if not activation.targets:
                continue  # A play rule has left it nowhere to go on, so it lapses.
            is_held = True
        if activation.targets:
            is_usable = True
        activations.append(activation)
    return tuple(activations) if is_usable else ()


def _activation(turn: Turn, zone: ZoneKind, source: str, built: int) -> Activation:
    if zone.builds:
        targets = places.passing(turn.board, building(turn, zone, source, built), zone.builds)
        return Activation(source, zone.id, zone.builds, built, targets)
    ability = turn.lookups.abilities[zone.ability or ""]
    offered = options_of(ability, turn.context(), source)
    options = tuple([option for option in offered if not _try(turn, source, option)])
    targets = tuple(dict.fromkeys([option.at for option in options]))
    return Activation(source, zone.id, ability.id, built, targets, options)


def _try(turn: Turn, source: str, option: Option) -> Refused | None:
    """The reason that an option's effects cannot all be applied, if there is one."""
    trial = turn.trial()
    trial.use(source, at_most=1)
    try:
        for effect in option.effects:
            attempt(trial, effect, source)
    except Refused as reason:
        return reason
    return None
