"""``subdivision simulate``."""

import errno
import json
import os
import re
import sys

import pytest
from helpers import EXAMPLES, random_game

import subdivision_core as sub
from subdivision_core.bots import learn
from subdivision_core.simulation import simulate

MY_BOX = EXAMPLES / "my-box.toml"
QUICK = ["simulate", "--bots", "pass", "--games", 2, "--seed", 1]


def test_files_for_a_spreadsheet_have_the_mark_that_excel_needs(run, tmp_path):
    (tmp_path / "town.toml").write_text('version = 2\nid = "鎮:河岸"', "utf-8")
    run(*QUICK, "--content", "town.toml", "--csv", "figures.csv", "--rows", "rows.csv")
    for name in ("figures.csv", "rows.csv"):
        text = (tmp_path / name).read_text("utf-8")
        assert (text.rfind("\ufeff"), "鎮:河岸" in text) == (0, True)


def test_a_full_disk_still_prints_the_figures_and_the_seed(run, monkeypatch, tmp_path):
    def fsync(_):
        if any(tmp_path.glob("logs/.game-0002*")):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    out, err = run("simulate", "--bots", "random", "--logs", "logs", status=1)
    seed = re.search(r"1 game, seed (\d+), stopped early", out)[1]
    assert f"game-0002.json: No space left on device, in game 2 of seed {seed}" in err


def test_from_a_position(run, tmp_path):
    game = random_game(3, board="crosstown")
    sub.dump(next(each for each in game.history() if each.state.round == 4).position(), "late.json")
    report = json.loads(run("simulate", "--from", "late.json", "--games", 1, "--json").out)
    assert (report["bots"], report["board"], report["leader_wins"]) == (
        ["greedy"] * 3,
        "crosstown",
        {},
    )


@pytest.mark.parametrize(
    ("flags", "variant", "money"),
    [
        ([], "my:town", 9),
        (["--content", "town.toml"], "my:town", 25),
        (["--variant", "base"], "base", 17),
    ],
)
def test_a_position_is_played_by_the_rules_that_the_flags_name(
    run, tmp_path, flags, variant, money
):
    text = 'version = 2\nid = "my:town"\n[rules]\ndiscard_income = {}'
    sub.dump(sub.new_game(1, variant=sub.loads_content(text.format(1))).position(), "start.json")
    (tmp_path / "town.toml").write_text(text.format(3))
    report = json.loads(run(*QUICK, "--from", "start.json", *flags, "--json").out)
    assert (report["variant"], report["scores"]["pass"]["money"]["mean"]) == (variant, money)


@pytest.mark.parametrize(
    ("flags", "gain"),
    [
        (["--sweep", "rules.starting_money=2,8"], 3),
        (["--sweep", "rules.starting_money = 2，８", "--content", MY_BOX], 3),  # noqa: RUF001
        (["--sweep", "bonus_tiles.early-parks.at_least=2,8", "--content", MY_BOX], 0),
    ],
)
def test_a_sweep_over_a_key_of_a_content_file(run, flags, gain):
    result = json.loads(run(*QUICK, *flags, "--json").out)
    assert ([*result["reports"]], result["difference"]["8"]["mean"]) == (["2", "8"], gain)


