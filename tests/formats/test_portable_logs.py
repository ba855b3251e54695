"""A log needs only code from the reader's machine, whatever its names are."""

import json
import subprocess
import sys
from importlib import metadata

import fen
import numpy as np
import pytest
import subdivision_harbour as harbour
import subdivision_metropolis
from attrs import asdict, evolve
from helpers import BASE_ONLY, DATA, invalid, log_of, random_game, variant
from hypothesis import given, settings
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core.base import measures, scoring

BERTHS = sub.Measure(id="dock:berths", label="berths", count=measures.money)
DOCK = sub.BonusTile(id="dock:pier", round=2, measure=BERTHS, at_least=1, money=1)
PLAIN = sub.BonusTile(id="test:plain", round=2, measure=measures.tiles("park"), at_least=1, money=1)


@pytest.mark.parametrize(
    ("players", "chosen", "content", "installed"),
    [
        (6, variant(max_players=6, die=[*variant().die, "star"], passing=["right"]), [], []),
        (2, variant(zones=variant().zones[1:], rounds=3, bonus_tiles=[PLAIN]), [PLAIN], []),
        (5, "metropolis:metropolis", [subdivision_metropolis], [subdivision_metropolis.MAJORITY]),
        (2, harbour.HARBOUR.derive(id="test:variant", turns=3), [harbour], [harbour]),
        (1, variant(bonus_tiles=["test:mine"]), [evolve(DOCK, id="test:mine")], [DOCK]),
    ],
    ids=["numbers", "fewer kinds", "new kinds", "over a plugin", "a plugin's measure"],
)
def test_data_comes_from_the_log(players, chosen, content, installed):
    game = random_game(players, variant=chosen, registry=BASE_ONLY.extended(*content))
    text, registry = sub.dumps(game), BASE_ONLY.extended(*installed)
    loaded = sub.loads(text, registry=registry)
    assert (sub.dumps(loaded), loaded.scores()) == (text, game.scores())
    assert sub.loads(json.dumps(log_of(game), sort_keys=True), registry=registry).is_over


@pytest.mark.parametrize(
    ("changes", "first_round"),
    [({}, None), ({"bonus_tiles": []}, None), ({"rounds": 1}, None), ({}, 2), ({}, 4)],
)
def test_plain_house_rules_come_back_equal_and_play_on(changes, first_round):
    chosen = variant(placement_price=1, **changes)
    registry, start = BASE_ONLY.extended(chosen), None
    if first_round:
        table = {"board": "ring-road", "tiles": {}, "round": first_round, "turn": 1}
        start = sub.loads_position(json.dumps(table), registry=registry, variant=chosen.id)
    game = random_game(1, variant=chosen.id, registry=registry, start=start)
    assert sub.loads(sub.dumps(game), registry=BASE_ONLY) == game
    loaded = sub.loads(sub.dumps(game.at(1)), registry=BASE_ONLY)
    for action in game.actions[1:]:
        loaded = loaded.play(action)
    assert (loaded, sub.dumps(loaded)) == (game, sub.dumps(game))


def test_a_changed_tile_is_named_however_the_deal_spells_it():
    chosen, registry = variant(bonus_tiles=[PLAIN]), BASE_ONLY.extended(PLAIN)
    log = log_of(sub.new_game(1, variant=chosen, registry=registry))
    log["deal"]["bonus_tiles"][0] = " Test:Plain"
    changed = BASE_ONLY.extended(chosen, evolve(PLAIN, money=2))
    assert "'test:plain' has changed" in str(invalid(sub.loads, log, registry=changed))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.text("x.", min_size=1, max_size=11)), max_size=30))
def test_a_board_of_any_shape_comes_back(rows):
    indent, lines = 40, [" " * 40 + "tree+2@fen"]
    for to_right, places in rows:
        indent += 1 if to_right else -1
        words = [f"star-{n}" if place == "x" else "." for n, place in enumerate(places)]
        lines.append(" " * indent + " ".join(words))
    layout = sub.BoardLayout(id="test:odd", diagram="\n".join([*lines, "highway: rim"]))
    game = sub.new_game(1, board=layout.id, registry=BASE_ONLY.extended(layout))
    text = json.dumps(log_of(game), sort_keys=True)
    assert sub.loads(text, registry=BASE_ONLY).rules.layout == layout


@pytest.mark.parametrize(
    ("measure", "words"),
    [
        (BERTHS, "the measure 'dock:berths' of the bonus tile 'dock:pier' is code"),
        (lambda context: 1, "the measure of the bonus tile 'dock:pier' is code"),
    ],
)
def test_a_missing_measure_is_named(measure, words):
    registry = BASE_ONLY.extended(evolve(DOCK, measure=measure))
    game = sub.new_game(1, variant=variant(bonus_tiles=[DOCK]), registry=registry)
    assert words in str(invalid(sub.loads, log_of(game), registry=BASE_ONLY))


