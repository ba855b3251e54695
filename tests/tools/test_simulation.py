import csv
import errno
import inspect
import io
import json
import multiprocessing
import os
import pickle
import re
import signal
import statistics
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partialmethod
from pathlib import Path
from threading import Event, Lock, current_thread
from types import ModuleType

import numpy as np
import pytest
from attrs import evolve
from helpers import random_game, variant

import subdivision_core as sub
from subdivision_core.bots import RandomBot, learn
from subdivision_core.simulation import BotFailed, WriteFailed, compare, simulate, sweep

OTHER = sub.BotFactory(id="test:other", make=RandomBot)
BOTS = ["random", OTHER, "random"]
REPORT = simulate(BOTS, games=30, seed=5)


def test_the_figures_are_those_of_the_logs(tmp_path):
    assert simulate(BOTS, games=30, seed=5, logs=tmp_path) == REPORT
    paths = sorted(tmp_path.iterdir())
    assert (paths[0].name, paths[-1].name) == ("game-0001.json", "game-0030.json")
    games = [sub.load(path) for path in paths]
    assert Counter(game.names.index("test:other") for game in games) == {0: 10, 1: 10, 2: 10}

    totals = [game.scores()[game.names.index("test:other")].total for game in games]
    estimate = REPORT.scores["test:other"]["total"]
    assert (estimate.mean, estimate.spread) == pytest.approx(
        (statistics.mean(totals), statistics.stdev(totals))
    )
    assert estimate.high - estimate.mean == pytest.approx(
        2.045 * estimate.spread / 30**0.5, rel=0.001
    )
    assert REPORT.distributions["test:other"]["total"] == Counter(totals)

    wins = sum((0 in game.winners) / len(game.winners) for game in games)
    assert REPORT.wins_by_seat[0].mean == pytest.approx(wins / 30)
    assert sum(each.mean for each in REPORT.wins_by_bot.values()) == pytest.approx(1)
    for id, rate in REPORT.bonus_tiles.items():
        won = [
            len(each.winners)
            for game in games
            for each in game.view(None).bonuses()
            if each.tile.id == id
        ]
        assert (rate.drawn, rate.won.mean) == pytest.approx((len(won), sum(won) / 3 / len(won)))
    with pytest.raises(sub.InvalidArgument, match="already holds"):
        simulate(BOTS, games=1, logs=tmp_path)


def test_a_share_has_wilsons_interval():
    wins = simulate(["random"], games=10, seed=1).wins_by_seat[0]
    assert (wins.low, wins.high) == pytest.approx((0.7225, 1), abs=0.0001)


def test_the_workers_make_no_difference():
    assert simulate(BOTS, games=30, seed=5, jobs=2) == REPORT
    with ThreadPoolExecutor(3) as pool:
        assert simulate(BOTS, games=30, seed=5, executor=pool) == REPORT


def test_without_a_seed_the_report_has_the_one_drawn():
    report = simulate(["random"], games=2)
    assert simulate(["random"], games=2, seed=report.seed) == report


def test_two_variants_play_the_same_deals(tmp_path):
    result = compare(
        ["random"], "base", variant().without_scoring("money"), games=8, seed=1, logs=tmp_path
    )
    assert sub.load(tmp_path / "first/game-0003.json").deal.hands == tuple(
        tuple(map(tuple, hands))
        for hands in json.loads((tmp_path / "second/game-0003.json").read_bytes())["deal"]["hands"]
    )
    money = result.first.scores["random"]["money"].mean
    assert (result.difference["total"].mean, result.difference["parks"].spread) == (-money, 0)
    assert "test:variant less base" in str(result)
    assert "test:variant less base,difference,total,8" in result.to_csv()
    assert json.loads(json.dumps(result.to_dict()))["second"]["games"] == 8
    assert len(result.plot().axes) == 7


def test_csv_cells_stay_text_and_numbers_stay_numbers():
    rows = list(csv.DictReader(io.StringIO(evolve(REPORT, variant="=1+1").to_csv())))
    assert {row["variant"] for row in rows} == {"'=1+1"}
    parcels = next(row for row in rows if row["name"] == "parcels")
    assert float(parcels["mean"]) == REPORT.scores["all bots"]["parcels"].mean < 0


def test_the_plot_has_the_total_and_each_category():
    assert [axes.get_title() for axes in REPORT.plot().axes][:3] == ["total", "parks", "sidewalks"]


def misbehaving(in_game, misdeed):
    made = []

    class Bot(RandomBot):
        def __init__(self, seed):
            super().__init__(seed)
            made.append(self)

        def choose(self, view):
            return (
                misdeed(view) if len(made) == in_game and view.round == 2 else super().choose(view)
            )

    return sub.BotFactory(id="test:bad", make=Bot)


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: sub.Discard(view.player, "x"), "no zone 'x'"),
    ],
)
def test_a_bot_that_fails_is_reported_with_the_seed_and_the_log(misdeed, words):
    with pytest.raises(BotFailed, match=f"game 3 of seed 9 .*'test:bad'.*{words}") as caught:
        simulate(["random", misbehaving(3, misdeed)], games=5, seed=9)
    game = caught.value.game
    assert (game.state.round, caught.value.report.games) == (2, 2)
    assert sub.new_game(2, seed=game.seed).deal == game.deal


