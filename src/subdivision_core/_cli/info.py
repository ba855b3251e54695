"""``subdivision rules``, ``subdivision plugins`` and ``subdivision schema``."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter

from .. import Origin, json_schema
from .._plugins.kinds import NOUNS, revision_of
from .._vocabulary.text import plural, printable
from ..bots import with_built_in_bots
from ..render import to_text
from ..render._columns import table
from ..render._pages import rules_page
from . import shared
from .console import STANDARD_STREAM, say, wants_colour, write_output


def configure_rules(parser: ArgumentParser) -> None:
    """Add the flags."""
    shared.add_variant(parser)
    about = "write a page for printing; without FILE, to standard output"
    parser.add_argument("--html", nargs="?", const=STANDARD_STREAM, metavar="FILE", help=about)


def run_rules(options: Namespace) -> int:
    """Print a variant's rules sheet."""
    registry, variant = shared.chosen_content(options)
    rules = registry.rules(variant, options.board)
    if options.html is None:
        say(to_text(rules, colour=wants_colour()))
        return 0
    boards = () if options.board else rules.variant.boards
    page = rules_page(rules, [registry.rules(variant, board).layout for board in boards])
    if options.html == STANDARD_STREAM:
        # A console's encoding may not be the UTF-8 that the page declares.
        say(page.encode("ascii", "xmlcharrefreplace").decode(), end="")
    else:
        write_output(options.html, page, options.content)
    return 0


def configure_plugins(parser: ArgumentParser) -> None:
    """Add the flags."""
    shared.add_json(parser)
    shared.add_content(parser)


def run_plugins(options: Namespace) -> int:
    """List all content with its origin, and the plugins that were left out."""
    reports = with_built_in_bots(shared.chosen_content(options)[0]).plugins
    content = {
        plural(noun): [
            (item, report.origin)
            for report in reports
            for item in report.content
            if type(item) is kind
        ]
        for kind, noun in NOUNS.items()
    }
    if options.json:
        listed = {
            noun.replace(" ", "_"): [{"id": item.id, **_origin(origin)} for item, origin in items]
            for noun, items in content.items()
        }
        plugins = [{**_origin(report.origin), "error": report.error} for report in reports]
        say(json.dumps({**listed, "plugins": plugins}, indent=2))
        return 0
    for noun, items in content.items():
        editions = {id(item): (item.id, revision_of(item)) for item, _ in items}
        claims, rows = Counter(editions.values()), []
        for item, origin in items:
            revision = f"revision {revision_of(item)}" if revision_of(item) > 1 else ""
            note = "CLAIMED TWICE" if claims[editions[id(item)]] > 1 else revision
            rows.append((f"  {item.id}", printable(str(origin)), note))
        say(f"{noun.capitalize()}\n{table(rows, left=3) or '  none'}\n")
    for report in reports:
        if report.error:
            say(printable(f"Left out: {report.origin}: {report.error}"))
    return 0


def _origin(origin: Origin) -> dict[str, str | None]:
    return {"plugin": origin.plugin, "distribution": origin.distribution, "version": origin.version}


def configure_schema(parser: ArgumentParser) -> None:
    """Add the flags."""
    formats = ["log", "position", "view", "event", "action"]
    parser.add_argument("format", nargs="?", choices=formats, default="log")


def run_schema(options: Namespace) -> int:
    """Print a schema."""
    say(json.dumps(json_schema(options.format), indent=2))
    return 0