def test_only_what_is_absent_is_to_be_installed():
    rule = sub.ScoringRule(id="test:mine", category="mine", score=scoring.parks)
    log = log_of(
        sub.new_game(1, variant=variant().with_scoring(rule), registry=BASE_ONLY.extended(rule))
    )
    there = {"distribution": "attrs", "version": metadata.version("attrs")}

    def message(*requires):
        return str(
            invalid(
                sub.loads,
                log | {"content": log["content"] | {"requires": requires}},
                registry=BASE_ONLY,
            )
        )

    assert message(there, {"distribution": "not-there", "version": "2"}).endswith(
        "the scoring rule 'test:mine' is code that is not here; install not-there 2"
    )
    assert "install" not in message(there)
    assert "pass registry=" in message(there)


def test_a_log_of_our_own_content_or_its_own_file_imports_no_plugin(tmp_path):
    (info := tmp_path / "loud-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: loud\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[subdivision]\nloud = loud\n")
    (tmp_path / "loud.py").write_text("print('imported')")
    program = (
        "import sys, subdivision_core as sub\n"
        "[*map(sub.load, sys.argv[1:])], print('loaded'), sub.Registry().plugins"
    )
    logs = [DATA / "frozen" / f"{name}-log.json" for name in ("base", "content-file", "start")]
    command = [sys.executable, "-c", program, *logs]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["loaded", "imported"]


@pytest.mark.parametrize("odd", ["\u00b5", "\ufb01", "\u210c", "\uff46", "\u017f"])
def test_ids_that_tidying_would_change(odd):
    def options(_, source):
        yield sub.Option(f"{odd}ee", source, [sub.Earn(1)])

    ability = sub.Ability(id=f"{odd}:a", text="", choices=[f"{odd}ee"], options=options)
    card = evolve(fen.CARDS[1], id=f"{odd}:card")
    tile = evolve(PLAIN, id=f"{odd}:tile", measure=measures.tiles(f"{odd}silo"))
    board = sub.BoardLayout(id=f"{odd}:b", diagram=fen.FEN.diagram.replace("hill", f"{odd}ill"))
    chosen = (
        variant(die=[*variant().die, *[odd] * 6], boards=[board], bonus_tiles=[tile], cards=[card])
        .derive(id=f"{odd}:v")
        .with_zone("civic", ability=ability)
        .with_improvement(sub.ImprovementKind(id=f"{odd}silo", height=2))
        .with_zone(
            sub.ZoneKind(id=f"{odd}farm", per_player=9, builds=f"{odd}silo", reach=1, at_most=4)
        )
        .with_zone(sub.ZoneKind(id="\u03bcfarm", per_player=4))
    )
    code = BASE_ONLY.extended(ability, card)
    game = random_game(1, seed=1, variant=chosen, registry=code.extended(tile, board))
    text = sub.dumps(game.with_comment(0, "So that it is read closely."))
    assert all(f'"{odd}{name}"' in text for name in ("", "ee", "silo", "farm"))
    typed = json.dumps(json.loads(text), sort_keys=True)
    assert sub.dumps(sub.loads(text, registry=code)) == text
    assert sub.loads(typed, registry=code).actions == game.actions
    assert sub.new_game(1, variant=game.rules, deal=game.deal).deal == game.deal
    for each in game.history()[::5]:
        assert sub.loads_position(sub.dumps(each.position()), registry=code) == each.position()
    for action in game.actions:
        data = sub.action_to_dict(action)
        assert sub.action_from_dict(data, rules=game.rules) == action
        assert sub.action_from_dict(data) == action or odd == "\uff46"


def test_an_odd_id_may_be_typed_in_capitals():
    rules = sub.load(DATA / "frozen" / "micro-log.json").rules
    typed = {"type": "discard", "player": 0, "zone": " \u00b5FARM"}
    assert sub.action_from_dict(typed, rules=rules).zone == "\u00b5farm"


def test_numbers_and_arrays_from_numpy():
    action = sub.action_from_dict(
        {"type": "discard", "player": np.int8(1), "zone": np.str_("civic")}
    )
    assert json.dumps(asdict(action)) == '{"player": 1, "zone": "civic"}'
    deal = sub.new_game(2, seed=1).deal
    arrays = {key: np.array(value) for key, value in asdict(deal).items() if value}
    assert repr(sub.new_game(2, deal=arrays).deal) == repr(deal)


@pytest.mark.parametrize(
    "call",
    [
        lambda: sub.loads(sub.dumps(sub.new_game(1)), registry=[]),
        lambda: sub.loads_position("{}", registry="base"),
        lambda: sub.loads_position('{"board": "ring-road", "tiles": {}}', variant=3),
        lambda: sub.dumps(sub.new_game(1), secrets="no"),
        lambda: sub.action_from_dict({}, rules="base"),
        lambda: sub.view_to_dict(sub.new_game(1)),
        lambda: sub.view_from_dict(sub.view_to_dict(sub.new_game(1).view(0)), registry=1),
        lambda: sub.json_schema(None),
    ],
)
def test_a_wrong_argument_gets_our_own_error(call):
    with pytest.raises(sub.InvalidArgument):
        call()
