"""Flags and output that several commands have."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .. import (
    ContentFile,
    InvalidArgument,
    Position,
    Registry,
    Rules,
    loads_content,
    loads_position,
)
from .._vocabulary.messages import tr
from .console import blaming, complain, read_input


def add_content(parser: ArgumentParser) -> None:
    """The ``--content`` flag."""
    parser.add_argument("--content", metavar="FILE", help="a TOML file of boards, tiles and rules")


def add_variant(parser: ArgumentParser) -> None:
    """The flags that choose a variant and its board."""
    parser.add_argument("--variant", metavar="ID", help="default: that of --content, or base")
    parser.add_argument("--board", metavar="ID", help="default: the variant's first")
    add_content(parser)


def add_rules(parser: ArgumentParser) -> None:
    """The flags that choose how new games are set up."""
    add_variant(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="gives the same games again")


def add_json(parser: ArgumentParser) -> None:
    """The ``--json`` flag."""
    parser.add_argument("--json", action="store_true", help="print JSON in place of text")


def content_file(name: str) -> ContentFile:
    """A content file, with its name on any error."""
    with blaming(name):
        return loads_content(read_input(name))


def rules_and_start(
    options: Namespace, registry: Registry, variant: str
) -> tuple[Rules, Position | None]:
    """The rules of new games, and where they begin. The flags outrank a position's own rules."""
    if (name := getattr(options, "from")) is None:
        return registry.rules(variant, options.board), None
    with blaming(name):
        start = loads_position(read_input(name), registry=registry, variant=variant)
    board = start.rules.layout.id
    rules = registry.rules(variant, board) if options.variant or options.content else start.rules
    if options.board and registry.rules(rules.variant, options.board).layout != rules.layout:
        raise InvalidArgument(f"{name} is on {board!r}, not {options.board!r}")
    return rules, start


def position_in(data: bytes, name: str, registry: Registry, variant: str) -> Position:
    """A position to score, by the chosen variant unless it names its own."""
    with blaming(name):
        position = loads_position(data, registry=registry, variant=variant)
    if variant not in ("base", named := position.rules.variant.id):
        facts = {"named": named, "file": name, "chosen": variant}
        complain(tr("scoring by {named!r}, which {file} names, and not by {chosen!r}", **facts))
    return position


def chosen_content(options: Namespace) -> tuple[Registry, str]:
    """The registry that the flags ask for, and the variant to play."""
    registry, variant = Registry.default(), "base"
    if options.content is not None:
        content = content_file(options.content)
        with blaming(options.content):
            registry.rules(content)  # What it extends or adds may be missing.
        registry, variant = registry.extended(content), content._id
    variant = getattr(options, "variant", None) or variant
    if variant.lower().endswith(".toml"):
        raise InvalidArgument(f"--variant takes an id; for a file, use --content {variant}")
    return registry, variant


def usual_seats(rules: Rules) -> int:
    """Two, or the nearest number that the variant seats."""
    return min(max(2, rules.variant.min_players), rules.variant.max_players)


def names(text: str) -> list[str]:
    """A flag's comma-separated list."""
    parts = [part.strip() for part in re.split("[,\uff0c\u3001]", text)] if text else []
    if not all(parts):
        raise ArgumentTypeError("expected names between commas, and one is empty")
    return parts
