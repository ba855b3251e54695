"""Finding the names and the places in a typed line, in any language."""

import re
from collections.abc import Callable, Collection, Iterable

from .._vocabulary.messages import meant, spellings
from .._vocabulary.text import as_id

_FILLERS = {"place", "put", "build", "lay", "zone", "on", "at", "from", "a", "please"}
_SPACE_IN_PARCEL = re.compile(r"(?<=\b[a-z]) +(?=\d)", re.ASCII)
_SIDE = re.compile(r"(?<=\d)\s*[: ]?\s*([ns][ew]|[ew])\b", re.ASCII)
# Chinese is typed without spaces.
_PLACE_IN_TEXT = re.compile(r"(?<=[\u3400-\u9fff])(?=[a-z]\d)|(?<=[\dew])(?=[\u3400-\u9fff])")


def names_and_places(text: str, known: Collection[str]) -> tuple[list[str], list[str]]:
    """The words of a line in lower case. A known name is one, whatever it looks like."""
    text = _SIDE.sub(r":\1", _SPACE_IN_PARCEL.sub("", re.sub("[,\u3001\u3002]", " ", text)))
    names, places = [], []
    for typed in text.split():
        for word in [typed] if typed in known else _PLACE_IN_TEXT.split(typed):
            if word not in known and re.search(r"\d", word):
                places.append(word.upper())
            elif word in known or meant(word, _FILLERS) not in _FILLERS:
                names.append(word)
    return names, places


def after(verb: str, words: list[str]) -> list[str] | None:
    """The rest of some words, if they begin with a verb."""
    first, *rest = words or [""]
    for form in sorted(spellings(verb, first), key=len, reverse=True):
        if first == form or (first.startswith(form) and not form.isascii()):
            return [*filter(None, [first.removeprefix(form), *rest])]
    return None


def short(id: str) -> str:
    """An id without its plugin's namespace."""
    return id.rpartition(":")[2]


def starting(start: str, ids: Iterable[str], title: Callable[[str], str] = short) -> list[str]:
    """The ids that are so, or else that have such a name, or else one that starts so."""
    names = {id: [*spellings(id, start), as_id(short(id)), as_id(title(id))] for id in ids}
    return (
        [id for id in names if as_id(id) == start]
        or [id for id in names if start in names[id]]
        or [id for id in names if any(name.startswith(start) for name in names[id])]
    )
