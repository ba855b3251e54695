from statistics import mean

import pytest
import subdivision_metropolis
from helpers import BASE_ONLY, variant

import subdivision_core as sub
from subdivision_core.bots import GreedyBot, RandomBot, SearchBot, make_bot, play_out


def solo(bot, seed, **options):
    return play_out(sub.new_game(1, seed=seed, **options), [bot])


@pytest.mark.parametrize("id", ["random", "greedy", "search"])
def test_a_seed_repeats_a_bots_play(id):
    assert solo(make_bot(id, seed=4), 1) == solo(make_bot(id, seed=4), 1)


def test_greedy_plays_well():
    assert mean(solo(GreedyBot(seed), seed).scores()[0].total for seed in range(20)) >= 100


def test_search_plays_well():
    assert mean(solo(SearchBot(seed), seed).scores()[0].total for seed in range(4)) >= 112


def test_bots_play_any_variant():
    registry = BASE_ONLY.extended(subdivision_metropolis)
    game = sub.new_game(3, seed=1, variant="metropolis:metropolis", registry=registry)
    sheets = play_out(game, [SearchBot(iterations=300), GreedyBot(), RandomBot()]).scores()
    assert min(sheets[0].total, sheets[1].total) > sheets[2].total


def hates_parks(context):
    return [sub.ScoreItem(-30 * context.board.count("park"))]


def test_bots_value_boards_by_the_variants_own_rules():
    rule = sub.ScoringRule(id="test:rule", category="parks", score=hates_parks)
    options = {
        "variant": variant().with_scoring(rule, replacing="parks"),
        "registry": BASE_ONLY.extended(rule),
    }
    assert solo(GreedyBot(), 1).state.players[0].board.count("park") > 2
    assert solo(GreedyBot(), 1, **options).state.players[0].board.count("park") == 0


@pytest.mark.parametrize("budget", [{"iterations": 1}, {"seconds": 0.001}])
def test_search_still_moves_on_a_tiny_budget(budget):
    assert solo(SearchBot(**budget), 1).is_over


def test_a_plugin_registers_a_bot():
    class Plugin:
        @sub.hookimpl
        def subdivision_bots(self):
            yield sub.BotFactory(id="test:dice", make=RandomBot)

    registry = sub.Registry([Plugin()], installed=False)
    assert isinstance(make_bot("test:dice", registry=registry), RandomBot)
    with pytest.raises(sub.PluginError, match="did you mean 'greedy'"):
        make_bot("gredy")


def test_bots_wait_for_people():
    assert play_out(sub.new_game(3, seed=1), [RandomBot(), None, RandomBot()]).to_act == (1,)


def test_a_bot_cannot_act_for_another_seat():
    game = sub.new_game(2, seed=1)

    class Meddler:
        def choose(self, view):
            return game.legal_actions(1)[0]

    with pytest.raises(sub.IllegalAction, match="for seat 1"):
        play_out(game, [Meddler(), None])


def test_bad_calls():
    game = sub.new_game(2)
    for call in (
        lambda: play_out(game, []),
        lambda: play_out(game, ["greedy", "random"]),
        lambda: sub.sample_state(game.state),
        lambda: GreedyBot().choose(game.view(None)),
        lambda: SearchBot(seconds=0),
    ):
        with pytest.raises(sub.InvalidArgument):
            call()
