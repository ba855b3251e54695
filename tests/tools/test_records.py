"""``replay`` and ``score`` for programs and spreadsheets, and on version 2 files."""

import csv
import io
import json
import operator
import re
import sys
from pathlib import Path

import pytest
import subdivision_fenland
from helpers import EXAMPLES, FOUR_PLAYERS, card, random_game, table, variant

import subdivision_core as sub

GAME, POSITION = sub.load(FOUR_PLAYERS), EXAMPLES / "position.json"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_json_with_events_comments_and_boards(run):
    sub.dump(GAME.with_comment(2, "Bold."), "game.json")
    result = json.loads(run("replay", "game.json", "--json", "--narrate", "--boards").out)
    told = [event for moment in GAME.history() for event in moment.events()]
    assert [*map(sub.event_from_dict, result["events"])] == told
    assert result["comments"] == [{"number": 3, "text": "Bold."}]
    position = sub.loads_position(json.dumps({"board": "ring-road", "players": result["boards"]}))
    assert position.boards == GAME.view(None).boards


def test_a_comment_is_told_with_its_action_as_text(run):
    sub.dump(random_game(1).with_comment(0, "Why?\n\x1b[2J"), "game.json")
    lines = [line.strip() for line in run("replay", "game.json", "--narrate").out.splitlines()]
    at = lines.index("Comment: Why?")
    assert lines[at + 1 : at + 3] == ["Comment: \\x1b[2J", "The hand comes back."]


def test_narration_names_the_cards_that_a_log_shows_and_each_choice(run, monkeypatch):
    registry = sub.Registry([subdivision_fenland], installed=False)
    monkeypatch.setattr(sub.Registry, "default", lambda: registry)
    game = random_game(["Ada", "Ben"], variant="fenland:fenland")
    cards = [registry.find(sub.Card, card).text for card in game.deal.cards]

    def told(game, **how):
        sub.dump(game, "game.json", **how)
        return run("replay", "game.json", "--narrate").out

    out = told(game)
    opening = out.partition("\n   1  ")[0]
    for name, text in zip(game.names, cards, strict=True):
        assert re.search(f"{name} has .*{re.escape(text)}", opening)
    choices = [
        f"{n:>4}  {game.names[a.player]} chooses {a.improvement} on {a.at}."
        for n, a in enumerate(game.actions, 1)
        if isinstance(a, sub.Build) and a.improvement in subdivision_fenland.WORKS.choices
    ]
    assert [line for line in out.splitlines() if "chooses" in line] == choices != []
    for public in (told(game.previous), told(game.previous, secrets=False)):
        assert (public.count("has a secret"), any(card in public for card in cards)) == (2, False)


@pytest.mark.parametrize(("command", "subject"), [("replay", GAME), ("score", GAME.position())])
@pytest.mark.parametrize("files", [["a.json"], ["-"], ["a.json", "b"], ["b", "a.json"], ["c", "b"]])
def test_csv_that_takes_an_inputs_name_says_so_and_keeps_it(run, tmp_path, command, subject, files):
    text = sub.dumps(subject)
    stored = {"a.json": text.encode(), "b": text.encode(), "c": text.encode("utf-16")}
    for name, data in stored.items():
        (tmp_path / name).write_bytes(data)
    assert "the word after --csv" in run(command, "--csv", *files, status=2).err
    assert "is required" in run(command, status=2).err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == stored


def test_csv_has_a_row_for_each_action(run):
    rows = rows_of(run("replay", FOUR_PLAYERS, "--csv").out)
    assert len(rows) == GAME.action_count
    for number, (row, action) in enumerate(zip(rows, GAME.actions, strict=True), 1):
        before, after, seat = GAME.at(number - 1), GAME.at(number), action.player
        expected = {
            "number": number,
            "step": before.state.step,
            "seat": seat,
            "action": sub.action_to_dict(action)["type"],
            "at": getattr(action, "at", ""),
            "price": before.view(seat).price(action),
            "money": after.state.players[seat].money,
            "total": after.scores()[seat].total,
        }
        assert {key: row[key] for key in expected} == {k: str(v) for k, v in expected.items()}


def test_names_stay_text_in_a_spreadsheet(run, tmp_path):
    game = random_game(["=1+1", '城區, "jr"'], actions=9)
    sub.dump(game.with_comment(0, "@home\r\nnext"), "game.json")
    assert "unfinished" in run("replay", "game.json", "--secrets", "--csv", "out.csv").out
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = rows_of(data.decode("utf-8-sig"))
    assert ({row["name"] for row in rows}, rows[0]["comment"]) == (
        {"'=1+1", '城區, "jr"'},
        "'@home\nnext",
    )


