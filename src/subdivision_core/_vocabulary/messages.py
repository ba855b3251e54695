"""Sentences for players, in the language of the thread or task."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple

from .authors import OURS, HasAuthors, callers, in_play, package_of
from .errors import InvalidArgument
from .text import Suggestion, a, as_id, brief, plural, suggestion

if TYPE_CHECKING:
    from .catalogues import Entry, Key

ENGLISH = "en"


class _Language(NamedTuple):
    library: Mapping[Key, Entry]
    of_plugin: Callable[[str], Mapping[Key, Entry]]


# English has no catalogue, and never loads the code that reads one.
_chosen: ContextVar[_Language | None] = ContextVar("language", default=None)
_content: ContextVar[HasAuthors | None] = ContextVar("content", default=None)
_speakers: ContextVar[tuple[str, ...]] = ContextVar("speakers", default=())
_FORMATTER = Formatter()
_EDGE = re.compile(r"([A-Z]+[0-9]+):([NS]?[EW])")


@contextmanager
def language(code: str, rules: HasAuthors | None = None) -> Iterator[None]:
    """Choose the language of messages, events and pictures, for this thread or task alone.

    :param code: a tag such as ``en``, ``zh-TW`` or ``zh_HK.UTF-8``. The nearest language is used.
    :param rules: the :class:`Rules` whose ids and texts you will give to :func:`translate`.
    :raises InvalidArgument: if no catalogue is near that language.

    >>> with language("zh-TW"):
    ...     translate("{name} pays ${amount}.", name="Ada", amount=2)
    'Ada 支付 $2。'
    """
    if rules is not None and not hasattr(rules, "_authors"):
        raise InvalidArgument(f"expected a game's rules, not {brief(rules)}")
    token = _chosen.set(None if code == ENGLISH else _nearest(code))
    try:
        with words_of(rules or _content.get()):
            yield
    finally:
        _chosen.reset(token)


class words_of:  # noqa: N801 - used as a function; scoring cannot wait for a generator
    """Take words from the authors of some rules, a board or a score sheet, and no other plugin."""

    __slots__ = ("_content", "_token")

    def __init__(self, content: HasAuthors | None) -> None:
        self._content = content

    def __enter__(self) -> None:
        self._token = _content.set(self._content)

    def __exit__(self, *_: object) -> None:
        _content.reset(self._token)


def _nearest(code: object) -> _Language | None:
    from .catalogues import catalogue, codes, everyone, for_library, tag

    wanted = tag(code if isinstance(code, str) else "")
    if wanted == tag(ENGLISH):
        return None
    library = for_library(wanted)
    if library or any(catalogue(package, wanted) for package in everyone()):
        return _Language(library, partial(catalogue, wanted=wanted))
    if wanted.language == ENGLISH:
        return None
    choices = suggestion(None, [ENGLISH, *codes(everyone())])
    raise InvalidArgument(f"there is no language {brief(code)}{choices}")


def _entry(
    english: str, context: str | None = None, chosen: _Language | None = None
) -> Entry | None:
    """The library's word; or else the speaker's, or the game's."""
    if (chosen := chosen or _chosen.get()) is None:
        return None
    key, content = (context, english), _content.get()
    if found := chosen.library.get(key):
        return found
    for package in _speakers.get() + (() if content is None else content._authors):
        if found := chosen.of_plugin(package).get(key):
            return found
    if content is not None:
        return None
    # With no game named, it could be any that has been set up, so they must agree.
    entries = [found for each in sorted(in_play) if (found := chosen.of_plugin(each).get(key))]
    return entries[0] if len({entry.forms for entry in entries}) == 1 else None


def translated(text: str) -> str:
    """Some text in the chosen language, or as it is if no catalogue has it."""
    entry = _entry(text)
    return entry.form() if entry else text


def term(name: str) -> str:
    """A kind of tile, a symbol, a category or another id, or an edge, as players read it."""
    if _chosen.get() and (edge := _EDGE.fullmatch(name)):
        return tr("{parcel}:{side:term}", parcel=edge[1], side=edge[2])
    return translated(name)


def spellings(name: str, typed: str) -> list[str]:
    """The forms of a name to hold some typed text against, as :func:`as_id` spells them.

    Those are English and the chosen language. Text that is not plain ASCII may be in any other.
    """
    words = [name, term(name)]
    if not typed.isascii():
        from .catalogues import TYPED, everyone

        for each in _languages(everyone()):
            word, more = (_entry(name, context, each) for context in (None, TYPED))
            words += [*([word.form()] if word else ()), *(more.form().split() if more else ())]
    return [as_id(word) for word in words]


