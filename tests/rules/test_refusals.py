import json
import pickle
from functools import partial

import pytest
from helpers import EVERY_ZONE, place, random_game, refused, table, variant

import subdivision_core as sub
from subdivision_core import Build, Discard, EndTurn, LaySidewalk, PlaceZone
from subdivision_core.testing import game_from_diagram

START = table("park", "", money=1, die="circle")
BUILDING = place(table("civ . res\n. ind sch3", ""), "A2")


def test_a_refusal_is_a_sentence_for_the_player():
    assert str(refused(START, PlaceZone(0, "civic", "E5"))) == (
        "E5 shows a star and the die shows a circle; placing there costs $2 and Ada has $1"
    )


@pytest.mark.parametrize(
    ("game", "action", "code", "words"),
    [
        (START, "pass", "not_an_action", "'pass' is not a PlaceZone"),
        (START, None, "not_an_action", "None"),
        (START, Discard(True, "civic"), "unknown_player", "no seat True"),
        (START, Discard(1.0, "civic"), "unknown_player", "0 to 1"),
        (START, Discard(-1, "civic"), "unknown_player", "-1"),
        (START, Discard(2, "civic"), "unknown_player", "2"),
        (START, Discard(10**5000, "civic"), "unknown_player", "huge"),
        (START, Discard(0, "civc"), "unknown_zone", "did you mean 'civic'"),
        (START, Discard(0, ["civic"]), "unknown_zone", "['civic']"),
        (START, PlaceZone(0, "park", "D4"), "unknown_zone", "'park'"),
        (START, PlaceZone(0, "civic", "H1"), "unknown_parcel", "A1 to G4"),
        (START, PlaceZone(0, "civic", {}), "unknown_parcel", "{}"),
        (START, PlaceZone(0, "civic", "A1"), "parcel_occupied", "holds a park"),
        (START, EndTurn(0), "must_play_zone", "Ada must first"),
        (START, Build(0, "park", "A1", "A2"), "must_play_zone", "place or discard"),
        (START.play(Discard(0, "civic")), Discard(0, "luxury"), "not_due", "waiting"),
        (table("").play(Discard(0, "civic")), Discard(0, "civic"), "zone_not_in_hand", "no civic"),
        (BUILDING, PlaceZone(0, "luxury", "D4"), "cannot_play_zone", "has played a zone"),
        (BUILDING, Build(0, "civic", "A1", "A4"), "unknown_improvement", "'civic'"),
        (BUILDING, Build(0, "sidewalk", "A1", "A4"), "unknown_improvement", "'sidewalk'"),
        (BUILDING, Build(0, "park", 5, "A4"), "unknown_parcel", "5"),
        (BUILDING, LaySidewalk(0, "A1", "A1:N"), "unknown_edge", "NW, NE"),
        (BUILDING, Build(0, "park", "A2", "A4"), "not_activated", "A2 has no activation"),
        (BUILDING, Build(0, "lake", "A1", "A4"), "wrong_piece", "builds parks, not lakes"),
        (BUILDING, LaySidewalk(0, "A1", "A1:E"), "wrong_piece", "not sidewalks"),
        (BUILDING, Build(0, "park", "A1", "G4"), "out_of_reach", "arrows (E, SW and NW)"),
        (BUILDING, Build(0, "road", "B2", "G4"), "out_of_reach", "within 2 steps"),
        (BUILDING, Build(0, "park", "A1", "A3"), "parcel_occupied", "a residential zone"),
        (BUILDING, Build(0, "school", "A3", "B3"), "parcel_occupied", "a school 3 high"),
        (random_game(1), EndTurn(0), "game_over", "over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal(game, action, code, words):
    error = refused(game, action)
    assert error.code == code
    assert words in str(error)
    assert json.loads(json.dumps(error.details)) == error.details
    assert error.details or code == "game_over"


def test_details_hold_the_facts_of_the_message():
    facts = {"at": "E5", "symbol": "star", "die": "circle", "price": 2, "name": "Ada", "money": 1}
    assert refused(START, PlaceZone(0, "civic", "E5")).details == facts


def test_every_refusal_met_in_play_has_details_that_are_plain_json():
    game, codes = random_game(2, variant=variant(improvement_supply=9, sidewalk_supply=9)), set()
    edges, parcels = game.rules.layout.edges, game.rules.layout.parcels
    for moment in game.history()[:-1]:
        seat = moment.to_act[0]
        tries = [EndTurn(seat), *(Discard(seat, zone) for zone in EVERY_ZONE)]
        for each in moment.view(seat).pending:
            if each.builds == "sidewalk":
                tries += [LaySidewalk(seat, each.source, edge) for edge in edges]
            else:
                tries += [Build(seat, each.builds, each.source, at) for at in parcels]
        for action in set(tries) - set(moment.legal_actions(seat)):
            error = refused(moment, action)
            assert error.details
            assert json.loads(json.dumps(error.details)) == error.details
            codes.add(error.code)
    assert codes > {"out_of_supply", "must_finish_building", "sidewalk_not_joined", "edge_occupied"}


@pytest.mark.parametrize("zone", ["luxury", "luxry", "c", "", None])
def test_a_refusal_tells_nothing_else_of_a_hand(zone):
    hands = ["civic civic commercial civic civic", "industrial residential civic civic civic"]
    games = [game_from_diagram(f"hand: {hand}", "") for hand in hands]
    for action in (Discard(0, zone), PlaceZone(0, zone, "D4")):
        one, other = (refused(game, action) for game in games)
        assert (str(one), one.details) == (str(other), other.details)


def test_no_room_for_both_roads():
    game = place(table("ind . civ\npark park park\npark park ."), "A2")
    assert refused(game, Build(0, "road", "A1", "C3")).code == "no_room"


@pytest.mark.parametrize("player", [True, -1, 2, None, 0.0])
def test_the_legal_actions_of_what_is_no_seat_are_an_error(player):
    for listing in (START.legal_actions, partial(sub.legal_actions, START.state)):
        with pytest.raises(sub.InvalidArgument, match="there is no seat"):
            listing(player)


@pytest.mark.parametrize(
    ("action", "near"),
    [(sub.PlaceZone(0, "civic", "d4"), "D4"), (sub.LaySidewalk(0, "A1", "d4 : e"), "D4:E")],
)
def test_a_place_in_the_wrong_case_is_suggested(action, near):
    assert str(refused(START, action)).endswith(f"did you mean {near}?")


def test_an_error_survives_pickling():
    error = refused(START, EndTurn(0))
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.code, copy.action, copy.details) == (
        type(error),
        str(error),
        error.code,
        error.action,
        error.details,
    )
