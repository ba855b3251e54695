import ctypes
import os
import re
import sys
import threading
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pytest
import subdivision_fenland
from helpers import DATA, EXAMPLES, place, random_game, table, variant

import subdivision_core as sub
from subdivision_core._cli.moves import read_move, typed_form
from subdivision_core._cli.saved_game import SavedGame
from subdivision_core.bots import RandomBot

SOLO = ["--players", "Ada", "--seed", "7", "--save", "game.json"]
ZONE = sub.new_game(1, seed=7).view(0).hand[0]
BUILDING = place(table("civ . civ\n. com res"), "A2")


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


@pytest.mark.parametrize(
    ("code", "id"), [("en", "base"), ("zh-TW", "base"), ("en", "fenland:fenland")]
)
def test_every_legal_action_can_be_typed(code, id):
    placements = set()
    with sub.language(code):
        for game in random_game(1, variant=id, registry=FEN).history():
            for action in {*(view := game.view(0)).legal_actions()} - placements:
                assert read_move(typed_form(action, view), view, 0) == action
                placements |= {action} if isinstance(action, sub.PlaceZone) else set()


def test_a_whole_hot_seat_game(play):
    game = sub.new_game(["Ada", "Ben"], seed=1)
    lines, seated = [], None
    while not game.is_over:
        seat, step = game.to_act[0], game.state.step
        action = game.legal_actions(seat)[0]
        game = game.play(action)
        finished = seat not in game.to_act or game.state.step != step
        lines += (
            [""] * (seat != seated)
            + [typed_form(action, game.previous.view(seat))]
            + ["y"] * finished
        )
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


@pytest.mark.usefixtures("without_the_kernel")
def test_ctrl_c_loses_nothing_not_even_an_unconfirmed_move(play):
    assert "--resume game.json" in play(
        [*SOLO, "--bots", "random"], ["help", "all", "score", KeyboardInterrupt], 130
    )
    hint = play(["--resume", "game.json"], ["hint"]).split("Try: ")[1].splitlines()[0]
    play(["--resume", "game.json"], [hint, KeyboardInterrupt], 130)
    play(["--resume", "game.json"], ["yes"])
    game = sub.load("game.json")
    assert (typed_form(game.actions[0], game.at(0).view(0)), game.state.turn) == (hint, 2)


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


def test_games_that_save_at_the_same_moment_all_keep_their_move(tmp_path, monkeypatch):
    sub.dump(game := sub.new_game(1, seed=7), path := tmp_path / "game.json")
    moves = game.legal_actions(0)[:3]
    saves = [SavedGame.resume(path, sub.Registry.default()) for _ in moves]
    # Each dawdles between comparing and replacing.
    monkeypatch.setattr(os, "fsync", lambda _: threading.Event().wait(0.05))
    monkeypatch.setattr("subdivision_core._cli.saved_game.say", print)
    threads = [
        threading.Thread(target=saved.update, args=[game.play(move)])
        for saved, move in zip(saves, moves, strict=True)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [sub.load(saved.path).last_action for saved in saves] == list(moves)
    assert sorted(tmp_path.iterdir()) == sorted(saved.path for saved in saves)


@pytest.mark.parametrize(("refusals", "kept_in"), [(3, "game.json"), (10**6, "game-2.json")])
def test_a_save_that_windows_holds_open(play, monkeypatch, refusals, kept_in):
    def replace(source, target, real=os.replace, tries=iter(range(refusals))):  # noqa: B008
        if Path(target).name == "game.json" and next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        real(source, target)

    play(SOLO, [])
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert f"--resume {kept_in}" in play(["--resume", "game.json"], [f"x {ZONE}", ""])
    assert sub.load(kept_in).action_count == 1


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "my game.json", "'my game.json'"),
        ("win32", "my game.json", '"my game.json"'),
        ("win32", "ada&ben.json", '"ada&ben.json"'),
        ("win32", "games\\城區.json", "games\\城區.json"),
    ],
)
def test_the_way_to_go_on_is_quoted_for_the_shell(play, monkeypatch, platform, name, quoted):
    monkeypatch.setattr("subdivision_core._cli.play.sys", Mock(platform=platform))
    assert f"--resume {quoted}\n" in play(["--save", name], [])


def test_the_up_arrow_does_not_bring_back_the_last_players_move(play):
    readline = pytest.importorskip("readline")
    move, remembered = f"x {sub.new_game(2, seed=7).view(0).hand[0]}", []
    lines = [
        "",
        lambda: readline.add_history(move) or move,
        lambda: remembered.append(readline.get_current_history_length() > 0) or "",
        lambda: remembered.append(readline.get_current_history_length() > 0) or "",
    ]
    play(["--players", "Ada,Ben", "--seed", 7], lines)
    assert remembered == [True, False]


