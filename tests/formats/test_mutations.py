"""No input yields any exception but ours."""

import json
import tomllib
from contextlib import suppress

import pytest
from guilds import CODE
from helpers import DATA, EXAMPLES, log_of, random_game
from hypothesis import given, settings
from hypothesis import strategies as st

import subdivision_core as sub

TOML = (EXAMPLES / "my-box.toml").read_text("utf-8")
LOGS = [
    json.loads((DATA / "conformance" / "games" / "2p-tied.json").read_bytes()),
    log_of(random_game(1, variant=sub.loads_content(TOML), meta={"a": [1]})),
]
POSITION = json.loads((EXAMPLES / "position.json").read_bytes())
FROZEN = {path.stem: json.loads(path.read_bytes()) for path in (DATA / "frozen").rglob("*.json")}
STARTED = random_game(
    3,
    start=sub.loads_position(json.dumps(FROZEN["midway-position"]), registry=CODE),
    actions=12,
)
LOGS += [
    FROZEN[f"{name}-log"] | {"actions": FROZEN[f"{name}-log"]["actions"][:12], "scores": None}
    for name in (
        "house-rules",
        "rules-as-code",
        "start",
        "without-secrets",
        "decks",
        "decks-hidden",
    )
]
LOGS += [log_of(STARTED), json.loads(sub.dumps(STARTED, secrets=False))]
GIVING = sub.loads(json.dumps(FROZEN["decks-unfinished-log"]), registry=CODE)
VIEWS = [sub.view_to_dict(game.view(0)) for game in (STARTED, GIVING, GIVING.at(0))]
WORDS = st.sampled_from(
    ["", "D4", "D4:E", "civic", "park", "school3", "end_turn", "base", "type", "star"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-1, 5)
    | st.floats()
    | st.text(max_size=5)
    | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


@st.composite
def mutated(draw, value):
    """A copy of a JSON value with one part replaced, dropped, doubled or renamed."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 9:
        return draw(VALUES)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    change = draw(st.sampled_from(["descend"] * 6 + ["drop", "double"]))
    if change == "descend":
        copy[key] = draw(mutated(value[key]))
    elif change == "drop":
        del copy[key]
    elif isinstance(copy, list):
        copy.insert(key, copy[key])
    else:
        copy[draw(WORDS)] = copy[key]
    return copy


@st.composite
def damaged(draw, data):
    start = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=4) | st.text('0-+. :\n"[]{}=#a', max_size=3).map(str.encode))
    return data[:start] + patch + data[start + draw(st.integers(0, 12)) :]


@settings(max_examples=300)
@given(st.sampled_from(LOGS).flatmap(mutated))
def test_a_mutated_log_is_refused_or_round_trips(log):
    try:
        game = sub.loads(json.dumps(log), registry=CODE)
    except sub.InvalidLog as error:
        assert error.path.startswith("$")  # noqa: PT017
    else:
        again = sub.loads(sub.dumps(game), registry=CODE)
        assert (again, sub.dumps(again)) == (game, sub.dumps(game))


@settings(max_examples=150)
@given(st.sampled_from(VIEWS).flatmap(mutated))
def test_a_mutated_view_is_refused_or_usable(data):
    try:
        seen = sub.view_from_dict(data, registry=CODE)
    except sub.InvalidArgument:
        return
    assert sub.view_from_dict(sub.view_to_dict(seen), registry=CODE) == seen
    assert sub.view(sub.sample_state(seen, 1), seen.player) == seen


@settings(max_examples=300)
@given(
    st.sampled_from([POSITION, FROZEN["midway-position"], FROZEN["sent-position"]]).flatmap(mutated)
)
def test_a_mutated_position_is_refused_or_scores_and_round_trips(data):
    try:
        position = sub.loads_position(json.dumps(data), registry=CODE)
    except sub.InvalidLog:
        return
    assert sub.loads_position(sub.dumps(position), registry=CODE) == position
    assert position.scores()
    with suppress(sub.InvalidArgument):
        sub.new_game(len(position.names), start=position)


@settings(max_examples=100)
@given(mutated(tomllib.loads(TOML)))
def test_mutated_content_is_refused_or_loads(file):
    log = LOGS[1] | {"content": LOGS[1]["content"] | {"files": [file]}}
    with suppress(sub.InvalidLog):
        assert sub.loads(json.dumps(log)).is_over


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (sub.loads, json.dumps(LOGS[1])),
        (sub.loads_position, json.dumps(POSITION)),
        (sub.loads_content, TOML),
    ],
    ids=["log", "position", "content"],
)
@settings(max_examples=150)
@given(choices=st.data())
def test_damaged_bytes_are_refused_or_read(read, data, choices):
    with suppress(sub.InvalidLog):
        assert read(choices.draw(damaged(data.encode())))
