import errno
import html
import io
import json
import os
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest
import subdivision_fenland
from filelock import FileLock
from helpers import DATA, EXAMPLES, FOUR_PLAYERS, log_of, random_game

import subdivision_core as sub
from subdivision_core.render import to_html, to_text

POSITION, MY_BOX = EXAMPLES / "position.json", EXAMPLES / "my-box.toml"
GAME = sub.load(FOUR_PLAYERS)


def whole(game):
    return to_text(game, secrets=True) + "\n"


def process(*arguments, env=(), **options):
    command = [sys.executable, "-m", "subdivision_core", *arguments]
    return subprocess.run(command, env=os.environ | dict(env), check=False, **options)


def test_replay_gives_the_table_or_json(run):
    out, err = run("replay", FOUR_PLAYERS)
    assert [line.split()[0] for line in out.splitlines()[1:8]] == [*GAME.scores()[0], "total"]
    assert (out.splitlines()[-1], err) == (f"Winner: {GAME.names[GAME.winners[0]]}", "")
    expected = {"finished": True, "scores": log_of(GAME)["scores"], "winners": list(GAME.winners)}
    assert json.loads(run("replay", FOUR_PLAYERS, "--json").out) == expected


def test_an_unfinished_game_from_standard_input(run, monkeypatch):
    for flags, words in ([["--json"], '"winners": []'], [[], "unfinished after 9 actions"]):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(sub.dumps(GAME.at(9)).encode("utf-16")))
        )
        assert words in run("replay", "-", "--secrets", *flags).out


def test_replay_narrates_and_stops(run):
    assert run("replay", FOUR_PLAYERS, "--action", 12).out == whole(GAME.at(12))
    assert (
        run("replay", FOUR_PLAYERS, "--round", 4).out == run("replay", FOUR_PLAYERS, "--boards").out
    )
    out = run("replay", FOUR_PLAYERS, "--round", 1, "--narrate").out
    assert ("Round 1, turn 4" in out, "Round 2, turn 2" in out, "Round 2 of 4" in out) == (
        True,
        False,
        True,
    )


def test_files_are_written_but_never_over_an_input(run, tmp_path):
    run("replay", FOUR_PLAYERS, "--html", "game.html")
    out = run("score", POSITION, "--svg", "board.svg", "--explain", "--boards").out
    assert "zones that reach the highway" in out
    assert [(tmp_path / name).read_bytes()[:4] for name in ("game.html", "board.svg")] == [
        b"<!do",
        b"<svg",
    ]
    shutil.copy(FOUR_PLAYERS, "log.json")
    run("replay", "log.json", "--html", "./log.json", status=2)
    assert sub.load("log.json") == GAME


def test_score_with_ones_own_content(run, tmp_path):
    (tmp_path / "mine.json").write_text('{"board": "front", "tiles": {"A1": "civic"}}')
    result = json.loads(run("score", "mine.json", "--content", MY_BOX, "--json").out)
    assert (list(result), result["scores"][0]["total"]) == (["scores", "winners"], -52)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["replay", "missing.json"], 1, "missing.json: No such file"),
        (["replay", "."], 1, "."),
        (["replay", POSITION], 1, "position.json: $.format"),
        (["score", MY_BOX], 1, "my-box.toml: line 1"),
        (["score", "."], 1, "no .json files"),
        (["score", POSITION, "--content", POSITION], 1, "not valid TOML"),
        (["replay", FOUR_PLAYERS, "--html", "no/such/folder.html"], 1, "no/such/folder.html"),
        ([], 2, "required"),
        (["replay"], 2, "required"),
        (["replay", FOUR_PLAYERS, "--action", 999], 2, "0 to"),
        (["replay", FOUR_PLAYERS, "--round", 5], 2, "no round 5"),
        (["score", POSITION, "--json", "--explain"], 2, "cannot be combined"),
        (["simulate", "--bots", "gredy"], 2, "did you mean 'greedy'"),
        (["simulate", "--bots", "random,,"], 2, "one is empty"),
        (["simulate", "--time-limit", 0], 2, "time limit must be"),
        (["simulate", "--games", 0], 2, "games must be"),
        (["simulate", "--variant", "bse"], 2, "did you mean 'base'"),
        (["simulate", "--plot", "plot.doc"], 2, ".png"),
        (["simulate", "--csv", "no/such.csv"], 2, "cannot write"),
    ],
)
def test_bad_files_and_bad_calls(run, arguments, status, words):
    out, err = run(*arguments, status=status)
    assert (out, words in err) == ("", True)


