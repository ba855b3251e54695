"""Finding and reading gettext catalogues: ours, and any that lie beside a plugin.

They are found on ``sys.path``, so no plugin is imported for its words, and what a language
says does not depend on which plugins have been used so far.
"""

import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from glob import glob
from pathlib import Path

from attrs import frozen

TYPED = "typed"
"""The context of an entry that lists, between spaces, more words that people may type for one."""

_PATTERN = "locale/*/LC_MESSAGES/subdivision*.po"
_OURS = Path(__file__).parents[1]


@frozen(eq=False)
class Catalogue:
    """All that is known of one language."""

    translations: dict[str, str]
    typed: dict[str, list[str]]
    """For an English word, those that may be typed for it."""


def codes() -> list[str]:
    """The languages that have a catalogue, as ``zh-TW``."""
    return list(_files(tuple(sys.path)))


def catalogue(code: str) -> Catalogue:
    """The catalogue for one of :func:`codes`."""
    return _merged(_files(tuple(sys.path))[code])


def placeholders(template: str) -> set[str]:
    """The facts that a template names."""
    return set(re.findall(r"\{([^{}!:]*)", re.sub(r"\{\{", "", template)))


@lru_cache(maxsize=1)
def _files(folders: tuple[str, ...]) -> dict[str, tuple[Path, ...]]:
    """Ours come first, so that no plugin can reword the base game."""
    places = [(str(_OURS), _PATTERN)]
    places += [(folder, each + _PATTERN) for folder in folders for each in ("", "*/")]
    # Unlike Path.glob, glob passes over a folder that it may not read.
    paths = [
        Path(folder, name)
        for folder, pattern in places
        for name in sorted(glob(pattern, root_dir=folder or "."))  # noqa: PTH207
    ]
    found: dict[str, tuple[Path, ...]] = {}
    for path in dict.fromkeys(map(Path.absolute, paths)):
        code = path.parents[1].name.replace("_", "-")
        found[code] = (*found.get(code, ()), path)
    return found


@lru_cache(maxsize=64)
def _merged(paths: tuple[Path, ...]) -> Catalogue:
    merged = Catalogue({}, {})
    for path in paths:
        for context, english, translation in _entries(path):
            words = translation.split() if context == TYPED else [translation]
            merged.typed.setdefault(english, []).extend(words)
            if context != TYPED:
                merged.translations.setdefault(english, translation)
    return merged


def _entries(path: Path) -> Iterator[tuple[str | None, str, str]]:
    """What is sound in a file. One plugin's slip must not silence a whole language."""
    from polib import pofile

    try:
        entries = pofile(str(path), encoding="utf-8-sig").translated_entries()
    except (OSError, UnicodeError) as error:
        warnings.warn(f"{path} was left out: {error}", stacklevel=1)
        return
    for entry in entries:
        if unknown := placeholders(entry.msgstr) - placeholders(entry.msgid):
            problem = f"{entry.msgid!r} has no {{{min(unknown)}}}, so its translation was left out"
            warnings.warn(f"{path}: {problem}", stacklevel=1)
        elif entry.msgstr:
            yield entry.msgctxt, entry.msgid, entry.msgstr
