"""Positions: a table at one moment, to score or to start a game from."""

from itertools import chain, islice
from typing import Any

from attrs import evolve, field, frozen

from .. import base
from .._game.errors import InvalidLog
from .._game.notes import check_seats, default_name, seat_names
from .._game.position import Position
from .._game.validity import position_faults, start_faults
from .._play.rules import Rules
from .._play.seat import Hand
from .._plugins.holding import items_of
from .._plugins.registry import AnyVariant, Registry
from .._vocabulary import limits
from .._vocabulary.messages import words_of
from .._vocabulary.writing import FilePath
from .files import read_file
from .lookup import Found, given_or_default
from .names import resolve
from .older import check_holdings
from .parsing import VERSION, parse_document
from .record import Record, write_record
from .seats import (
    ByDeck,
    SeatDocument,
    read_cards,
    read_seat,
    read_zone,
    unknown_names,
    write_cards,
    write_seat,
)
from .strict import ContentId, located, structure

FORMAT = "subdivision-position"
_FAULTS_LISTED = 50


@frozen(kw_only=True)
class _Player(SeatDocument):
    name: str | None = None
    hand: tuple[str, ...] | None = None
    placed: str | None = None
    discarded: str | None = None
    drawn: ByDeck = field(factory=dict)
    began: SeatDocument | None = None


@frozen(kw_only=True, slots=False)
class _Header:
    format: str = FORMAT
    version: int = 1
    board: ContentId
    variant: ContentId | None = None
    content: Record | None = None
    round: int | None = None
    turn: int | None = None
    keep_before_turn: int | None = None
    die: str | None = None
    bonus_tiles: tuple[ContentId | None, ...] | None = None


@frozen(kw_only=True)
class _Table(_Header):
    players: tuple[_Player, ...]


@frozen(kw_only=True)
class _Solo(_Player, _Header):
    # Never given, but known, so that a misspelling of it gets its near match.
    players: Any = field(default=None)


def load_position(
    path: FilePath, *, registry: Registry | None = None, variant: AnyVariant = "base"
) -> Position:
    """Like :func:`loads_position`, from a file.

    :raises OSError: if the file cannot be read.
    """
    data = read_file(path, limits.JSON_BYTES, for_text="loads_position")
    return loads_position(data, registry=registry, variant=variant)


def loads_position(
    text: str | bytes, *, registry: Registry | None = None, variant: AnyVariant = "base"
) -> Position:
    """Read a position.

    :param registry: where its content is looked up; by default in the installed plugins.
    :param variant: what to score by, as for :func:`new_game`, if the position names no other.
    :raises InvalidLog: with the place and the cause of the first fault, or of all unknown names.
    """
    registry = given_or_default(registry)
    header, players = _document(parse_document(text, FORMAT), "$")
    found = _found(header, variant, registry, len(players))
    with words_of(found.rules):
        position = _position(header, players, found.rules, "$")
    found.require_cards(position._seats)
    for fault in position_faults(position):
        path = fault.path.removeprefix(".players[0]") if "$" in players else fault.path
        raise InvalidLog(fault.problem, path=f"${path}")
    return position


def _found(header: _Header, variant: AnyVariant, registry: Registry, seats: int) -> Found:
    if not isinstance(variant, str):
        rules = registry.rules(variant)
        if header.variant in (None, rules.variant.id) and header.content is None:
            return Found(registry, variant, header.board, None, seats)
        registry, variant = registry.extended(*items_of(rules)), rules.variant.id
    id = variant if header.variant is None else header.variant
    return Found(registry, id, header.board, header.content, seats)


def read_start(
    raw: dict[str, Any], rules: Rules, names: tuple[str, ...], path: str = "$.start"
) -> Position:
    """A log's ``start``: a position that needs no header, and takes the log's names."""
    own = {"variant": rules.variant.id, "board": rules.layout.id}
    header, players = _document(own | raw | {"version": VERSION}, path)
    if (header.variant, header.board, len(players)) != (*own.values(), len(names)):
        raise InvalidLog("its variant, board or number of players is not the log's", path=path)
    position = _position(header, players, rules, path, names)
    for fault in start_faults(position):
        raise InvalidLog(fault.problem, path=path + fault.path)
    return position


