"""What each package's gettext catalogues say, in the language nearest to the one that is wanted."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from gettext import c2py
from importlib.resources.abc import Traversable
from string import Formatter
from types import ModuleType
from typing import NamedTuple

from polib import POEntry, pofile

from .authors import OURS, callers, in_play
from .catalogue_files import installed, module, owned
from .text import as_id

TYPED = "typed"
"""The context of an entry that lists, between spaces, more words that people may type for one."""

Key = tuple[str | None, str]
"""A message's context, and its English."""

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?([-.@].*)?")
_PLURAL_RULE = r"\bplural\s*=(?!EXPRESSION)([^;]*)"  # xgettext leaves that word to be filled in.
_SCRIPTS = {"tw": "hant", "hk": "hant", "mo": "hant", "cn": "hans", "sg": "hans", "my": "hans"}


class Tag(NamedTuple):
    """A language as ``zh-Hant-TW`` or ``zh_TW.UTF-8`` names it. A missing part is empty."""

    language: str
    script: str
    region: str

    def suits(self, wanted: "Tag") -> bool:
        """Whether those who want another can read this, and would rather than our English."""
        if wanted.language == "en":
            return self == wanted
        return self.language == wanted.language and len({self.script, wanted.script} - {""}) < 2


class Entry(NamedTuple):
    """One message's translation."""

    forms: tuple[str, ...]
    choose: Callable[[int], int]
    """From a count to the number of its form."""
    file: str

    def form(self, count: int = 1) -> str:
        """The form for a count."""
        return self.forms[min(self.choose(count), len(self.forms) - 1)]


def tag(code: str) -> Tag:
    """The language that a code or a folder's name means."""
    if not (parts := _TAG.fullmatch(spelt := as_id(code).replace("_", "-"))):
        return Tag(spelt, "", "")
    language, script, region, _ = parts.groups("")
    return Tag(language, script or (_SCRIPTS.get(region, "") if language == "zh" else ""), region)


def codes(packages: Iterable[str]) -> list[str]:
    """The languages for which some packages have a catalogue, as ``zh-TW``."""
    folders = [folder for package in packages for folder, _ in owned(module(package))]
    return list({tag(each): each.replace("_", "-") for each in folders[::-1]}.values())[::-1]


def everyone() -> tuple[str, ...]:
    """The packages that may bring a language."""
    return tuple(dict.fromkeys((OURS, *installed(), *sorted(in_play), *callers())))


def catalogue(package: str, wanted: Tag) -> dict[Key, Entry]:
    """One package's own words."""
    return _catalogue(module(package), wanted)


def for_library(wanted: Tag) -> dict[Key, Entry]:
    """The library's words, which others supply only in a language that it lacks."""
    ours = catalogue(OURS, wanted)
    if ours or wanted.language == "en":
        return ours
    return _supplied(tuple(map(module, everyone())), wanted)


@lru_cache(maxsize=64)
def _supplied(tops: tuple[ModuleType | None, ...], wanted: Tag) -> dict[Key, Entry]:
    """The fullest translation wins, so that an expansion's stray word does not reword it."""
    ours = {english for _, english in catalogue(OURS, tag("zh-TW"))}
    offers = [
        {key: entry for key, entry in _catalogue(top, wanted).items() if key[1] in ours}
        for top in tops
    ]
    return {key: entry for offer in sorted(offers, key=len) for key, entry in offer.items()}


@lru_cache(maxsize=1024)
def _catalogue(top: ModuleType | None, wanted: Tag) -> dict[Key, Entry]:
    suited = [
        (tag(folder).region, file) for folder, file in owned(top) if tag(folder).suits(wanted)
    ]
    suited.sort(key=lambda each: (each[0] != wanted.region, each[0]))
    return {key: entry for _, file in suited[::-1] for key, entry in _read(file).items()}  # type: ignore[arg-type]


@cache
def _read(file: Traversable) -> dict[Key, Entry]:
    """What is sound in a file. One slip must not silence the rest."""
    try:
        entries = pofile(file.read_text("utf-8-sig"))
        rule = re.search(_PLURAL_RULE, entries.metadata.get("Plural-Forms", ""))
        choose = c2py(rule[1] if rule else "n != 1")
    except (OSError, ValueError) as error:
        warnings.warn(f"{file} was left out: {error}", stacklevel=1)
        return {}
    found: dict[Key, Entry] = {}
    for entry in entries.translated_entries():
        forms = tuple(form for _, form in sorted(entry.msgstr_plural.items())) or (entry.msgstr,)
        if slip := next(_slips(entry, forms), None):
            warn(str(file), entry.msgid, slip)
        else:
            found[entry.msgctxt, entry.msgid] = Entry(forms, choose, str(file))
    return found


def _slips(entry: POEntry, forms: Iterable[str]) -> Iterator[str]:
    try:
        facts = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    except ValueError:
        return  # It is no template, but text with a brace in it.
    facts |= {"count"} if entry.msgid_plural else set()
    for form in forms:
        if facts and re.search("[\uff5b\uff5d]", form):
            yield "it has a full-width brace"
        try:
            yield from (f"there is no {{{each}}}" for each in sorted(placeholders(form) - facts))
        except ValueError as error:
            yield str(error)


def placeholders(template: str) -> set[str]:
    """The facts that a template names."""
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}


def warn(file: str, english: str, slip: object) -> None:
    """Tell of a translator's slip."""
    warnings.warn(f"{file}: the translation of {english!r} was left out: {slip}", stacklevel=1)
