from functools import partial

import pytest
from helpers import BASE_ONLY, random_game, variant

import subdivision_core as sub
from subdivision_core.base import BASE, measures, scoring

TILE = partial(sub.BonusTile, id="test:tile", round=2, measure=measures.money, at_least=1, money=1)
RULE = partial(sub.ScoringRule, id="test:rule", category="extra", score=scoring.money)
ZONE = partial(sub.ZoneKind, id="port", per_player=1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: TILE(id="Test:Tile"), "lower-case"),
        (lambda: TILE(round=1), "from 2 up"),
        (lambda: TILE(at_least=True), "whole number"),
        (lambda: TILE(measure="money"), "must be a function"),
        (lambda: TILE(money=0), "needs a reward"),
        (lambda: TILE(activate={"civic"}), "no fixed order"),
        (lambda: TILE(activate=[3]), "content or its id"),
        (lambda: RULE(category="total"), "sum of the categories"),
        (lambda: ZONE(id="zone2"), "end in a digit"),
        (lambda: ZONE(id="sidewalk"), "not a tile"),
        (lambda: ZONE(colour="red"), "#3f7fbf"),
        (lambda: ZONE(arrows=["N"]), "not a direction"),
        (lambda: ZONE(at_least=2), "more than at_most"),
        (lambda: ZONE(blocked=True), "only arrows"),
        (lambda: ZONE(blocked=1), "must be a bool"),
        (lambda: ZONE(builds="sidewalk", reach=1), "no arrows or reach"),
        (lambda: variant(rounds=33), "past the limit"),
        (lambda: variant(die=["tree"]), "its die"),
        (lambda: variant(passing="up"), "'left', 'right' or 'none'"),
        (lambda: variant(round=5), "did you mean 'rounds'"),
        (lambda: variant(zones=["civic"]), "not a ZoneKind"),
        (lambda: variant(zones=[ZONE()] * 33), "at most 32 kinds"),
        (lambda: variant().with_zone("civc", reach=1), "did you mean 'civic'"),
        (lambda: variant().with_scoring("parks"), "'parks' twice"),
        (lambda: variant().without_scoring("park"), "did you mean 'parks'"),
    ],
)
def test_content_that_makes_no_sense_cannot_be_made(make, words):
    with pytest.raises(sub.InvalidContent, match=words):
        make()


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (variant(boards="test:missing"), "no board 'test:missing'"),
        (variant(boards=[]), "needs a board"),
        (variant(rounds=5), "too few zones"),
        (variant(turns=6), "cannot last 6 turns"),
        (variant(min_players=5), "more than max_players"),
        (variant().with_zone("civic", builds="prak"), "unknown kind 'prak'; did you mean 'park'"),
        (variant().with_zone(ZONE(id="park")), "two kinds named 'park'"),
        (variant().with_bonus_tiles("test:tile"), "activates the unknown zone 'port'"),
        (variant().with_scoring("test:rule"), "both score the category 'money'"),
    ],
)
def test_a_variant_is_checked_on_registration(broken, words):
    registry = BASE_ONLY.extended(TILE(activate="port"), RULE(category="money"), broken)
    assert words in registry.plugins[-1].error
    with pytest.raises(sub.PluginError, match=words):
        sub.new_game(1, variant=broken.id, registry=registry)


def test_content_compares_by_id_revision_and_data_but_not_by_function():
    assert {RULE(), RULE(score=scoring.parks)} == {RULE()}
    assert TILE(measure=len) == TILE(measure=max) != TILE(measure=max, revision=2)
    assert TILE() != TILE(measure=measures.zone_kinds)


def test_categories_can_be_added_replaced_and_removed():
    triple = RULE(id="test:triple", category="money", score=partial(scoring.money, dollars=1))
    changed = BASE.derive(id="test:v").without_scoring("parks")
    changed = changed.with_scoring(triple, replacing="money").with_scoring(RULE())
    game = sub.new_game(1, variant=changed, registry=BASE_ONLY.extended(triple, RULE()))
    assert game.scores()[0].to_dict() == {
        "sidewalks": 0, "schools": 0, "money": 2, "highway": 0, "parcels": -58,
        "extra": 1, "total": -55,
    }  # fmt: skip


def test_rounds_turns_hands_and_seats_are_numbers():
    short = variant(rounds=2, turns=6, hand_size=8, max_players=6, starting_money=9)
    game = random_game(6, variant=short)
    assert (game.state.step, len(game.deal.bonus_tiles), game.at(0).view(5).money[5]) == (13, 1, 9)
    assert [len(hand) for hand in game.view(0).hands_held] == [8, 7, 6, 5, 4, 3] * 2


def explodes(context):
    yield 1 / 0


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (explodes, "raised ZeroDivisionError"),
        (lambda _: 3, "gave 3"),
        (lambda _: [sub.ScoreItem(0.5)], "whole numbers"),
    ],
)
def test_a_rule_that_fails_is_named(score, words):
    registry = BASE_ONLY.extended(RULE(score=score))
    game = sub.new_game(1, variant=variant().with_scoring("test:rule"), registry=registry)
    with pytest.raises(sub.PluginError, match=f"'test:rule' .*{words}"):
        game.scores()


@pytest.mark.parametrize(
    ("measure", "words"), [(lambda _: {}["x"], "KeyError"), (str, "not a whole number")]
)
def test_a_measure_that_fails_is_named(measure, words):
    registry = BASE_ONLY.extended(TILE(measure=measure))
    with pytest.raises(sub.PluginError, match=f"'test:tile' .*{words}"):
        random_game(1, variant=variant(bonus_tiles="test:tile"), registry=registry)


def test_a_tile_describes_itself():
    tile = TILE(measure=explodes, activate=["civic", "luxury"])
    assert (tile.goal, tile.reward) == ("1+ explodes", "$1 and activate each civic and luxury zone")
    assert sub.ScoreItem(1, "A1", ["A1:E"]) == sub.ScoreItem(1, ("A1",), ("A1:E",))
