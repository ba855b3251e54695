import json

import pytest
from helpers import place, play, random_game, table

import subdivision_core as sub

GAME = random_game(2)


def test_any_point_can_be_revisited_and_branched_from():
    assert GAME.at(10).actions == GAME.actions[:10]
    assert [game.action_count for game in GAME.history()] == list(range(GAME.action_count + 1))
    assert list(GAME.states())[10] is GAME.at(10).state
    start = GAME.at(0)
    other = next(each for each in start.legal_actions(0) if each != GAME.actions[0])
    assert start.play(other).actions == (other,)


def test_playing_and_stepping_back_share_the_history():
    before = GAME.at(30)
    after = before.play(GAME.actions[30])
    assert after.previous is before is after.at(30)


@pytest.mark.parametrize("n", [-1, 10**6, 1.0, True])
def test_a_point_outside_the_game(n):
    with pytest.raises(sub.InvalidArgument):
        GAME.at(n)


def test_a_retried_request_cannot_play_the_next_turn():
    game = table("", money=9)
    game = game.play(sub.Discard(0, "civic"), step=0)
    for step in (0, 2, True):
        with pytest.raises(sub.IllegalAction) as caught:
            game.play(sub.Discard(0, "luxury"), step=step)
        assert caught.value.code == "wrong_step"


def test_undo_keeps_what_the_others_did_since():
    game = place(table("civ", "", ""), "A2")
    build, other = sub.Build(0, "park", "A1", "A3"), sub.Discard(1, "civic")
    undone = play(game, build, other).undo(0)
    assert (undone, undone.to_act) == (game.play(other), (0, 2))
    assert undone.undo(0).actions == (other,)


@pytest.mark.parametrize(
    ("game", "player", "code"),
    [
        (table("").play(sub.Discard(0, "civic")), 0, "turn_ended"),
        (GAME, 1, "turn_ended"),
        (table("", "").play(sub.Discard(0, "civic")), 1, "nothing_to_undo"),
        (GAME, True, "unknown_player"),
    ],
)
def test_an_undo_that_is_refused(game, player, code):
    with pytest.raises(sub.IllegalAction) as caught:
        game.undo(player)
    assert caught.value.code == code
    assert json.loads(json.dumps(caught.value.details)) == caught.value.details != {}


def test_a_retried_undo_takes_back_nothing_more():
    game, lay = place(table("com", ""), "A2"), sub.LaySidewalk(0, "A1", "A2:W")
    undone = game.play(lay).undo(0, action=lay)
    assert undone == game == game.play(lay).undo(0, action=sub.LaySidewalk(0, "A1", "A1:E"))
    for action in (lay, sub.Discard(1, "civic")):
        with pytest.raises(sub.IllegalAction) as caught:
            undone.undo(0, action=action)
        assert (caught.value.code, caught.value.action) == ("not_last_action", action)


def test_a_late_undo_cannot_reach_into_the_next_turn():
    discard = sub.Discard(0, "civic")
    game = play(table("", ""), discard, sub.Discard(1, "luxury"), discard)
    assert game.undo(0, action=discard, step=1) == game.previous
    for request, code in [
        ({"step": 0}, "wrong_step"),
        ({"action": {"type": "x"}}, "not_an_action"),
    ]:
        with pytest.raises(sub.IllegalAction) as caught:
            game.undo(0, **{"action": discard} | request)
        assert caught.value.code == code
