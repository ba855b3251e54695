"""Positions: a table at one moment, to score or to start a game from."""

from collections.abc import Iterator
from typing import Any

from attrs import astuple, field, frozen

from .. import base
from .._board.board import Board, written_tiles
from .._engine.notes import check_seats, default_name, seat_names
from .._engine.position import Position
from .._engine.seat import Pending
from .._engine.start import position_faults
from .._plugins.content_file import ContentFile, variant_id
from .._plugins.registry import Registry
from .._rules.rules import Rules, origins_of
from .._vocabulary import limits
from .._vocabulary.checks import expect
from .._vocabulary.errors import InvalidLog
from .._vocabulary.text import a, as_id
from .._vocabulary.tiles import split_stack_name
from .files import FilePath, read_file
from .lookup import find_rules, given_or_default
from .names import resolve, tile_name
from .parsing import child, parse_document
from .record import Record, write_record
from .strict import ContentId, Place, check_range, converter, located, structure

FORMAT = "subdivision-position"
_MOMENT = ("round", "turn", "die", "bonus_tiles")
_MOST = 2**53  # Play can add up to more than a number that is typed, so version 2 holds more.


@frozen
class _Activated:
    source: Place
    built: int = 0


converter.register_structure_hook_factory(
    lambda kind: kind == tuple[str, int],  # An item of `Pending`.
    lambda _, converter: lambda value, _: astuple(converter.structure(value, _Activated)),
)


@frozen(kw_only=True)
class Tiles:
    """What is on one board."""

    tiles: dict[Place, str]
    sidewalks: tuple[Place, ...] = ()


@frozen(kw_only=True)
class _Player(Tiles):
    name: str | None = None
    money: int = 0
    hand: tuple[str, ...] | None = None
    awards: int = 0
    card: ContentId | None = None
    pending: Pending | None = None


@frozen(kw_only=True, slots=False)
class _Header:
    format: str = FORMAT
    version: int = 1
    board: ContentId
    variant: ContentId | None = None
    content: Record | None = None
    round: int | None = None
    turn: int | None = None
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
    path: FilePath, *, registry: Registry | None = None, variant: str | ContentFile = "base"
) -> Position:
    """Like :func:`loads_position`, from a file.

    :raises OSError: if the file cannot be read.
    """
    data = read_file(path, limits.JSON_BYTES, for_text="loads_position")
    return loads_position(data, registry=registry, variant=variant)


def loads_position(
    text: str | bytes, *, registry: Registry | None = None, variant: str | ContentFile = "base"
) -> Position:
    """Read a position.

    :param registry: where its content is looked up; by default in the installed plugins.
    :param variant: the id or content file to score by, if the position names no variant.
    :raises InvalidLog: with the place and the cause of the first fault.
    """
    registry = given_or_default(registry)
    if isinstance(variant, ContentFile):
        registry, variant = registry.extended(variant), variant_id(variant)
    expect(variant, str, "a variant's id or a content file")
    header, players = _document(parse_document(text, FORMAT), "$")
    id = variant if header.variant is None else header.variant
    rules = find_rules(registry, id, header.board, header.content, len(players))
    position = _position(header, players, rules, "$")
    # Between them, boards may overdraw the box and still be scored.
    if (fault := next(position_faults(position), None)) and fault.path != ".players":
        path = fault.path.removeprefix(".players[0]") if "$" in players else fault.path
        raise InvalidLog(fault.problem, path=f"${path}")
    return position


def read_start(raw: dict[str, Any], rules: Rules, names: tuple[str, ...]) -> Position:
    """A log's ``start``: a position that needs no header, and takes the log's names."""
    own = {"variant": rules.variant.id, "board": rules.layout.id}
    header, players = _document(own | raw | {"version": 2}, "$.start")
    if (header.variant, header.board, len(players)) != (*own.values(), len(names)):
        raise InvalidLog("its variant, board or number of players is not the log's", path="$.start")
    position = _position(header, players, rules, "$.start", names)
    for fault in position_faults(position):
        raise InvalidLog(fault.problem, path=f"$.start{fault.path}")
    return position


