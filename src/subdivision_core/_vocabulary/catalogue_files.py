"""Finding the gettext catalogues that a package owns, without importing it."""

import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import distributions
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from pkgutil import get_importer
from types import ModuleType
from zipimport import zipimporter

from .authors import OURS
from .hooks import PROJECT


def module(package: str) -> ModuleType | None:
    """A top package or module. One that has not been imported comes empty."""
    return sys.modules.get(package) or _unimported(package, tuple(sys.path))


@lru_cache(maxsize=256)
def _unimported(package: str, _path: object) -> ModuleType | None:
    spec = find_spec(package) if package else None
    return module_from_spec(spec) if spec else None


def installed() -> list[str]:
    """The top packages of the installed plugins."""
    return _installed(tuple(sys.path))


@lru_cache(maxsize=1)
def _installed(_path: object) -> list[str]:
    found = set()
    for distribution in distributions():
        with suppress(Exception):  # The registry reports a malformed one.
            points = distribution.entry_points.select(group=PROJECT)
            found |= {point.module.partition(".")[0] for point in points}
    return sorted(found)


@cache
def owned(top: ModuleType | None) -> list[tuple[str, Traversable]]:
    """The catalogues inside a package or beside it, each with the name of its language's folder."""
    inside = _under(files(top)) if top and hasattr(top, "__path__") else ()
    return [*inside, *beside(top)]


def beside(top: ModuleType | None) -> list[tuple[str, Traversable]]:
    """The catalogues that a module or package owns in the ``locale`` folder next to it."""
    if not (file := getattr(top, "__file__", None)) or top is sys.modules[OURS]:
        return []
    path = Path(file).parent if hasattr(top, "__path__") else Path(file)
    folder = str(path.absolute().parent)
    finder = get_importer(folder)
    root: Traversable = Path(folder)
    if isinstance(finder, zipimporter):
        root = zipfile.Path(finder.archive, finder.prefix.replace("\\", "/"))
    return [each for each in _under(root) if _owns(path.stem, each[1].name, folder)]


def _under(root: Traversable) -> Iterator[tuple[str, Traversable]]:
    for language in _listed(root / "locale"):
        for file in _listed(language / "LC_MESSAGES"):
            if file.name.startswith(PROJECT) and file.name.endswith(".po"):
                yield language.name, file


def _listed(folder: Traversable) -> list[Traversable]:
    try:
        return sorted(folder.iterdir(), key=str)
    except (OSError, ValueError):  # There is no such folder, on disk or in a zip.
        return []


def _owns(module: str, file: str, folder: str) -> bool:
    """Whether a catalogue is a module's. All that are installed side by side share ``locale``."""
    if records := [record for record in _records(folder) if f"LC_MESSAGES/{file}," in record]:
        return any(re.search(rf"^{re.escape(module)}[./]", each, re.MULTILINE) for each in records)
    stem = file.removesuffix(".po")
    named = {stem, stem.removeprefix(f"{PROJECT}_")} - {OURS}
    finder = get_importer(folder)
    return module in named or not (finder and any(map(finder.find_spec, named)))


@cache
def _records(folder: str) -> list[str]:
    """The lists of installed files that have a catalogue among them."""
    records = (each.read_text("RECORD") or "" for each in distributions(path=[folder]))
    return [record for record in records if f"LC_MESSAGES/{PROJECT}" in record]
