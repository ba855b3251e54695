import itertools
import random

import pytest
from helpers import BASE_ONLY, variant
from hypothesis import given, settings

import subdivision_core as sub
from subdivision_core import testing

CALLS = itertools.count()


def test_the_base_game_passes():
    testing.check_variant("base")


def by_chance(context):
    return [sub.ScoreItem(random.randrange(1000))]


def by_hash_order(context):
    return [sub.ScoreItem(1, list(set(context.board.empty))[:3])]


def off_the_board(context):
    return [sub.ScoreItem(1, "Z9")]


def late_failure(context):
    return [sub.ScoreItem(1 // (len(context.board.zones) < 5))]


def yields_and_returns(context):
    yield sub.ScoreItem(1)
    return [sub.ScoreItem(5)]


def counting(context):
    return next(CALLS)


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (by_chance, "'test:rule' is not deterministic"),
        (by_hash_order, "loop over a set"),
        (lambda context: [], "'test:rule' does not pickle"),
        (off_the_board, "name real parcels"),
        (late_failure, r"ZeroDivisionError.*\(test_testing_kit.py, line \d+\)"),
        (yields_and_returns, "would not count"),
    ],
)
def test_a_broken_rule_fails(score, words):
    rule = sub.ScoringRule(id="test:rule", category="extra", score=score)
    with pytest.raises(AssertionError, match=words):
        testing.check_variant(
            variant().with_scoring(rule), registry=BASE_ONLY.extended(rule), games=1
        )


def test_a_broken_tile_fails_even_if_it_is_never_drawn():
    tile = sub.BonusTile(id="test:tile", round=9, measure=counting, at_least=1, money=1)
    with pytest.raises(AssertionError, match="'test:tile' is not deterministic"):
        testing.check_variant(variant().with_bonus_tiles(tile), registry=BASE_ONLY.extended(tile))


@settings(max_examples=15)
@given(testing.games(finished=True, players=2), testing.states(board="crosstown"))
def test_the_strategies_keep_to_what_they_are_asked(game, state):
    assert (game.is_over, len(game.names), state.rules.layout.id) == (True, 2, "crosstown")


@settings(max_examples=60)
@given(testing.boards())
def test_the_longest_walk_of_any_board_lies_in_one_network(board):
    for walk in board.longest_sidewalks():
        assert any(set(walk.edges) <= set(network.edges) for network in board.networks())


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        (". r", "column 3: .*residential or road"),
        ("castle", "choose from"),
        (". . . . park", "column 9: ring-road has no parcel here"),
        ("civ\nsidewalks: D4:E", "line 2, column 12: .*borders no tile"),
    ],
)
def test_a_mistake_in_a_players_board(diagram, words):
    with pytest.raises(sub.InvalidContent, match=words):
        testing.board_from_diagram(diagram)
