import json
import pickle

import pytest
from helpers import place, play, play_rule, random_game, rules_with, table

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


def stale(request):
    with pytest.raises(sub.IllegalAction) as caught:
        request()
    return caught.value.code == "stale_ticket"


def test_a_ticket_grows_with_each_play_and_undo_of_its_own_seat():
    game, lay = place(table("com", ""), "A2"), sub.LaySidewalk(0, "A1", "A2:W")
    games = [game, game.play(lay), game.play(lay).undo(0), game.play(lay).undo(0).play(lay)]
    assert [each.ticket(0) for each in games] == [1, 2, 3, 4]
    assert {each.ticket(1) for each in games} == {0}
    assert games[2].play(sub.Discard(1, "civic")).ticket(0) == 3
    assert games[0] == games[2]


def test_a_ticket_that_is_no_number_is_not_called_late():
    with pytest.raises(sub.IllegalAction, match="a ticket is a whole number, not '0'") as caught:
        table("").play(sub.Discard(0, "civic"), ticket="0")
    assert caught.value.code == "stale_ticket"


def test_a_refusal_can_be_sent_back_whatever_text_it_was_given():
    with pytest.raises(sub.IllegalAction) as caught:
        table("").play(sub.PlaceZone(0, "civic", "\ud800"))
    assert f"{caught.value} {caught.value.details['given']}".encode().count(rb"\ud800") == 2


def test_a_ticket_survives_all_that_keeps_a_game():
    game = place(place(table("com", ""), "A2").undo(0), "A2")
    kept = [
        sub.loads(sub.dumps(game)),
        pickle.loads(pickle.dumps(game)),
        game.with_comment(0, "Again."),
        game.with_names(["Cy", "Di"]),
        game.with_meta({}),
    ]
    assert [each.ticket(0) for each in kept] == [3] * 5


def test_a_repeated_build_plays_once_under_a_rule_that_reactivates():
    wake = play_rule(react=lambda _, event: [sub.Activate("A1")] * (event.type != "zone_placed"))
    game = place(table("res", rules=rules_with(wake)), "A2")
    do = sub.Build(0, "school", "A1", "B1")
    ticket = game.ticket(0)
    game = game.play(do, ticket=ticket)
    assert do in game.legal_actions(0)
    assert stale(lambda: game.play(do, ticket=ticket))


def test_a_late_move_or_undo_changes_nothing():
    game, lay = place(table("com", ""), "A2"), sub.LaySidewalk(0, "A1", "A2:W")
    undone = game.play(lay, ticket=1).undo(0, ticket=2)
    assert stale(lambda: undone.play(lay, ticket=1))
    assert stale(lambda: undone.undo(0, ticket=2))
    redone = undone.play(lay, ticket=3)
    assert stale(lambda: redone.undo(0, ticket=2))
    assert stale(lambda: redone.undo(0, ticket="4"))


def test_a_timers_undo_cannot_reach_into_the_next_turn():
    discard = sub.Discard(0, "civic")
    game = play(table("", ""), discard, sub.Discard(1, "luxury"), discard)
    assert game.undo(0, step=1) == game.previous
    with pytest.raises(sub.IllegalAction) as caught:
        game.undo(0, step=0)
    assert caught.value.code == "wrong_step"
