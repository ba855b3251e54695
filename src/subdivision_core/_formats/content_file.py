"""TOML content files: a variant of the base game, described with no code."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import asdict, fields_dict

from .._board.layout import BoardLayout
from .._plugins.content_file import ContentFile
from .._plugins.registry import Registry
from .._rules.bonus import BonusTile, Measure
from .._rules.kinds import ImprovementKind, ZoneKind
from .._rules.scoring import ScoringRule
from .._rules.variant import Variant
from .._vocabulary import limits
from .._vocabulary.errors import FileTooLarge, InvalidLog
from .._vocabulary.text import brief, suggestion
from ..base import BASE, measures, scoring
from .content_tables import Document, ScoringTable, given
from .files import FilePath, decode, read_file
from .parsing import check_version, child, stray_hint
from .strict import located, structure

_DEFAULT_NAMESPACE = "custom"
# tomllib takes quadratic time over a dotted key.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}"""
)


def load_content(path: FilePath) -> ContentFile:
    """Read a TOML content file; see :doc:`/own-board`. It never runs code.

    :raises InvalidLog: with the place and the cause of the first fault.
    """
    return loads_content(read_file(path, limits.TOML_BYTES))


def loads_content(text: str | bytes) -> ContentFile:
    """Like :func:`load_content`, from text or bytes."""
    text = re.sub(r"\r\n?", "\n", decode(text, limits.TOML_BYTES))
    too_deep = FileTooLarge(f"the file is nested deeper than the limit of {limits.NESTING} levels")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        raw = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        hint = stray_hint(_character_at_fault(text, str(error)))
        raise InvalidLog(f"the file is not valid TOML: {str(error)[:200]}{hint}") from None
    return read_content(raw, "$", text)


def _character_at_fault(text: str, message: str) -> str:
    place = re.search(r"line (\d+), column (\d+)\)$", message)
    return text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""


