"""Whatever is remembered about a board goes when the board does."""

import gc
import weakref

import pytest
from helpers import random_game

import subdivision_core as sub
from subdivision_core.base import BASE


def diagram(n):
    """A small board whose holes spell a number."""
    words = ["." if n >> bit & 1 else "star-1" for bit in range(12)]
    rows = [["tree+2", *words[row * 4 : row * 4 + 4]] for row in range(3)]
    lines = ["   " * (row % 2) + " ".join(each) for row, each in enumerate(rows)]
    return "\n".join([*lines, "highway: rim"])


def from_python(n):
    layout = sub.BoardLayout(id="test:board", diagram=diagram(n))
    short = BASE.derive(id="test:short", boards=layout, rounds=1)
    return {"variant": short, "registry": sub.Registry([layout], installed=False)}


def from_a_file(n):
    text = f'version = 1\nrules.rounds = 1\nboards.own.diagram = """\n{diagram(n)}"""'
    return {"variant": sub.loads_content(text)}


def play_score_and_drop(options):
    game = random_game(2, **options)
    loaded = sub.loads(sub.dumps(game), registry=options.get("registry"))
    assert loaded.scores() == game.scores()
    assert str(game.view(0))
    return [weakref.ref(each) for one in (game, loaded) for each in (one.rules, one.rules.layout)]


def live_objects():
    while gc.collect():
        pass
    return len(gc.get_objects())


@pytest.mark.parametrize("setting", [from_python, from_a_file])
def test_memory_levels_off_over_boards_of_many_shapes(setting):
    for n in range(20):
        play_score_and_drop(setting(n))
    before = live_objects()
    held = [each for n in range(20, 80) for each in play_score_and_drop(setting(n))]
    grown = live_objects() - before - len(held)
    assert [each() for each in held if each()] == []
    assert grown < 60 * 5  # A board's tables are dozens of objects; a few actions may be new.