def test_verify_goes_on_past_bad_files_and_sums_up(run, tmp_path):
    (folder := tmp_path / "logs" / "old").mkdir(parents=True)
    (folder / "a.JSON").write_text("{")
    sub.dump(GAME.at(3), folder / "b.json")
    out = run("verify", "logs", "missing", POSITION, MY_BOX, status=1).out.splitlines()
    assert out[-3].endswith("37 parcels, in rows of 4 5 6 7 6 5 4")
    assert ([line[:3] for line in out[:-1] if line[0] != " "], out[-1]) == (
        ["BAD", "ok ", "BAD", "ok ", "ok "],
        "5 files: 3 ok, 2 bad",
    )
    assert json.loads(run("verify", DATA / "conformance" / "games", "--json").out)["ok"] == 43
    (tmp_path / "empty").mkdir()
    assert "no .json files" in run("verify", "empty", status=1).err


def test_verify_expands_wildcards(run):
    assert "2 files: 2 ok" in run("verify", EXAMPLES / "*.json").out


def test_the_sound_part_of_a_damaged_log_can_be_shown(run, tmp_path):
    log = log_of(GAME)
    log["actions"][100]["player"] = 9
    (tmp_path / "bad.json").write_text(json.dumps(log))
    assert "--action 100 shows" in run("replay", "bad.json", status=1).err
    flags = ["replay", "bad.json", "--action", 50]
    assert run(*flags, "--secrets", status=1).out == whole(GAME.at(50))
    assert "holding" not in run(*flags, status=1).out


@pytest.mark.parametrize("name", ["other.json", "-", "board.png"])
def test_a_picture_is_not_written_under_a_misleading_name(run, tmp_path, name):
    run("score", POSITION, "--svg", name, status=2)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["score", "verify"])
def test_each_slip_in_a_position_has_a_line_of_its_own(run, tmp_path, command):
    (tmp_path / "table.json").write_text(
        '{"board": "ring-road", "tiles": {"A1": "prak", "A2": "laek"}}'
    )
    first, second, *_ = "".join(run(command, "table.json", status=1)).splitlines()
    assert first.endswith("did you mean 'park'?")
    assert second.endswith("did you mean 'lake'?")


def test_score_says_when_a_position_overrules_the_content_file(run, tmp_path):
    (tmp_path / "table.json").write_text('{"variant": "base", "board": "ring-road", "tiles": {}}')
    assert "scoring by 'base'" in run("score", "table.json", "--content", MY_BOX).err


@pytest.mark.parametrize("code", ["en", "zh-TW"])
def test_rules_as_text_and_as_a_page(run, monkeypatch, tmp_path, code):
    registry = sub.Registry([subdivision_fenland], installed=False)
    monkeypatch.setattr(sub.Registry, "default", lambda: registry)
    rules = registry.rules("fenland:fenland")
    flags = ["--variant", rules.variant.id, "--board", rules.layout.id, "--lang", code]
    with sub.language(code):
        text, page = to_text(rules), to_html(rules)
    assert run("rules", *flags).out == f"{text}\n"
    assert run("rules", *flags, "--html", "rules.html").out == ""
    assert (tmp_path / "rules.html").read_text("utf-8") == page
    assert html.unescape(run("rules", *flags, "--html").out) == html.unescape(page)
    assert "my-box\n" in run("rules", "--content", MY_BOX).out


def test_the_page_of_rules_has_every_board_unless_one_is_named(run):
    for flags, count in ([[], 2], [["--board", "crosstown"], 1]):
        assert run("rules", *flags, "--html").out.count('<section class="board">') == count


def test_plugins_lists_content_with_its_origin(run):
    listed = json.loads(run("plugins", "--json", "--content", MY_BOX).out)
    assert list(listed) == [
        *("variants", "boards", "bonus_tiles", "scoring_rules"),
        *("abilities", "play_rules", "cards", "bots", "plugins"),
    ]
    assert listed["variants"][-1]["plugin"] == "content file home:my-box"
    assert "  promenade  " in run("plugins").out


def test_plugins_names_one_that_was_left_out(run, monkeypatch):
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([json]))
    assert "Left out: json: " in run("plugins").out


