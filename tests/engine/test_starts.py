"""Games that start from a position, and the position of a game."""

import json
from collections import Counter

import attrs
import pytest
import subdivision_fenland as fenland
from helpers import (
    BASE_ONLY,
    EVERY_ZONE,
    ability,
    place,
    play,
    play_rule,
    random_game,
    rules_with,
    table,
    variant,
)

import subdivision_core as sub
from subdivision_core.base import measures
from subdivision_core.bots import make_bot, play_out
from subdivision_core.testing import board_from_diagram, game_from_diagram

WAKE = sub.BonusTile(id="test:t", round=2, measure=measures.money, at_least=0, activate=EVERY_ZONE)
REGISTRY = BASE_ONLY.extended(fenland, WAKE)
GAMES = {
    "base": random_game(3, variant=variant(rounds=2, bonus_tiles=[WAKE]), registry=REGISTRY),
    "code": random_game(2, variant="fenland:fenland", registry=REGISTRY),
}
TOWN = board_from_diagram("civ lake sch2\nsidewalks: A1:E")
ADA = {"name": "Ada", "money": 7, "rows": ["civ lake sch2"], "sidewalks": ["A1:E"]}


def position(ada=(), ben=(), **moment):
    players = [ADA | dict(ada), {"name": "Ben", "tiles": {}} | dict(ben)]
    return sub.loads_position(json.dumps({"board": "ring-road", "players": players} | moment))


POSITION = position()


def start(**changes):
    return sub.new_game(2, seed=1, start=position(**changes))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_goes_on_from_its_position_at_every_point(name):
    whole = GAMES[name]
    steps = [state.step for state in whole.states()]
    for game in whole.history()[:-1]:
        saved, n = game.position(), game.action_count
        again = sub.new_game(len(game.names), seed=n, start=saved)
        assert (again.to_act, again.state.step, again.names) == (game.to_act, steps[n], game.names)
        assert again.state.players == game.state.players
        assert [sheet.total for sheet in again.scores()] == [each.total for each in game.scores()]
        to_come = (None,) * (game.state.round - 1) + saved.bonus_tiles[game.state.round - 1 :]
        assert again.start == saved
        assert again.position() == attrs.evolve(saved, bonus_tiles=to_come)
        for seat in range(len(game.names)):
            assert again.legal_actions(seat) == game.legal_actions(seat)
        end = next(later for later in range(n, len(steps)) if steps[later] > steps[n])
        ended = play(again, *whole.actions[n:end])
        assert ended.view(None).boards == whole.at(end).view(None).boards
        assert ended.view(None).money == whole.at(end).view(None).money


def test_those_points_include_half_used_activations_and_bonus_steps():
    views = [game.view(seat) for game in GAMES["base"].history() for seat in game.to_act]
    views = [view for view in views if view.pending]
    assert any(view.turn is None and view.pending[0].built for view in views)
    assert any(view.turn and view.pending[0].built for view in views)


@pytest.mark.parametrize("name", GAMES)
def test_views_samples_bots_and_logs_work_from_any_start(name):
    for game in GAMES[name].history()[:-1:5]:
        seats, n = len(game.names), game.action_count
        position = sub.loads_position(sub.dumps(game.position()), registry=REGISTRY)
        assert position == game.position()
        played = random_game(seats, seed=n, start=position)
        assert sub.loads(sub.dumps(played), registry=REGISTRY) == played
        for moment in (*played.history()[:12], played):
            for seat in (n % seats, None):
                view = moment.view(seat)
                assert sub.view(sub.sample_state(view, n), seat) == view
        view = played.at(0).view(played.at(0).to_act[0])
        assert make_bot("greedy").choose(view) in view.legal_actions()


def test_a_bot_searches_from_a_puzzle():
    game = game_from_diagram("res . civ\nsch2\nround: 4\nturn: 4\ndie: diamond\nhand: civic")
    assert play_out(game, [make_bot("search")]).scores()[0]["schools"] == 8


def test_what_is_left_out_is_drawn_as_usual_from_a_full_box():
    game = start()
    assert (game.names, game.view(0).money, game.view(0).boards[0]) == (
        ("Ada", "Ben"),
        (7, 0),
        TOWN,
    )
    assert (game.state.round, game.state.turn, game.actions) == (1, 1, ())
    zones = Counter(zone for hands in game.deal.hands for hand in hands for zone in hand)
    assert zones == dict.fromkeys(EVERY_ZONE, 8)
    assert game == start() != sub.new_game(2, seed=2, start=POSITION)


def test_a_start_may_give_the_moment_hands_and_awards():
    game = start(
        round=3, turn=4, die="cross", ada={"hand": ["luxury", "civic"]}, ben={"awards": -4}
    )
    view = game.view(0)
    assert (view.round, view.turn, view.die, view.hand) == (3, 4, "cross", ("civic", "luxury"))
    assert (len(game.view(1).hand), game.scores()[1]["awards"]) == (2, -4)
    played = play_out(game, [make_bot("random")] * 2)
    assert len(played.view(0).placed) == len(played.view(0).rolls) == 5


