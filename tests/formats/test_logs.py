import errno
import json
import os

import pytest
from helpers import BASE_ONLY, FOUR_PLAYERS, invalid, log_of, random_game, variant

import subdivision_core as sub

GAME = random_game(["城區", "Zoë"], seed=3, meta={"Club": {"table": [1, 2.5, None]}})
TEXT = sub.dumps(GAME)
SIDEWALK = next(n for n, each in enumerate(GAME.actions) if isinstance(each, sub.LaySidewalk))


def edited(*path, to):
    """The log with one value replaced, or with ``...`` removed."""
    log = inner = json.loads(TEXT)
    for key in path[:-1]:
        inner = inner[key]
    if to is ...:
        del inner[path[-1]]
    else:
        inner[path[-1]] = to
    return log


def test_a_log_has_one_action_to_a_line_and_keeps_the_seed_and_the_meta():
    assert sum('"type"' in line for line in TEXT.splitlines()) == GAME.action_count
    assert "城區" in TEXT
    loaded = sub.loads(TEXT)
    assert (loaded, loaded.seed, loaded.meta, sub.dumps(loaded)) == (GAME, 3, GAME.meta, TEXT)
    keys = "format version variant board players deal actions scores"
    assert " ".join(log_of(sub.new_game(1))) == keys


def test_meta_cannot_be_changed_from_outside():
    mine = {"tags": ["a"]}
    game = sub.new_game(1, meta=mine)
    mine["tags"].append("b")
    game.meta["tags"].append("c")
    assert game.meta == {"tags": ["a"]}
    assert sub.loads(sub.dumps(sub.new_game(1, meta={}))).meta == {}


def test_any_name_comes_back():
    game = sub.new_game(['"\\\n', "\ud800", " spaced ", "\u2028"])
    assert sub.loads(sub.dumps(game).encode()).names == game.names


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"]
)
def test_as_windows_editors_save_it(encoding, tmp_path):
    (path := tmp_path / "game.json").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert sub.load(path) == sub.loads("\ufeff" + TEXT) == GAME


def test_as_people_type_it():
    log = json.loads(TEXT)
    for action in log["actions"]:
        for key, value in action.items():
            if isinstance(value, str):
                action[key] = f" {value.swapcase().replace(':', ' : ').replace('_', ' ')}\xa0"
    log["deal"]["hands"] = [
        [[zone.title() for zone in hand[::-1]] for hand in hands] for hands in log["deal"]["hands"]
    ]
    log |= {"board": "Ring-Road ", "variant": "BASE", "format": "Subdivision-Log"}
    assert sub.loads(json.dumps(log, sort_keys=True, indent="\t")) == GAME


def test_an_action_from_a_front_end():
    typed = {"type": "LaySidewalk", "player": 0, "source": "\uff44\uff14", "edge": "d5:w\u200b"}
    assert sub.action_from_dict(typed) == sub.LaySidewalk(0, "D4", "D5:W")
    for bad in (None, {}, {**typed, "player": "0"}, {**typed, 3: 4}):
        with pytest.raises(sub.IllegalAction) as caught:
            sub.action_from_dict(bad)
        assert (caught.value.code, caught.value.action) == ("not_an_action", bad)
    with pytest.raises(sub.InvalidArgument):
        sub.action_to_dict(typed)