@pytest.mark.parametrize("name", ["log", "position", "view", "event", "action"])
def test_schema(run, name):
    assert json.loads(run("schema", name).out) == sub.json_schema(name)


def test_simulate_writes_every_form(run, tmp_path):
    flags = ["--bots", "random,random", "--games", 3, "--seed", 1]
    out = run("simulate", *flags, "--csv", "a.csv", "--plot", "a.png", "--logs", "logs").out
    assert "wins by seat" in out
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == [
        "a.csv",
        "a.png",
        *(f"game-000{n}.json" for n in (1, 2, 3)),
    ]
    assert (
        json.loads(run("simulate", *flags, "--compare", MY_BOX, "--json").out)["second"]["variant"]
        == "home:my-box"
    )


def test_simulate_keeps_the_log_of_a_bot_that_fails(run, monkeypatch, tmp_path):
    broken = sub.BotFactory(id="test:broken", make=str)
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([broken]))
    err = run("simulate", "--bots", "random,test:broken", "--seed", 4, status=1).err
    (path,) = tmp_path.iterdir()
    assert all(words in err for words in ("seed 4", "'test:broken'", path.name))
    assert sub.load(path).to_act == (1,)


def test_control_characters_never_reach_the_terminal(run, tmp_path):
    game = random_game(["\x1b[2J\x07\x9b\u202e\r"])
    sub.dump(game, "\x1b.json" if os.name == "posix" else "a.json")
    (tmp_path / "bad.json").write_text(
        json.dumps(log_of(game) | {"actions": [{"type": "end_turn", "player": 0}]})
    )
    shown = [
        *run("verify", ".", status=1),
        *run("replay", "bad.json", status=1),
        *run("\x1b", status=2),
    ]
    shown += run("replay", min(tmp_path.iterdir()), "--narrate", "--boards")
    assert "".join(shown).replace("\n", "").isprintable()


