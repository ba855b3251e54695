"""Sentences for players, in the language of the thread or task."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from string import Formatter
from typing import TYPE_CHECKING, Any

from .errors import InvalidArgument
from .text import Suggestion, a, as_id, brief, suggestion

if TYPE_CHECKING:
    from .catalogues import Catalogue

ENGLISH = "en"

# English has no catalogue, and never loads the code that reads one.
_chosen: ContextVar[Catalogue | None] = ContextVar("language", default=None)
_content: ContextVar[object] = ContextVar("content", default=None)
_FORMATTER = Formatter()


@contextmanager
def language(code: str) -> Iterator[None]:
    """Choose the language of messages, events and pictures, for this thread or task alone.

    :param code: ``en`` or ``zh-TW``, in any case and with ``-`` or ``_``.
    :raises InvalidArgument: if no catalogue is in that language.

    >>> with language("zh-TW"):
    ...     translate("{name} pays ${amount}.", name="Ada", amount=2)
    'Ada 支付 $2。'
    """
    token = _chosen.set(None if code == ENGLISH else _catalogue(code))
    try:
        yield
    finally:
        _chosen.reset(token)


@contextmanager
def words_of(content: object) -> Iterator[None]:
    """Use the words of the plugins behind some rules, a board or a score sheet."""
    token = _content.set(content)
    try:
        yield
    finally:
        _content.reset(token)


def _catalogue(code: object) -> Catalogue | None:
    from .catalogues import catalogue, codes

    known = {each.lower(): each for each in (ENGLISH, *codes())}
    found = known.get(as_id(code).replace("_", "-")) if isinstance(code, str) else None
    if found is None:
        raise InvalidArgument(
            f"there is no language {brief(code)}{suggestion(None, known.values())}"
        )
    return None if found == ENGLISH else catalogue(found)


def translated(text: str) -> str:
    """Some text in the chosen language, or as it is if no catalogue has it."""
    chosen = _chosen.get()
    return text if chosen is None else chosen.translations.get(text, text)


def term(name: str) -> str:
    """A kind of tile, a symbol, a category or another id, as players read it."""
    return translated(name)


def spellings(name: str, typed: str) -> list[str]:
    """The forms of a name to hold some typed text against, as :func:`as_id` spells them.

    Those are English and the chosen language. Text that is not plain ASCII may be in any other.
    """
    words = [name, term(name)]
    if not typed.isascii():
        from .catalogues import catalogue, codes

        words += [word for code in codes() for word in catalogue(code).typed.get(name, ())]
    return [as_id(word) for word in words]


def meant(typed: str, known: Collection[str]) -> str:
    """The known name that a word is, or is a translation of; failing both, the word itself."""
    if typed in known or typed.isascii():
        return typed
    return next((name for name in known if as_id(typed) in spellings(name, typed)), typed)


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """``a, b and c``, or ``a, b or c``."""
    *most, last = list(words) or [tr("nothing")]
    if not most:
        return last
    facts = {"most": tr(", ").join(most), "last": last}
    return (
        tr("{most} or {last}", **facts) if conjunction == "or" else tr("{most} and {last}", **facts)
    )


def tr(template: str, plural: str | None = None, /, **facts: object) -> str:
    """A translated sentence. Give the template as a literal, so that it can be extracted.

    Besides the usual format specs, ``term`` translates a name, ``a`` also gives it its English
    article, and ``and`` and ``or`` list names.

    >>> translate("{zone:a} zone builds {pieces:or}", zone="industrial", pieces=["road", "park"])
    'an industrial zone builds road or park'
    """
    if plural is not None and facts["count"] != 1:
        template = plural
    return _filler(_chosen.get(), template)(facts)


@lru_cache(maxsize=1024)
def _filler(_language: object, template: str) -> Callable[[Mapping[str, object]], str]:
    """Scoring words its notes for every board that a bot tries, so plain templates go quickly."""
    text = translated(template)
    is_plain = re.search(r":(term|plural|a|and|or|hint)}|[^\0-~]{|}[^\0-~]", text) is None
    return text.format_map if is_plain else partial(_filled, list(_FORMATTER.parse(text)))


def _filled(parts: list[Any], facts: Mapping[str, object]) -> str:
    text = ""
    for literal, field, spec, conversion in parts:
        text = _followed(text, literal)
        if field is not None:
            fact = _FORMATTER.convert_field(_FORMATTER.get_field(field, (), facts)[0], conversion)
            text = _followed(text, _worded(fact, spec))
    return text


def _worded(fact: Any, spec: str) -> str:
    match spec:
        case "term":
            return term(str(fact))
        case "plural":
            return f"{fact}s" if term(fact) == fact else term(fact)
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