def test_a_windows_console_obeys_codes_and_forgets_a_turn(play, monkeypatch):
    def get(settings):
        settings[1:] = [50, 4, 1]
        return True

    calls = []
    console = Mock(GetConsoleHistoryInfo=get, SetConsoleHistoryInfo=lambda to: calls.append([*to]))
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=console), raising=False)
    colorama = Mock(just_fix_windows_console=lambda: calls.append("codes on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    move = f"x {sub.new_game(2, seed=7).view(0).hand[0]}"
    sub.dump(sub.new_game(1), "first.json")  # The lock is chosen by the real platform.
    monkeypatch.setattr(sys, "platform", "win32")
    assert "\x1b[2J" in play(["--players", "Ada,Ben", "--seed", 7], ["", move, ""])
    assert calls == ["codes on", [16, 0, 4, 1], [16, 50, 4, 1]]


def test_a_bots_seed_says_nothing_of_the_deal(play, monkeypatch):
    seeds = []
    spy = sub.BotFactory(id="test:spy", make=lambda seed: seeds.append(seed) or RandomBot(seed))
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([spy], installed=False))
    for seed in (5, 99):
        play(["--bots", "test:spy,test:spy", "--seed", seed], [])
    assert (seeds[:2], len(set(seeds))) == (seeds[2:], 2)


@pytest.mark.parametrize("fault", [EOFError("Ran out of input"), SystemExit(0), KeyError("x")])
def test_a_hint_that_fails_does_not_end_the_game(play, monkeypatch, fault):
    monkeypatch.setattr("subdivision_core._cli.guide.adviser_for", Mock(side_effect=fault))
    assert "There is no hint" in play(SOLO, ["hint", f"x {ZONE}", ""])
    assert sub.load("game.json").action_count == 1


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


@pytest.mark.parametrize("code", ["en", "zh-TW"])
@pytest.mark.parametrize(
    ("game", "text", "action"),
    [
        (table(""), "政府區 d4", sub.PlaceZone(0, "civic", "D4")),
        (table(""), "住宅區\u3000\uff44\uff14", sub.PlaceZone(0, "residential", "D4")),
        (table(""), "豪d4", sub.PlaceZone(0, "luxury", "D4")),
        (table(""), "在 d4 放置 商業區。", sub.PlaceZone(0, "commercial", "D4")),
        (table(""), "棄 工業區", sub.Discard(0, "industrial")),
        (table(""), "棄掉工業區", sub.Discard(0, "industrial")),
        (BUILDING, "c4學校", sub.Build(0, "school", "B3", "C4")),
        (BUILDING, "人行道b2\uff1ae", sub.LaySidewalk(0, "B2", "B2:E")),
        (BUILDING, "結束", sub.EndTurn(0)),
    ],
)
def test_chinese_is_understood_in_any_language(code, game, text, action):
    with sub.language(code):
        assert read_move(text, game.view(0), 0) == action


@pytest.mark.usefixtures("without_the_kernel")
def test_a_game_in_chinese_shows_no_english_and_saves_the_same_log(play, tmp_path):
    game = random_game(1, seed=3)
    for code, ask in (
        ("en", ["help", "rules"]),
        ("zh-TW", ["說明", "規則", "分數", "提示", "塔 d4"]),
    ):
        lines = [*ask]
        with sub.language(code):
            for before, after in pairwise(game.history()):
                lines += [typed_form(after.last_action, before.view(0))] + [""] * (
                    before.state.step != after.state.step
                )
        out = play(["--bots", "", "--seed", 3, "--save", code, "--lang", code], lines)
    assert set(re.findall("[A-Za-z]{3,}", out)) == {"Enter"}
    assert (tmp_path / "zh-TW").read_bytes() == (tmp_path / "en").read_bytes()
    assert sub.load("en").actions == game.actions


def test_quitting_in_chinese_tells_how_to_go_on_in_chinese(play):
    assert "--resume game.json --lang zh-TW" in play(
        [*SOLO, "--lang", "zh-TW"], ["離開", AssertionError]
    )


FEN = sub.Registry([subdivision_fenland], installed=False)
WORKS = place(
    table("ind", money=5, rules=subdivision_fenland.FENLAND.id, content=[subdivision_fenland]), "A2"
)


@pytest.mark.parametrize(
    ("text", "choice", "at"),
    [
        ("peat", "peat", "A1"),
        ("w a1 b3", "windmill", "B3"),
        ("windmill a3", "windmill", "A3"),
        ("b1", "causeway", "B1"),
    ],
)
def test_an_option_is_typed_with_as_much_as_tells_it_apart(text, choice, at):
    assert read_move(text, WORKS.view(0), 0) == sub.Build(0, choice, "A1", at)


def test_an_unclear_option_gets_a_reason():
    with pytest.raises(sub.InvalidArgument, match="'causeway A1 B1'"):
        read_move("causeway", WORKS.view(0), 0)
    with pytest.raises(sub.InvalidArgument, match="A1 offers peat, windmill or causeway"):
        read_move("park a3", WORKS.view(0), 0)
    poor = place(table("ind", rules="fenland:fenland", content=[subdivision_fenland]), "A2")
    with pytest.raises(sub.InvalidArgument, match=r"nowhere for windmill now: that costs \$1 and"):
        read_move("windmill", poor.view(0), 0)


def test_a_piece_with_no_place_is_given_a_cause_only_if_there_is_one():
    no_parks = variant().with_improvement("park", supply=0)
    with pytest.raises(sub.InvalidArgument, match="nowhere for park now: the box has no parks"):
        read_move("park", place(table("civ . com", rules=no_parks), "A2").view(0), 0)
    with pytest.raises(sub.InvalidArgument, match=r"nowhere for school now$"):
        read_move("school", place(table("res . com\nroad road"), "A2").view(0), 0)


@pytest.mark.parametrize("name", ["build", "a", "end", "civic", "plan2", "town:x", "x"])
def test_an_option_may_be_named_like_anything_else(name):
    def options(_, source):
        yield from (sub.Option(each, source, [sub.Earn(1)]) for each in (name, "other"))

    ability = sub.Ability(id="test:odd", text="", choices=[name, "other"], options=options)
    odd = variant().with_zone("civic", ability=ability)
    view = place(table("civ", rules=odd, content=[ability]), "A2").view(0)
    for action in view.legal_actions():
        assert read_move(typed_form(action, view), view, 0) == action


@pytest.mark.parametrize("name", ["score", "town:all", "undo", "quit", "pass", "done", "s"])
def test_a_choice_on_offer_comes_before_a_command(play, monkeypatch, name):
    def options(_, source):
        yield sub.Option(name, source, [sub.Earn(1)])

    ability = sub.Ability(id="test:odd", text="", choices=[name], options=options)
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([ability], installed=False))
    odd = variant().with_zone("civic", ability=ability)
    sub.dump(place(table("civ", rules=odd, content=[ability]), "A2"), "game.json")
    out = play(["--resume", "game.json"], [name.removeprefix("town:"), "", "undo", "quit"])
    assert sub.load("game.json").last_action == sub.Build(0, name, "A1", "A1")
    assert "its turn has ended" in out


