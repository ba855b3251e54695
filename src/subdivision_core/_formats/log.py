"""The game log, version 1."""

import json
from typing import Any

from attrs import asdict, frozen

from .._engine.game import Game
from .._engine.notes import check_seats, meta_to_text, seat_names
from .._engine.start import first_state
from .._engine.state import moment_of_state
from .._plugins.registry import Registry
from .._vocabulary import limits
from .._vocabulary.errors import (
    IllegalAction,
    InvalidArgument,
    InvalidLog,
    LimitExceeded,
    PluginError,
)
from .._vocabulary.text import brief, counted, suggestion
from .._vocabulary.writing import write_atomically
from .actions import action_to_dict, read_action
from .content_file import read_content
from .deal import read_deal
from .files import FilePath, read_file
from .lookup import find_rules
from .parsing import VERSION, child, parse_document
from .record import Record, check_record, write_record
from .strict import Id, located, structure

FORMAT = "subdivision-log"
_UNFINISHED = " in an unfinished game; if you took actions out, take out 'scores' too"


@frozen
class _Log:
    format: str
    version: int
    variant: Id
    board: Id
    players: tuple[str, ...]
    deal: dict[str, Any]
    actions: tuple[Any, ...]
    scores: tuple[dict[str, int], ...] | None = None
    seed: int | None = None
    meta: dict[str, Any] | None = None
    content: Record | None = None


def dumps(game: Game) -> str:
    """A game's log. The same game always gives the same text, with one action to a line."""
    if not isinstance(game, Game):
        raise InvalidArgument(f"only a Game has a log, not {brief(game)}")
    log = {
        "format": FORMAT,
        "version": VERSION,
        "variant": game.rules.variant.id,
        "board": game.rules.layout.id,
        "players": game.names,
        "seed": game.seed,
        "meta": game.meta,
        "content": write_record(game.rules, game.deal),
        "deal": asdict(
            game.deal, recurse=False, filter=lambda key, value: bool(value) or key.name != "cards"
        ),
        "actions": [action_to_dict(action) for action in game.actions],
        "scores": _final_scores(game),
    }
    members = [
        f'  "{key}": {_lay_out(key, value)}' for key, value in log.items() if value is not None
    ]
    # JSON strings may hold half of a surrogate pair, which UTF-8 cannot: escape those.
    data = ("{\n" + ",\n".join(members) + "\n}\n").encode(errors="backslashreplace")
    if len(data) > limits.JSON_BYTES:
        raise LimitExceeded(f"the log would be past the limit of {limits.JSON_BYTES:,} bytes")
    return data.decode()


def _final_scores(game: Game) -> list[dict[str, int]] | None:
    try:
        return [sheet.to_dict() for sheet in game.scores()] if game.is_over else None
    except (LimitExceeded, PluginError):
        return None  # The game is still worth keeping. Whoever asks for its scores hears why.


def _lay_out(key: str, value: Any) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    if key in ("actions", "scores") and value:
        return "[\n" + ",\n".join(f"    {encode(item)}" for item in value) + "\n  ]"
    if key in ("content", "deal"):
        return (
            "{\n" + ",\n".join(f'    "{name}": {encode(value[name])}' for name in value) + "\n  }"
        )
    return encode(value)


def dump(game: Game, path: FilePath) -> None:
    """Write a game's log as UTF-8, atomically: a crash leaves the old file whole.

    :raises OSError: if the file cannot be written; ``PermissionError`` if it is read-only.
    """
    write_atomically(path, dumps(game).encode())


def load(path: FilePath, *, registry: Registry | None = None, check_scores: bool = True) -> Game:
    """Like :func:`loads`, from a file.

    :raises OSError: if the file cannot be read.
    """
    return loads(read_file(path, limits.JSON_BYTES), registry=registry, check_scores=check_scores)


def loads(
    text_or_bytes: str | bytes, *, registry: Registry | None = None, check_scores: bool = True
) -> Game:
    """Replay a log, validating every action.

    :param registry: where its content is looked up; by default in the installed plugins.
    :param check_scores: whether recorded scores must match the replayed ones.
    :raises InvalidLog: with the place and the cause of the first fault, and the game so far.
    """
    document = parse_document(text_or_bytes, FORMAT)
    if "tiles" in document and "actions" not in document:
        raise InvalidLog("this is a position, which can be scored but not replayed")
    log = structure(document, _Log)
    game = _set_up(log, registry or Registry.default())
    for index, raw in enumerate(log.actions):
        try:
            game = _play(game, raw, f"$.actions[{index}]")
        except InvalidLog as error:
            error.index, error.game = index, game
            raise
    if check_scores and log.scores is not None:
        try:
            _check_scores(log.scores, game)
        except InvalidLog as error:
            error.game = game
            raise
    return game


def _set_up(log: _Log, registry: Registry) -> Game:
    record = log.content
    if record and record.files:
        files = [read_content(raw, f"$.content.files[{n}]") for n, raw in enumerate(record.files)]
        registry = registry.extended(*files)
    rules = find_rules(registry, log.variant, log.board, record.advice() if record else "")
    with located("$.players"):
        check_seats(rules.variant, len(log.players))
        seat_names(log.players, len(log.players))
    if record:
        # Before the deal, which a changed variant would no longer allow.
        check_record(record, rules)
    # A plugin may since have gained its first tile for a round.
    deal = read_deal(log.deal, rules, len(log.players), path="$.deal", tiles_optional=bool(record))
    if record and set(record.bonus_tiles) != set(filter(None, deal.bonus_tiles)):
        problem = f"the content lists other bonus tiles than these: {brief([*record.bonus_tiles])}"
        raise InvalidLog(problem, path="$.deal.bonus_tiles")
    return Game(first_state(rules, log.players, deal), log.seed, meta_to_text(log.meta))


def _play(game: Game, raw: object, path: str) -> Game:
    action = read_action(raw, path)
    try:
        return game.play(action)
    except IllegalAction as error:
        who = f", {game.names[action.player]}" if 0 <= action.player < len(game.names) else ""
        where = moment_of_state(game.state)
        raise InvalidLog(f"illegal action ({where}{who}): {error}", path=path) from error


def _check_scores(recorded: tuple[dict[str, int], ...], game: Game) -> None:
    with located("$.scores"):
        sheets = [sheet.to_dict() for sheet in game.scores()]
    if len(recorded) != len(sheets):
        problem = f"expected {counted(len(sheets), 'score sheet')}, found {len(recorded)}"
        raise InvalidLog(problem, path="$.scores")
    for seat, (written, sheet) in enumerate(zip(recorded, sheets, strict=True)):
        for key in written | sheet:
            if key not in sheet:
                problem = f"unknown category {brief(key)}{suggestion(key, sheet)}"
            elif key not in written:
                problem = f"the key {key!r} is missing"
            elif written[key] != sheet[key]:
                problem = (
                    f"the log gives {game.names[seat]} {brief(written[key])} for {key}, and the "
                    f"actions give {sheet[key]}{'' if game.is_over else _UNFINISHED}"
                )
            else:
                continue
            raise InvalidLog(problem, path=child(f"$.scores[{seat}]", key))
