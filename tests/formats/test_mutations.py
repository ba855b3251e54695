"""No input yields any exception but ours."""

import json
import tomllib
from contextlib import suppress

import pytest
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


@settings(max_examples=600)
@given(st.sampled_from(LOGS).flatmap(mutated))
def test_a_mutated_log_is_refused_or_round_trips(log):
    try:
        game = sub.loads(json.dumps(log))
    except sub.InvalidLog as error:
        assert error.path.startswith("$")  # noqa: PT017
    else:
        assert sub.loads(sub.dumps(game)) == game


@settings(max_examples=300)
@given(mutated(POSITION))
def test_a_mutated_position_is_refused_or_scores(position):
    with suppress(sub.InvalidLog):
        assert sub.loads_position(json.dumps(position)).winners


@settings(max_examples=300)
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
@settings(max_examples=300)
@given(choices=st.data())
def test_damaged_bytes_are_refused_or_read(read, data, choices):
    with suppress(sub.InvalidLog):
        assert read(choices.draw(damaged(data.encode())))
