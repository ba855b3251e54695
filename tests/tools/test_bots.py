import subprocess
import sys
from statistics import mean

import numpy as np
import pytest
import subdivision_metropolis
from helpers import BASE_ONLY, ability, card, play_rule, random_game, variant
from rules.generated import MIRROR, PATCH, made_up

import subdivision_core as sub
from subdivision_core.bots import GreedyBot, RandomBot, SearchBot, learn, make_bot, play_out, rank
from subdivision_core.bots._review import review
from subdivision_core.simulation import simulate

SHORT = variant(rounds=1, bonus_tiles=[])


def solo(bot, seed, **options):
    return play_out(sub.new_game(1, seed=seed, **options), [bot])


@pytest.mark.parametrize("id", ["random", "greedy", "search"])
def test_a_seed_repeats_a_bots_play(id):
    first, second = (solo(make_bot(id, seed=4), 1, variant=SHORT) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    "make",
    [
        lambda number: make_bot("random", seed=number),
        RandomBot,
        GreedyBot,
        lambda number: SearchBot(number, iterations=number),
    ],
)
def test_a_bot_takes_any_whole_number_and_nothing_else(make):
    view = sub.new_game(1, seed=1).view(0)
    assert make(np.int64(7)).choose(view) == make(7).choose(view)
    for bad in (7.0, "7", None, True):
        with pytest.raises(sub.InvalidArgument, match="whole number"):
            make(bad)


def test_greedy_plays_well():
    assert mean(solo(GreedyBot(seed), seed).scores()[0].total for seed in range(6)) >= 113


def test_search_plays_well():
    assert mean(solo(SearchBot(seed), seed).scores()[0].total for seed in range(2)) >= 120


def test_bots_play_new_kinds_of_tile():
    game = sub.new_game(2, seed=1, variant=subdivision_metropolis.METROPOLIS)
    greedy, random = play_out(game, [GreedyBot(), RandomBot()]).scores()
    assert greedy.total > random.total + 40


@pytest.mark.parametrize("seed", [1, 3])
def test_bots_play_counters_decks_and_offers_from_a_view_alone(seed):
    rules = made_up(seed)
    learner = learn(rules, games=2).make(0)
    game = sub.new_game(3, seed=seed, variant=rules)
    assert play_out(game, [SearchBot(iterations=100), make_bot("pass"), learner]).is_over


def offering(*abilities):
    """A short game in which the first of some abilities is offered in every turn."""
    rule = play_rule(each_turn=lambda context: [sub.Offer(abilities[0])])
    return SHORT.derive(id=SHORT.id, boards=[PATCH], abilities=abilities).with_play_rule(rule)


def choices(game):
    return [action.name for action in game.actions if isinstance(action, sub.Choose)]


def gift_or_curse(context, source):
    return [sub.Option("curse", None, [sub.Award(-3)]), sub.Option("gift", None, [sub.Award(3)])]


@pytest.mark.parametrize(("id", "taken"), [("greedy", 4), ("search", 4), ("pass", 0)])
def test_bots_take_a_good_offer_and_pass_takes_none(id, taken):
    game = solo(make_bot(id), 1, variant=offering(ability(gift_or_curse, ["curse", "gift"])))
    assert choices(game) == ["gift"] * taken


def test_bots_decline_a_bad_offer():
    curse = ability(lambda context, source: gift_or_curse(context, source)[:1], ["curse"])
    assert choices(solo(GreedyBot(), 1, variant=offering(curse))) == []


def test_bots_see_through_a_choice_in_two_steps():
    second = sub.Ability(
        id="test:second", text="", choices=["curse", "gift"], options=gift_or_curse
    )
    effects = [sub.Award(-1), sub.Offer(second, required=True)]
    first = ability(lambda context, source: [sub.Option("do", None, effects)])
    assert choices(solo(GreedyBot(), 1, variant=offering(first, second))) == ["do", "gift"] * 4


