"""Sentences for players, in the language of the thread or task."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from string import Formatter
from typing import Any

from .text import a, listing

_language = ContextVar("language", default="en")


@contextmanager
def language(code: str) -> Iterator[None]:
    """Choose the language of messages, events and pictures, for this thread or task alone."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def translated(text: str) -> str:
    """Some text in the chosen language, or as it is if no catalogue has it."""
    return text


def term(name: str) -> str:
    """A kind of tile, a symbol, a category or another id, as players read it."""
    return translated(name)


def joined(words: Iterable[str]) -> str:
    """``a, b and c``."""
    return listing(words)


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        match format_spec:
            case "term":
                return term(value)
            case "a":
                return a(term(value))
            case "and" | "or":
                return listing(map(term, value), format_spec)
        return format(value, format_spec)


def tr(template: str, /, **facts: object) -> str:
    """A translated sentence. Give the template as a literal, so that it can be extracted.

    Besides the usual format specs, ``term`` translates a name, ``a`` also gives it its English
    article, and ``and`` and ``or`` list names.

    >>> tr("{zone:a} zone builds {pieces:or}", zone="industrial", pieces=["road", "park"])
    'an industrial zone builds road or park'
    """
    return _filler(_language.get(), template)(facts)


@lru_cache(maxsize=1024)
def _filler(_language: str, template: str) -> Callable[[Mapping[str, object]], str]:
    """Scoring words its notes for every board that a bot tries, so plain templates go quickly."""
    text = translated(template)
    is_plain = re.search(r":(term|a|and|or)}", text) is None
    return text.format_map if is_plain else partial(_Wording().vformat, text, ())