def test_ctrl_c_keeps_what_has_finished(tmp_path, request):
    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    bot = misbehaving(4, lambda view: signal.raise_signal(signal.SIGINT))
    report = simulate([bot], games=100, seed=1, logs=tmp_path)
    assert (report.games, report.interrupted, len(list(tmp_path.iterdir()))) == (3, True, 3)
    assert "stopped early" in str(report)


def dying(seed):
    if seed % 40 == 0:
        os._exit(1)
    return RandomBot(seed)


def test_a_dead_worker_loses_only_the_games_after_it(tmp_path):
    bot = sub.BotFactory(id="test:dying", make=dying)
    with pytest.raises(BotFailed, match="a worker failed with TerminatedWorkerError") as caught:
        compare([bot], "base", "base", games=500, seed=1, jobs=2, logs=tmp_path)
    report = caught.value.report.first
    assert (report.interrupted, report.games) == (True, len([*(tmp_path / "first").iterdir()]))


def test_bots_of_one_kind_have_different_names_in_logs(tmp_path):
    simulate(["random", "random"], games=1, logs=tmp_path)
    assert sub.load(tmp_path / "game-0001.json").names == ("random 1", "random 2")


def test_bad_calls():
    for bots, options in [
        ("greedy", {}),
        (["random"] * 5, {}),
        (["random"], {"games": 0}),
        ([RandomBot], {}),
        (None, {}),
        (["random"], {"games": True}),
        (["random"], {"logs": 3}),
        (["random"], {"executor": "dask"}),
        *((["random"], {"time_limit": bad}) for bad in (0, "1", True, float("nan"), float("inf"))),
    ]:
        with pytest.raises(sub.InvalidArgument):
            simulate(bots, **options)
    with pytest.raises(sub.PluginError, match=r"cannot be sent.*lock"):
        simulate([sub.BotFactory(id="test:locked", make=Lock().acquire)], jobs=2)


@pytest.mark.parametrize(
    ("function", "variants"), [(simulate, ()), (compare, ("base", "base")), (sweep, ({1: "base"},))]
)
def test_every_whole_number_may_come_from_numpy(function, variants):
    parameters = inspect.signature(function).parameters.values()
    numbers = {each.name: 1 for each in parameters if each.annotation in (int, int | None)}
    assert {"games", "seed", "jobs"} <= numbers.keys()
    expected = json.dumps(function(["random"], *variants, **numbers).to_dict())
    for kind in (np.int64, np.uint8, np.array):
        found = function(["random"], *variants, **{name: kind(1) for name in numbers})
        assert json.dumps(found.to_dict()) == expected


def test_a_bots_seed_tells_nothing_of_the_deal():
    def seeds_given(seed):
        given = []
        spy = sub.BotFactory(id="test:spy", make=lambda seed: given.append(seed) or RandomBot(seed))
        simulate([spy, spy], games=2, seed=seed)
        return given

    assert seeds_given(1) == seeds_given(2)
    assert len(set(seeds_given(1))) == 4


@pytest.mark.parametrize(("winners", "shares"), [((), [0, 0]), ((1,), [0, 1])])
def test_the_engine_says_who_won(monkeypatch, winners, shares):
    monkeypatch.setattr(sub.Position, "winners", winners)
    report = simulate(["random", "random"], games=6, seed=1)
    assert [each.mean for each in report.wins_by_seat] == shares


def test_every_bot_is_in_the_legend():
    report = simulate(["random", sub.BotFactory(id="_mine", make=RandomBot)], games=2)
    legend = report.plot().axes[0].get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["random", "_mine"]


def test_a_notebook_gets_a_table_a_picture_and_a_bar(monkeypatch, capsys):
    page = evolve(REPORT, variant="<b>")._repr_html_()
    assert "<caption>&lt;b&gt; on ring-road" in page
    assert f"<td>total</td><td>{REPORT.scores['all bots']['total'].mean:.1f}</td>" in page
    assert (
        evolve(REPORT, distributions={}, bonus_tiles={}, parcels={})
        .plot()
        ._repr_png_()
        .startswith(b"\x89PNG")
    )
    monkeypatch.setitem(sys.modules, "ipykernel", object())
    result = compare(["random"], "base", "base", games=2, progress=True)
    assert (result._repr_html_().count("<table>"), "2/2" in capsys.readouterr().err) == (3, True)


