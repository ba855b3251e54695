"""What activated zones can do, whether their kind says so as data or as an Ability's code."""

from .._board.places import EVERYWHERE, NOWHERE, Places
from .._rules.behaviour import options_of
from .._rules.effects import Option
from .._rules.lookups import Activated
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .changes import after_use, pave, put
from .conditions import PAVING, PUTTING, first_failed, paving, putting
from .effects import applied
from .refusals import Case, Refused
from .seat import Seat, make_seat
from .story import Story
from .table import Table


def settle(table: Table, player: int, seat: Seat) -> Seat:
    """A seat with what each of its activations could do now. If none could, all are dropped."""
    board, money, awards, hand, pick, activations, reactivated, _, _ = seat
    targets: tuple[Places, ...] = ()
    options: tuple[tuple[str, Option], ...] = ()
    for activation in activations:
        if activation.zone.ability:
            options += _legal_options(table, player, seat, activation)
            targets += (NOWHERE,)
            continue
        rule = paving if activation.piece == SIDEWALK else putting
        targets += (rule(table, player, seat, activation.piece, EVERYWHERE, activation)[-1],)
        if activation.must_go_on:
            if not targets[0]:  # A play rule has left it nowhere to go on, so it lapses.
                return settle(table, player, seat._replace(activations=activations[1:]))
            targets += (NOWHERE,) * (len(activations) - 1)  # The others must wait.
            break
    if not (any(targets) or options):
        return make_seat((board, money, awards, hand, pick, (), (), (), ()))
    return make_seat((board, money, awards, hand, pick, activations, reactivated, targets, options))


def use(
    table: Table, player: int, seat: Seat, index: int, piece: str, place: str, story: Story | None
) -> Seat:
    """The seat after one use of one of its activations, or else the reason against it."""
    board, money, awards, hand, pick, activations, reactivated, targets, _ = seat
    activation = activations[index]
    if activation.zone.ability:
        option = _chosen(table, player, seat, activation, piece, place)
        return _take(table, player, seat, activation, option, story)
    if piece != activation.piece:
        raise refusals.wrong_piece(table, activation, piece)
    if not (wanted := table.setup.lookups.only[place]) & targets[index]:
        rule, reasons = (paving, PAVING) if piece == SIDEWALK else (putting, PUTTING)
        left = rule(table, player, seat, piece, wanted, activation)
        raise first_failed(reasons, left, Case(table, player, seat, piece, place, activation))
    if piece == SIDEWALK:
        board = pave(player, board, place, activation.source, story)
    else:
        board, earned = put(table, player, board, piece, place, activation.source, story)
        money += earned
    activations = after_use(activations, activation)
    return make_seat((board, money, awards, hand, pick, activations, reactivated, (), ()))


def _take(
    table: Table, player: int, seat: Seat, used: Activated, option: Option, story: Story | None
) -> Seat:
    """The seat once an activation is used up, and then an option's effects are all applied."""
    seat = seat._replace(activations=after_use(seat.activations, used), targets=(), options=())
    for effect in option.effects:
        seat = applied(table, player, seat, effect, used.source, story)
    return seat


def _offered(table: Table, player: int, seat: Seat, activation: Activated) -> tuple[Option, ...]:
    ability = table.setup.lookups.abilities[activation.piece]
    return options_of(ability, table.context(player, seat), activation.source)


def _legal_options(
    table: Table, player: int, seat: Seat, used: Activated
) -> tuple[tuple[str, Option], ...]:
    def is_legal(option: Option) -> bool:
        try:
            _take(table, player, seat, used, option, None)
        except Refused:
            return False
        return True

    return tuple(
        [(used.source, one) for one in _offered(table, player, seat, used) if is_legal(one)]
    )


def _chosen(table: Table, player: int, seat: Seat, used: Activated, name: str, at: str) -> Option:
    """The option that a player means. If it is not legal, taking it will say why."""
    if name not in table.setup.lookups.abilities[used.piece].choices:
        raise refusals.wrong_piece(table, used, name)
    for source, option in seat.options:
        if (source, option.name, option.at) == (used.source, name, at):
            return option
    for option in _offered(table, player, seat, used):
        if (option.name, option.at) == (name, at):
            return option
    raise refusals.not_offered(used, name, at)
