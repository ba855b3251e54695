"""Comments and names, which change nothing about play."""

import pickle

import pytest
from helpers import place, play, random_game, table

import subdivision_core as sub

GAME = random_game(2, actions=30)
NOTED = GAME.with_comment(20, "later").with_comment(3, "<b>好棋</b>")


def test_comments_are_set_changed_and_removed():
    assert (GAME.comments, NOTED.comments) == ({}, {3: "<b>好棋</b>", 20: "later"})
    assert NOTED.with_comment(3, None).with_comment(20, "").comments == {20: ""}
    assert (NOTED, NOTED.state) == (GAME, GAME.state)
    NOTED.comments.clear()
    assert (len(NOTED.comments), [*NOTED.at(4).comments], NOTED.at(3).comments) == (2, [3], {})


def test_comments_outlast_every_other_change():
    for game in (
        NOTED.play(NOTED.legal_actions(NOTED.to_act[0])[0]),
        NOTED.with_names(["A", "B"]),
        NOTED.with_meta({"table": 1}),
        pickle.loads(pickle.dumps(NOTED)),
        sub.loads(sub.dumps(NOTED)),
    ):
        assert game.comments == NOTED.comments


def test_a_comment_goes_with_its_action_in_an_undo():
    game = play(place(table("", "", ""), "A1"), sub.Discard(1, "civic"))
    assert game.with_comment(0, "Ada's").with_comment(1, "Ben's").undo(0).comments == {0: "Ben's"}


@pytest.mark.parametrize(("n", "text"), [(30, "a"), (-1, "a"), (True, "a"), (0, 5), (0, b"a")])
def test_a_bad_comment(n, text):
    with pytest.raises(sub.InvalidArgument):
        GAME.with_comment(n, text)


def test_a_renamed_game_is_as_if_it_had_had_those_names():
    renamed = GAME.with_meta({"table": 1}).with_names(["Ada", "Ben"])
    assert renamed == random_game(["Ada", "Ben"], actions=30)
    assert (renamed.seed, renamed.meta, GAME.names[0]) == (0, {"table": 1}, "Player 1")
    assert "Player 1" not in repr(renamed.events_since(0, 0))
    started = table("civ").with_names(["Zoe"])
    assert started.start.names == sub.loads(sub.dumps(started)).names == ("Zoe",)


@pytest.mark.parametrize("names", [["Ada"], "AB", ["Ada", None], None, ["Ada", "B" * 201]])
def test_bad_names(names):
    with pytest.raises(sub.InvalidArgument):
        GAME.with_names(names)