@pytest.mark.parametrize("seed", range(3))
def test_bots_keep_the_better_secret_card(seed):
    cards = [
        card(f"goal-{n}", score=lambda context, n=n: [sub.ScoreItem(n)], secret=True)
        for n in (1, 9, 2)
    ]
    game = sub.new_game(
        1, seed=seed, variant=SHORT.with_deck(sub.Deck("test:d", cards, draw=3, keep=1))
    )
    assert GreedyBot().choose(game.view(0)) == sub.Choose(0, "test:d", "test:goal-9")


def test_a_bot_plays_a_board_of_its_own_as_it_would_play_it_alone():
    maps = sub.Deck("test:maps", [card("map", board=MIRROR)])
    dealt = SHORT.derive(id=SHORT.id, boards=[PATCH]).with_deck(maps)
    alone = SHORT.derive(id=SHORT.id, boards=[MIRROR])
    assert (
        solo(GreedyBot(), 1, variant=dealt).actions == solo(GreedyBot(), 1, variant=alone).actions
    )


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
        lambda: rank(game.view(0), "random"),
        lambda: rank(game.view(None)),
        lambda: rank(game),
    ):
        with pytest.raises(sub.InvalidArgument):
            call()


def test_pass_discards_and_declines():
    game = solo(make_bot("pass"), 1)
    assert {type(action) for action in game.actions} <= {sub.Discard, sub.EndTurn}
    assert game.state.players[0].board.covered == ()


def test_pass_finishes_a_build_that_it_must():
    games = (game for seed in range(9) for game in random_game(1, seed).history())
    game = next(g for g in games if g.to_act and isinstance(g.legal_actions(0)[-1], sub.Build))
    rest = play_out(game, [make_bot("pass")]).actions[game.action_count :]
    assert isinstance(rest[0], sub.Build)
    assert {type(action) for action in rest[1:]} <= {sub.Discard, sub.EndTurn}


@pytest.mark.parametrize("id", ["greedy", "search"])
def test_rank_begins_with_the_bots_choice_and_expects_a_final_total(id):
    played = solo(GreedyBot(), 1)
    for game in (played.at(30), played.at(41), played.previous):
        view = game.view(0)
        actions, totals = zip(*rank(view, id, seed=3), strict=True)
        assert actions[0] == make_bot(id, seed=3).choose(view)
        assert len(set(actions)) == len(actions)
        assert set(actions) <= set(view.legal_actions())
        assert list(totals) == sorted(totals, reverse=True)
        assert totals[0] == pytest.approx(played.scores()[0].total, abs=20)
    assert totals[0] == game.play(actions[0]).scores()[0].total


def test_review_judges_rules_as_code_and_shows_progress():
    rule = sub.ScoringRule(id="test:rule", category="parks", score=hates_parks)
    rules = BASE_ONLY.extended(rule).rules(variant(rounds=1).with_scoring(rule, replacing="parks"))
    games = (random_game(2, seed, variant=rules) for seed in range(50))
    game = next(game for game in games if game.scores()[1]["parks"])
    calls = []
    mistakes = review(game, most=2, progress=lambda *call: calls.append(call))
    assert calls == [(n + 1, game.action_count) for n in range(game.action_count)]
    assert [mistake.seat for mistake in mistakes] == [0, 0, 1, 1]
    assert mistakes[2].played.improvement == "park"
    assert mistakes[2].points > 25
    for number, seat, played, better, _ in mistakes:
        assert game.actions[number] == played != better
        assert better in game.at(number).legal_actions(seat)


@pytest.mark.parametrize("id", ["swift", "expert"])
def test_without_the_extra_a_compiled_bot_gives_the_install_command(id, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    for call in (
        lambda: make_bot(id),
        lambda: rank(sub.new_game(1).view(0), id),
        lambda: simulate([id], games=1),
    ):
        with pytest.raises(ModuleNotFoundError, match=r"subdivision-core\[fast\]"):
            call()


def test_the_other_bots_need_neither_numba_nor_numpy():
    code = "from subdivision_core import simulation; simulation.simulate(['greedy'], games=1)"
    code += "; import sys; assert not {'numba', 'numpy'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
