"""Wrong arguments get our own errors, and any kind of string is a name."""

from enum import Enum

import attrs
import pytest
from helpers import (
    BASE_ONLY,
    place,
    random_game,
    refused,
    table,
)

import subdivision_core as sub
from subdivision_core import testing
from subdivision_core.base import BASE

np = pytest.importorskip("numpy")

GAME = place(table("civ . sch2", ""), "A2")
STATE, VIEW, RULES = GAME.state, GAME.view(0), GAME.rules
BOARD, BUILD = VIEW.boards[0], sub.Build(0, "park", "A1", "A4")
POSITION = GAME.at(0).position()


CALLS = {
    "apply": (sub.apply, STATE, BUILD),
    "events_of": (sub.events_of, STATE, BUILD),
    "legal_actions": (sub.legal_actions, STATE, 0),
    "view": (sub.view, STATE, 0),
    "score": (sub.score, STATE),
    "score_player": (sub.score_player, STATE, 0),
    "sample_state": (sub.sample_state, VIEW, 1),
    "new_game": (
        lambda *each: sub.new_game(each[0], **dict(zip(OPTIONS, each[1:], strict=True))),
        *(2, 1, "base", None, None, None, BASE_ONLY, None, None),
    ),
    "play": (lambda action, n, step: GAME.play(action, ticket=n, step=step), BUILD, 1, 0),
    "an action's names": (lambda *each: GAME.play(sub.Build(*each)), 0, "park", "A1", "A4"),
    "a choice's names": (lambda *each: GAME.play(sub.Choose(*each)), 0, "a:b", "do", None),
    "undo": (lambda seat, ticket: GAME.undo(seat, ticket=ticket), 0, 1),
    "ticket": (GAME.ticket, 0),
    "preview": (VIEW.preview, BUILD),
    "cards_of": (VIEW.cards_of, 0),
    "context": (VIEW.context, 0),
    "Context.of": (VIEW.context(0).of, 1),
    "centre": (BOARD.centre, "A1"),
    "ends": (BOARD.ends, "A1:E"),
    "with_counter": (BASE.with_counter, "coal", 1),
    "with_deck": (BASE.with_deck, sub.Deck("a:b", ["a:c"])),
    "with_ability": (BASE.with_ability, "a:b"),
    "Deck": (sub.Deck, "a:b", ["a:c"], "seat", "game", 1, 1),
    "at": (GAME.at, 0),
    "events_for": (GAME.events_for, 0),
    "events_since": (GAME.events_since, 0, 9),
    "with_comment": (GAME.with_comment, 0, "good"),
    "with_names": (GAME.with_names, ["A", "B"]),
    "with_meta": (GAME.with_meta, {}),
    "dumps": (sub.dumps, GAME),
    "loads": (sub.loads, sub.dumps(GAME)),
    "loads_position": (sub.loads_position, sub.dumps(POSITION)),
    "loads_content": (sub.loads_content, "version = 1"),
    "view_to_dict": (sub.view_to_dict, VIEW),
    "action_to_dict": (sub.action_to_dict, BUILD),
    "action_from_dict": (sub.action_from_dict, sub.action_to_dict(BUILD)),
    "json_schema": (sub.json_schema, "log"),
    "Registry.rules": (BASE_ONLY.rules, "base", "crosstown"),
    "Registry.find": (BASE_ONLY.find, sub.Variant, "base"),
    "Registry.ids": (BASE_ONLY.ids, sub.Variant),
    "Rules.price": (RULES.price, "A1", "star"),
    "Rules.score": (RULES.score, sub.Context.solo(BOARD)),
    "Context.solo": (sub.Context.solo, BOARD, 1),
    "tile": (BOARD.tile, "A1"),
    "height": (BOARD.height, "A1"),
    "count": (BOARD.count, "park"),
    "line": (BOARD.line, "A1", "E"),
    "distance": (BOARD.distance, "A1", "A2"),
    "within": (BOARD.within, "A1", 1),
    "borders": (BOARD.borders, "A1:E"),
    "with_tile": (BOARD.with_tile, "G1", "park"),
    "with_sidewalk": (BOARD.with_sidewalk, "A1:E"),
    "terrain": (RULES.layout.terrain, "A1"),
    "derive": (lambda id, *each: BASE.derive(id=id, zones=each[0], die=each[1]), "a:b", [], "a"),
    "zone": (BASE.zone, "civic"),
    "with_zone": (lambda zone, code: BASE.with_zone(zone, ability=code), "civic", "a:b"),
    "with_improvement": (BASE.with_improvement, "park"),
    "with_scoring": (lambda rule, old: BASE.with_scoring(rule, replacing=old), "a:b", "parks"),
    "without_scoring": (BASE.without_scoring, "parks"),
    "with_bonus_tiles": (BASE.with_bonus_tiles, "a:b"),
    "with_play_rule": (BASE.with_play_rule, "a:b"),
    "with_cards": (BASE.with_cards, "a:b"),
    "with_tie_break": (BASE.with_tie_break, "a:b"),
    "board_from_diagram": (testing.board_from_diagram, "civ", RULES),
    "game_from_diagram": (
        lambda text, rules: testing.game_from_diagram(text, rules=rules),
        "",
        RULES,
    ),
    "check_variant": (
        lambda *each: testing.check_variant(each[0], registry=each[1], games=each[2], seed=each[3]),
        *("base", BASE_ONLY, 1, None),
    ),
}
OPTIONS = ["seed", "variant", "board", "deal", "meta", "registry", "start", "cards"]


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_gets_our_own_error(name):
    function, *arguments = CALLS[name]
    for n in range(len(arguments)):
        for wrong in (1.5, object(), [[None]], np.float64(1), {1: 2}):
            with pytest.raises(sub.SubdivisionError):
                function(*arguments[:n], wrong, *arguments[n + 1 :])


@pytest.mark.parametrize("zone", [np.array("civic"), np.array(["civic", "luxury"]), np.array(0)])
def test_an_array_is_no_name_but_a_string_from_numpy_is(zone):
    assert refused(GAME, sub.Discard(1, zone)).code == "unknown_zone"
    plain, other = (GAME.play(sub.Discard(1, kind("civic"))) for kind in (str, np.str_))
    assert sub.dumps(plain) == sub.dumps(other)


def test_names_from_any_enum_of_strings_are_played_and_saved_as_their_values():
    def member(value):
        return Enum("Name", {"ONE": value}, type=str).ONE if isinstance(value, str) else value

    played = random_game(2)
    game = played.at(0)
    for action in played.actions:
        game = game.play(type(action)(*map(member, attrs.astuple(action))))
    assert (game.state, sub.dumps(game)) == (played.state, sub.dumps(played))
    assert BASE.with_zone("civic", builds=member("lake")).zone("civic").builds == "lake"
