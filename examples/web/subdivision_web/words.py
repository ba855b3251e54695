"""The languages of the page. Its sentences, in Python and in HTML, share one catalogue."""

import re
from importlib.resources import files

import polib

import subdivision_core as sub

LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}

_ = sub.translate


def term(text: str) -> str:
    """An id or a rule's text, translated if the library or its plugin has words for it."""
    return _("{text:term}", text=text)


def shown_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """A seat that nobody has named is saved as ``Player``, and shown in the reader's language."""
    shown = tuple(re.sub(r"^Player(?=$| \d+$)", term("Player"), name) for name in names)
    return shown if len(set(shown)) == len(names) else names


def page_settings(*, has_server: bool) -> dict:
    """What the page needs before the engine can answer."""
    languages = {code: {"name": name, "words": _words(code)} for code, name in LANGUAGES.items()}
    return {"hasServer": has_server, "languages": languages}


def _words(code: str) -> dict[str, str]:
    folder = files(__package__) / "locale" / code.replace("-", "_") / "LC_MESSAGES"
    if not folder.is_dir():
        return {}
    catalogue = polib.pofile((folder / "subdivision_web.po").read_text("utf-8"))
    return {entry.msgid: entry.msgstr for entry in catalogue.translated_entries()}
