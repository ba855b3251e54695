"""Sentences for players, in the language of the thread or task."""

from collections.abc import Iterable
from string import Formatter
from typing import Any

from .text import a, listing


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
    return _Wording().vformat(translated(template), (), facts)
