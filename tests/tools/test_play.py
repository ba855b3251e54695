from types import FunctionType

import pytest
from helpers import DATA, EXAMPLES, place, random_game, table, variant

import subdivision_core as sub
from subdivision_core._cli import main
from subdivision_core._cli.moves import abilities, read_move, typed_form

SOLO = ["--players", "Ada", "--seed", "7", "--save", "game.json"]
ZONE = sub.new_game(1, seed=7).view(0).hand[0]
BUILDING = place(table("civ . civ\n. com res"), "A2")


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Run the command, typing some lines. A line may be an exception, or a function."""
    monkeypatch.chdir(tmp_path)

    def play(flags, lines, status=0):
        lines = iter(lines)

        def answer(prompt):
            print(prompt)
            line = next(lines, EOFError)
            if isinstance(line, FunctionType):
                line = line()
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.setattr("builtins.input", answer)
        assert main(["play", *map(str, flags)]) == status
        return "".join(capsys.readouterr())

    return play


@pytest.mark.parametrize(
    ("game", "text", "action"),
    [
        (table(""), "ci d4", sub.PlaceZone(0, "civic", "D4")),
        (table(""), "Place  D4, Luxury", sub.PlaceZone(0, "luxury", "D4")),
        (table(""), "r on e5", sub.PlaceZone(0, "residential", "E5")),
        (table(""), "ind d 5", sub.PlaceZone(0, "industrial", "D5")),
        (table(""), "x ind", sub.Discard(0, "industrial")),
        (BUILDING, "c4", sub.Build(0, "school", "B3", "C4")),
        (BUILDING, "s c4", sub.Build(0, "school", "B3", "C4")),
        (BUILDING, "a3 a4", sub.Build(0, "park", "A3", "A4")),
        (BUILDING, "b2 e", sub.LaySidewalk(0, "B2", "B2:E")),
        (BUILDING, "b3w", sub.LaySidewalk(0, "B2", "B2:E")),
        (BUILDING, "done", sub.EndTurn(0)),
    ],
)
def test_commands_are_forgiving(game, text, action):
    assert read_move(text, game.view(0), 0) == action


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        (table(""), "c d4", "civic or commercial"),
        (table(""), "civc d4", "did you mean 'civic'"),
        (table(""), "park d4", "nothing is activated"),
        (table(""), "hello", "type 'help'"),
        (BUILDING, "a4", "'park A3 A4' or 'park A1 A4'"),
        (BUILDING, "lake a4", "B2 builds sidewalks"),
    ],
)
def test_an_unclear_command_gets_a_reason(game, text, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        read_move(text, game.view(0), 0)


def test_every_legal_action_can_be_typed():
    for game in random_game(1).history():
        for action in game.legal_actions(0):
            assert read_move(typed_form(action), game.view(0), 0) == action


def test_a_whole_hot_seat_game(play):
    game = sub.new_game(["Ada", "Ben"], seed=1)
    lines, seated = [], None
    while not game.is_over:
        seat, step = game.to_act[0], game.state.step
        action = game.legal_actions(seat)[0]
        game = game.play(action)
        finished = seat not in game.to_act or game.state.step != step
        lines += [""] * (seat != seated) + [typed_form(action)] + ["y"] * finished
        seated = seat
    assert "Winner" in play(["--players", "Ada,Ben", "--seed", 1], lines)
    assert sub.load("subdivision-1.json") == game


def test_a_slip_can_be_taken_back_until_the_turn_is_confirmed(play):
    out = play(
        SOLO, [f"{ZONE} z9", f"{ZONE} d4", "hint", "u", "u", f"x {ZONE}", "", "undo", "quit"]
    )
    for words in ("no parcel 'Z9'", "first end your turn", "done nothing", "its turn has ended"):
        assert words in out
    assert out.index("turn 2") > out.index("discards")
    assert sub.load("game.json").actions == (sub.Discard(0, ZONE),)


def test_ctrl_c_loses_nothing_not_even_an_unconfirmed_move(play):
    assert "--resume game.json" in play(
        [*SOLO, "--bots", "random"], ["help", "all", "score", KeyboardInterrupt], 130
    )
    hint = play(["--resume", "game.json"], ["hint"]).split("Try: ")[1].splitlines()[0]
    play(["--resume", "game.json"], [hint, KeyboardInterrupt], 130)
    play(["--resume", "game.json"], ["yes"])
    game = sub.load("game.json")
    assert (typed_form(game.actions[0]), game.state.turn) == (hint, 2)


def test_an_existing_file_is_never_overwritten_unasked(play, tmp_path):
    for name in ("game.json", "subdivision-1.json"):
        (tmp_path / name).write_text("precious")
    for lines in ([], [""], ["n"]):
        assert "left as it is" in play(SOLO, lines, status=2)
    play([], [])
    play(["--resume", "game.json"], [], status=1)
    assert {(tmp_path / name).read_text() for name in ("game.json", "subdivision-1.json")} == {
        "precious"
    }
    play(SOLO, ["y"])
    assert sub.load("game.json").names == ("Ada",)


def test_any_log_can_be_resumed_and_keeps_its_meta(play):
    sub.dump(sub.new_game(1, seed=7, meta={"club": 1}), "game.json")
    play(["--resume", "game.json", "--seed", 1], [], status=2)
    play(["--resume", "game.json"], [f"x {ZONE}", ""])
    assert (sub.load("game.json").meta["club"], sub.load("game.json").action_count) == (1, 1)


@pytest.mark.parametrize(
    "saved", [3, {"bots": [1]}, {"bots": [None], "unconfirmed": {"type": "end_turn", "player": 0}}]
)
def test_damaged_notes_in_a_saved_game(play, saved):
    sub.dump(sub.new_game(1, meta={"subdivision_play": saved}), "game.json")
    assert "$.meta.subdivision_play" in play(["--resume", "game.json"], [], status=1)


def test_only_enter_shows_the_next_players_hand(play):
    assert "hand:" not in play(["--players", "Ada,Ben"], ["u", "undo"])


def test_a_bot_that_fails_is_named_and_the_game_is_kept(play, monkeypatch):
    monkeypatch.setattr("subdivision_core.bots.RandomBot.choose", lambda self, view: 1 / 0)
    out = play([*SOLO, "--bots", "random"], [f"x {sub.new_game(2, seed=7).view(0).hand[0]}", ""], 1)
    assert "the bot 'random' in seat 1 failed with ZeroDivisionError" in out
    assert sub.load("game.json").action_count == 1


def test_bots_alone_on_ones_own_board(play):
    play(["--players", "", "--bots", "greedy,random", "--content", EXAMPLES / "my-box.toml"], [])
    game = sub.load("subdivision-1.json")
    assert (game.is_over, game.rules.layout.id) == (True, "home:front")


def test_a_save_that_has_changed_is_kept_and_so_is_this_game(play, tmp_path):
    other = random_game(1, actions=20)
    (tmp_path / "game-2.json").write_text("precious")

    def meanwhile():
        sub.dump(other, "game.json")
        return f"x {ZONE}"

    out = play(SOLO, [meanwhile, ""])
    assert (out.count("game.json has changed on disk"), "--resume game-3.json" in out) == (1, True)
    assert (sub.load("game.json"), (tmp_path / "game-2.json").read_text()) == (other, "precious")
    assert sub.load("game-3.json").actions == (sub.Discard(0, ZONE),)


def test_a_read_only_save_goes_on_in_a_copy(play, tmp_path):
    play(SOLO, [])
    (tmp_path / "game.json").chmod(0o444)
    assert "read-only" in play(["--resume", "game.json"], [f"x {ZONE}", ""])
    assert [sub.load(name).action_count for name in ("game.json", "game-2.json")] == [0, 1]


def test_a_game_too_tangled_to_score_is_played_to_its_end_and_saved(play, monkeypatch):
    monkeypatch.setattr("subdivision_core._vocabulary.limits.SIDEWALK_SEARCH_STEPS", 1000)
    sub.dump(sub.load(DATA / "tangled.json"), "game.json")
    assert "There are no scores" in play(["--resume", "game.json"], ["park b3 f1", ""])
    assert sub.load("game.json").is_over


def test_help_tells_all_of_an_ability():
    lines = abilities(variant().with_zone("civic", blocked=True, reach=2)).splitlines()
    assert [line.split(None, 1)[1] for line in lines if "blocked" in line] == [
        "Builds a park. Its arrows point E, SW and NW. An arrow is blocked by the first tile. "
        "It reaches 2 steps."
    ]
