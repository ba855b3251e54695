"""What a report tells a designer, checked against the logs of its games."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from statistics import mean

import numpy as np
import pytest
from attrs import evolve
from helpers import variant
from matplotlib import font_manager

import subdivision_core as sub
from subdivision_core.bots import RandomBot
from subdivision_core.simulation import Estimate, OptionRate, compare, simulate, sweep


def read_rows(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    files = {"logs": folder / "logs", "rows": folder / "rows.csv"}
    report = simulate(["random"] * 3, games=12, seed=2, **files)
    return report, [*map(sub.load, sorted(files["logs"].iterdir()))], read_rows(files["rows"])


def totals(game):
    return [sheet.total for sheet in game.scores()]


def test_how_close_games_are(played):
    report, games, _ = played
    margins = [
        sorted(totals(game))[-1] - sorted(totals(game))[-1 - len(game.winners)] for game in games
    ]
    assert report.margin.mean == pytest.approx(mean(margins))
    assert list(report.leader_wins) == [1, 2, 3]
    shares = []
    for game in games:
        after = totals(next(each for each in game.history() if each.state.round == 3))
        leaders = [seat for seat in range(3) if after[seat] == max(after)]
        shares.append(mean((seat in game.winners) / len(game.winners) for seat in leaders))
    assert report.leader_wins[2].mean == pytest.approx(mean(shares))
    alone = simulate(["random"], games=1)
    assert (alone.margin, alone.leader_wins) == (None, {})


@pytest.mark.parametrize(("points", "margin"), [((9, 2, 9, 2), 7), ((9, 2, 5), 4), ((9, 9), 0)])
def test_the_margin_is_the_winners_lead_over_the_best_of_the_rest(points, margin):
    rule = sub.ScoringRule(
        id="t:team", category="team", score=lambda context: [sub.ScoreItem(points[context.player])]
    )
    teams = variant(rounds=1, bonus_tiles=()).with_scoring(rule)
    assert simulate(["pass"] * len(points), variant=teams, games=1).margin.mean == margin


def test_zones_and_the_map(played):
    report, games, _ = played
    boards = [board for game in games for board in game.view(None).boards]
    for kind, placed in report.zones.items():
        assert placed.mean == pytest.approx(mean(board.count(kind) for board in boards))
    assert (len(report.zones), len(report.parcels)) == (5, 37)
    for at, use in report.parcels.items():
        assert use["zone"].mean == pytest.approx(mean(at in board.zones for board in boards))
        assert use["improvement"].mean == pytest.approx(
            mean(at in each.improvements for each in boards)
        )
    centre = report.parcels["D4"]["zone"].mean
    assert f" D4 {centre:.0%} " in str(report).partition("parcels with a zone")[2]
    assert f"base,parcels with a zone,D4,12,{centre}," in report.to_csv()


def test_a_row_for_each_seat_of_each_game(played):
    _, games, rows = played
    expected = [
        (number, "random", seat, int(seat in game.winners), sheet.total, sheet["parks"], game.seed)
        for number, game in enumerate(games, 1)
        for seat, sheet in enumerate(game.scores())
    ]
    columns = ("game", "bot", "seat", "winner", "total", "parks", "seed")
    assert [[row[key] for key in columns] for row in rows] == [[*map(str, e)] for e in expected]


def test_the_rows_of_two_variants_have_the_columns_of_both(tmp_path):
    (path := tmp_path / "rows.csv").write_text("an earlier run\n" * 99)
    compare(["random"], variant().without_scoring("money"), "base", games=2, rows=path)
    found = [(row["game"], row["value"], bool(row["money"])) for row in read_rows(path)]
    assert found == [(n, side, side == "second") for n in "12" for side in ("first", "second")]


def test_a_sweep_plays_the_same_deals_at_each_value(tmp_path):
    variants = {money: variant(starting_money=money) for money in np.array([2, 4, 8])}
    result = sweep(["pass"], variants, games=3, seed=1, logs=tmp_path)
    assert result.reports[4] == simulate(["pass"], variant=variants[4], games=3, seed=1)
    assert {value: gain.mean for value, gain in result.difference.items()} == {4: 1, 8: 3}
    assert len({sub.load(path).deal for path in tmp_path.glob("[248]/game-0002.json")}) == 1
    assert len(list(tmp_path.glob("*/*"))) == 9
    assert "3.0 (3.0 to 3.0)" in str(result).partition("difference from the first")[2]
    assert "<th>8</th>" in result._repr_html_()
    assert "8,difference from the first,total,3,3.0" in result.to_csv()
    assert list(json.loads(json.dumps(result.to_dict()))["reports"]) == ["2", "4", "8"]
    points = result.plot().axes[0]
    total = points.containers[-1].lines[0]
    assert [*total.get_xdata()] == [2, 4, 8]
    assert [*total.get_ydata()] == [
        each.scores["pass"]["total"].mean for each in result.reports.values()
    ]


@pytest.mark.parametrize("variants", [{}, ["base"], {None: "base"}])
def test_a_sweep_needs_values_and_variants(variants):
    with pytest.raises(sub.InvalidArgument, match="value"):
        sweep(["random"], variants)


def test_a_run_that_finished_no_game_has_every_form():
    def interrupt(_):
        raise KeyboardInterrupt

    bots = [sub.BotFactory(id="test:stop", make=interrupt)]
    for result in (
        simulate(bots),
        compare(bots, "base", "base"),
        sweep(bots, {"a": "base", "b": "base"}),
    ):
        assert result.interrupted
        assert "0 games" in str(result)
        assert result.to_csv().count("\n") == 1
        assert json.dumps(result.to_dict())
        assert "0 " in result.plot().get_suptitle()


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_plot_draws_chinese_in_an_installed_font(monkeypatch, is_listed):
    def has_chinese(path):
        return "LastResort" not in path and font_manager.get_font(path).get_char_index(ord("河"))

    fonts = font_manager.fontManager.ttflist
    if not any(has_chinese(font.fname) for font in fonts):
        pytest.skip("needs a Chinese font")
    if not is_listed:
        others = [font for font in fonts if not has_chinese(font.fname)]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", others)
    report = simulate(["pass"], games=1)
    report = evolve(report, distributions={"鎮:河": {"total": {1: 1}}}, bonus_tiles={})
    report = evolve(
        report, variant="鎮:沼澤 $^$", zones={"市場": report.zones["civic"]}, parcels={}
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        report.plot().savefig(io.BytesIO(), format="png" if is_listed else "pdf", dpi=20)


def trade(context, source):
    yield sub.Option("sell", source, [sub.Count("coal", 1), sub.Award(2)])
    yield sub.Option("again", source, [sub.Activate(source)])
    yield sub.Option("buy", source, [sub.Pay(999)])


def rest(context, source):
    yield sub.Option("rest", None, [sub.Award(-1)])
    yield sub.Option("shun", None, [])


def give(context):
    yield sub.Send((context.player + 1) % 2, [sub.Award(1)])


def town(prize=30):
    goal = sub.Card(id="t:goal", text="", secret=True, score=lambda _: [sub.ScoreItem(prize)])
    power = sub.Ability(id="t:power", text="", choices=["rest", "shun"], options=rest)
    cards = [goal, sub.Card(id="t:idler", text="", ability=power)]
    cards += [sub.Card(id=f"t:blank{n}", text="") for n in range(2)]
    gift = sub.Card(id="t:gift", text="", rule=sub.PlayRule(id="t:give", text="", each_turn=give))
    news = [gift, *(sub.Card(id=f"t:calm{n}", text="") for n in range(2))]
    ability = sub.Ability(id="t:trade", text="", choices=["sell", "again", "buy"], options=trade)
    return (
        variant(rounds=2, bonus_tiles=())
        .with_counter("coal", start=1)
        .with_zone("civic", ability=ability)
        .with_deck(sub.Deck(id="t:mayors", cards=cards, draw=2, keep=1))
        .with_deck(sub.Deck(id="t:news", cards=news, to="table", each="round"))
    )


class Picky(RandomBot):
    def choose(self, view):
        while getattr(action := super().choose(view), "name", "") == "shun":
            pass
        return action


@pytest.fixture(scope="module")
def in_town(tmp_path_factory):
    folder, bots = tmp_path_factory.mktemp("town"), [sub.BotFactory(id="t:picky", make=Picky)] * 2
    files = {"logs": folder / "logs", "rows": folder / "rows.csv"}
    report = simulate(bots, variant=town(), games=10, seed=2, **files)
    assert simulate(bots, variant=town(), games=10, seed=2, jobs=2) == report
    registry = sub.Registry([town()])
    games = [sub.load(path, registry=registry) for path in sorted(files["logs"].iterdir())]
    return report, games, read_rows(files["rows"])


def events(games, kind):
    told = (event for game in games for each in game.history() for event in each.events())
    return [event for event in told if event.type == kind]


def test_each_card_has_the_wins_and_the_total_of_its_holders(in_town):
    report, games, _ = in_town
    held = [(g, seat) for g in games for seat in (0, 1) if "t:goal" in g.state.players[seat].cards]
    goal = report.cards["t:goal"]
    assert goal.games == len(held) > 1
    assert goal.total.mean == pytest.approx(mean(totals(game)[seat] for game, seat in held))
    wins = mean((seat in game.winners) / len(game.winners) for game, seat in held)
    assert goal.wins.low < goal.wins.mean == pytest.approx(wins)
    # A card of the first round counts too, though it is gone by the end.
    drawn = [game for game in games if "t:gift" in [e.card for e in events([game], "card_drawn")]]
    assert (report.cards["t:gift"].games, report.cards["t:gift"].wins.mean) == (len(drawn), 0.5)


def test_options_are_counted_once_for_each_time_that_they_were_open(in_town):
    report, games, _ = in_town
    taken = Counter((event.ability, event.name) for event in events(games, "option_taken"))
    taken += Counter((event.deck, event.card) for event in events(games, "card_kept"))
    options = {(id, name): n for id, rates in report.options.items() for name, n in rates.items()}
    assert {key: rate.taken for key, rate in options.items() if rate.taken} == taken
    activated = sum(
        each.state.players[event.player].board.tile(at) == "civic"
        for game in games
        for each in game.history()
        for event in each.events()
        if event.type == "zones_activated"
        for at in event.parcels
    )
    assert options["t:trade", "sell"].offered == activated > taken["t:trade", "again"] > 0
    assert options["t:power", "shun"] == OptionRate(8 * report.cards["t:idler"].games, 0)
    assert options["t:trade", "buy"] == OptionRate(0, 0)
    assert sum(rate.offered for rate in report.options["t:mayors"].values()) == 10 * 2 * 2
    assert re.search(r"t:power shun +\d+ +0 +never taken", str(report))
    assert re.search(r"t:trade buy +0 +0 +never offered", str(report))
    assert "options taken,t:trade buy,0,,,,\n" in report.to_csv()


def test_a_sweep_says_which_options_were_never_offered_or_taken():
    bots = [sub.BotFactory(id="t:picky", make=Picky)] * 2
    text = str(sweep(bots, {1: town(1), 2: town(2)}, games=1, seed=1, cards=["t:idler", None]))
    assert re.search(r"t:power shun +never taken +never taken", text)
    assert re.search(r"t:trade buy +never offered +never offered", text)


def test_awards_by_their_source_and_counters_at_the_end(in_town):
    report, games, rows = in_town
    points, sales = report.scores["all bots"], report.options["t:trade"]["sell"].taken / 20
    assert list(report.awards) == ["t:give", "t:goal", "t:power", "t:trade"]
    assert report.awards["t:trade"].mean == pytest.approx(2 * sales)
    assert report.awards["t:give"].mean == pytest.approx(4 * report.cards["t:gift"].games / 10)
    assert report.awards["t:goal"] == points["cards"]
    in_all = sum(each.mean for each in report.awards.values())
    assert in_all == pytest.approx(points["awards"].mean + points["cards"].mean)
    assert report.counters["coal"].mean == pytest.approx(1 + sales)
    seats = [seat for game in games for seat in game.state.players]
    assert [(int(row["coal_count"]), row["held"].split()) for row in rows] == [
        (seat.counters["coal"], list(seat.cards)) for seat in seats
    ]


def test_every_figure_is_in_every_form(in_town):
    report = in_town[0]
    panels = {axes.get_title() for axes in report.plot().axes}
    for title in (
        "wins by card",
        "options taken",
        "awards and cards by source",
        "counters at the end",
    ):
        assert all(title in form for form in (str(report), report.to_csv(), panels))
    assert json.loads(json.dumps(report.to_dict()))["options"]["t:trade"]["buy"]["taken"] == 0


def test_a_forced_card_shows_what_a_change_does_to_its_holder():
    # The two are equal as values, as they differ only in a function.
    result = compare(["random"] * 2, town(30), town(10), games=6, seed=1, cards=[None, "t:goal"])
    goal = result.cards["t:goal"]
    assert (result.first.cards["t:goal"].games, goal.games) == (6, 6)
    assert (goal.total, result.difference["total"].mean) == (Estimate(-20, 0, -20, -20), -10)
    assert re.search(r"difference in total by card.*t:goal +-20\.0", str(result), re.DOTALL)
    with pytest.raises(sub.InvalidArgument, match="did you mean 't:goal'"):
        simulate(["learner"], variant=town(), cards=["t:gaol"])


@pytest.mark.parametrize(("flag", "seat"), [("t:goal", 0), (",T:Goal", 1)])
def test_the_command_forces_a_card_into_a_seat(run, monkeypatch, tmp_path, flag, seat):
    registry = sub.Registry([town()])
    monkeypatch.setattr(sub.Registry, "default", lambda: registry)
    flags = ["--bots", "pass,pass", "--games", 4, "--rows", "rows.csv", "--cards", flag]
    run("simulate", "--variant", "test:variant", *flags)
    rows = read_rows(tmp_path / "rows.csv")
    assert all("t:goal" in row["held"] for row in rows[seat::2])