@pytest.mark.parametrize(("command", "good"), [("replay", FOUR_PLAYERS), ("score", POSITION)])
def test_several_files_go_on_past_a_bad_one(run, tmp_path, command, good):
    (tmp_path / "bad.json").write_text("{")
    files = [good, "bad.json", "missing.json", good]
    out, err = run(command, *files, "--json", status=1)
    alone = json.loads(run(command, good, "--json").out)
    assert [*map(json.loads, out.splitlines())] == [{"file": str(good)} | alone] * 2
    assert [line.split(": ")[1] for line in err.splitlines()] == files[1:3]
    rows = rows_of(run(command, *files, "--csv", status=1).out)
    assert rows == rows_of(run(command, good, "--csv").out) * 2
    assert run(command, good, good).out.count(f"{good}:\n") == 2


def test_csv_of_positions_has_every_category(run, tmp_path):
    sub.dump(GAME.position(), "a.json")
    (tmp_path / "b.json").write_text(
        '{"board": "ring-road", "version": 2, "awards": 4, "tiles": {}}'
    )
    rows = rows_of(run("score", "?.json", "--csv").out)
    assert [int(row["parks"]) for row in rows[:4]] == [sheet["parks"] for sheet in GAME.scores()]
    assert [row["awards"] for row in rows] == ["", "", "", "", "4"]
    assert [seat for seat in range(4) if rows[seat]["winner"] == "1"] == [*GAME.winners]


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_only_on_a_terminal(run, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert ("File 2 of 2" in run("score", POSITION, POSITION, "--csv").err) == terminal


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--csv", "--json"], "needs a FILE"),
        (["--csv", "other.json"], "named like a saved game"),
        ([FOUR_PLAYERS, "--html", "a.html"], "name only one"),
        ([FOUR_PLAYERS, "--position", "a.json"], "name only one"),
        (["--lang", "fr"], "choose from en, zh-TW"),
    ],
)
def test_flags_that_cannot_go_together(run, tmp_path, flags, words):
    out, err = run("replay", FOUR_PLAYERS, *flags, status=2)
    assert (out, words in err, [*tmp_path.iterdir()]) == ("", True, [])


@pytest.mark.parametrize(
    "command",
    [("replay", FOUR_PLAYERS, "--html"), ("score", POSITION, "--svg"), ("simulate", "--plot")],
)
def test_two_flags_never_write_one_file(run, tmp_path, command):
    assert "both name" in run(*command, "out.svg", "--csv", "./out.svg", status=2).err
    assert not (tmp_path / "out.svg").exists()


@pytest.mark.parametrize("number", [0, 7, 8, 9, GAME.action_count])
def test_a_position_from_any_point(run, number):
    run("replay", FOUR_PLAYERS, "--action", 1, "--position", "table.json")
    run("replay", FOUR_PLAYERS, "--action", number, "--position", "table.json")
    assert sub.load_position("table.json") == GAME.at(number).position()


def test_a_position_never_replaces_a_log(run):
    sub.dump(GAME, "game.json")
    assert "not a position" in run("replay", FOUR_PLAYERS, "--position", "game.json", status=2).err
    assert sub.load("game.json") == GAME


def test_a_log_that_starts_later(run):
    sub.dump(sub.new_game(4, start=GAME.at(150).position()), "game.json")
    assert "starts in round" in run("replay", "game.json", "--round", 1, status=2).err


def test_a_log_without_secrets_in_every_command(run, play):
    sub.dump(GAME, "public.json", secrets=False)
    assert run("replay", "public.json").out == run("replay", FOUR_PLAYERS).out
    assert "holding" not in run("replay", "public.json", "--action", 20, "--narrate").out
    run("replay", "public.json", "--json", "--narrate", "--boards", "--html", "page.html")
    public, whole = (
        rows_of(run("replay", log, "--csv").out) for log in ("public.json", FOUR_PLAYERS)
    )
    assert sum(int(row["price"]) for row in public) == sum(int(row["price"]) for row in whole)
    assert {row["zone"] for row in public if row["action"] == "discard"} == {""}
    assert "(log without secrets)" in run("verify", "public.json").out
    assert "cannot be reviewed" in run("replay", "public.json", "--review", status=1).err
    assert "play --from" in play(["--resume", "public.json"], [], status=1)
    run("replay", "public.json", "--round", 2, "--position", "table.json")
    assert "hand:" in play(["--from", "table.json"], [""])


EVERY_OUTPUT = [
    ["replay", "--narrate", "--boards", "--html", "out.html", "--csv", "out.csv"],
    ["replay", "--json", "--narrate", "--boards", "--position", "out.table"],
    ["replay", "--action", 3],
    ["score", "--explain", "--boards", "--svg", "out.svg", "--csv", "out.csv"],
    ["score", "--json"],
]


