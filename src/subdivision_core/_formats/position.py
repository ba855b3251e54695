"""Positions: the boards at the end of a game, as typed in from a real table."""

from typing import Any

from attrs import field, frozen

from .._board.board import Board
from .._engine.notes import check_seats, default_name, seat_names
from .._engine.position import Position
from .._plugins.content_file import ContentFile
from .._plugins.registry import Registry
from .._rules.rules import Rules
from .._vocabulary import limits
from .._vocabulary.errors import FileTooLarge, InvalidLog
from .._vocabulary.text import a, brief
from .._vocabulary.tiles import split_stack_name
from .files import FilePath, read_file
from .lookup import find_rules
from .parsing import child, parse_document
from .strict import Id, Place, located, structure

FORMAT = "subdivision-position"


@frozen(kw_only=True)
class _Player:
    tiles: dict[Place, Id]
    name: str | None = None
    money: int = 0
    sidewalks: tuple[Place, ...] = ()


@frozen(kw_only=True, slots=False)
class _Header:
    format: str
    version: int
    board: Id
    variant: Id | None = None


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
    return loads_position(read_file(path, limits.JSON_BYTES), registry=registry, variant=variant)


def loads_position(
    text: str | bytes, *, registry: Registry | None = None, variant: str | ContentFile = "base"
) -> Position:
    """Read a position.

    :param registry: where its content is looked up; by default in the installed plugins.
    :param variant: the id or content file to score by, if the position names no variant.
    :raises InvalidLog: with the place and the cause of the first fault.
    """
    raw = parse_document(text, FORMAT, header_optional=True)
    header: _Table | _Solo
    if "players" in raw:
        header = structure(raw, _Table)
        players = {f"$.players[{seat}]": player for seat, player in enumerate(header.players)}
    else:
        header = structure(raw, _Solo)
        players = {"$": header}

    registry = registry or Registry.default()
    if isinstance(variant, ContentFile):
        registry, variant = registry.extended(variant), variant.variant.id
    rules = find_rules(
        registry, variant if header.variant is None else header.variant, header.board
    )
    names = tuple(
        default_name(seat) if player.name is None else player.name
        for seat, player in enumerate(players.values())
    )
    with located("$.players" if "players" in raw else "$.name"):
        check_seats(rules.variant, len(names), fewest=1)
        seat_names(names, len(names))
    for path, player in players.items():
        if not 0 <= player.money <= limits.NUMBER:
            problem = f"expected 0 to {limits.NUMBER:,} dollars, found {brief(player.money)}"
            error = InvalidLog if player.money < 0 else FileTooLarge
            raise error(problem, path=f"{path}.money")
    boards = tuple(_board(rules, player, path) for path, player in players.items())
    return Position(rules, names, boards, tuple(player.money for player in players.values()))


def _board(rules: Rules, player: _Player, path: str) -> Board:
    board = rules.empty_board()
    for parcel, name in player.tiles.items():
        where = child(f"{path}.tiles", parcel)
        kind, height = split_stack_name(name)
        with located(where):
            board.count(kind)  # Refuses an unknown kind.
            heights = {each.id: each.height for each in rules.variant.improvements}
            if height > (highest := heights.get(kind, 1)):
                raise InvalidLog(f"{a(kind)} stands at most {highest} high", path=where)
            for _ in range(height):
                board = board.with_tile(parcel, kind)
    for index, edge in enumerate(player.sidewalks):
        with located(f"{path}.sidewalks[{index}]"):
            board = board.with_sidewalk(edge)
    _check_box(board, path)
    return board


def _check_box(board: Board, path: str) -> None:
    """Each board is held to the box alone, since a table may overdraw it between them."""
    variant = board.variant
    in_box: dict[str, int | None] = {
        **{zone.id: zone.per_player * variant.max_players for zone in variant.zones},
        **{kind.id: kind.supply for kind in variant.improvements},
    }
    counts = [("tiles", f"{kind} tiles", board.count(kind), most) for kind, most in in_box.items()]
    improvements = sum(board.count(kind.id) for kind in variant.improvements)
    counts.append(("tiles", "improvements", improvements, variant.improvement_supply))
    counts.append(("sidewalks", "sidewalks", len(board.sidewalks), variant.sidewalk_supply))
    for key, noun, count, most in counts:
        if most is not None and count > most:
            problem = f"the board has {count} {noun}, and the box holds {most}"
            raise InvalidLog(problem, path=f"{path}.{key}")
