"""Bring a language's catalogue up to date with the source, or start one.

    python tests/catalogues.py zh_TW

New messages get an empty translation, which the tests refuse, and unused ones are dropped.
It prints what is left to translate.
"""

import ast
import re
import sys
from functools import cache
from pathlib import Path

import polib

import subdivision_core as sub
from subdivision_core._vocabulary.catalogues import TYPED

SOURCE = Path(sub.__file__).parent
# The functions that take a message, and which argument it is.
MARKERS = {"tr": 0, "Refused": 1}


@cache
def calls():
    """The file and the message, then any plural, of every call of a marker."""
    found = []
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).removeprefix("refusals.")
                if name in MARKERS:
                    found += [(path.relative_to(SOURCE).as_posix(), node.args[MARKERS[name] :])]
    return found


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
    """Every message, as its English and its plural or "", with the first file that has it."""
    found = {(str(term), ""): "base/__init__.py" for term in terms()}
    for file, forms in sorted(calls(), key=lambda call: (call[0], call[1][0].lineno)):
        if isinstance(forms[0], ast.Constant):
            found.setdefault((forms[0].value, forms[1].value if forms[1:] else ""), file)
    return found


def update(code):
    path = SOURCE / "locale" / code / "LC_MESSAGES" / "subdivision_core.po"
    catalogue = polib.pofile(str(path), wrapwidth=100) if path.exists() else polib.POFile()
    catalogue.metadata |= {"Language": code, "Content-Type": "text/plain; charset=utf-8"}
    rule = catalogue.metadata.setdefault("Plural-Forms", "nplurals=2; plural=n != 1;")
    forms = range(int(re.search(r"nplurals=(\d+)", rule)[1]))
    typed = [entry for entry in catalogue if entry.msgctxt == TYPED]
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue if not entry.msgctxt}
    catalogue.clear()
    for (one, many), file in messages().items():
        blanks = dict.fromkeys(forms, "") if many else {}
        new = polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural=blanks)
        catalogue.append(known.get((one, many), new))
        catalogue[-1].occurrences = [(file, "")]
    catalogue.extend(typed)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path), newline="\n")
    for entry in catalogue.untranslated_entries():
        print(f"{entry.occurrences[0][0]}: {entry.msgid_plural or entry.msgid!r}")


if __name__ == "__main__":
    update(*sys.argv[1:])