def read_content(raw: object, path: str, text: str = "") -> ContentFile:
    """A content file from its values. With its text, diagram errors give lines of the file."""
    if isinstance(raw, dict):
        check_version(raw, path)
    document = _document(raw, path)
    source = json.dumps(raw, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    if len(source) > limits.TOML_BYTES:
        raise FileTooLarge(
            f"the content is past the limit of {limits.TOML_BYTES:,} bytes", path=path
        )
    id = document.id if ":" in document.id else f"{_DEFAULT_NAMESPACE}:{document.id}"
    prefix = f"{id.partition(':')[0]}:"

    with located(child(path, "id")):
        variant = BASE.derive(id=id)
    with located(child(path, "rules")):
        variant = variant.derive(id=id, **given(document.rules))
    variant = _with_kinds(variant, document, path)
    boards = tuple(_boards(document, prefix, path, text))
    tiles = tuple(_tiles(document, variant, prefix, path))
    rules = tuple(_scoring_rules(document.scoring, prefix, child(path, "scoring")))
    for rule in rules:
        variant = variant.with_scoring(rule, replacing=rule.category)
    keep = not tiles if document.keep_base_bonus_tiles is None else document.keep_base_bonus_tiles
    variant = variant.derive(
        id=id,
        boards=_default_first([board.id for board in boards], document.board, prefix, path),
        bonus_tiles=[*(BASE.bonus_tiles if keep else ()), *tiles],
    )
    content = ContentFile(variant=variant, items=(*boards, *tiles, *rules), source=source)
    with located(path):
        Registry(installed=False).rules(content)
    return content


def _document(raw: object, path: str) -> Document:
    try:
        return structure(raw, Document, path)
    except InvalidLog as error:
        table, _, key = error.path.rpartition(".")
        if key not in fields_dict(Document) or table == path or "unknown key" not in str(error):
            raise
        problem = f"{key} belongs at the top of the file, above the first [table]"
        raise InvalidLog(problem, path=error.path) from None


def _with_kinds(variant: Variant, document: Document, path: str) -> Variant:
    base_zones = [kind.id for kind in BASE.zones]
    base_improvements = [kind.id for kind in BASE.improvements]
    for id, zone in sorted(document.zones.items()):
        where = child(child(path, "zones"), id)
        if id not in base_zones and zone.per_player is None:
            problem = f"{brief(id)} is no base zone, and a new one needs per_player"
            raise InvalidLog(problem + suggestion(id, base_zones), path=where)
        with located(where):
            kind = id if id in base_zones else ZoneKind(id=id, per_player=0)
            variant = variant.with_zone(kind, **given(zone))
    built = [zone.builds for zone in variant.zones]
    for id, improvement in sorted(document.improvements.items()):
        where = child(child(path, "improvements"), id)
        if id not in base_improvements + built:
            problem = f"{brief(id)} is no base improvement, and no zone builds it"
            raise InvalidLog(problem + suggestion(id, base_improvements), path=where)
        with located(where):
            piece = id if id in base_improvements else ImprovementKind(id=id)
            variant = variant.with_improvement(piece, **given(improvement))
    return variant


def _boards(document: Document, prefix: str, path: str, text: str) -> Iterator[BoardLayout]:
    for name, board in sorted(document.boards.items()):
        where, start = child(child(path, "boards"), name), max(text.find(board.diagram), 0)
        first_row, _, others = board.diagram.partition("\n")
        if text.endswith(('"', "'"), 0, start) and first_row.strip() and others:
            # The quotes push the first row to the right, so it is not where it seems to be.
            raise InvalidLog("start the diagram on the line after its quotes", path=where)
        lines_above = text.count("\n", 0, start)
        with located(where):
            yield BoardLayout(id=prefix + name, diagram="\n" * (lines_above + 1) + board.diagram)


def _default_first(own: list[str], default: str | None, prefix: str, path: str) -> list[str]:
    boards = own or list(BASE.boards)
    if default is None:
        return boards
    choices = {id.removeprefix(prefix): id for id in (*BASE.boards, *own)}
    if default not in choices:
        problem = f"there is no board {brief(default)}{suggestion(default, choices)}"
        raise InvalidLog(problem, path=child(path, "board"))
    return list(dict.fromkeys([choices[default], *boards]))


def _tiles(document: Document, variant: Variant, prefix: str, path: str) -> Iterator[BonusTile]:
    named = [getattr(measures, name) for name in measures.__all__]
    named += [measures.tiles(kind.id) for kind in variant.zones + variant.improvements]
    known = {measure.id: measure for measure in reversed(named) if isinstance(measure, Measure)}
    spellings = {re.sub("[_-]", "", id): measure for id, measure in known.items()}
    for name, tile in sorted(document.bonus_tiles.items()):
        where = child(child(path, "bonus_tiles"), name)
        measure = known.get(tile.measure) or spellings.get(re.sub("[_-]", "", tile.measure))
        if measure is None:
            problem = f"there is no measure {brief(tile.measure)}{suggestion(tile.measure, known)}"
            raise InvalidLog(problem, path=child(where, "measure"))
        if tile.round > variant.rounds:
            problem = f"the game has only {variant.rounds} rounds, so it would never be drawn"
            raise InvalidLog(problem, path=child(where, "round"))
        with located(where):
            settings: dict[str, Any] = asdict(tile, recurse=False) | {"measure": measure}
            yield BonusTile(id=prefix + name, **settings)


def _scoring_rules(table: ScoringTable, prefix: str, path: str) -> Iterator[ScoringRule]:
    tunable: dict[str, tuple[Callable[..., Any], str, int]] = {
        "parks": (scoring.parks, "points", 0),
        "schools": (scoring.schools, "points", 0),
        "highway": (scoring.highway, "points", 0),
        "dollars_per_point": (scoring.money, "dollars", 1),
    }
    for key, number in given(table).items():
        function, parameter, least = tunable[key]
        if not least <= number <= limits.NUMBER:
            problem = f"expected {least} to {limits.NUMBER:,}, found {brief(number)}"
            raise InvalidLog(problem, path=child(path, key))
        # Rules compare by id, so the id has to tell the numbers apart.
        yield ScoringRule(
            id=f"{prefix}{function.__name__}-{number}",
            category=function.__name__,
            score=partial(function, **{parameter: number}),
        )
