import json

import pytest
from helpers import BASE_ONLY, invalid, variant

import subdivision_core as sub

ADA = {
    "name": "Ada",
    "money": 5,
    "tiles": {"D4": "civic", "D5": "park", "C4": "school3"},
    "sidewalks": ["D4:E"],
}
HEADER = {"format": "subdivision-position", "version": 1, "variant": "base", "board": "ring-road"}
PARCELS = BASE_ONLY.rules().layout.parcels


def read(document, **options):
    return sub.loads_position(json.dumps(document), **options)


def test_the_short_forms_and_sloppy_typing_mean_the_same(tmp_path):
    typed = {
        **ADA,
        "board": " Ring-road",
        "tiles": {"d 4": "Civic ", "d5": "PARK", "c4": "School 3"},
        "sidewalks": ["d5 : w"],
    }
    (path := tmp_path / "position.json").write_text(json.dumps(typed), "utf-16")
    assert sub.load_position(path) == read({**HEADER, "players": [ADA]})


def test_names_and_money_may_be_left_out():
    position = read({"board": "crosstown", "players": [{"tiles": {}}, ADA, ADA]})
    assert (position.names[0], position.money, position.winners) == ("Player 1", (0, 5, 5), (1, 2))


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"tiles": {"D9": "park"}}, "$.tiles.D9", "no parcel"),
        ({"tiles": {"D4": "prak"}}, "$.tiles.D4", "did you mean 'park'"),
        ({"tiles": {"D4": "school4"}}, "$.tiles.D4", "at most 3 high"),
        ({"tiles": {"D4": "park2"}}, "$.tiles.D4", "at most 1 high"),
        ({"tiles": {"D4": None}}, "$.tiles.D4", "found null"),
        ({"tiles": {"D4": "park", "d 4": "lake"}}, '$.tiles["d 4"]', "twice"),
        ({"sidewalks": ["A1:E"]}, "$.sidewalks[0]", "borders no tile"),
        ({"sidewalks": ["D4:E", "D5:W"]}, "$.sidewalks[1]", "already has"),
        ({"money": -1}, "$.money", "found -1"),
        ({"money": "5"}, "$.money", "whole number"),
        ({"player": []}, "$.player", "did you mean 'players'"),
        ({"version": 4}, "$.version", "upgrade"),
        ({"name": "x" * 201}, "$.name", "200 characters"),
        (
            {"tiles": dict.fromkeys(PARCELS[2:19], "civic")},
            "$.tiles",
            "17 civic tiles, and the box holds 16",
        ),
        ({"tiles": dict.fromkeys(PARCELS[3:19], "school3")}, "$.tiles", "48 school tiles"),
        (
            {
                "tiles": dict.fromkeys(PARCELS, "road"),
                "sidewalks": BASE_ONLY.rules().layout.edges[:65],
            },
            "$.sidewalks",
            "65 sidewalks",
        ),
    ],
)
def test_what_no_board_could_show(changes, path, words):
    error = invalid(sub.loads_position, {**HEADER, **ADA, **changes})
    assert error.path == path
    assert words in str(error)


def test_a_fault_among_several_players():
    assert (
        invalid(sub.loads_position, {**HEADER, "players": [ADA, {}]}).path == "$.players[1].tiles"
    )
    assert "not 5" in str(invalid(sub.loads_position, {**HEADER, "players": [ADA] * 5}))


def test_one_board_can_be_scored_by_a_variant_for_more():
    registry = BASE_ONLY.extended(variant(min_players=3))
    assert read(
        {"board": "ring-road", **ADA}, registry=registry, variant="test:variant"
    ).winners == (0,)