def test_the_rules_are_told_and_secret_cards_are_kept(play, monkeypatch):
    monkeypatch.setattr(sub.Registry, "default", lambda: FEN)
    flags = [*SOLO, "--bots", "random", "--variant", "fenland:fenland"]
    out = " ".join(play(flags, ["help", "rules", "all", "score"]).split())
    game = sub.load("game.json")
    own, other = (FEN.find(sub.Card, card).text for card in game.deal.cards)
    told = out.rpartition("How to play")[2].partition("Ada>")[0]
    for text in (own, subdivision_fenland.WORKS.text, subdivision_fenland.DRAINAGE.text, "arrows"):
        assert text in told
    assert other not in out


@pytest.mark.parametrize(
    ("flags", "names", "bots"),
    [
        ([], ("Ada", "Ben"), [None, None]),
        (["--bots", "random"], ("Ada", "random"), [None, "random"]),
        (["--players", "Cy,Di"], ("Cy", "Di"), [None, None]),
    ],
)
def test_a_game_from_a_position(play, flags, names, bots):
    later = next(at for at in random_game(["Ada", "Ben"]).history() if at.state.turn == 3)
    sub.dump(start := later.position(), "table.json")
    play(["--from", "table.json", "--save", "game.json", *flags], [])
    game = sub.load("game.json")
    assert (game.names, game.meta["subdivision_play"]["bots"]) == (names, bots)
    assert (game.view(None).boards, game.state.turn) == (start.boards, start.turn)


@pytest.mark.parametrize(("flags", "income"), [([], 1), (["--content", "town.toml"], 3)])
def test_a_position_goes_on_by_the_rules_that_the_flags_name(play, tmp_path, flags, income):
    text = 'version = 2\nid = "my:town"\n[rules]\ndiscard_income = {}'
    sub.dump(sub.new_game(1, variant=sub.loads_content(text.format(1))).position(), "table.json")
    (tmp_path / "town.toml").write_text(text.format(3))
    play(["--from", "table.json", "--save", "game.json", *flags], [])
    assert sub.load("game.json").rules.variant.discard_income == income


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players", "Ada"], "has 2 boards"),
        (["--board", "crosstown"], "is on 'ring-road'"),
        (["--resume", "game.json"], "cannot go with --resume"),
    ],
)
def test_a_position_that_does_not_fit(play, tmp_path, flags, words):
    sub.dump(sub.new_game(2).position(), "table.json")
    assert words in play(["--from", "table.json", *flags], [], status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["table.json"]
