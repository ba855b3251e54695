"""What a report tells a designer, checked against the logs of its games."""

import csv
import io
import json
import warnings
from statistics import mean

import numpy as np
import pytest
from attrs import evolve
from helpers import variant
from matplotlib import font_manager

import subdivision_core as sub
from subdivision_core.simulation import compare, simulate, sweep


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
    margins = [sorted(totals(game))[-1] - sorted(totals(game))[-2] for game in games]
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


def test_zones_and_the_map(played):
    report, games, _ = played
    boards = [board for game in games for board in game.view(None).boards]
    for kind, placed in report.zones.items():
        assert placed.mean == pytest.approx(mean(board.count(kind) for board in boards))
    assert (len(report.zones), len(report.parcels)) == (5, 37)
    for at, use in report.parcels.items():
        assert use.zone.mean == pytest.approx(mean(at in board.zones for board in boards))
        assert use.improvement.mean == pytest.approx(
            mean(at in each.improvements for each in boards)
        )
    centre = report.parcels["D4"].zone.mean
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
    compare(["random"], variant().without_scoring("money"), "base", games=2, rows=path, jobs=2)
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
        assert result.plot()._repr_png_().startswith(b"\x89PNG")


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
    report = simulate([sub.BotFactory(id="鎮:河", make=sub.bots.RandomBot)], games=1)
    report = evolve(
        report, variant="鎮:沼澤 $^$", zones={"市場": report.zones["civic"]}, parcels={}
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        report.plot().savefig(io.BytesIO(), format="png" if is_listed else "pdf", dpi=20)