def test_a_round_is_started_once():
    rules = rules_with(play_rule(react=lambda *_: [sub.Earn(1)]))
    game = sub.new_game(1, variant=rules)
    assert game.view(0).money == sub.new_game(1, start=game.position()).view(0).money == (3,)


def test_a_start_takes_other_names_and_rules():
    game = sub.new_game(["Cy", "Di"], start=POSITION, variant=variant(placement_price=1))
    assert (game.start.names, game.rules.variant.placement_price) == (("Cy", "Di"), 1)
    assert game.view(0).boards[0].tiles == TOWN.tiles


def test_the_position_of_a_finished_game_scores_as_it_does():
    game = GAMES["code"]
    totals = [[sheet.to_dict() for sheet in each.scores()] for each in (game, game.position())]
    assert (totals[0], game.winners) == (totals[1], game.position().winners)


def test_a_finished_game_and_its_position_give_a_rule_the_same_round():
    late = sub.ScoringRule(id="a:late", category="late", score=lambda c: [sub.ScoreItem(c.round)])
    game = random_game(variant=variant().with_scoring(late))
    assert game.position().scores() == game.scores()


def resumed(game):
    registry = BASE_ONLY.extended(game.rules.variant)
    saved = sub.loads_position(sub.dumps(game.position()), registry=registry)
    return sub.new_game(len(game.names), start=saved, seed=1)


def test_a_position_in_mid_turn_keeps_the_table_as_the_turn_began():
    game = table(". civic", ". civic", rules=variant().with_improvement("park", supply=1))
    game = place(game, "A1").play(sub.Build(0, "park", "A2", "A3"))
    assert resumed(game).view(1).boards == game.view(1).boards
    again, original = (place(each, "A1", player=1) for each in (resumed(game), game))
    assert again.legal_actions(1) == original.legal_actions(1) != ()


def test_a_position_in_mid_turn_does_not_give_back_a_spent_activation():
    def trade(context, source):
        yield sub.Option("cash", source, [sub.Earn(1)])
        yield sub.Option("again", source, [sub.Earn(5), sub.Activate(source)])

    game = place(table(". civic", rules=rules_with(ability(trade, ["cash", "again"]))), "A1")
    game = game.play(sub.Build(0, "again", "A2", "A2"))
    assert resumed(game).legal_actions(0) == [sub.Build(0, "cash", "A2", "A2"), sub.EndTurn(0)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"round": 0}, r"round: .*rounds 1 to 4"),
        ({"turn": 5}, r"turn: .*turns 1 to 4"),
        ({"die": "stra"}, "did you mean 'star'"),
        ({"ben": {"hand": ["civic"]}}, r"players\[1\]\.hand: .*holds 5 zones, not 1"),
        ({"ada": {"hand": ["park"] * 5}}, "'park' is not a zone"),
        (
            {seat: {"hand": ["civic"] * 5} for seat in ("ada", "ben")},
            "10 civic zones, .* has only 8",
        ),
        ({"bonus_tiles": ["surplus", None, None]}, "not a bonus tile for round 2"),
        ({"bonus_tiles": []}, "expected 3"),
        ({"ada": {"card": "test:card"}}, "not a card"),
        ({"ada": {"pending": [{"source": "A1"}]}}, "round 1 has no bonus step"),
        ({"turn": 1, "ada": {"pending": [{"source": "A2"}]}}, "holds no zone with an ability"),
        ({"turn": 1, "ada": {"pending": [{"source": "A1", "built": 1}]}}, "with 1 built"),
        ({"turn": 1, "ada": {"pending": [{"source": "A1"}] * 2}}, "listed twice"),
        ({"turn": 1, "ada": {"placed": "civic"}}, "only if it has played"),
        ({"keep_before_turn": 1}, "no cards are kept"),
        ({"ada": {"money": -1}}, r"money: expected 0 to"),
    ],
)
def test_a_start_that_cannot_be(changes, words):
    with pytest.raises((sub.InvalidLog, sub.InvalidArgument), match=words):
        start(**changes)


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (3, {}, "2 boards, and the game 3 seats"),
        (2, {"variant": "base", "board": "crosstown"}, "is on 'ring-road'"),
        (2, {"variant": variant(improvement_supply=2)}, "3 improvements, and the box holds 2"),
        (
            2,
            {"variant": variant().with_improvement("school", height=1)},
            "school stands at most 1 high",
        ),
        (2, {"start": GAMES["base"]}, "expected a position"),
    ],
)
def test_a_start_that_does_not_fit_the_game(players, options, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        sub.new_game(players, **{"start": POSITION} | options)