def write_start(position: Position) -> dict[str, Any]:
    """All that a position gives, without its header."""
    players, rules = [], position.rules
    for player, seat in enumerate(position._seats):
        pick, began = position._picks[player], position._began[player]
        more = {
            "hand": position.hands[player],
            "placed": pick.placed,
            "discarded": pick.discarded,
            "drawn": write_cards(pick.drawn, rules) or None,
            "began": began and write_seat(began, rules),
        }
        players.append({"name": position.names[player]} | write_seat(seat, rules) | _given(more))
    moment = {
        "round": position.round,
        "turn": position.turn,
        "keep_before_turn": position._keep_before_turn,
        "die": position.die,
        "bonus_tiles": position.bonus_tiles,
    }
    return _given(moment) | {"players": players}


def write_position(position: Position) -> dict[str, Any]:
    """A position's file. It carries its content unless all of that can be installed."""
    rules = position.rules
    is_home_made = any(
        not origin.distribution and origin.plugin != base.__name__ for origin in rules._origins
    )
    return {
        "format": FORMAT,
        "version": VERSION,
        "variant": rules.variant.id,
        "board": rules.layout.id,
        "content": write_record(rules) if is_home_made or rules._skips_unpaid else None,
        **write_start(position),
    }


def _given(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value is not None}


def _document(raw: dict[str, Any], path: str) -> tuple[_Header, dict[str, _Player]]:
    """The header, and each player by their path."""
    if "players" not in raw:
        solo = structure(raw, _Solo, path)
        return solo, {path: solo}
    table = structure(raw, _Table, path)
    return table, {f"{path}.players[{seat}]": each for seat, each in enumerate(table.players)}


def _position(
    header: _Header,
    players: dict[str, _Player],
    rules: Rules,
    path: str,
    names: tuple[str, ...] = (),
) -> Position:
    names = names or tuple(
        default_name(n) if p.name is None else p.name for n, p in enumerate(players.values())
    )
    with located(f"{path}.name" if path in players else f"{path}.players"):
        check_seats(rules.variant, len(names), fewest=1)
        seat_names(names, len(names))
    _refuse_unknown_names(players, rules)
    # A table's cards may be given with any one seat.
    shared = [deck.id for deck in rules.decks if deck.to == "table"]
    table = {id: row for p in players.values() for id, row in p.cards.items() if id in shared}
    seats, began, hands, picks = [], [], [], []
    for where, given in players.items():
        seats.append(read_seat(evolve(given, cards=table | given.cards), rules, len(names), where))
        earlier = given.began
        began.append(read_seat(earlier, rules, len(names), f"{where}.began") if earlier else None)
        zones = [read_zone(zone, rules, f"{where}.hand") for zone in given.hand or ()]
        hands.append(None if given.hand is None else tuple(sorted(zones)))
        picks.append(_pick(given, rules, where))
        check_holdings(header.version, seats[-1].holdings, where)
    die = header.die and resolve(header.die, rules.variant.die)
    when = header.round, header.turn, die, header.bonus_tiles, header.keep_before_turn
    return Position(rules, names, tuple(hands), tuple(seats), tuple(began), tuple(picks), *when)


def _pick(given: _Player, rules: Rules, path: str) -> Hand:
    return Hand(
        placed=given.placed and read_zone(given.placed, rules, f"{path}.placed"),
        discarded=given.discarded and read_zone(given.discarded, rules, f"{path}.discarded"),
        drawn=read_cards(given.drawn, rules, f"{path}.drawn") if given.drawn else (),
    )


def _refuse_unknown_names(players: dict[str, _Player], rules: Rules) -> None:
    """A typed table may have many slips, so tell of them all at once."""
    faults = [unknown_names(each, each.hand or (), rules, path) for path, each in players.items()]
    if found := [*islice(chain(*faults), _FAULTS_LISTED)]:
        raise InvalidLog("\n".join([found[0].args[0], *map(str, found[1:])]), path=found[0].path)
