"""Games that start from a position, and the position of a game."""

from collections import Counter

import attrs
import pytest
import subdivision_fenland as fenland
from helpers import BASE_ONLY, EVERY_ZONE, play, play_rule, random_game, rules_with, variant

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
RULES = BASE_ONLY.rules()
TOWN = board_from_diagram("civ lake sch2\nsidewalks: A1:E")
POSITION = sub.Position(RULES, ("Ada", "Ben"), (TOWN, RULES.empty_board()), (7, 0))


def start(**changes):
    return sub.new_game(2, seed=1, start=attrs.evolve(POSITION, **changes))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_goes_on_from_its_position_at_every_point(name):
    whole = GAMES[name]
    steps = [state.step for state in whole.states()]
    for game in whole.history()[:-1]:
        position, n = game.position(), game.action_count
        again = sub.new_game(len(game.names), seed=n, start=position)
        assert (again.to_act, again.state.step, again.names) == (game.to_act, steps[n], game.names)
        assert again.state.players == game.state.players
        assert [sheet.total for sheet in again.scores()] == [each.total for each in game.scores()]
        to_come = (None,) * (game.state.round - 1) + position.bonus_tiles[game.state.round - 1 :]
        assert again.start == position
        assert again.position() == attrs.evolve(position, bonus_tiles=to_come)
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
    game = start(round=3, turn=4, die="cross", hands=(("luxury", "civic"), None), awards=(0, -4))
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


def test_a_position_may_be_made_of_lists():
    hands = [[sub.Zone.CIVIC] * 5, None]
    game = start(names=["Ada", "Ben"], money=[7, 0], boards=[*POSITION.boards], hands=hands)
    assert hash(game) == hash(start(hands=(("civic",) * 5, None)))
    assert sub.loads(sub.dumps(game)) == game


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"round": 0}, r"start\.round: .*rounds 1 to 4"),
        ({"turn": 5}, r"start\.turn: .*turns 1 to 4"),
        ({"round": 1.0}, r"start\.round must be a whole number"),
        ({"die": "stra"}, "did you mean 'star'"),
        ({"die": 3}, "not on the die"),
        ({"hands": (None, ("civic",))}, r"players\[1\]\.hand: .*holds 5 zones, not 1"),
        ({"hands": (("park",) * 5, None)}, "'park' is not a zone"),
        ({"hands": (("civic",) * 5,) * 2}, "10 civic zones, and this game has only 8"),
        ({"hands": ("civic", None)}, r"start\.hands"),
        ({"bonus_tiles": ("surplus", None, None)}, "not a bonus tile for round 2"),
        ({"bonus_tiles": ()}, "expected 3"),
        ({"bonus_tiles": 3}, "a list of bonus tiles"),
        ({"cards": ("test:card", None)}, "not a card"),
        ({"pending": ((("A1", 0),), None)}, "round 1 has no bonus step"),
        ({"turn": 1, "pending": ((("A2", 0),), None)}, "holds no zone with an ability"),
        ({"turn": 1, "pending": ((("A1", 1),), None)}, "cannot be pending with 1 built"),
        ({"turn": 1, "pending": (("A1",), None)}, r"start\.pending"),
        ({"money": (-1, 0)}, r"start\.money: .*0 or more"),
        ({"money": (1,)}, "each of 2 players"),
        ({"money": 5}, r"start\.money"),
        ({"awards": (True, 0)}, r"start\.awards"),
        ({"boards": (TOWN, None)}, r"start\.boards"),
        ({"boards": (TOWN, BASE_ONLY.rules(board="crosstown").empty_board())}, "on 'crosstown'"),
        ({"names": ("Ada", 2)}, "a name is text"),
        ({"rules": "base"}, "expected rules"),
    ],
)
def test_a_start_that_cannot_be(changes, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        start(**changes)


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (3, {}, "2 boards, and the game 3 seats"),
        (2, {"variant": "base", "board": "crosstown"}, "is on 'ring-road'"),
        (2, {"variant": variant(improvement_supply=2)}, "3 improvements, and the box 2"),
        (2, {"variant": variant().with_improvement("school", height=1)}, "school cannot go on A3"),
        (2, {"start": GAMES["base"]}, "expected a position"),
    ],
)
def test_a_start_that_does_not_fit_the_game(players, options, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        sub.new_game(players, **{"start": POSITION} | options)
