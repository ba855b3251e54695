import pickle
import sys
from statistics import mean

import numpy as np
import pytest
from helpers import BASE_ONLY, ability, play_rule, variant
from rules.generated import PATCH

import subdivision_core as sub
from subdivision_core.bots import _fitting, _training, learn, make_bot, play_out
from subdivision_core.bots._learning import is_base

SHORT = variant(boards=[PATCH], rounds=1, bonus_tiles=[])


def sow(context, source):
    yield sub.Option("sow", None, [sub.Award(-2), sub.Count("seeds", 1)])


def harvest(context):
    """Nothing shows of a seed's worth until two have been sown, and the last turn has come."""
    yield sub.Offer("test:ability")
    if context.turn == 4 and context.counters["seeds"] >= 2:
        yield sub.Award(30)


FARM = (
    SHORT.with_counter("seeds")
    .with_ability(ability(sow, ["sow"]))
    .with_play_rule(play_rule(each_turn=harvest))
)


def games_of(make, rules=FARM, count=5):
    return [play_out(sub.new_game(1, seed=n, variant=rules), [make(n)]) for n in range(count)]


def harvests(make):
    return mean(game.scores()[0]["awards"] > 0 for game in games_of(make))


@pytest.fixture
def played(monkeypatch):
    """The number of each game that is played in training."""
    numbers, play = [], _training._play

    def counted(deal, seed, weights, number, *, explore):
        numbers.append(number)
        return play(deal, seed, weights, number, explore=explore)

    monkeypatch.setattr(_training, "_play", counted)
    return numbers


def test_it_learns_a_reward_that_takes_several_moves():
    assert harvests(lambda seed: make_bot("greedy")) == 0
    assert harvests(learn(FARM, games=120).make) == 1


def test_the_same_arguments_give_the_same_bot_with_any_jobs():
    first, second, other = (
        learn(FARM, players=2, games=12, **more).make.args
        for more in ({}, {"jobs": np.int64(2), "seed": np.int64(0)}, {"seed": 1})
    )
    assert first == second != other


def test_a_learnt_bot_survives_pickling():
    bot = learn(FARM, games=8)
    assert bot.id == "learner"
    assert games_of(pickle.loads(pickle.dumps(bot)).make, count=1) == games_of(bot.make, count=1)


@pytest.mark.parametrize("board", ["ring-road", "crosstown"])
def test_the_base_game_needs_no_training_and_no_numpy(board, played, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    view = sub.new_game(2, seed=1, board=board).view(0)
    assert learn("base", board=board).make(0).choose(view) == make_bot("greedy").choose(view)
    assert played == []
    with pytest.raises(ModuleNotFoundError, match=r"subdivision-core\[simulate\]"):
        learn(FARM)


def test_another_board_is_not_the_base_game():
    assert not is_base(BASE_ONLY.extended(PATCH).rules("base", PATCH.id))


def test_it_plays_as_many_games_as_asked(played):
    learn(SHORT, games=9)
    assert len(played) == 9


def test_the_default_amount_is_counted_in_work(played, monkeypatch):
    counts = []
    for work in (500, 1500):
        monkeypatch.setattr(_training, "WORK", work)
        learn(SHORT)
        counts.append(len(played) - sum(counts) - len(counts) - 1)  # One game measures the work.
    assert counts[1] == pytest.approx(3 * counts[0], abs=2)


def test_it_stops_once_it_has_stopped_improving(played, monkeypatch):
    monkeypatch.setattr(_training, "_SEATS_IN_A_STAGE", 2)
    learn(SHORT.derive(id="test:nothing-scores", scoring_rules=[], turns=1))
    assert len(played) < 30


def test_it_keeps_its_start_if_training_made_it_worse(monkeypatch):
    hatred = {("tiles", zone.id): (-50, -50) for zone in SHORT.zones}
    monkeypatch.setattr(_fitting.Fit, "weights", lambda fit: hatred)
    greedy = games_of(lambda seed: make_bot("greedy"), SHORT, count=2)
    assert games_of(learn(SHORT, games=8).make, SHORT, count=2) == greedy


def test_by_its_id_it_trains_once_when_it_meets_a_variant(played, monkeypatch):
    monkeypatch.setattr(_training, "WORK", 300)
    game = sub.new_game(2, seed=1, variant=FARM)
    make_bot("learner").choose(game.view(0))
    once = len(played)
    assert play_out(game, [make_bot("learner"), make_bot("learner")]).is_over
    assert len(played) == once > 0


def test_a_rules_mistake_is_named():
    broken = SHORT.with_play_rule(play_rule(react=lambda context, event: [1 / 0]))
    with pytest.raises(sub.PluginError, match="test:rule"):
        learn(broken, games=2)


@pytest.mark.parametrize(
    "bad", [{"games": 0}, {"games": 2.0}, {"players": 5}, {"seed": "1"}, {"jobs": 0}]
)
def test_bad_calls(bad):
    with pytest.raises(sub.InvalidArgument):
        learn(SHORT, **bad)