@pytest.mark.parametrize(
    ("log", "path", "words"),
    [
        (edited("format", to="subdivision-position"), "$.format", "expected 'subdivision-log'"),
        (edited("format", to=...), "$.format", "missing"),
        (edited("version", to=4) | {"new": 1}, "$.version", "upgrade"),
        (edited("version", to=True), "$.version", "expected 1"),
        (edited("version", to=1.0), "$.version", "expected 1"),
        (edited("palyers", to=[]), "$.palyers", "did you mean 'players'"),
        (edited("players", to="Ada"), "$.players", "expected a list"),
        (edited("players", to=[]), "$.players", "1 to 4 players"),
        (edited("players", 1, to=None), "$.players[1]", "expected text, found null"),
        (edited("seed", to="3"), "$.seed", "whole number"),
        (edited("meta", to=[]), "$.meta", "an object"),
        (edited("content", to=[]), "$.content", "an object"),
        (edited("variant", to="bsae"), "$.variant", "did you mean 'base'"),
        (edited("board", to="ringroad"), "$.board", "did you mean 'ring-road'"),
        (edited("deal", "hands", 0, 1, to=["civic"]), "$.deal.hands[0][1]", "expected 5 zones"),
        (edited("deal", "hands", 2, 0, 3, to="park"), "$.deal.hands[2][0][3]", "not a zone"),
        (edited("deal", "hands", 3, to=[["civic"] * 5] * 2), "$.deal.hands", "has only 8"),
        (edited("deal", "rolls", 1, 2, to="tree"), "$.deal.rolls[1][2]", "not on the die"),
        (edited("deal", "rolls", 3, to=...), "$.deal.rolls", "expected 4 rounds"),
        (edited("deal", "bonus_tiles", 0, to="surplus"), "$.deal.bonus_tiles[0]", "round 2"),
        (edited("deal", "bonus_tiles", 1, to=None), "$.deal.bonus_tiles[1]", "round 3"),
        (edited("scores", 1, "parks", to=99), "$.scores[1].parks", "gives Zoë 99"),
        (edited("scores", 0, "park", to=0), "$.scores[0].park", "did you mean 'parks'"),
        (edited("scores", 0, "total", to=...), "$.scores[0].total", "missing"),
        (edited("scores", 1, to=...), "$.scores", "2 score sheets"),
        (edited("actions", to=[]), "$.scores[0].parks", "take out 'scores' too"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_has_a_place_and_a_cause(log, path, words):
    error = invalid(sub.loads, log)
    assert (error.path, error.index) == (path, None)
    assert str(error).startswith(path)
    assert words in str(error)


@pytest.mark.parametrize(
    ("key", "value", "path", "words"),
    [
        ("player", 1.5, ".player", "whole number, found 1.5"),
        ("player", True, ".player", "found true"),
        ("player", 7, "", "no seat 7"),
        ("type", "lay_sidwalk", ".type", "did you mean 'lay_sidewalk'"),
        ("type", [], ".type", "not a type"),
        ("type", ..., ".type", "missing"),
        ("egde", "A1:E", ".egde", "did you mean 'edge'"),
        ("edge", ..., ".edge", "missing"),
        ("edge", "Z1:E", "", "no edge 'Z1:E'"),
    ],
)
def test_a_bad_action_leaves_the_game_up_to_it(key, value, path, words):
    error = invalid(sub.loads, edited("actions", SIDEWALK, key, to=value))
    assert (error.path, error.index) == (f"$.actions[{SIDEWALK}]{path}", SIDEWALK)
    assert words in str(error)
    assert error.game == GAME.at(SIDEWALK)


def test_the_first_bad_action_is_named_with_its_round_turn_and_player():
    log = edited("actions", 0, to={"type": "end_turn", "player": 1})
    log["actions"][5] = 5
    assert str(invalid(sub.loads, log)) == (
        "$.actions[0]: illegal action (round 1, turn 1, Zoë): "
        "Zoë must first place or discard a zone"
    )


def test_wrong_scores_can_be_waved_through():
    log = edited("scores", 0, "total", to=999)
    assert invalid(sub.loads, log).game == sub.loads(json.dumps(log), check_scores=False) == GAME


def test_a_duplicate_key():
    error = invalid(sub.loads, TEXT.replace('"player": ', '"player": 0, "player": ', 1))
    assert (error.path, error.index) == ("$.actions[0].player", 0)


def test_a_file_cut_off_anywhere_is_refused_at_its_last_line():
    text = sub.dumps(GAME.at(3)).rstrip()
    for end in range(1, len(text)):
        last = text.count("\n", 0, end) + 1
        assert str(invalid(sub.loads, text[:end])).startswith(f"line {last}, ")
    assert "cut off" in str(invalid(sub.loads, '["城'.encode()[:-1]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"", "empty"),
        ("[]", "is a JSON object"),
        ("# Mine\nversion = 1", ">>>#<<< Mine"),
        ('{"tiles": {}}', "is a position"),
        ('{"seed": NaN}', r"\$\.seed: 'NaN' is not a number"),
        ('{"seed": 1\uff0c"version": 1}', "1>>>\uff0c<<<"),
        ("```json\n{}\n```", ">>>`<<<``json$"),
        ('{"seed": 1e999}', "not a number"),
        ("{\n\u201cformat\u201d: 1}", "line 2, column 1 .*>>>\u201c<<<format"),
        ('{"a": 1} x', "Extra data"),
        ('{\n"players": ["Zoë"]}'.encode("cp1252"), "line 2 .*save the file again as UTF-8"),
    ],
)
def test_what_is_not_json(text, words):
    with pytest.raises(sub.InvalidLog, match=words):
        sub.loads(text)


def test_loads_takes_text_and_not_a_path():
    with pytest.raises(sub.InvalidArgument):
        sub.loads(FOUR_PLAYERS)


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    sub.dump(GAME.at(5), path := tmp_path / "game.json")
    monkeypatch.setattr(os, failing, full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        sub.dump(GAME, path)
    assert (sub.load(path), list(tmp_path.iterdir())) == (GAME.at(5), [path])


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")
def test_dump_keeps_links_modes_and_pipes(tmp_path):
    (real := tmp_path / "real.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    sub.dump(GAME, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, real.read_bytes()) == (
        True,
        0o600,
        TEXT.encode(),
    )
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    sub.dump(GAME.at(0), pipe)
    assert sub.loads(os.read(reader, 9999)) == GAME.at(0)
    os.close(reader)


def test_a_read_only_log_is_not_replaced(tmp_path):
    sub.dump(GAME.at(5), path := tmp_path / "game.json")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        sub.dump(GAME, path)
    assert (sub.load(path), list(tmp_path.iterdir())) == (GAME.at(5), [path])


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
def test_the_file_is_synced_before_the_rename_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    sub.dump(GAME, path)
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_game_whose_scoring_rule_fails_can_still_be_saved():
    rule = sub.ScoringRule(id="test:broken", category="broken", score=lambda context: 1 / 0)
    registry = BASE_ONLY.extended(rule, variant().with_scoring(rule))
    game = random_game(1, variant="test:variant", registry=registry)
    assert sub.loads(sub.dumps(game), registry=registry) == game


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (sub.dumps, [GAME.state]),
        (sub.dumps, [None]),
        (sub.dump, ["game.json", GAME]),
        (sub.dump, [GAME, None]),
        (sub.load, [3]),
        (sub.load_position, [GAME]),
        (sub.load_content, [None]),
    ],
)
def test_a_wrong_argument_gets_our_own_error(function, arguments):
    with pytest.raises(sub.InvalidArgument):
        function(*arguments)


@pytest.mark.parametrize(
    ("load", "text", "hint"),
    [
        (sub.load, sub.dumps(sub.new_game(2, seed=1)), "loads"),
        (sub.load_position, '{"board": "ring-road", "tiles": {}}', "loads_position"),
        (sub.load_content, "version = 1\nrules.rounds = 2", "loads_content"),
    ],
    ids=["log", "position", "content"],
)
def test_text_in_place_of_a_path_gets_a_hint(load, text, hint):
    with pytest.raises(OSError, match=rf"^.{{,200}}use {hint}\(\)$"):
        load(text)
    with pytest.raises(FileNotFoundError, match="No such file"):
        load("missing.json")
