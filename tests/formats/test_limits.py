import json

import pytest
from helpers import log_of, rectangle

import subdivision_core as sub

LOG = log_of(sub.new_game(1, seed=1))


def nested(depth):
    return json.loads('{"a":' * (depth - 1) + "{}" + "}" * (depth - 1))


def board(diagram):
    return f'version = 1\nboards.big.diagram = """\n{diagram}"""'


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (sub.loads, " " * 8_000_001),
        (sub.loads_position, b" " * 8_000_001),
        (sub.loads, "[" * 200_000),
        (sub.loads, json.dumps(LOG | {"meta": nested(64)})),
        (sub.loads, '{"seed": ' + "9" * 5000 + "}"),
        (sub.loads_content, "#" * 128_001),
        (sub.loads_content, "a = " + "[" * 50_000),
        (sub.loads_content, "a" + ".a" * 50_000 + " = 1"),
        (sub.loads_content, "version = 1\nrules.rounds = 33"),
        (sub.loads_content, "version = 1\nrules.max_players = 17"),
        (sub.loads_content, "version = 1\nrules.sidewalk_supply = 1_000_001"),
        (sub.loads_content, board(rectangle(33, 32))),
        (sub.loads_content, board(rectangle(101, 1))),
        (sub.loads_content, board(rectangle(1, 101))),
        (
            sub.loads,
            json.dumps(
                LOG
                | {
                    "content": {
                        "variant": {},
                        "board": {},
                        "bonus_tiles": {},
                        "scoring_rules": {},
                        "files": [{"version": 1, "id": "x" * 200_000}],
                    }
                }
            ),
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_past_a_limit_is_both_a_bad_file_and_a_limit(read, text):
    with pytest.raises(sub.LimitExceeded) as caught:
        read(text)
    assert isinstance(caught.value, sub.InvalidLog)


def test_at_the_limits_all_is_well():
    game = sub.new_game(1, meta=nested(63), variant=sub.loads_content(board(rectangle(32, 32))))
    assert sub.loads(sub.dumps(game)).meta == nested(63)


def test_nothing_is_written_that_could_not_be_read():
    with pytest.raises(sub.LimitExceeded):
        sub.new_game(1, meta=nested(64))
    with pytest.raises(sub.LimitExceeded):
        sub.dumps(sub.new_game(1, meta={"notes": "x" * 8_000_000}))
