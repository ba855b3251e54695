import json
import re
import unicodedata
from unittest.mock import Mock

import pytest
from helpers import FOUR_PLAYERS, ROOT, log_of, rectangle

import subdivision_core as sub
from subdivision_core._vocabulary import limits

LOG = log_of(sub.new_game(1, seed=1))
POSITION = {"board": "ring-road", "tiles": {}}


def nested(depth):
    return json.loads('{"a":' * (depth - 1) + "{}" + "}" * (depth - 1))


def board(diagram):
    return f'version = 1\nboards.big.diagram = """\n{diagram}"""'


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (sub.loads, " " * 32_000_001),
        (sub.loads_position, b" " * 32_000_001),
        (sub.loads, "[" * 200_000),
        (sub.loads, json.dumps(LOG | {"meta": nested(64)})),
        (sub.loads, json.dumps(LOG | {"players": [""] * 1_000_000})),
        (sub.loads, '{"actions": [' + "0," * 4_000_000 + "0]}"),
        (sub.loads, '{"seed": ' + "9" * 5000 + "}"),
        (sub.loads, json.dumps(LOG | {"players": ["x" * 201]})),
        (sub.loads, json.dumps(LOG | {"players": ["x"] * 17})),
        (sub.loads_position, json.dumps(POSITION | {"name": "x" * 201})),
        (sub.loads_position, json.dumps(POSITION | {"money": 1_000_001})),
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


def test_a_huge_name_is_refused_without_being_read_letter_by_letter(monkeypatch):
    normalize = Mock(side_effect=unicodedata.normalize)
    monkeypatch.setattr(unicodedata, "normalize", normalize)
    action = {"type": "discard", "player": 0, "zone": "é" * 100_000}
    with pytest.raises(sub.InvalidLog, match="illegal action"):
        sub.loads(json.dumps(LOG | {"actions": [action]}))
    assert all(len(call.args[1]) <= 200 for call in normalize.call_args_list)


def test_at_the_limits_all_is_well():
    game = sub.new_game(1, meta=nested(63), variant=sub.loads_content(board(rectangle(32, 32))))
    assert sub.loads(sub.dumps(game)).meta == nested(63)


def test_nothing_is_written_that_could_not_be_read():
    with pytest.raises(sub.LimitExceeded):
        sub.new_game(1, meta=nested(64))
    with pytest.raises(sub.LimitExceeded):
        sub.new_game(1, meta={"notes": "x" * 12_000_000})
    with pytest.raises(sub.LimitExceeded):
        sub.load(FOUR_PLAYERS).with_comment(0, "é" * 2_000_000)


def test_the_most_meta_that_is_accepted_can_be_saved():
    game = sub.load(FOUR_PLAYERS).with_meta({"notes": "x" * 11_999_000})
    assert sub.loads(sub.dumps(game)).meta == game.meta


@pytest.mark.parametrize("players", [["x" * 201], 17])
def test_past_a_limit_is_both_a_bad_argument_and_a_limit(players):
    with pytest.raises(sub.LimitExceeded) as caught:
        sub.new_game(players)
    assert isinstance(caught.value, sub.InvalidArgument)


def test_the_manual_has_every_limit():
    listed = re.findall(r"\| ([\d,]+)", (ROOT / "docs" / "limits.md").read_text("utf-8"))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= set(listed)