def write_start(position: Position) -> dict[str, Any]:
    """All that a position gives, without its header."""
    players = []
    for seat, board in enumerate(position.boards):
        pending = position.pending[seat]
        player = {
            "name": position.names[seat],
            "money": position.money[seat],
            "tiles": written_tiles(board),
            "sidewalks": board.sidewalks,
            "hand": position.hands[seat],
            "awards": position.awards[seat] or None,
            "card": position.cards[seat],
            "pending": pending and [{"source": at, "built": built} for at, built in pending],
        }
        players.append({key: value for key, value in player.items() if value is not None})
    moment = {key: value for key in _MOMENT if (value := getattr(position, key)) is not None}
    return moment | {"players": players}


def write_position(position: Position) -> dict[str, Any]:
    """A position's file. It carries its content unless all of that can be installed."""
    rules, body = position.rules, write_start(position)
    is_home_made = any(
        not origin.distribution and origin.plugin != base.__name__ for origin in origins_of(rules)
    )
    content = write_record(rules, None) if is_home_made else None
    is_new = (
        content
        or len(body) > 1
        or any(
            player.keys() - {"name", "money", "tiles", "sidewalks"}
            or player["money"] > limits.NUMBER
            or any(_overdrawn(board, version=1))
            for player, board in zip(body["players"], position.boards, strict=True)
        )
    )
    header = {"format": FORMAT, "version": 2 if is_new else 1, "variant": rules.variant.id}
    return header | {"board": rules.layout.id, "content": content, **body}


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
    seats = [*players.values()]
    names = names or tuple(
        default_name(n) if p.name is None else p.name for n, p in enumerate(seats)
    )
    with located(f"{path}.name" if path in players else f"{path}.players"):
        check_seats(rules.variant, len(names), fewest=1)
        seat_names(names, len(names))
    most = limits.NUMBER if header.version == 1 else _MOST
    for where, player in players.items():
        check_range(player.money, 0, most, f"{where}.money")
        check_range(player.awards, -_MOST, _MOST, f"{where}.awards")
    return Position(
        rules,
        names,
        tuple(
            read_board(rules, player, where, header.version) for where, player in players.items()
        ),
        tuple(player.money for player in seats),
        header.round,
        header.turn,
        header.die and resolve(header.die, rules.variant.die),
        header.bonus_tiles,
        tuple(p.hand and tuple(sorted(tile_name(zone, rules) for zone in p.hand)) for p in seats),
        tuple(player.awards for player in seats),
        tuple(player.card for player in seats),
        tuple(player.pending for player in seats),
    )


def read_board(rules: Rules, player: Tiles, path: str, version: int = 2) -> Board:
    """A seat's board, if one could show its tiles and sidewalks."""
    board = rules.empty_board()
    heights = {zone.id: 1 for zone in rules.variant.zones}
    heights |= {kind.id: kind.height for kind in rules.variant.improvements}
    for parcel, typed in player.tiles.items():
        name, height = split_stack_name(typed)
        if tile_name(name, rules) not in heights:
            name, height = split_stack_name(as_id(typed))
        kind, where = tile_name(name, rules), child(f"{path}.tiles", parcel)
        if height > heights.get(kind, height):
            raise InvalidLog(f"{a(kind)} stands at most {heights[kind]} high", path=where)
        with located(where):
            for _ in range(height):
                board = board.with_tile(parcel, kind)
    for index, edge in enumerate(player.sidewalks):
        with located(f"{path}.sidewalks[{index}]"):
            board = board.with_sidewalk(edge)
    for key, problem in _overdrawn(board, version):
        raise InvalidLog(problem, path=f"{path}.{key}")
    return board


def _overdrawn(board: Board, version: int) -> Iterator[tuple[str, str]]:
    """What one board has more of than the box. A start's zones, in version 2, are extra to that."""
    variant = board.variant
    zones = variant.zones if version == 1 else ()
    in_box: dict[str, int | None] = {
        zone.id: zone.per_player * variant.max_players for zone in zones
    }
    in_box |= {kind.id: kind.supply for kind in variant.improvements}
    counts = [("tiles", f"{kind} tiles", board.count(kind), most) for kind, most in in_box.items()]
    improvements = sum(board.count(kind.id) for kind in variant.improvements)
    counts.append(("tiles", "improvements", improvements, variant.improvement_supply))
    counts.append(("sidewalks", "sidewalks", len(board.sidewalks), variant.sidewalk_supply))
    for key, noun, count, most in counts:
        if most is not None and count > most:
            yield key, f"the board has {count} {noun}, and the box holds {most}"