@pytest.mark.parametrize("command", EVERY_OUTPUT)
def test_no_output_of_an_unfinished_game_depends_on_a_secret(run, tmp_path, monkeypatch, command):
    cards = [
        card(f"c{n}", secret=True, score=lambda _, n=n: [sub.ScoreItem(n + 1)]) for n in range(4)
    ]
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry(cards, installed=False))
    rules = variant(bonus_tiles=[]).with_cards(*cards)
    others = (sub.new_game(2, seed=seed, variant=rules) for seed in range(500))
    first = next(others)
    second = next(game for game in others if game.deal.rolls[0][:2] == first.deal.rolls[0][:2])

    def shown(game, *flags):
        """The two have other hands, cards and discards, and other moves in the step under way."""
        move = -(game is first)
        for seat in (0, 1):
            game = game.play(sub.Discard(seat, game.view(seat).hand[move]))
        sub.dump(game.play(game.legal_actions(0)[move]), "game.json")
        out = run(command[0], "game.json", *command[1:], *flags).out
        return [out, *(path.read_bytes() for path in sorted(tmp_path.glob("out.*")))]

    assert shown(first) == shown(second)
    assert all(map(operator.ne, shown(first, "--secrets"), shown(second, "--secrets")))


@pytest.mark.usefixtures("without_the_kernel")
def test_a_review_of_an_unfinished_game_needs_its_secrets_asked_for(run):
    sub.dump(table(""), "game.json")
    out, err = run("replay", "game.json", "--review", status=2)
    assert (out, "add --secrets" in err) == ("", True)
    assert "No turn cost" in run("replay", "game.json", "--review", "--secrets").out


def test_a_positions_hands_are_drawn_only_if_asked_for(run):
    sub.dump(GAME.at(0).position(), "table.json")
    assert "holding" not in run("score", "table.json", "--boards").out
    assert "holding" in run("score", "table.json", "--boards", "--secrets").out


def test_a_folder_of_logs_gives_a_row_for_each_seat_of_each_game(run, tmp_path):
    games = {"a.json": GAME, "more/b.json": random_game(1), "more/c.json": random_game(2, 0, 9)}
    for name, game in (games | {".copies/a.json": GAME, "._a.json": GAME}).items():
        (tmp_path / "logs" / name).parent.mkdir(parents=True, exist_ok=True)
        sub.dump(game, tmp_path / "logs" / name)
    rows = rows_of(run("score", "logs", "--csv").out)
    assert [(row["file"], row["seat"], row["total"], row["winner"]) for row in rows] == [
        (str(Path("logs", name)), str(seat), str(sheet.total), str(int(seat in game.winners)))
        for name, game in games.items()
        for seat, sheet in enumerate(game.view(None).scores())
    ]
    assert [row["finished"] for row in rows] == [*"1111100"]
    assert run("score", "logs", "--json") == run("replay", "logs", "--json")
    assert run("score", "logs") == run("replay", "logs")


def test_a_folder_with_one_file_is_told_as_any_other_folder(run):
    sub.dump(GAME, "only.json")
    assert json.loads(run("replay", ".", "--json").out)["file"] == "only.json"


def test_the_language_changes_text_but_no_key(run):
    assert "總分" in run("--lang", "zh-TW", "score", POSITION).out
    assert "贏家" in run("replay", FOUR_PLAYERS, "--lang", "zh_tw").out
    for flag in ("--json", "--csv"):
        assert run("replay", FOUR_PLAYERS, flag, "--lang", "zh-TW") == run(
            "replay", FOUR_PLAYERS, flag
        )


@pytest.mark.usefixtures("without_the_kernel")
def test_a_review_in_text_json_and_the_viewer(run, tmp_path, monkeypatch):
    game = table("", last_turn=True, rules=variant(rounds=1, bonus_tiles=[]))
    sub.dump(game := game.play(sub.Discard(0, "civic")), "game.json")
    result = json.loads(run("replay", "game.json", "--review", "--json").out)
    (turn,) = result["review"]
    better = sub.action_from_dict(turn.pop("better"))
    gain = game.at(0).play(better).scores()[0].total - game.scores()[0].total
    played = sub.action_to_dict(game.last_action)
    expected = {"number": 1, "seat": 0, "round": 1, "turn": 4, "played": played, "points": gain}
    assert (result["judge"], turn) == ("search", expected)

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    out, err = run("replay", "game.json", "--review", "--html", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    for words in (f"{better.zone} zone on {better.at}.", f"about {gain}.0 points more"):
        assert (words in " ".join(out.split()), words in page) == (True, True)
    assert "Reviewing action 1 of 1" in err
    assert "No turn cost" in run("replay", "game.json", "--review", "--action", 0).out