def test_a_full_disk_keeps_the_figures_and_the_seed(tmp_path, monkeypatch):
    def fsync(_):
        if (tmp_path / "game-0002.json").exists() and any(tmp_path.glob(".game-0003*")):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=r"No space.*game 3 of seed \d+.*game-0003\.json") as caught:
        simulate(["random"], games=5, logs=tmp_path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.errno) == (WriteFailed, errno.ENOSPC)
    expected = simulate(["random"], games=2, seed=error.report.seed)
    assert error.report == evolve(expected, interrupted=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-0001.json", "game-0002.json"]


def test_a_full_disk_leaves_only_whole_rows(tmp_path, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            if self.tell():
                super().write(data[:9])
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    simulate(["random"], games=1, seed=1, rows=tmp_path / "one.csv")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", partialmethod(Full))
        with pytest.raises(WriteFailed, match=r"rows\.csv") as caught:
            simulate(["random"], games=3, seed=1, rows=tmp_path / "rows.csv")
    assert caught.value.report.games == 1
    assert (tmp_path / "rows.csv").read_bytes() == (tmp_path / "one.csv").read_bytes()


@pytest.mark.parametrize(("name", "value"), [("platform", "emscripten"), ("frozen", True)])
def test_several_jobs_are_refused_where_there_are_no_processes(monkeypatch, name, value):
    monkeypatch.setattr(sys, name, value, raising=False)
    with pytest.raises(sub.InvalidArgument, match="jobs=1"):
        simulate(["random"], games=1, jobs=2)


def test_every_game_begins_from_the_start(tmp_path):
    game = random_game(2, variant=variant(starting_money=9), board="crosstown")
    start = next(each for each in game.history() if each.state.round == 3).position()
    report = simulate(["random"] * 2, games=3, seed=1, start=start, logs=tmp_path)
    games = [sub.load(path) for path in tmp_path.iterdir()]
    assert {each.at(0).position().boards for each in games} == {start.boards}
    assert len({each.deal for each in games}) == 3
    assert (report.variant, report.board, [*report.leader_wins]) == (
        "test:variant",
        "crosstown",
        [3],
    )
    assert [*report.bonus_tiles] == [start.bonus_tiles[2]]
    with pytest.raises(sub.InvalidArgument, match="2 boards"):
        simulate(["random"], start=start)


def test_a_time_limit_changes_no_figure():
    assert simulate(BOTS, games=30, seed=5, time_limit=np.float32(60)) == REPORT


def test_a_bot_that_hangs_runs_out_of_time():
    bot = misbehaving(1, lambda view: Event().wait())
    with pytest.raises(BotFailed, match=r"game 1 .*'test:bad'.*time limit of 0\.5 s") as caught:
        simulate([bot], games=3, time_limit=0.5)
    assert caught.value.game.state.round == 2
    assert multiprocessing.active_children() == []


def test_the_time_limit_holds_on_any_executor():
    release = Event()
    bot = misbehaving(3, lambda view: release.wait())
    with ThreadPoolExecutor(1) as pool, pytest.raises(BotFailed, match="time limit") as caught:
        simulate([bot], games=3, executor=pool, time_limit=0.5)
    release.set()
    assert caught.value.report.games == 2


def test_a_bot_stuck_in_compiled_code_is_stopped_too():
    bot = misbehaving(1, lambda view: re.match("(a+)+b", "a" * 99))
    with pytest.raises(BotFailed, match="a worker failed"):
        simulate([bot], games=1, time_limit=0.2)


def test_a_module_that_workers_lack_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", module := ModuleType("only_here"))
    module.Bot = type("Bot", (RandomBot,), {"__module__": "only_here"})
    with pytest.raises(BotFailed, match=r"^the games could not .*'only_here'.*scheduler too"):
        simulate([sub.BotFactory(id="test:here", make=module.Bot)], games=2, jobs=2)


@pytest.mark.parametrize("games", [None, 5])
def test_learner_is_trained_once_as_learn_trains_it_on_the_runs_workers(monkeypatch, games):
    def train(deal, workers, *arguments, **_):
        calls.append((deal(1), arguments))
        threads.extend(workers.map(lambda _: current_thread(), range(1)))
        return {}

    calls, threads, short = [], [], variant(rounds=1, bonus_tiles=())
    monkeypatch.setattr("subdivision_core.bots._learning.train", train)
    expected = simulate([learn(short, players=2, games=games)] * 2, variant=short, games=2, seed=1)
    with ThreadPoolExecutor(2) as pool:
        settings = {"games": 2, "seed": 1, "training": games, "executor": pool}
        assert simulate(["learner"] * 2, variant=short, **settings) == expected
    assert calls == [calls[0]] * 2
    assert threads[1] is not current_thread()


def test_two_trainings_are_not_reported_as_one_bot():
    first, second = learn("base"), learn("base", seed=1)
    with pytest.raises(sub.InvalidArgument, match="rename one"):
        simulate([first, second], games=1)
    report = simulate([first, first, evolve(second, id="my:other")], games=1)
    assert [*report.wins_by_bot] == ["learner", "my:other"]
