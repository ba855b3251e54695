"""``subdivision verify``."""

import json
import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import (
    InvalidLog,
    Registry,
    SubdivisionError,
    loads,
    loads_content,
    loads_position,
)
from .._formats.files import decode
from .._formats.parsing import parse_json
from .._formats.position import FORMAT as POSITION_FORMAT
from .._vocabulary import limits
from .._vocabulary.text import as_id, counted, printable
from . import shared
from .batch import expanded
from .console import BAD_FILE, complain, read_input, say, with_progress
from .content_review import review

# The one line that every content file has, and that JSON cannot.
_TOML_VERSION = re.compile(r"^[ \t]*+version[ \t]*+=", re.MULTILINE)


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, or a folder to search for .json files"
    )
    shared.add_json(parser)
    shared.add_content(parser)


def run(options: Namespace) -> int:
    """Check every file, going on past bad ones."""
    registry, variant = shared.chosen_content(options)
    results: list[dict[str, object]] = []
    for name in with_progress(list(_files(options.paths))):
        try:
            kind, notes = _check(name, registry, variant)
            results.append({"file": name, "ok": True, "kind": kind, **notes})
            lines = [f"ok   {name} ({kind})"]
            lines += [f"       {detail}" for detail in notes.get("details", ())]
            lines += [f"       warning: {slip}" for slip in notes.get("warnings", ())]
        except (SubdivisionError, OSError) as error:
            problem = getattr(error, "strerror", None) or str(error)
            results.append({"file": name, "ok": False, "error": problem})
            if isinstance(error, InvalidLog):
                results[-1] |= {"path": error.path, "index": error.index}
            lines = [f"BAD  {name}: {problem}"]
        if not options.json:
            say("\n".join(map(printable, lines)))
    bad = sum(not result["ok"] for result in results)
    good = len(results) - bad
    if options.json:
        say(json.dumps({"files": results, "ok": good, "bad": bad}))
    else:
        say(f"{counted(len(results), 'file')}: {good} ok, {bad} bad")
    if not results:
        complain("there are no .json files there")
    return BAD_FILE if bad or not results else 0


def _files(paths: list[str]) -> Iterator[str]:
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            yield from expanded(path)
            continue
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            folders.sort()
            yield from (
                str(Path(folder, name)) for name in sorted(names) if name.lower().endswith(".json")
            )
        yield from (error.filename for error in unreadable)


def _check(name: str, registry: Registry, variant: str) -> tuple[str, dict[str, list[str]]]:
    """What kind of file it is, and anything that its author should look over."""
    data = read_input(name)
    text = decode(data, limits.JSON_BYTES)
    if name.lower().endswith(".toml") or _TOML_VERSION.search(text):
        return "content file", review(loads_content(data), registry)
    if _is_position(parse_json(text)):
        loads_position(text, registry=registry, variant=variant).scores()
        return "position", {}
    game = loads(text, registry=registry)
    kind = "log" if game.is_over else "unfinished log"
    return kind if game.secrets_known else f"{kind} without secrets", {}


def _is_position(document: object) -> bool:
    if not isinstance(document, dict):
        return False
    if "format" in document:
        return as_id(str(document["format"])) == POSITION_FORMAT
    return document.keys().isdisjoint({"deal", "actions"})