def test_a_sweep_changes_the_number_in_the_file(run):
    flags = ["--content", MY_BOX, "--sweep", "bonus_tiles.early-parks.at_least=0,1"]
    out = run(*QUICK, *flags).out
    assert re.search(r"home:early-parks +100\.0% \(.*\) +0\.0% \(", out)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--sweep", "rules.rounds"], "a key and its values"),
        (["--sweep", "rules.starting_mony=1"], "did you mean 'starting_money'"),
        (["--sweep", "rules.starting_money=1,1.5"], "starting_money=1.5"),
        (["--sweep", "improvements.prak.supply=1"], "without --content, only a key under rules"),
        (["--sweep", "cards.hoarder.points=1,2"], "code is swept from Python"),
        (["--sweep", "cards.hoarder.points=1", "--content", MY_BOX], "code is swept from Python"),
        (
            ["--sweep", "zones.industral.at_least=1", "--content", MY_BOX],
            "did you mean 'industrial'",
        ),
        (["--sweep", "version.x=1", "--content", MY_BOX], "has no 'x'"),
        (["--sweep", "rules.rounds=1", "--content", MY_BOX, "--variant", "base"], "what is played"),
        (["--sweep", "rules.rounds=1", "--compare", "base"], "not allowed with"),
        (["--training", 5], "for the bot learner"),
        (["--training", 0, "--bots", "learner"], "training must be a whole number from 1 up"),
        (["--seats", 9], "9"),
        (["--seats", 0], "0"),
        (["--rows", "a.csv", "--csv", "a.csv"], "both name"),
        (["--rows", "game.json"], "named like a saved game"),
    ],
)
def test_a_mistake_is_told_before_any_game(run, flags, words):
    assert words in run("simulate", *flags, status=2).err


@pytest.fixture
def trainings(monkeypatch):
    """The games that each training would begin from. None takes place."""
    games = []
    monkeypatch.setattr(
        "subdivision_core.bots._learning.train", lambda deal, *_, **__: games.append(deal(0)) or {}
    )
    return games


@pytest.mark.parametrize(
    ("flags", "bots", "learnt"),
    [
        ([], ["greedy"] * 2, []),
        (["--board", "crosstown", "--seats", 1], ["greedy"], []),
        (["--content", "short.toml"], ["learner"] * 2, ["custom:short"]),
        (["--content", "short.toml", "--seats", 3], ["learner"] * 3, ["custom:short"]),
        (["--content", "alone.toml"], ["learner"], ["custom:alone"]),
        (["--content", "short.toml", "--bots", "pass"], ["pass"], []),
        (["--compare", "alone.toml", "--seats", 1], ["learner"], ["custom:alone"]),
        (
            ["--content", "alone.toml", "--compare", "short.toml"],
            ["learner"],
            ["custom:alone", "custom:short"],
        ),
        (
            ["--content", "alone.toml", "--sweep", "rules.turns=1,2"],
            ["learner"],
            ["custom:alone"] * 2,
        ),
    ],
)
def test_learner_plays_all_but_the_base_game(run, tmp_path, trainings, flags, bots, learnt):
    short = "version = 2\nkeep_base_bonus_tiles = false\nrules.rounds = 1\n"
    (tmp_path / "short.toml").write_text(f"id = 'short'\n{short}")
    (tmp_path / "alone.toml").write_text(f"id = 'alone'\n{short}rules.max_players = 1")
    out = run("simulate", "--games", 1, "--json", *flags).out
    assert set(re.findall(r'"bots": (\[.*?\])', out)) == {json.dumps(bots)}
    assert [(game.rules.variant.id, len(game.names)) for game in trainings] == [
        (id, len(bots)) for id in learnt
    ]


def test_a_short_training_gives_the_bot_that_learn_gives(run, tmp_path):
    text = "version = 2\nkeep_base_bonus_tiles = false\nrules = {rounds = 1, turns = 3}\n"
    files = [tmp_path / f"{id}.toml" for id in "ab"]
    for file, money in zip(files, (2, 9), strict=True):
        file.write_text(text.replace("turns", f"starting_money = {money}, turns"))
    flags = ["--content", files[0], "--seats", 1, "--training", 8, "--games", 3, "--seed", 1]
    alone = json.loads(run("simulate", *flags, "--json").out)
    both = json.loads(run("simulate", *flags, "--compare", files[1], "--json").out)
    assert alone == both["first"]
    for file, found in zip(files, (alone, both["second"]), strict=True):
        content = sub.load_content(file)
        expected = simulate([learn(content, games=8)], variant=content, games=3, seed=1)
        assert found == json.loads(json.dumps(expected.to_dict()))


def test_without_numpy_the_default_gives_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "subdivision-core[simulate]" in run("simulate", "--content", MY_BOX, status=2).err
