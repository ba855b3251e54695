"""What activated zones can do, whether their kind says so as data or as an Ability's code."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from .._board.places import EVERYWHERE, NOWHERE, Places
from .._rules.behaviour import options_of
from .._rules.effects import Option
from .._rules.lookups import Activated
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .conditions import paving, putting
from .effects import apply_effect
from .refusals import Refused
from .seat import Seat, make_seat
from .turn import Turn


def settle(turn: Turn) -> Seat:
    """The seat, with what each of its activations could do now. If none could, all are dropped."""
    board, money, awards, activations = turn.board, turn.money, turn.awards, turn.activations
    targets: tuple[Places, ...] = ()
    options: tuple[tuple[str, Option], ...] = ()
    for each in activations:
        if each.ability:
            options += _legal_options(turn, each)
            targets += (NOWHERE,)
            continue
        rule = paving if each.piece == SIDEWALK else putting
        targets += (rule(turn, each.piece, EVERYWHERE, each)[-1],)
        if each.must_go_on:  # Only the first can have begun.
            if not targets[-1]:  # A play rule has left it nowhere to go on, so it lapses.
                turn.activations = activations[1:]
                return settle(turn)
            targets += (NOWHERE,) * (len(activations) - 1)  # The others must wait.
            break
    if activations and (any(targets) or options):
        return make_seat((board, money, awards, activations, turn.reactivated, targets, options))
    return make_seat((board, money, awards, (), (), (), ()))


def take_option(turn: Turn, used: Activated, name: str, at: str) -> None:
    """Take the option that a player means. If it is not legal, taking it will say why."""
    if not used.ability or name not in used.ability.choices:
        raise refusals.wrong_piece(used, name)
    for source, option in chain(turn.options, _offered(turn, used)):
        if (source, option.name, option.at) == (used.source, name, at):
            return _take(turn, used, option)
    raise refusals.not_offered(used, name, at)


def _take(turn: Turn, used: Activated, option: Option) -> None:
    turn.use_up(used)
    for effect in option.effects:
        apply_effect(turn, effect, used.source)


def _offered(turn: Turn, used: Activated) -> Iterator[tuple[str, Option]]:
    for option in options_of(used.ability, turn.context(), used.source) if used.ability else ():
        yield used.source, option


def _legal_options(turn: Turn, used: Activated) -> tuple[tuple[str, Option], ...]:
    legal, seat = [], turn.seat()
    for source, option in _offered(turn, used):
        with suppress(Refused):
            _take(Turn(turn.table, turn.player, seat), used, option)
            legal.append((source, option))
    return tuple(legal)
