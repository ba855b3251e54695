"""Bring a language's catalogue up to date with the source, or start one.

    python tests/catalogues.py zh_TW

New messages get an empty translation, which the tests refuse, and unused ones are dropped.
"""

import ast
import sys
from pathlib import Path

import polib

import subdivision_core as sub
from subdivision_core._vocabulary.catalogues import TYPED

SOURCE = Path(sub.__file__).parent
# The functions that take a message, and which argument it is.
MARKERS = {"tr": 0, "Refused": 1}


def calls():
    """The file and the message argument of every call of a marker."""
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).removeprefix("refusals.")
                if name in MARKERS:
                    yield path.relative_to(SOURCE).as_posix(), node.args[MARKERS[name]]


def terms():
    """The base game's names. Tiles come first, as a typed word means the first that it can."""
    rules = sub.Registry(installed=False).rules()
    variant = rules.variant
    labels = [tile.measure.label for tile in rules.bonus_tiles]
    return [
        *(kind.id for kind in variant.zones + variant.improvements),
        *("sidewalk", "tree", *variant.die),
        *("E", "SE", "SW", "W", "NW", "NE"),
        *(rule.category for rule in rules.scoring_rules),
        *("awards", "cards", "total"),
        *(label for label in labels if not label.endswith(" tiles")),
        *(variant.id, *variant.boards, *variant.bonus_tiles),
    ]


def messages():
    """Every message, with the first file that has it."""
    found = dict.fromkeys(map(str, terms()), "base/__init__.py")
    for file, argument in sorted(calls(), key=lambda call: (call[0], call[1].lineno)):
        if isinstance(argument, ast.Constant):
            found.setdefault(argument.value, file)
    return found


def update(code):
    path = SOURCE / "locale" / code / "LC_MESSAGES" / "subdivision_core.po"
    catalogue = polib.pofile(str(path), wrapwidth=100) if path.exists() else polib.POFile()
    catalogue.metadata = {"Language": code, "Content-Type": "text/plain; charset=utf-8"}
    typed = [entry for entry in catalogue if entry.msgctxt == TYPED]
    known = {entry.msgid: entry for entry in catalogue if not entry.msgctxt}
    catalogue.clear()
    for message, file in messages().items():
        catalogue.append(known.get(message, polib.POEntry(msgid=message)))
        catalogue[-1].occurrences = [(file, "")]
    catalogue.extend(typed)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path), newline="\n")
    for entry in catalogue.untranslated_entries():
        print(repr(entry.msgid))


if __name__ == "__main__":
    update(*sys.argv[1:])
