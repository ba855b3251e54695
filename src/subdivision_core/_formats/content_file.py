"""TOML content files: a variant, described with no code."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .. import base
from .._board.layout import BoardLayout
from .._game.errors import FileTooLarge
from .._plugins.catalogue import Catalogue
from .._plugins.content_file import ContentFile
from .._plugins.loading import given_plugin
from .._plugins.registry import Registry
from .._rules.scoring import ScoringRule
from .._variant.variant import Variant
from .._vocabulary import limits
from .._vocabulary.errors import InvalidContent
from .._vocabulary.writing import FilePath
from ..base import BASE, scoring
from .content_recipe import FileRecipe
from .content_tables import Document, ScoringTable, given
from .files import decode, read_file
from .names import with_ids
from .parsing import TOO_DEEP, check_version, child, parsed
from .strict import check_range, located, structure

_DEFAULT_NAMESPACE = "custom"
_BLANK = "tree+0\nhighway: none"
# tomllib takes quadratic time over a dotted key.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}"""
)


def load_content(path: FilePath) -> ContentFile:
    """Read a TOML content file; see :doc:`/own-board`. It never runs code.

    Content that it names with ``extends``, ``add``, ``ability`` or ``cards`` is looked up later,
    in the registry that the file is used with.

    :raises InvalidLog: with the place and the cause of the first fault.
    """
    return loads_content(read_file(path, limits.TOML_BYTES, for_text="loads_content"))


def loads_content(text: str | bytes) -> ContentFile:
    """Like :func:`load_content`, from text or bytes."""
    text = re.sub(r"\r\n?", "\n", decode(text, limits.TOML_BYTES))
    if _DEEP_KEY.search(text):
        raise FileTooLarge(TOO_DEEP)
    return read_content(with_ids(parsed(text, tomllib.loads)), "$", text)


def read_content(raw: object, path: str, text: str = "", *, stored: bool = False) -> ContentFile:
    """A content file from its values. With its text, diagram errors give lines of the file.

    The diagrams of a file that is stored in a log are not read, as the log records its board.
    """
    if isinstance(raw, dict):
        check_version(raw, path)
    document = structure(raw, Document, path)
    source = json.dumps(raw, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    if len(source) > limits.TOML_BYTES:
        raise FileTooLarge(
            f"the content is past the limit of {limits.TOML_BYTES:,} bytes", path=path
        )
    id = document.id if ":" in document.id else f"{_DEFAULT_NAMESPACE}:{document.id}"
    prefix = f"{id.partition(':')[0]}:"

    # These faults are the file's own whatever it extends, so they need not wait for a registry.
    with located(child(path, "id")):
        BASE.derive(id=id)
    with located(child(path, "rules")):
        BASE.derive(id=id, **given(document.rules))
    recipe = FileRecipe(
        id=id,
        document=document,
        path=path,
        boards=tuple(_boards(document, prefix, path, None if stored else text)),
        scoring_rules=tuple(_scoring_rules(document.scoring, prefix, child(path, "scoring"))),
    )
    content = ContentFile(
        source=source,
        id=id,
        extends=document.extends,
        ready=(*recipe.boards, *recipe.scoring_rules),
        pending=recipe.pending,
        finish=recipe.finish,
        by_default=_default_variant,
    )
    named = [document.extends, *document.add, *(zone.ability for zone in document.zones.values())]
    named += [card for deck in document.decks.values() for card in deck.cards or ()]
    if not any(":" in name for name in named if name):
        recipe.finish(Catalogue([given_plugin(base)], []))  # So that a fault has its own path.
        with located(path):
            Registry(installed=False).rules(content)
    return content


def _default_variant(file: ContentFile) -> Variant:
    return Registry.default().rules(file).variant


def _boards(document: Document, prefix: str, path: str, text: str | None) -> Iterator[BoardLayout]:
    for name, board in sorted(document.boards.items()):
        with located(child(child(path, "boards"), name)):
            diagram = _BLANK if text is None else _at_its_line(board.diagram, text)
            yield BoardLayout(id=prefix + name, diagram=diagram)


def _at_its_line(diagram: str, text: str) -> str:
    """A diagram below as many lines as it is in its file, so that its faults give those lines."""
    start, (first_row, _, others) = max(text.find(diagram), 0), diagram.partition("\n")
    if text.endswith(('"', "'"), 0, start) and first_row.strip() and others:
        # The quotes push the first row to the right, so it is not where it seems to be.
        raise InvalidContent("start the diagram on the line after its quotes")
    return "\n" * (text.count("\n", 0, start) + 1) + diagram


def _scoring_rules(table: ScoringTable, prefix: str, path: str) -> Iterator[ScoringRule]:
    tunable: dict[str, tuple[Callable[..., Any], str, int]] = {
        "parks": (scoring.parks, "points", 0),
        "schools": (scoring.schools, "points", 0),
        "highway": (scoring.highway, "points", 0),
        "dollars_per_point": (scoring.money, "dollars", 1),
    }
    for key, number in given(table).items():
        function, parameter, least = tunable[key]
        check_range(number, least, limits.NUMBER, child(path, key))
        # Rules compare by id, so the id has to tell the numbers apart.
        with located(child(path, key)):
            yield ScoringRule(
                id=f"{prefix}{function.__name__}-{number}",
                category=function.__name__,
                score=partial(function, **{parameter: number}),
            )
