"""The game log."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NewType

from attrs import asdict, frozen

from .._game.errors import InvalidLog
from .._game.game import Game, Heading, check_whole, extend
from .._game.notes import check_comments, check_seats, meta_to_text, seat_names
from .._game.position import Position
from .._game.publishing import face_down, transcript_for, without_secrets
from .._game.start import first_state
from .._knowledge.blind import check_ending
from .._play.actions import Action
from .._play.reducer import apply
from .._play.rules import Rules
from .._play.state import State
from .._plugins.registry import Registry
from .._rules.scoring import AWARDS
from .._vocabulary import limits
from .._vocabulary.checks import expect
from .._vocabulary.errors import IllegalAction, InvalidArgument, LimitExceeded, PluginError
from .._vocabulary.text import brief, counted, suggestion
from .._vocabulary.writing import FilePath, write_atomically
from . import older
from .actions import action_to_dict, read_action
from .deal import stored_deal
from .errors import MissingCode
from .files import read_file
from .lookup import Found
from .parsing import VERSION, check_size, child, parse_document
from .position import read_start, write_position, write_start
from .record import Record, write_record
from .seats import MOST
from .strict import ContentId, converter, located, register, structure

FORMAT = "subdivision-log"
_EDITED = "; if you took actions out or put some in, take out 'scores' too"
_UNREVISED = "; otherwise a rule has changed without a new revision"

_Seed = NewType("_Seed", int)


def _read_seed(value: object, _: object) -> int | None:
    """A large seed is written as text. As a float it has been rounded, and so is not known."""
    if isinstance(value, str) and re.fullmatch("-?[0-9]{16,309}", value):
        return int(value)
    return None if type(value) is float and abs(value) >= MOST else converter.structure(value, int)


register(_Seed, _read_seed)


@frozen
class _Log:
    format: str
    version: int
    variant: ContentId
    board: ContentId
    players: tuple[str, ...]
    deal: dict[str, Any]
    actions: tuple[Any, ...]
    scores: tuple[dict[str, int], ...] | None = None
    undone: tuple[int, ...] = ()
    seed: _Seed | None = None
    meta: dict[str, Any] | None = None
    content: Record | None = None
    start: dict[str, Any] | None = None


def dumps(game: Game | Position, *, secrets: bool = True) -> str:
    """A game's log, or a position's file. The same game always gives the same text.

    :param secrets: with ``False``, write only what a spectator may know; see :doc:`/formats`.
    :raises InvalidArgument: if that would not be enough to replay the game.
    """
    expect(secrets, bool, "True or False for secrets")
    if isinstance(game, Position):
        if not secrets and (any(game._began) or game._start().played):
            raise InvalidArgument("this position shows moves of a step that is not finished")
        document = write_position(game if secrets else face_down(game))
    else:
        expect(game, Game, "a game or a position")
        check_whole(game)
        document = _write(game if secrets else without_secrets(game))
    check_size(document)
    members = [
        f'  "{key}": {_lay_out(key, value)}' for key, value in document.items() if value is not None
    ]
    # JSON strings may hold half of a surrogate pair, which UTF-8 cannot: escape those.
    data = ("{\n" + ",\n".join(members) + "\n}\n").encode(errors="backslashreplace")
    if len(data) > limits.JSON_BYTES:
        raise LimitExceeded(f"the file would be past the limit of {limits.JSON_BYTES:,} bytes")
    return data.decode()


def _write(game: Game) -> dict[str, Any]:
    actions, comments = [*map(action_to_dict, game.actions)], game.comments
    for n, comment in comments.items():
        actions[n]["comment"] = comment
    deal = asdict(game.deal, recurse=False)
    return {
        "format": FORMAT,
        "version": VERSION,
        "variant": game.rules.variant.id,
        "board": game.rules.layout.id,
        "players": game.names,
        "seed": str(game.seed) if abs(game.seed or 0) >= MOST else game.seed,
        "meta": game.meta,
        "content": write_record(game.rules),
        "start": game.start and write_start(game.start),
        "deal": {
            key: deal[key] for key in deal if deal[key] or key not in ("hands", "cards", "decks")
        },
        "actions": actions,
        "undone": game._heading.undone or None,
        "scores": _scores(game),
    }


def _scores(game: Game) -> list[dict[str, int]] | None:
    try:
        return [sheet.to_dict() for sheet in game.scores()]
    except (LimitExceeded, PluginError):
        return None  # The game is still worth keeping. Whoever asks for its scores hears why.


def _lay_out(key: str, value: Any) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    if key in ("actions", "scores", "players") and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {encode(item)}" for item in value) + "\n  ]"
    if key in ("content", "start", "deal"):
        members = [f'    "{name}": {encode(value[name])}' for name in value]
        return "{\n" + ",\n".join(members) + "\n  }"
    return encode(value)


def dump(game: Game | Position, path: FilePath, *, secrets: bool = True) -> None:
    """Write what :func:`dumps` gives as UTF-8, atomically: a crash leaves the old file whole.

    :raises OSError: if the file cannot be written; ``PermissionError`` if it is read-only.
    """
    write_atomically(path, dumps(game, secrets=secrets).encode())


def load(path: FilePath, *, registry: Registry | None = None, check_scores: bool = True) -> Game:
    """Like :func:`loads`, from a file.

    :raises OSError: if the file cannot be read.
    """
    data = read_file(path, limits.JSON_BYTES, for_text="loads")
    return loads(data, registry=registry, check_scores=check_scores)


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
    older.check_deal(log.version, log.deal)
    try:
        drawn = _draws(log) if log.content else ()
        found = Found(registry, log.variant, log.board, log.content, len(log.players), drawn)
        return older.as_played(log.version, found.rules, partial(_replay, log, found, check_scores))
    except (InvalidLog, PluginError) as error:
        # What stands in for a missing card fails inside the engine, which blames a plugin.
        cause: BaseException | None = error
        while cause and not isinstance(cause, MissingCode):
            cause = cause.__cause__
        if not isinstance(cause, MissingCode):
            raise
        cause.names, cause.scores = log.players, log.scores
        raise cause from None


def _replay(log: _Log, found: Found, check_scores: bool, rules: Rules) -> Game:
    game = _set_up(log, rules)
    found.require_cards(game.state._seats)
    play = apply if game.secrets_known else transcript_for(game).apply
    try:
        for raw in log.actions:
            later = _play(game, raw, play)
            found.require_cards(later.state._seats)
            game = later
        with located("$.actions"):
            check_comments([raw["comment"] or "" for raw in log.actions if "comment" in raw])
        with located("$.deal"):
            check_ending(game.state)
        if check_scores and log.scores is not None:
            _check_scores(log.scores, game)
    except InvalidLog as error:
        error.game = game
        if game.action_count < len(log.actions):
            error.index = game.action_count
        raise
    return game


def _set_up(log: _Log, rules: Rules) -> Game:
    record, names = log.content, log.players
    with located("$.players"):
        check_seats(rules.variant, len(names))
        seat_names(names, len(names))
    start = None if log.start is None else read_start(log.start, rules, names)
    # A plugin may since have gained its first tile for a round.
    deal = stored_deal(log.deal, rules, len(names), start, tiles_optional=bool(record))
    if record and any(":" in id and id not in record.bonus_tiles for id in deal.bonus_tiles if id):
        problem = f"the content lists other bonus tiles than these: {brief([*record.bonus_tiles])}"
        raise InvalidLog(problem, path="$.deal.bonus_tiles")
    with located("$.meta"):
        meta = meta_to_text(log.meta)
    if log.undone and (
        len(log.undone) != len(names) or not all(0 <= n < 2**50 for n in log.undone)
    ):
        problem = f"expected how many actions each of {counted(len(names), 'seat')} took back"
        raise InvalidLog(problem, path="$.undone")
    with located("$.deal"):
        first = first_state(rules, names, deal, start)
    return Game(first, Heading(log.seed, meta, start, log.undone))


def _draws(log: _Log) -> tuple[str | None, ...]:
    """The deal's bonus tiles; none if the game began in its last round."""
    listed = log.deal.get("bonus_tiles", ())
    tiles = structure(listed, tuple[ContentId | None, ...], "$.deal.bonus_tiles")
    return () if log.start and log.start.get("round") == len(tiles) + 1 else tiles


