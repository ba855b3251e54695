"""Shortcuts for setting up games."""

import json
import random
import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest

import subdivision_core as sub
from subdivision_core.base import BASE
from subdivision_core.testing import board_from_diagram, game_from_diagram

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "examples"
FOUR_PLAYERS = DATA / "conformance" / "games" / "4p-ring-road-greedy.json"
EVERY_ZONE = tuple(zone.id for zone in BASE.zones)
BASE_ONLY = sub.Registry(installed=False)
HAS_NUMBA = find_spec("numba") is not None


def variant(**changes):
    return BASE.derive(id="test:variant", **changes)


def ability(options, choices=("do",)):
    return sub.Ability(id="test:ability", text="An ability.", choices=choices, options=options)


def play_rule(name="rule", **functions):
    return sub.PlayRule(id=f"test:{name}", text="A rule.", **functions)


def card(name="card", **fields):
    return sub.Card(id=f"test:{name}", text=f"The {name}.", **fields)


def rules_with(*content, **changes):
    """The base rules with more content. An ability is civic's; a scoring rule breaks ties."""
    made = variant(**changes)
    for item in content:
        match item:
            case sub.Ability():
                made = made.with_zone("civic", ability=item)
            case sub.PlayRule():
                made = made.with_play_rule(item)
            case sub.Card():
                made = made.with_cards(item)
            case sub.ScoringRule():
                made = made.with_tie_break(item)
            case sub.BonusTile():
                made = made.derive(id=made.id, bonus_tiles=[item])
            case sub.BoardLayout():
                made = made.derive(id=made.id, boards=[item])
            case sub.ZoneKind():
                made = made.with_zone(item)
    return BASE_ONLY.rules(made)


def table(*diagrams, money=2, die="star", rules="base", last_turn=False, tile=None, content=()):
    """A game in round 1 with these boards, where every hand holds one zone of each kind.

    With ``last_turn`` the hands are down to two zones, and the bonus step for ``tile`` comes next.
    """
    if tile:
        rules, content = variant(bonus_tiles=[tile]), [tile] * (":" in tile.id)
    rules = sub.new_game(1, variant=rules, registry=BASE_ONLY.extended(*content)).rules
    hand = "civic luxury" if last_turn else " ".join(EVERY_ZONE)
    settings = f"\nmoney: {money}\ndie: {die}\nhand: {hand}\nturn: {4 if last_turn else 1}"
    game = game_from_diagram(*(diagram + settings for diagram in diagrams), rules=rules)
    return game.with_names(["Ada", "Ben", "Cy", "Di"][: len(diagrams)])


def play(game, *actions):
    for action in actions:
        game = game.play(action)
    return game


def place(game, at, zone="civic", player=0):
    return game.play(sub.PlaceZone(player, zone, at))


def targets(game, source, player=0):
    """Where the legal actions let one zone build."""
    return {
        getattr(action, "at", None) or action.edge
        for action in game.legal_actions(player)
        if getattr(action, "source", None) == source
    }


def money(game, player=0):
    return game.state.players[player].money


def refused(game, action):
    with pytest.raises(sub.IllegalAction) as caught:
        game.play(action)
    assert caught.value.action is action
    return caught.value


def sheet(diagram, money=0, rules="base", board=None):
    rules = sub.new_game(1, variant=rules, board=board, registry=BASE_ONLY).rules
    return rules.score(sub.Context.solo(board_from_diagram(diagram, rules), money))


def random_game(players=2, seed=0, actions=10**6, **options):
    """A game in which any due seat takes any legal action."""
    game, chance = sub.new_game(players, seed=seed, **options), random.Random(seed)
    while not game.is_over and game.action_count < actions:
        game = game.play(chance.choice(game.legal_actions(chance.choice(game.to_act))))
    return game


def log_of(game):
    return json.loads(sub.dumps(game))


def invalid(read, document, **options):
    """The error with which a reader refuses some text, or a value written as JSON."""
    with pytest.raises(sub.InvalidLog) as caught:
        read(document if isinstance(document, str | bytes) else json.dumps(document), **options)
    return caught.value


def rectangle(rows, columns):
    """The diagram of a large board."""
    lines = [" " * (row % 2 * 3) + "star-1 " * columns for row in range(rows)]
    return "\n".join([*lines, "highway: rim"])


class Block(NamedTuple):
    """A fenced block of a Markdown page."""

    language: str
    file: str | None
    text: str


def code_blocks(page):
    """The blocks of a page. One that follows a line such as ```name.py`:`` is that file."""
    pattern = r"(?:^`([\w.-]+)`:\n\n)?^```(\S*)\n(.*?)^```$"
    found = re.findall(pattern, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [Block(language, file or None, text) for file, language, text in found]
