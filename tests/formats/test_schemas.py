import json

import pytest
import subdivision_metropolis
from helpers import BASE_ONLY, DATA, EXAMPLES, log_of, random_game
from jsonschema import Draft202012Validator

import subdivision_core as sub

LOG, POSITION = (Draft202012Validator(sub.json_schema(name)) for name in ("log", "position"))
GAMES = {
    "new": sub.new_game(1, meta={"a": None}),
    "finished": random_game(4),
    "from a file": random_game(variant=sub.load_content(EXAMPLES / "my-box.toml")),
    "from a plugin": random_game(
        variant="metropolis:metropolis", registry=BASE_ONLY.extended(subdivision_metropolis)
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_what_dumps_writes_fits_the_schema(name):
    LOG.check_schema(LOG.schema)
    assert list(LOG.iter_errors(log_of(GAMES[name]))) == []


def test_the_schema_has_no_key_that_is_never_written():
    assert {key for game in GAMES.values() for key in log_of(game)} == set(LOG.schema["properties"])


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"extra": 1}, {"actions": [{"type": "discard", "player": 0}]}]
)
def test_the_log_schema_refuses(change):
    assert not LOG.is_valid(log_of(GAMES["new"]) | change)


def test_the_position_schema():
    POSITION.check_schema(POSITION.schema)
    cases = json.loads((DATA / "conformance" / "positions.json").read_bytes())
    assert all(POSITION.is_valid(case["position"]) for case in cases)
    assert POSITION.is_valid(json.loads((EXAMPLES / "position.json").read_bytes()))
    assert not POSITION.is_valid({"board": "ring-road", "tiles": {"4D": "park"}})
    with pytest.raises(sub.InvalidArgument):
        sub.json_schema("../log")
