import json

import fen
import pytest
import subdivision_metropolis
from helpers import BASE_ONLY, DATA, EXAMPLES, log_of, random_game
from jsonschema import Draft202012Validator

import subdivision_core as sub

LOG, POSITION = (Draft202012Validator(sub.json_schema(name)) for name in ("log", "position"))
TOWN = random_game(3, seed=1, variant=fen.RULES)
STARTED = random_game(3, start=TOWN.at(40).position(), actions=25)
GAMES = {
    "new": sub.new_game(1, meta={"a": None}),
    "finished": random_game(4),
    "from a file": random_game(variant=sub.load_content(EXAMPLES / "my-box.toml")),
    "version 2": TOWN.with_comment(0, "Bold."),
    "from a start": STARTED,
    "without secrets": sub.loads(sub.dumps(STARTED, secrets=False), registry=fen.REGISTRY),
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
    "change",
    [
        {"version": 3},
        {"start": {"tiles": {}}},
        {"extra": 1},
        {"actions": [{"type": "discard", "player": 0}]},
    ],
)
def test_the_log_schema_refuses(change):
    assert not LOG.is_valid(log_of(GAMES["new"]) | change)


def closed(schema):
    """A schema that also refuses any key that it does not describe."""
    if isinstance(schema, list):
        return [*map(closed, schema)]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "required" in schema else {}
    return strict | {key: closed(value) for key, value in schema.items()}


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("view", lambda game: [sub.view_to_dict(game.view(seat)) for seat in (None, 0)]),
        ("position", lambda game: [log_of(game.position())]),
        ("event", lambda game: [event.to_dict() for event in game.events() + game.events_for(0)]),
        ("action", lambda game: map(sub.action_to_dict, game.actions[-6:])),
    ],
)
def test_a_schema_describes_all_that_is_written(name, write):
    Draft202012Validator.check_schema(sub.json_schema(name))
    validator = Draft202012Validator(closed(sub.json_schema(name)))
    with_options = next(
        each for each in TOWN.history() if any(one.options for one in each.view(0).pending)
    )
    for game in (*TOWN.history()[::20], with_options, TOWN, STARTED.at(0), GAMES["finished"]):
        for value in write(game):
            validator.validate(value)
            assert not validator.is_valid(value | {"player": "0"})


def test_the_event_schema_has_every_type():
    titles = {each["title"] for each in sub.json_schema("event")["oneOf"]}
    assert titles == {*sub.events.__all__} - {"Event"}


def test_the_position_schema():
    POSITION.check_schema(POSITION.schema)
    cases = json.loads((DATA / "conformance" / "positions.json").read_bytes())
    assert all(POSITION.is_valid(case["position"]) for case in cases)
    assert POSITION.is_valid(json.loads((EXAMPLES / "position.json").read_bytes()))
    assert not POSITION.is_valid({"board": "ring-road", "tiles": {"4D": "park"}})
    with pytest.raises(sub.InvalidArgument):
        sub.json_schema("../log")
