"""Views and events, through JSON and back."""

import json

import fen
import guilds
import pytest
from fen import RULES
from guilds import CODE
from helpers import BASE_ONLY, EXAMPLES, random_game, table, variant

import subdivision_core as sub
from subdivision_core import bots

TOWN = random_game(3, seed=1, variant=RULES)
MIDWAY = next(each for each in TOWN.history()[30:] if len(each.to_act) == 2 and each.state.turn)
GAMES = {
    "base": random_game(2, seed=5),
    "town": TOWN,
    "guilds": random_game(3, seed=1, variant=guilds.GUILDS),
    "start": random_game(3, seed=2, start=MIDWAY.position()),
    "content file": random_game(1, variant=sub.load_content(EXAMPLES / "my-box.toml")),
    "house": random_game(5, variant=variant(max_players=5, rounds=2, zones=variant().zones[::-1])),
}


def sent(value):
    """As Flask sends it, with its keys sorted."""
    return json.loads(json.dumps(value, sort_keys=True))


@pytest.mark.parametrize("name", GAMES)
def test_a_view_comes_back_equal(name):
    history = GAMES[name].history()
    for each in (*history[:4], *history[4::3], history[-1]):
        for seat in (None, each.last_action.player if each.last_action else 0):
            seen = each.view(seat)
            data = sub.view_to_dict(seen)
            received = sub.view_from_dict(sent(data), registry=CODE)
            assert received == seen
    assert sub.view_to_dict(received) == data


def test_a_bot_plays_from_what_it_is_sent():
    game = sub.new_game(2, seed=1, variant=RULES)
    here, there = bots.make_bot("greedy", seed=1), bots.make_bot("greedy", seed=1)
    while game.state.round < 2:
        seen = game.view(game.to_act[0])
        action = there.choose(sub.view_from_dict(sent(sub.view_to_dict(seen)), registry=CODE))
        assert action == here.choose(seen)
        game = game.play(action)


def test_a_views_json_depends_on_nothing_hidden():
    for n, each in enumerate(GAMES["start"].history()[::9]):
        for seat in (None, 1):
            other = sub.view(sub.sample_state(each.view(seat), n), seat)
            assert sub.view_to_dict(other) == sub.view_to_dict(each.view(seat))


def test_the_view_of_a_transcript_that_stops_before_a_roll():
    log = json.loads(sub.dumps(GAMES["base"].at(9), secrets=False))
    log["deal"]["rolls"][-1].pop()
    seen = sub.loads(json.dumps(log)).view(None)
    assert (seen.die, sub.view_from_dict(sub.view_to_dict(seen))) == (None, seen)


def test_a_view_shows_terrain_cards_texts_and_effects():
    seen = next(
        each.view(0) for each in TOWN.history() if any(one.options for one in each.view(0).pending)
    )
    data = sub.view_to_dict(seen)
    assert (data["layout"]["parcels"]["A1"]["terrain"], data["cards"]) == ("marsh", [*seen.cards])
    assert data["rules"]["play_rules"] == [{"id": "town:law", "text": fen.LAW.text}]
    dole = {"id": "town:dole", "name": "town:dole", "text": "$1 more.", "secret": False}
    assert data["rules"]["cards"][0] == dole
    assert next(one for one in data["pending"] if one["options"])["options"][0]["effects"] == [
        {"type": "earn", "amount": 2},
        {"type": "award", "points": 1, "note": "a sale"},
    ]


SEEN = sub.view_to_dict(GAMES["base"].at(20).view(0))


FIRST = sub.view_to_dict(sub.new_game(2, seed=7).view(0))


def activated_too_early():
    seen = sub.view_to_dict(table("civic", "civic").view(0))
    seen["memory"]["began"][1]["pending"] = [{"source": "A1", "built": 0}]
    return seen


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "expected an object"),
        ({}, "'player' is missing"),
        (SEEN | {"step": "3"}, r"\$\.step"),
        (SEEN | {"step": 99}, "disagree"),
        (SEEN | {"player": 7}, "disagree"),
        (SEEN | {"hand": ["castle"]}, "disagree"),
        (SEEN | {"die": "castle"}, "disagree"),
        (SEEN | {"placed": []}, "disagree"),
        (SEEN | {"discards": SEEN["discards"] + [None, "civic"]}, "disagree"),
        (FIRST | {"hand": FIRST["hand"][1:]}, "disagree"),
        (FIRST | {"discards": ["castle"]}, "disagree"),
        (FIRST | {"discards": FIRST["hand"][:1], "hand": FIRST["hand"][1:]}, "disagree"),
        (activated_too_early(), "disagree"),
        (sub.view_to_dict(TOWN.view(0)), "the ability 'town:trade' is code that is not here"),
    ],
)
def test_a_bad_view_gets_our_own_error(data, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        sub.view_from_dict(data, registry=BASE_ONLY)


def test_keys_of_a_later_release_are_ignored():
    assert sub.view_from_dict(SEEN | {"new": 1}) == GAMES["base"].at(20).view(0)
    event = TOWN.events()[-1]
    assert sub.event_from_dict(event.to_dict() | {"new": 1}) == event


def test_every_event_comes_back_equal():
    events = [*TOWN.events_since(0, 0), *GAMES["guilds"].events_since(0, 0)]
    events.append(sub.events.ImprovementRemoved("", 0, "park", "A1", "A2", 0))
    assert {type(event).__name__ for event in events} == {*sub.events.__all__} - {"Event"}
    assert [sub.event_from_dict(sent(event.to_dict())) for event in events] == events


@pytest.mark.parametrize(
    "data",
    [[], {}, {"type": "eclipse"}, {"type": "round_started", "text": "", "round": "1"}],
)
def test_a_bad_event_gets_our_own_error(data):
    with pytest.raises(sub.InvalidArgument, match=r"^event"):
        sub.event_from_dict(data)
