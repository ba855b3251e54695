"""What activated zones can do, whether their kind says so as data or as an Ability's code."""

from .._board import places
from .._board.places import EVERYWHERE, NOWHERE
from .._rules.behaviour import options_of
from .._rules.effects import Option
from .._rules.lookups import Activated
from .._vocabulary.tiles import SIDEWALK
from . import refusals
from .changes import Activations, after_use, pave, put
from .conditions import PAVING, PUTTING, first_failed, paving, putting
from .effects import applied
from .refusals import Case, Refused
from .seat import Seat, make_activated, make_seat
from .story import Story
from .table import Table


def settle(table: Table, player: int, seat: Seat) -> Seat:
    """A seat with what each of its activations could do now. If none could, all are dropped."""
    board, money, awards, hand, pick, activations, reactivated = seat
    surveyed: Activations = ()
    is_usable = False
    for activation in activations:
        site, built = activation.site, activation.built
        if site.zone.ability:
            options = _legal_options(table, player, seat, activation)
            is_usable = is_usable or bool(options)
            surveyed += (make_activated((site, built, NOWHERE, options)),)
            continue
        rule = paving if site.piece == SIDEWALK else putting
        targets = rule(table, player, seat, site.piece, EVERYWHERE, site, built)[-1]
        if targets != activation.targets:
            activation = make_activated((site, built, targets, ()))  # noqa: PLW2901
        surveyed += (activation,)
        if built and must_go_on(activation):
            if not targets:  # A play rule has left it nowhere to go on, so it lapses.
                return settle(table, player, seat._replace(activations=activations[1:]))
            is_usable = True
            surveyed += activations[1:] and _on_hold(table, activations[1:])
            break
        if targets:
            is_usable = True
    if not is_usable:
        return make_seat((board, money, awards, hand, pick, (), ()))
    return make_seat((board, money, awards, hand, pick, surveyed, reactivated))


def must_go_on(activation: Activated) -> bool:
    """Whether an activation has begun, and has not yet built as many pieces as it must."""
    return 0 < activation.built < activation.site.zone.at_least


def use(
    table: Table,
    player: int,
    seat: Seat,
    activation: Activated,
    piece: str,
    place: str,
    story: Story | None,
) -> Seat:
    """The seat after one use of an activation, or else the reason against it."""
    site = activation.site
    if site.zone.ability:
        option = _chosen(table, player, seat, activation, piece, place)
        return _take(table, player, seat, activation, option, story)
    board, money, awards, hand, pick, activations, reactivated = seat
    if piece != site.piece:
        raise refusals.wrong_piece(table, site, piece)
    if not (wanted := places.only(board, place)) & activation.targets:
        rule, reasons = (paving, PAVING) if piece == SIDEWALK else (putting, PUTTING)
        left = rule(table, player, seat, piece, wanted, site, activation.built)
        raise first_failed(reasons, left, Case(table, player, seat, piece, place, activation))
    if piece == SIDEWALK:
        board = pave(player, board, place, site.source, story)
    else:
        board, earned = put(table, player, board, piece, place, site.source, story)
        money += earned
    activations = after_use(activations, activation)
    return make_seat((board, money, awards, hand, pick, activations, reactivated))


def _on_hold(table: Table, activations: Activations) -> Activations:
    fresh = table.setup.lookups.activated
    return tuple([fresh[each.site.source, each.site.zone.id] for each in activations])


def _take(
    table: Table, player: int, seat: Seat, used: Activated, option: Option, story: Story | None
) -> Seat:
    """The seat once an activation is used up, and then an option's effects are all applied."""
    seat = seat._replace(activations=after_use(seat.activations, used))
    for effect in option.effects:
        seat = applied(table, player, seat, effect, used.site.source, story)
    return seat


def _offered(table: Table, player: int, seat: Seat, activation: Activated) -> tuple[Option, ...]:
    ability = table.setup.lookups.abilities[activation.site.piece]
    return options_of(ability, table.context(player, seat), activation.site.source)


def _legal_options(table: Table, player: int, seat: Seat, used: Activated) -> tuple[Option, ...]:
    def is_legal(option: Option) -> bool:
        try:
            _take(table, player, seat, used, option, None)
        except Refused:
            return False
        return True

    return tuple(filter(is_legal, _offered(table, player, seat, used)))


def _chosen(table: Table, player: int, seat: Seat, used: Activated, name: str, at: str) -> Option:
    """The option that a player means. If it is not legal, taking it will say why."""
    if name not in table.setup.lookups.abilities[used.site.piece].choices:
        raise refusals.wrong_piece(table, used.site, name)
    for option in used.options:
        if (option.name, option.at) == (name, at):
            return option
    for option in _offered(table, player, seat, used):
        if (option.name, option.at) == (name, at):
            return option
    raise refusals.not_offered(used.site, name, at)
