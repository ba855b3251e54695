"""What a client can work out from a view alone, and what it is given to draw with."""

import json
from math import dist

import pytest
from helpers import BASE_ONLY, rectangle, table, variant

import subdivision_core as sub

PLACE, PARK = sub.PlaceZone(0, "luxury", "A1"), sub.Build(0, "park", "A2", "A3")


def test_previews_chain_and_stop_short_of_the_next_roll():
    view = table(". civ").view(0)
    placed = view.preview(PLACE)
    built = placed.view.preview(PARK)
    assert (placed.ends_turn, built.ends_turn) == (False, True)
    assert [event.type for event in built.events] == ["improvement_built", "player_finished"]
    assert (built.view.rolls, built.view.hand) == (view.rolls, placed.view.hand)
    assert (built.view.to_act, built.view.legal_actions(), built.view.scores()[0]["parks"]) == (
        (),
        (),
        1,
    )
    assert sub.view_from_dict(sub.view_to_dict(built.view)) == built.view
    assert sub.sample_state(built.view, 1).turn == 2


def test_a_preview_of_the_last_move_is_not_over():
    game = sub.new_game(1, variant=variant(rounds=1, turns=1))
    view = game.view(0).preview(game.legal_actions(0)[0]).view
    assert (view.is_over, view.winners) == (False, ())


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (0, PARK, "must_play_zone"),
        (1, PLACE, "not_due"),
        (None, PLACE, "not_due"),
        (0, "A1", "not_an_action"),
    ],
)
def test_a_preview_refuses_as_play_does(seat, action, code):
    with pytest.raises(sub.IllegalAction) as caught:
        table(". civ", "").view(seat).preview(action)
    assert caught.value.code == code


def test_a_seats_view_has_its_own_board_and_money():
    game = table("park", "lake")
    assert game.view(1).own == game.state.players[1]
    with pytest.raises(sub.InvalidArgument, match="spectator"):
        game.view(None).own  # noqa: B018


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (["players", 1, "money"], 9),
        (["pending"], []),
        (["pending", 0, "targets"], ["G1"]),
        (["legal_actions"], []),
        (["players", 0, "tiles"], {}),
        (["supply", "park"], 1),
        (["round"], 2),
    ],
)
def test_a_view_whose_parts_disagree_is_refused(path, change):
    data = part = sub.view_to_dict(table(". civ", "").play(PLACE).view(0))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = change
    with pytest.raises(sub.InvalidArgument, match=f"disagree, at .*{path[0]}"):
        sub.view_from_dict(data)


def test_a_view_is_read_in_any_language():
    view = table(". civ").play(PLACE).view(0)
    with sub.language("zh-TW"):
        data = sub.view_to_dict(view)
    assert sub.view_from_dict(data) == view


def test_an_edges_ends_are_corners_of_the_parcels_beside_it():
    layout = BASE_ONLY.rules().layout
    for edge in layout.edges:
        start, end = layout.ends(edge)
        lengths = [
            dist(layout.centre(at), each) for at in layout.borders(edge) for each in (start, end)
        ]
        assert [dist(start, end), *lengths] == pytest.approx([1] * (1 + len(lengths)))
    (x, y), (east, south) = layout.centre("A1"), map(sum, zip(*layout.ends("A1:SE"), strict=True))
    assert (east / 2 > x, south / 2 > y) == (True, True)


def test_a_sheet_has_its_total_but_not_as_a_category():
    sheet = sub.new_game(1).scores()[0]
    assert (sheet["total"], "total" in sheet, sum(sheet.values())) == (
        sheet.total,
        False,
        sheet.total,
    )


def test_play_goes_on_with_sidewalks_too_tangled_to_score(monkeypatch):
    monkeypatch.setattr("subdivision_core._vocabulary.limits.SIDEWALK_SEARCH_STEPS", 20_000)
    layout = sub.BoardLayout(id="test:wide", diagram=rectangle(12, 12))
    rules = variant(boards=[layout], bonus_tiles=["promenade"], sidewalk_supply=None, turns=1)
    tiles = dict.fromkeys(layout.parcels, "luxury")
    start = {
        "version": 3,
        "board": layout.id,
        "round": 3,
        "tiles": tiles,
        "sidewalks": layout.edges,
    }
    game = sub.new_game(1, start=sub.loads_position(json.dumps(start), variant=rules))
    with pytest.raises(sub.LimitExceeded):
        game.scores()
    game = game.play(game.legal_actions(0)[-1])
    assert "bonus_won" in [event.type for event in game.events()]
    ended = game.play(game.legal_actions(0)[-1])
    assert (ended.events()[-1].totals, sub.view_to_dict(ended.view(0))["players"][0]["score"]) == (
        (),
        {},
    )
