import json

import fen
import guilds
import pytest
import subdivision_metropolis
from helpers import BASE_ONLY, DATA, EXAMPLES, log_of, random_game
from jsonschema import Draft202012Validator

import subdivision_core as sub

LOG, POSITION = (Draft202012Validator(sub.json_schema(name)) for name in ("log", "position"))
TOWN = random_game(3, seed=1, variant=fen.RULES)
STARTED = random_game(3, start=TOWN.at(40).position(), actions=25)
GUILDS = random_game(2, seed=1, variant=guilds.GUILDS)
GIVING = next(
    game
    for game in GUILDS.history()
    if any("sent" in each for each in log_of(game.position())["players"])
)
GAMES = {
    "decks": GUILDS,
    "decks without secrets": sub.loads(sub.dumps(GIVING, secrets=False), registry=guilds.CODE),
    "undone": GUILDS.at(1).undo(GUILDS.actions[0].player),
    "large seed": sub.new_game(1, seed=-(2**200)),
    "new": sub.new_game(1, meta={"a": None}),
    "finished": random_game(4),
    "from a file": random_game(variant=sub.load_content(EXAMPLES / "my-box.toml")),
    "with code": TOWN.with_comment(0, "Bold."),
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
        {"version": 4},
        {"start": {"money": 1}},
        {"seed": "7"},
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
    games = [*TOWN.history()[::40], with_options, TOWN, STARTED.at(0), GAMES["finished"]]
    for game in (*games, *GUILDS.history()[:: 4 if name == "event" else 15], GUILDS.at(1), GIVING):
        for value in write(game):
            validator.validate(value)
            assert not validator.is_valid(value | {"player": "0"})


def with_each_null(value):
    """A JSON value with each of its keys null in turn, but only in the first item of a list."""
    if isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in with_each_null(value[0]))
    for key in value if isinstance(value, dict) else ():
        yield value | {key: None}
        if key not in ("meta", "definition", "variant", "board", "abilities", "cards"):
            yield from (value | {key: each} for each in with_each_null(value[key]))


SEAT = {"tiles": {}, "rows": ["civ"]}
HEADER = {"board": "ring-road"}


@pytest.mark.parametrize(
    ("schema", "read", "document"),
    [
        (LOG, sub.loads, log_of(GAMES["undone"].play(GUILDS.actions[0]).with_comment(0, "Hm."))),
        (LOG, sub.loads, log_of(sub.new_game(1, seed=1, meta={}, cards=[None]))),
        (POSITION, sub.loads_position, log_of(GIVING.position())),
        *[
            (POSITION, sub.loads_position, {key: None} | HEADER | SEAT)
            for key in POSITION.schema["oneOf"][1]["properties"]
        ],
    ],
)
def test_a_schema_and_its_reader_allow_null_in_the_same_places(schema, read, document):
    for each in [document] if None in document.values() else with_each_null(document):
        try:
            read(json.dumps(each), registry=guilds.CODE)
        except sub.InvalidLog as error:
            # A fault of another kind is past what a schema can know.
            assert not (schema.is_valid(each) and "null" in str(error)), error  # noqa: PT017
        else:
            schema.validate(each)


def test_the_event_schema_has_every_type():
    titles = {each["title"] for each in sub.json_schema("event")["oneOf"]}
    assert titles == {*sub.events.__all__} - {"Event"}


def test_the_position_schema():
    POSITION.check_schema(POSITION.schema)
    cases = json.loads((DATA / "conformance" / "positions.json").read_bytes())
    assert all(POSITION.is_valid(case["position"]) for case in cases)
    assert POSITION.is_valid(json.loads((EXAMPLES / "position.json").read_bytes()))
    assert POSITION.is_valid(HEADER | {"rows": ["civ . par"]})
    assert not POSITION.is_valid(HEADER)
    assert not POSITION.is_valid({"board": "ring-road", "tiles": {"4D": "park"}})
    with pytest.raises(sub.InvalidArgument):
        sub.json_schema("../log")
