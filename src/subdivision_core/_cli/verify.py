"""``subdivision verify``."""

import json
import re
from argparse import ArgumentParser, Namespace

from .. import InvalidLog, Registry, SubdivisionError, loads, loads_content, loads_position
from .._formats.files import decode
from .._vocabulary import limits
from .._vocabulary.text import counted, printable
from . import shared
from .batch import NO_FILES, files_in
from .console import BAD_FILE, complain, read_input, say, with_progress
from .content_review import review
from .logs import is_position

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
    for name in with_progress([name for path in options.paths for name in files_in(path)]):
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
            first, *others = problem.split("\n")
            lines = [f"BAD  {name}: {first}", *(f"       {other}" for other in others)]
        if not options.json:
            say("\n".join(map(printable, lines)))
    bad = sum(not result["ok"] for result in results)
    good = len(results) - bad
    if options.json:
        say(json.dumps({"files": results, "ok": good, "bad": bad}))
    else:
        say(f"{counted(len(results), 'file')}: {good} ok, {bad} bad")
    if not results:
        complain(NO_FILES)
    return BAD_FILE if bad or not results else 0


def _check(name: str, registry: Registry, variant: str) -> tuple[str, dict[str, list[str]]]:
    """What kind of file it is, and anything that its author should look over."""
    data = read_input(name)
    text = decode(data, limits.JSON_BYTES)
    if name.lower().endswith(".toml") or _TOML_VERSION.search(text):
        return "content file", review(loads_content(data), registry)
    if is_position(data):
        loads_position(text, registry=registry, variant=variant).scores()
        return "position", {}
    game = loads(text, registry=registry)
    kind = "log" if game.is_over else "unfinished log"
    return kind if game.secrets_known else f"{kind} without secrets", {}