def test_a_console_that_is_not_utf_8(tmp_path):
    sub.dump(random_game(["城區"]), path := tmp_path / "log.json")
    result = process(
        "replay", path, "--narrate", env={"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert (result.returncode, result.stderr, b"\\u57ce" in result.stdout) == (0, b"", True)


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("replay", FOUR_PLAYERS, "--narrate", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_closed_pipe_on_windows(run, monkeypatch, tmp_path):
    with (tmp_path / "pipe").open("w") as pipe, monkeypatch.context() as patch:
        closed = OSError(errno.EINVAL, "Invalid argument")
        patch.setattr(sys, "stdout", Mock(fileno=pipe.fileno, write=Mock(side_effect=closed)))
        assert run("replay", FOUR_PLAYERS, "--csv", "out.csv").err == ""
    assert (tmp_path / "out.csv").exists()


def test_the_next_save_clears_what_a_killed_one_left(tmp_path):
    sub.dump(GAME.at(1), path := tmp_path / "game.json")
    script = (
        "import os, subdivision_core as s; os.fsync = os._exit; s.dump(s.new_game(1), 'game.json')"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert (sub.load(path), len([*tmp_path.glob("*.tmp")])) == (GAME.at(1), 1)
    sub.dump(GAME.at(2), path)
    assert [*tmp_path.iterdir()] == [path]


def test_a_browser_saves_without_a_lock(tmp_path):
    script = (
        "import sys; sys.modules['filelock'] = None; import subdivision_core as s;"
        "game = s.new_game(1, seed=1); sys.platform = 'emscripten'; s.dump(game, 'game.json')"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert sub.load(tmp_path / "game.json") == sub.new_game(1, seed=1)


def test_a_writer_that_is_stuck_is_not_waited_for_for_ever(run, tmp_path, monkeypatch):
    monkeypatch.setattr("subdivision_core._vocabulary.writing._LOCK_SECONDS", 0.01)
    with FileLock(tmp_path / ".a.svg.lock"):
        assert "a.svg: another program" in run("score", POSITION, "--svg", "a.svg", status=1).err


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_only_on_a_terminal(run, monkeypatch, terminal, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[" in run("score", POSITION, "--boards").out) == coloured


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_only_on_a_terminal(run, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert ("0/2" in run("simulate", "--bots", "random", "--games", 2).err) == terminal


@pytest.mark.parametrize("name", ["actions", "tiles"])
def test_verify_tells_files_apart_by_their_keys(run, tmp_path, name):
    position = {"board": "ring-road", "players": [{"name": name, "tiles": {}}]}
    (tmp_path / "a.json").write_text(json.dumps(position))
    sub.dump(sub.new_game([name]), "b.json")
    files = json.loads(run("verify", ".", "--json").out)["files"]
    assert [each["kind"] for each in files] == ["position", "unfinished log"]


@pytest.mark.parametrize(
    ("text", "details", "warnings"),
    [
        (
            "[zones.comercial]\nper_player = 6",
            ["adds the zone 'comercial'"],
            ["did you mean 'commercial'", "does nothing"],
        ),
        (
            "zones.civic.builds = 'prak'\nimprovements.prak = {}",
            ["changes zones.civic.builds from park to prak", "adds the improvement 'prak'"],
            ["did you mean 'park'"],
        ),
        (
            "zones.farm = {per_player = 0, builds = 'park'}",
            ["adds the zone 'farm'"],
            ["never dealt"],
        ),
        ("rules.starting_money = 5", ["changes starting_money from 2 to 5"], []),
        ("", [], ["changes nothing"]),
    ],
)
def test_verify_says_what_a_content_file_does(run, tmp_path, text, details, warnings):
    (tmp_path / "mine.toml").write_text(f"version = 1\n{text}")
    (file,) = json.loads(run("verify", "mine.toml", "--json").out)["files"]
    assert file["details"][:-3] == details
    assert all(words in found for words, found in zip(warnings, file["warnings"], strict=True))
    out = run("verify", "mine.toml").out
    assert all(line in out for line in file["details"] + file["warnings"])


def test_a_game_too_tangled_to_score(run, monkeypatch):
    game = sub.load(DATA / "tangled.json").play(sub.Build(0, "park", "B3", "F1"))
    sub.dump(game, "game.json")
    monkeypatch.setattr("subdivision_core._vocabulary.limits.SIDEWALK_SEARCH_STEPS", 1000)  # Speed.
    assert (game.is_over, "scores" in log_of(game), sub.load("game.json")) == (True, False, game)
    assert "1 ok" in run("verify", "game.json").out
    assert "There are no scores" in run("replay", "game.json", "--boards").out
    assert "game.json: " in run("replay", "game.json", status=1).err


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", FOUR_PLAYERS, "--html", "old.html"],
        ["score", POSITION, "--svg", "old.svg"],
        ["simulate", "--bots", "random", "--games", 1, "--csv", "old.csv"],
        ["simulate", "--bots", "random", "--games", 1, "--plot", "old.svg"],
    ],
)
def test_a_full_disk_leaves_any_old_file_whole(run, tmp_path, monkeypatch, arguments):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / arguments[-1]).write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    assert f"{path.name}: No space" in run(*arguments, status=1).err
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


def test_verify_holds_a_content_file_against_what_it_extends(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([subdivision_fenland]))
    head = "version = 1\nextends = 'fenland:fenland'\n"
    (tmp_path / "same.toml").write_text(head)
    (tmp_path / "rich.toml").write_text(head + "rules.target = 90")
    same, rich = json.loads(run("verify", "same.toml", "rich.toml", "--json").out)["files"]
    assert same["warnings"] == ["it changes nothing in fenland:fenland"]
    assert rich["details"][:-2] == ["extends fenland:fenland", "changes target from 110 to 90"]
    assert "Abilities\n  fenland:works" in run("plugins").out


@pytest.mark.parametrize(("seats", "warnings"), [(5, 0), (6, 1)])
def test_verify_warns_of_too_few_cards(run, tmp_path, monkeypatch, seats, warnings):
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([subdivision_fenland]))
    text = f"version = 2\nextends = 'fenland:fenland'\nrules.max_players = {seats}"
    (tmp_path / "big.toml").write_text(text)
    assert run("verify", "big.toml").out.count("there are cards for only 5") == warnings


def test_a_content_file_that_adds_what_is_missing_is_the_bad_file(run, tmp_path):
    (tmp_path / "x.toml").write_text('version = 2\nadd = ["no:such"]')
    message = run("simulate", "--content", "x.toml", status=1).err
    assert ("x.toml: " in message, "'no:such'" in message, "custom" in message) == (
        True,
        True,
        False,
    )
