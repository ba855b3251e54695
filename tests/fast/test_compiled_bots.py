import json
import runpy
from functools import partial, reduce
from random import Random
from statistics import mean

import numpy as np
import pytest
from content_files import generated_game
from helpers import BASE_ONLY, ROOT, random_game, rectangle, variant

import subdivision_core as sub
from subdivision_core.base import BASE, scoring
from subdivision_core.bots import make_bot, play_out, rank
from subdivision_core.bots._compiled._value import learnt_weights
from subdivision_core.bots._review import review
from subdivision_core.simulation import simulate


def solo(id, seed):
    return play_out(sub.new_game(1, seed=seed), [make_bot(id, seed=seed)])


def test_swift_plays_well():
    assert mean(solo("swift", seed).scores()[0].total for seed in range(40)) >= 120


def test_expert_plays_well_and_a_seed_repeats_its_play():
    games = [solo("expert", seed) for seed in range(2)]
    assert mean(game.scores()[0].total for game in games) >= 130
    bot = make_bot("expert", seed=0)
    for before, action in zip(games[0].history(), games[0].actions[:8], strict=False):
        assert bot.choose(before.view(0)) == action


@pytest.mark.parametrize("seed", range(8))
def test_they_choose_legal_actions_in_generated_variants(seed):
    game, chance = generated_game(seed), Random(seed)
    bots = [make_bot("swift")] * 15 + [make_bot("expert")]
    while not game.is_over and game.action_count < 60:
        game = game.play(chance.choice(bots).choose(game.view(chance.choice(game.to_act))))


@pytest.mark.parametrize("id", ["swift", "expert"])
def test_rank_begins_with_the_bots_choice(id):
    for game in random_game(2, 1).history()[:-1:9]:
        view = game.view(game.to_act[0])
        actions, totals = zip(*rank(view, id, seed=3), strict=True)
        assert actions[0] == make_bot(id, seed=3).choose(view)
        assert len(set(actions)) == len(actions)
        assert set(actions) <= set(view.legal_actions())
        assert list(totals) == sorted(totals, reverse=True)


@pytest.mark.parametrize("id", ["swift", "expert"])
def test_the_total_expected_of_the_last_action_is_the_final_one(id):
    last = random_game(1, 2).previous
    while True:
        (action, total), *_ = rank(last.view(0), id)
        if (last := last.play(action)).is_over:
            break
    assert total == pytest.approx(last.scores()[0].total)


@pytest.mark.parametrize("id", ["swift", "expert"])
def test_they_play_with_the_most_money_that_a_position_may_hold(id):
    score = partial(scoring.money, dollars=1)
    cash = [sub.ScoringRule(id=f"test:cash{n}", category=f"cash{n}", score=score) for n in range(9)]
    rich = reduce(sub.Variant.with_scoring, cash, variant(rounds=1, bonus_tiles=[]))
    rules = BASE_ONLY.extended(*cash).rules(rich)
    position = {"version": 3, "board": "ring-road", "tiles": {}, "money": 2**53 - 1000}
    start = sub.loads_position(json.dumps(position), variant=rules)
    assert play_out(sub.new_game(1, seed=1, start=start), [make_bot(id)]).is_over


def test_review_finds_a_thrown_away_turn_without_seeing_what_came_later():
    game = next(each for each in solo("swift", 1).history() if each.state.step == 1)
    game = game.play(sub.Discard(0, game.view(0).hand[0]))
    [*_, blunder] = sorted(review(game), key=lambda mistake: mistake.points)
    assert (blunder.number, blunder.seat, blunder.played) == (1, 0, game.last_action)
    assert isinstance(blunder.better, sub.PlaceZone)
    assert blunder.points > 3

    other = sub.new_game(1, deal=sub.sample_state(game.view(0), 1).deal)
    assert other.deal != game.deal
    assert review(other.play(game.actions[0]).play(game.actions[1])) == review(game)


@pytest.mark.packaging
def test_training_is_reproducible():
    train = runpy.run_path(str(ROOT / "tests/benchmarks/train_value.py"))["train"]
    weights = train(10, say=len)
    assert weights.shape == learnt_weights().shape
    assert np.array_equal(weights, train(10, say=len))


def by_choosing(seed):
    return make_bot("swift", seed=seed)


@pytest.mark.parametrize("awards", [False, True])
def test_simulating_in_the_kernel_equals_playing_through_choose(awards):
    tile = "[bonus_tiles.prize]\nround = 2\nmeasure = 'money'\nat_least = 1\n"
    text = f"version = 1\nkeep_base_bonus_tiles = true\n{tile}{'points' if awards else 'money'} = 3"
    options = {"games": 12, "seed": 1, "variant": sub.loads_content(text)}
    slow = sub.BotFactory(id="swift", make=by_choosing)
    assert simulate(["swift"] * 3, **options) == simulate([slow] * 3, **options)


def test_the_kernels_last_position_is_the_reducers(tmp_path):
    scarce = BASE.derive(id="test:scarce", improvement_supply=2, sidewalk_supply=3)
    options = {"games": 8, "seed": 1, "variant": scarce.with_counter("coal", start=2)}
    assert simulate(["swift"] * 4, **options) == simulate(["swift"] * 4, logs=tmp_path, **options)


def test_they_play_on_other_processes_as_on_this_one():
    short = sub.loads_content("version = 1\nkeep_base_bonus_tiles = false\nrules.rounds = 1")
    for bots in (["swift", "swift"], ["expert", "swift"]):
        options = {"games": 2, "seed": 1, "variant": short}
        assert simulate(bots, jobs=2, **options) == simulate(bots, **options)


def test_they_play_on_dask():
    distributed = pytest.importorskip("distributed")
    short = sub.loads_content("version = 1\nkeep_base_bonus_tiles = false\nrules.rounds = 1")
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        for bots in (["swift", "swift"], ["expert", "swift"]):
            options = {"games": 4, "seed": 1, "variant": short}
            on_dask = simulate(bots, executor=client.get_executor(), **options)
            assert on_dask == simulate(bots, **options)


def test_a_simulation_refuses_at_once_what_they_cannot_play():
    large = sub.loads_content(f"version = 1\nboards.wide.diagram = '''\n{rectangle(5, 13)}'''")
    with pytest.raises(sub.InvalidArgument, match="65 parcels"):
        simulate(["greedy", "swift"], variant=large)
