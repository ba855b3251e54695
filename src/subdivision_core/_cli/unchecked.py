"""What can still be told of a log whose code is missing: the result that it records."""

from argparse import Namespace
from typing import Any

from .. import Game, Registry, loads
from .._formats.errors import MissingCode
from .._formats.log import FORMAT
from .._formats.parsing import parse_document
from .._vocabulary.messages import joined, term, tr
from .._vocabulary.text import printable
from ..render._columns import table
from .batch import Batch
from .logs import notice


def load_or_tell(
    data: bytes, name: str, batch: Batch, options: Namespace, registry: Registry
) -> Game:
    """A log's game. If its code is missing, print its players and scores, and then fail."""
    try:
        return loads(data, registry=registry, check_scores=not options.ignore_scores)
    except MissingCode as error:
        names, scores = error.names, error.scores or ()
        secrets = options.secrets or not (any("cards" in each for each in scores) and _runs(data))
        sheets = [sheet if secrets else _without_cards(sheet) for sheet in scores]
        if options.json:
            told = {"players": names, "scores": sheets, "error": str(error)}
            batch.say_json(name, {"checked": False, **told})
        elif not batch.prints_csv:
            batch.say(name, "\n\n".join([_text(names, sheets), *notice(secrets=secrets)]))
        raise


def _runs(data: bytes) -> bool:
    """Whether a log with secrets may be unfinished. Without its rules, only its zones tell."""
    log: Any = parse_document(data, FORMAT)
    try:
        played = sum(action["type"] in ("place_zone", "discard") for action in log["actions"])
        turns = sum(map(len, log["deal"]["rolls"]))
    except (KeyError, TypeError):
        return True
    return "hands" in log["deal"] and played < turns * len(log["players"])


def _without_cards(sheet: dict[str, int]) -> dict[str, int]:
    shown = {key: points for key, points in sheet.items() if key not in ("cards", "total")}
    return shown | {"total": sum(shown.values())}


def _text(names: tuple[str, ...], sheets: list[dict[str, int]]) -> str:
    heads = [printable(name) for name in names]
    if len(sheets) != len(names):
        return tr("This log is unchecked, and has no scores. Players: {names}", names=joined(heads))
    keys = dict.fromkeys(key for sheet in sheets for key in sheet)
    rows = [[printable(term(key)), *(sheet.get(key, "") for sheet in sheets)] for key in keys]
    warning = tr("These scores are unchecked: they are only what the log records.")
    return f"{table([['', *heads], *rows])}\n\n{warning}"