def _play(game: Game, raw: Any, play: Callable[[State, Action], State]) -> Game:
    path = f"$.actions[{game.action_count}]"
    action = read_action(raw, path, game.rules, face_down=not game.secrets_known)
    try:
        return extend(game, action, raw.get("comment"), play)
    except (IllegalAction, InvalidArgument) as error:
        who = f", {game.names[action.player]}" if 0 <= action.player < len(game.names) else ""
        where = game.state._table.moment
        raise InvalidLog(f"illegal action ({where}{who}): {error}", path=path) from error


def _check_scores(recorded: tuple[dict[str, int], ...], game: Game) -> None:
    with located("$.scores"):
        sheets = [sheet.to_dict() for sheet in game.scores()]
    if len(recorded) != len(sheets):
        problem = f"expected {counted(len(sheets), 'score sheet')}, found {len(recorded)}"
        raise InvalidLog(problem, path="$.scores")
    for seat, both in enumerate(zip(recorded, sheets, strict=True)):
        if both[0] == both[1]:
            continue
        # The line comes and goes with a tile that could award points, drawn or not.
        written, sheet = (each | {AWARDS: each.get(AWARDS, 0)} for each in both)
        for key in written | sheet:
            if key not in sheet:
                problem = f"unknown category {brief(key)}{suggestion(key, sheet)}"
            elif key not in written:
                problem = f"the key {key!r} is missing"
            elif written[key] != sheet[key]:
                problem = (
                    f"the log gives {game.names[seat]} {brief(written[key])} for {key}, and the "
                    f"actions give {sheet[key]}{_EDITED}"
                ) + _UNREVISED * (":" in game.rules.variant.id)
            else:
                continue
            raise InvalidLog(problem, path=child(f"$.scores[{seat}]", key))
