"""Reading names as people type them, and wording messages."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2
_LISTED_AT_MOST = 12
_TYPED_AT_MOST = 10_000
_BIDI_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def squeeze(name: str) -> str:
    """Drop spaces and invisible marks, and turn full-width letters into plain ones."""
    if len(name) > _TYPED_AT_MOST:
        return name  # It names nothing, and megabytes of it would take seconds.
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
        name = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return "".join(name.split())


def as_place(name: str) -> str:
    """A typed parcel, edge or direction in its usual spelling."""
    return squeeze(name).upper()


def as_id(name: str) -> str:
    """A typed tile kind, symbol or content id in its usual spelling."""
    return squeeze(name).lower()


def brief(value: object) -> str:
    """A ``repr`` that stays short whatever it is given."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return _BRIEF.repr(str(value) if isinstance(value, str) else value)


class Suggestion(str):
    """English words that keep their facts, for a translation to word again as ``{name:hint}``."""

    typed: str
    near: list[str]
    choices: list[str]


def suggestion(name: object, known: Iterable[str]) -> Suggestion:
    """The end of a sentence about an unknown name: its near matches, or else the choices."""
    import difflib  # Only errors need it, so importing the package need not wait.

    choices = {choice.lower(): choice for choice in known}
    typed, near = "", []
    if isinstance(name, str):
        typed = as_id(name[:100])
        near = [typed] if typed in choices else difflib.get_close_matches(typed, choices, 3, 0.7)
        near = near or [choice for choice in choices if choice.endswith(f":{typed}")]
        near = near or [choice for choice in choices if choice.startswith(f"{typed}_")]
        near = [choices[each] for each in near]
    if near:
        words = Suggestion(f"; did you mean {listing(map(repr, near), 'or')}?")
    elif 0 < len(choices) <= _LISTED_AT_MOST:
        words = Suggestion(f"; choose from {', '.join(choices.values())}")
    else:
        words = Suggestion()
    words.typed, words.near, words.choices = typed, near, list(choices.values())
    return words


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def a(noun: str) -> str:
    """``a park``, ``an industrial zone``."""
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def plural(noun: str) -> str:
    """``roads``, ``marshes``, ``factories``. A word in another script stays as it is."""
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return f"{noun}es"
    return f"{noun}s" if noun[-1:] < "\u0250" else str(noun)


def counted(number: int, noun: str) -> str:
    """``1 road``, ``2 roads``."""
    return f"{number} {noun if number == 1 else plural(noun)}"


def told_apart(names: Sequence[str]) -> list[str]:
    """Names with a number after any that repeats: ``greedy 1``, ``random``, ``greedy 3``."""
    return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def inert(cell: str) -> str:
    """A cell that a spreadsheet will not run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def printable(text: str) -> str:
    """The text with everything escaped that could steer a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or letter in _BIDI_CONTROLS
        or letter in "\ufffe\uffff"
        else letter
        for letter in text
    )