@lru_cache(maxsize=16)
def _languages(packages: tuple[str, ...]) -> list[_Language]:
    from .catalogues import codes

    return [*filter(None, map(_nearest, codes(packages)))]


def meant(typed: str, known: Collection[str]) -> str:
    """The known name that a word is, or is a translation of; failing both, the word itself."""
    if typed in known or typed.isascii():
        return typed
    spelt = as_id(typed)
    return next((name for name in known if spelt in spellings(name, typed)), typed)


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """``a, b and c``, or ``a, b or c``."""
    *most, last = list(words) or [tr("nothing")]
    if not most:
        return last
    facts = {"most": tr(", ").join(most), "last": last}
    return (
        tr("{most} or {last}", **facts) if conjunction == "or" else tr("{most} and {last}", **facts)
    )


def translate(
    template: str, many: str | None = None, /, *, msgctxt: Any = None, **facts: object
) -> str:
    """A sentence with its facts filled in, translated by the caller's catalogue or the game's.

    Besides the usual format specs, ``term`` translates a name, ``plural`` does so in the plural,
    ``a`` gives it its English article, and ``and`` and ``or`` list names.

    :param many: the English plural. The fact named ``count`` then chooses the form.
    :param msgctxt: the context of the catalogue's entry, if it has one.

    >>> translate("{zone:a} zone builds {pieces:or}", zone="industrial", pieces=["road", "park"])
    'an industrial zone builds road or park'
    >>> translate("{count} {kind:term}", "{count} {kind:plural}", count=2, kind="factory")
    '2 factories'
    """
    if many is None and _chosen.get() is None:
        return _filler(template)(facts)
    if many is not None and "count" not in facts:
        raise InvalidArgument(f"{brief(template)} has a plural, so it needs a fact named count")
    if _chosen.get() is None or package_of(sys._getframe(1)) == OURS:
        return _sentence(template, many, facts, msgctxt)
    token = _speakers.set(callers())
    try:
        return _sentence(template, many, facts, msgctxt)
    finally:
        _speakers.reset(token)


tr = translate
"""Its name within the library, where it is given literals, so that they can be extracted."""


def _sentence(one: str, many: str | None, facts: Mapping[str, Any], context: str | None) -> str:
    count = 1 if many is None else facts["count"]
    fill_english = _filler(one if many is None or count == 1 else many)
    if not (entry := _entry(one, context)):
        return fill_english(facts)
    try:
        return _filler(entry.form(count))(facts)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as slip:
        from .catalogues import warn

        english = fill_english(facts)  # If this fails too, the fault is the caller's.
        warn(entry.file, one, slip)
        return english


@lru_cache(maxsize=1024)
def _filler(text: str) -> Callable[[Mapping[str, object]], str]:
    """Scoring words its notes for every board that a bot tries, so plain templates go quickly."""
    is_plain = re.search(r":(term|plural|a|and|or|hint)}|[^\0-~]{|}[^\0-~]", text) is None
    return text.format_map if is_plain else partial(_filled, list(_FORMATTER.parse(text)))


def _filled(parts: list[Any], facts: Mapping[str, object]) -> str:
    text = ""
    for literal, field, spec, conversion in parts:
        text = _followed(text, literal)
        if field is not None:
            fact = facts[field] if field in facts else _FORMATTER.get_field(field, (), facts)[0]
            fact = _FORMATTER.convert_field(fact, conversion) if conversion else fact
            text = _followed(text, _worded(fact, spec, facts.get("count")))
    return text


def _worded(fact: Any, spec: str, count: object) -> str:
    match spec:
        case "term":
            return term(str(fact))
        case "plural":
            entry = _entry(str(fact))
            return entry.form(count if isinstance(count, int) else 2) if entry else plural(fact)
        case "a":
            return a(term(fact))
        case "and" | "or":
            return joined(map(term, fact), spec)
        case "hint":
            return _hint(fact)
    return format(fact, spec)


def _hint(hint: Suggestion) -> str:
    """A suggestion, among the names as the player reads them."""
    near = hint.near or [id for id in hint.choices if hint.typed and hint.typed in term(id)]
    if near:
        return tr("; did you mean {names:or}?", names=near)
    return tr("; choose from {names:or}", names=hint.choices) if hint else ""


def _followed(text: str, more: str) -> str:
    """Chinese runs its own words together, but sets a space between them and Latin ones."""
    if text and more and _chosen.get():
        latin, other = sorted((text[-1], more[0]))
        if (
            latin < "\u2000"
            and "\u3400" <= other <= "\u9fff"
            and (latin.isalnum() or latin in "$\"'")
        ):
            return f"{text} {more}"
    return text + more
