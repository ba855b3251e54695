"""``subdivision verify``."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import InvalidLog, Registry, SubdivisionError, _limits, loads, loads_content, loads_position
from .._formats.files import decode
from .._text import counted, printable
from . import shared
from .console import BAD_FILE, complain, read_input, say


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
    results = []
    for name in _files(options.paths):
        result: dict[str, object] = {"file": name}
        try:
            result |= {"ok": True, "kind": _check(name, registry, variant)}
        except (SubdivisionError, OSError) as error:
            result |= {"ok": False, "error": getattr(error, "strerror", None) or str(error)}
            if isinstance(error, InvalidLog):
                result |= {"path": error.path, "index": error.index}
        results.append(result)
        if not options.json:
            verdict = (
                f"ok   {name} ({result['kind']})"
                if result["ok"]
                else f"BAD  {name}: {result['error']}"
            )
            say(printable(verdict))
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
            yield path
            continue
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            folders.sort()
            yield from (
                str(Path(folder, name)) for name in sorted(names) if name.lower().endswith(".json")
            )
        yield from (error.filename for error in unreadable)


def _check(name: str, registry: Registry, variant: str) -> str:
    data = read_input(name)
    if name.lower().endswith(".toml"):
        loads_content(data)
        return "content file"
    text = decode(data, _limits.JSON_BYTES)
    if '"tiles"' in text and '"actions"' not in text:
        loads_position(text, registry=registry, variant=variant).scores()
        return "position"
    return "log" if loads(text, registry=registry).is_over else "unfinished log"
