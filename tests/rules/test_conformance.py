import json

import pytest
from helpers import BASE_ONLY, DATA

import subdivision_core as sub

CASES = DATA / "conformance"
GAMES = sorted(path.name for path in (CASES / "games").iterdir())
POSITIONS = json.loads((CASES / "positions.json").read_bytes())
CONTENT = json.loads((DATA / "base-content.json").read_bytes())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_follows_its_trace_to_its_scores(name):
    game = sub.load(CASES / "games" / name, check_scores=False)
    rows = [
        {
            "legal": [len(list(sub.legal_actions(state, seat))) for seat in range(len(game.names))],
            "money": [player.money for player in state.players],
        }
        for state in game.states()
    ]
    assert rows == json.loads((CASES / "traces" / name).read_bytes())
    assert game.is_over
    recorded = json.loads((CASES / "games" / name).read_bytes())["scores"]
    assert [sheet.to_dict() for sheet in game.scores()] == recorded


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: case["name"])
def test_a_position_scores(case):
    assert sub.loads_position(json.dumps(case["position"])).scores()[0].to_dict() == case["scores"]


def test_tied_players_share_the_win():
    assert sub.load(CASES / "games" / "2p-tied.json").winners == (0, 1)


@pytest.mark.parametrize("id", CONTENT["boards"])
def test_a_board_is_as_designed(id):
    layout, designed = BASE_ONLY.find(sub.BoardLayout, id), CONTENT["boards"][id]
    parcels = {
        at: {"symbol": layout.symbol(at), "points": layout.points(at)} for at in layout.parcels
    }
    assert parcels == designed["parcels"]
    assert set(layout.highway) == set(designed["highway"])
    assert len(layout.edges) == 132


def test_the_bonus_tiles_are_as_designed():
    ours = {
        tile.id: {
            "round": tile.round,
            "measure": tile.measure.id,
            "at_least": tile.at_least,
            "reward": {"money": tile.money} if tile.money else {"activate": tile.activate[0]},
        }
        for tile in BASE_ONLY.rules().bonus_tiles
    }
    assert ours == CONTENT["bonus_tiles"]
