import tomllib

import pytest
from helpers import invalid

import subdivision_core as sub
from subdivision_core._formats.parsing import syntax_error

START = '{"board": "ring-road", "tiles": {"D4": '


@pytest.mark.parametrize(
    ("rest", "column", "cause", "marked"),
    [
        ('"civic\u201d}}\n', 49, "Invalid control character", '"civic\u201d}}>>>\\n<<<'),
        ('"civic\u201d}}', 40, "Unterminated string", '>>>"<<<civic\u201d}}'),
        ('"civic"}}}\n', 49, "Extra data", '"civic"}}>>>}<<<'),
        ('\xa0"civic"}}\r\n', 40, "Expecting value", '>>>\\xa0<<<"civic"}}'),
        ("", 40, "Expecting value", ">>>end of file<<<"),
    ],
)
def test_the_parsers_words_the_place_and_the_line_with_no_guess(rest, column, cause, marked):
    assert str(invalid(sub.loads_position, "\n" + START + rest)) == (
        f"line 2, column {column} is not valid JSON: {cause}: {START}{marked}"
    )


def test_a_long_line_is_shown_only_near_the_fault():
    message = str(invalid(sub.loads, "[" + "1," * 9999 + "?" + ",1" * 9999))
    assert ("1,>>>?<<<,1" in message, len(message) < 200) == (True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = ?x\n", "line 2, column 5 is not valid TOML: Invalid value: b = >>>?<<<x"),
        ("a = ", "line 1, column 5 is not valid TOML: Invalid value: a = >>>end of file<<<"),
        ("a = " + "9" * 5000, "the file holds a number with thousands of digits"),
    ],
    ids=["inside", "end", "huge"],
)
def test_toml_is_reported_in_the_same_way(text, message):
    with pytest.raises(ValueError, match=r"\w") as caught:
        tomllib.loads(text)
    assert str(syntax_error(text, caught.value)) == message
