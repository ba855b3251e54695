import pytest
from helpers import random_game, variant

import subdivision_core as sub
from subdivision_core._rows import cell, seat_rows


def test_a_row_has_the_result_of_its_seat():
    game = random_game(["Ada", "Ben"])
    who = {"file": "a", "seat": 1, "name": "Ben", "winner": int(1 in game.winners)}
    row = who | game.scores()[1].to_dict() | {"variant": "base"}
    assert seat_rows(game.position(), file="a")[1] == row
    assert seat_rows(game, file="a")[1] == row | {"finished": 1, "seed": game.seed}


def test_the_rows_of_a_running_game_do_not_give_away_its_seed():
    game = sub.new_game(2, seed=7)
    assert [(row["finished"], row["seed"]) for row in seat_rows(game)] == [(0, None)] * 2


def test_a_category_does_not_replace_a_column():
    rule = sub.ScoringRule(id="test:seed", category="seed", score=lambda _: [sub.ScoreItem(3)])
    game = random_game(1, variant=variant().with_scoring(rule), registry=sub.Registry([rule]))
    assert [(row["seed"], row["seed_points"]) for row in seat_rows(game)] == [(game.seed, 3)]


@pytest.mark.parametrize(
    ("value", "written"), [("a\r\nb\rc", "a\nb\nc"), ("=1", "'=1"), ("\x1b", "\\x1b"), (-1, -1)]
)
def test_a_cell_stays_text(value, written):
    assert cell(value) == written


def test_the_rows_of_a_view_have_only_the_cards_that_it_shows():
    cards = [sub.Card(id=f"test:c{n}", text="", secret=True) for n in range(2)]
    game = sub.new_game(2, seed=7, variant=variant().with_cards(*cards), cards=["test:c1", None])
    assert [(row["held"], row["seed"]) for row in seat_rows(game.view(0))] == [
        ("test:c1", None),
        ("", None),
    ]
