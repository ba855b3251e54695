"""However a rule misbehaves, the error is a PluginError that names it."""

import itertools

import pytest
from helpers import ability, card, place, play, play_rule, rules_with, table

import subdivision_core as sub
from subdivision_core import Activate, Award, Earn, Option, Pave, Pay, Put, Remove

BAD_EFFECTS = [
    None,
    5,
    "earn",
    Earn,
    [Earn(1)],
    sub.ScoreItem(1),
    Earn(-1),
    Earn(1.5),
    Earn(True),
    Earn(10**100),
    Pay(-1),
    Pay("1"),
    Award(0.5),
    Award(1, None),
    Put("castle", "G1"),
    Put("civic", "G1"),
    Put("sidewalk", "G1"),
    Put(["park"], "G1"),
    Put("park", "Z9"),
    Put("park", None),
    Remove("Z9"),
    Remove(["A1"]),
    Activate("Z9"),
    Pave("A1"),
    Pave("Z9:E"),
    Pave({}),
]


def raises(*_):
    raise KeyError("oops")


def raises_late(*_):
    yield from ()
    raise KeyError("oops")


def stops(*_):
    return next(iter(()))


def plays_badly(*_):
    return table("").play(sub.EndTurn(0))


def yielding(*items):
    def function(*_):
        yield from items

    return function


def fails(content, name):
    """The error from a turn that asks every kind of rule."""
    rules = rules_with(content, card("spare"), card("other"))
    own = "\ncard: test:card" * isinstance(content, sub.Card)
    with pytest.raises(sub.PluginError, match=f"'{name}'") as caught:
        _ = place(table(f"civ{own}", "civ\n. . civ", rules=rules), "A2").position().winners
    return caught.value


ASKED = {
    "options": lambda function: (ability(function), "test:ability"),
    "forbid": lambda function: (play_rule(forbid=function), "test:rule"),
    "price": lambda function: (play_rule(price=function), "test:rule"),
    "react": lambda function: (play_rule(react=function), "test:rule"),
    "card": lambda function: (card(score=function), "test:card"),
    "card's rule": lambda function: (card(rule=play_rule(react=function)), "test:rule"),
}


@pytest.mark.parametrize("role", ASKED)
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (raises, KeyError),
        (stops, StopIteration),
        (plays_badly, sub.IllegalAction),
        (lambda: None, TypeError),
    ],
)
def test_a_function_that_raises(role, function, cause):
    assert isinstance(fails(*ASKED[role](function)).__cause__, cause)


@pytest.mark.parametrize("role", ["options", "react", "card"])
def test_a_generator_that_raises_says_where(role):
    assert "(test_broken_rules.py, line " in str(fails(*ASKED[role](raises_late)))


@pytest.mark.parametrize("effect", BAD_EFFECTS, ids=repr)
def test_a_bad_effect_even_after_one_that_cannot_be_applied(effect):
    fails(*ASKED["react"](yielding(effect)))
    fails(*ASKED["options"](yielding(Option("do", "A1", [Pay(99), effect]))))


@pytest.mark.parametrize(
    ("role", "function"),
    [
        ("options", lambda *_: None),
        ("options", lambda *_: "do"),
        ("options", yielding(Earn(1))),
        ("options", yielding(Option("other", "A1", []))),
        ("options", yielding(Option(["do"], "A1", []))),
        ("options", yielding(Option("do", "Z9", []))),
        ("options", yielding(Option("do", ["A1"], []))),
        ("options", yielding(Option("do", "A1", []), Option("do", "A1", [Earn(1)]))),
        ("options", lambda *_: [Option("do", "A1", None)]),
        *[("forbid", lambda *_, answer=each: answer) for each in (True, False, "", 1, ["no"])],
        ("forbid", yielding("no")),
        *[("price", lambda *_, answer=each: answer) for each in (None, -1, 1.0, True, "1")],
        ("price", yielding(1)),
        ("react", lambda *_: 0),
        ("react", yielding(Option("do", "A1", []))),
        ("card", lambda *_: 5),
        ("card", yielding(Award(1))),
        ("card", yielding(sub.ScoreItem(0.5))),
    ],
)
def test_a_wrong_answer(role, function):
    fails(*ASKED[role](function))


@pytest.mark.parametrize(
    ("role", "function"),
    [
        ("options", lambda *_: (Option("do", "A1", []) for _ in itertools.count())),
        ("options", lambda *_: [Option("do", "A1", itertools.repeat(Earn(1)))]),
        ("react", lambda *_: (Earn(1) for _ in itertools.count())),
        ("react", lambda *_: itertools.repeat(Earn(1))),
        ("react", lambda *_: [Earn(1)] * 5000),
        ("card", lambda *_: itertools.repeat(sub.ScoreItem(1))),
    ],
)
def test_an_answer_without_end(role, function):
    assert isinstance(fails(*ASKED[role](function)), sub.LimitExceeded)


@pytest.mark.parametrize("function", [raises, yielding(3)])
def test_a_broken_tie_break(function):
    rules = rules_with(sub.ScoringRule(id="test:tie", category="tie", score=function))
    with pytest.raises(sub.PluginError, match="tie-break 'test:tie'"):
        _ = table("", "", rules=rules).position().winners


def test_a_failure_leaves_the_game_playable():
    rule = play_rule(react=lambda _, event: raises() if event.type == "zone_placed" else None)
    game = table("", rules=rules_with(rule))
    with pytest.raises(sub.PluginError):
        place(game, "A1")
    assert play(game, sub.Discard(0, "civic")).view(0).boards[0].tiles == {}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ability(raises, []), "choices"),
        (lambda: ability(raises, ["Do"]), "lower case"),
        (lambda: ability(raises, ["do", "do"]), "twice"),
        (lambda: ability(raises, {"do", "wait"}), "no fixed order"),
        (lambda: ability([]), "options must be a function"),
        (lambda: play_rule(price=2), "price must be a function"),
        (lambda: card(rule=raises), "must be a PlayRule"),
        (lambda: card(secret="yes"), "must be a bool"),
        (lambda: rules_with(play_rule(), play_rule()), "twice"),
        (lambda: rules_with(target=1.5), "whole number"),
        (lambda: rules_with(zones=5), "not a ZoneKind"),
        (lambda: rules_with(improvements=None), "None is not a"),
    ],
)
def test_content_that_makes_no_sense(make, words):
    with pytest.raises(sub.InvalidContent, match=words):
        make()
