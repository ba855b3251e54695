"""Abilities, and each effect: what it does, and each way in which it cannot be applied."""

import pytest
from helpers import ability, money, place, play, play_rule, refused, rules_with, table, variant

import subdivision_core as sub
from subdivision_core import Activate, Award, Build, Earn, EndTurn, Option, Pave, Pay, Put, Remove
from subdivision_core.base import BASE

DO, WAIT = Build(0, "do", "A1", "A1"), Build(0, "wait", "A1", "A1")
PARK_LESS = [kind for kind in BASE.improvements if kind.id != "park"]
ONE_PARK = {"improvements": [*PARK_LESS, sub.ImprovementKind(id="park", supply=1)]}
NO_LAKES = play_rule(forbid=lambda _, kind, at: "too deep" if kind == "lake" else None)
IDLE_ZONE = sub.ZoneKind(id="luxury", per_player=4)


def activated(effects, diagram="civ", content=(), other="", **changes):
    """A game in which seat 0 has $2, and its civic zone on A1 offers some effects, or to wait."""

    def options(context, source):
        return [Option("do", source, effects), Option("wait", source, [])]

    rules = rules_with(ability(options, ["do", "wait"]), *content, **changes)
    return place(table(diagram, other, rules=rules, die="diamond"), "A2", "residential")


def board(game):
    return game.state.players[0].board


def test_money_moves_in_order():
    game = activated([Earn(3), Pay(5), Earn(1)]).play(DO)
    assert money(game) == 1
    assert [(event.type, event.amount) for event in game.events()[1:4]] == [
        ("income_earned", 3),
        ("money_paid", 5),
        ("income_earned", 1),
    ]


def test_put_builds_anywhere_and_raises_stacks_with_the_usual_income():
    game = activated([Put("lake", "B2"), Put("school", "B1"), Put("school", "B1")]).play(DO)
    assert (board(game).tile("B2"), board(game).height("B1"), money(game)) == ("lake", 2, 2 + 3)
    built = [
        (each.at, each.source, each.height)
        for each in game.events()
        if each.type == "improvement_built"
    ]
    assert built == [("B2", "A1", 1), ("B1", "A1", 1), ("B1", "A1", 2)]


def test_remove_returns_the_top_tile_to_the_box():
    before = activated([Remove("A3"), Remove("A4")], "civ . sch3 park")
    game = before.play(DO)
    assert (board(game).height("A3"), board(game).tile("A4")) == (2, None)
    was, now = before.view(0).supply(), game.view(0).supply()
    assert (now["school"], now["park"], now["road"]) == (45, 47, was["road"] + 2)
    assert [(each.type, each.improvement, each.height) for each in game.events()[1:3]] == [
        ("improvement_removed", "school", 2),
        ("improvement_removed", "park", 0),
    ]


def test_a_tile_is_upgraded_by_removing_it_first():
    game = activated([Remove("A3"), Put("park", "A4"), Put("lake", "A3")], "civ . park", **ONE_PARK)
    assert board(game.play(DO)).tiles.items() >= {"A3": "lake", "A4": "park"}.items()


@pytest.mark.parametrize("diagram", ["civ . park\nsidewalks: A3:W", "civ . sch2\nsidewalks: A3:E"])
def test_a_tile_may_go_if_its_sidewalk_still_borders_one(diagram):
    assert DO in activated([Remove("A3")], diagram).legal_actions(0)


def test_pave_needs_no_network_and_takes_either_name():
    game = activated([Pave("G4:W")], "civ\n.\n.\n.\n.\n.\n. . . park").play(DO)
    assert board(game).sidewalks == (game.events()[1].edge,) == ("G3:E",)


def test_activate_gives_a_whole_activation():
    game = activated([Activate("A4")], "civ . . ind").play(DO)
    assert [(each.source, each.built) for each in game.view(0).pending] == [("A4", 0)]
    game = play(game, Build(0, "road", "A4", "A3"), Build(0, "road", "A4", "B5"))
    assert game.to_act == (1,)


def test_an_option_is_used_up_first_so_a_zone_may_activate_itself_once_in_a_step():
    game = activated([Earn(1), Activate("A1")]).play(DO)
    assert tuple(game.legal_actions(0)) == (WAIT, EndTurn(0))
    game = play(game, WAIT, sub.Discard(1, "civic"))
    assert DO in place(game, "B1", "luxury").legal_actions(0)


def test_awards_score_at_once_and_others_see_them_when_the_turn_ends():
    game = activated([Award(5, "a prize"), Award(-2)]).play(DO)
    sheet = game.view(0).scores()[0]
    assert [(item.points, item.note) for item in sheet.explain("awards")] == [
        (5, "a prize"),
        (-2, ""),
    ]
    assert sheet.total == activated([]).play(DO).scores()[0].total + 3
    assert game.view(1).scores()[0]["awards"] == 0
    assert game.play(sub.Discard(1, "civic")).view(1).scores()[0]["awards"] == 3


@pytest.mark.parametrize(
    ("effects", "setting", "code"),
    [
        ([Pay(3)], {}, "cannot_afford"),
        ([Pay(3), Earn(9)], {}, "cannot_afford"),
        ([Pay(2), Pay(1)], {}, "cannot_afford"),
        ([Put("park", "A2")], {}, "parcel_occupied"),
        ([Put("park", "A3"), Put("park", "A3")], {}, "parcel_occupied"),
        ([Put("school", "A3")], {"diagram": "civ . sch3"}, "parcel_occupied"),
        ([Put("school", "A3")], {"diagram": "civ . park"}, "parcel_occupied"),
        ([Put("park", "A3"), Put("park", "A4")], ONE_PARK, "out_of_supply"),
        ([Put("park", "A3")], {"other": "park", **ONE_PARK}, "out_of_supply"),
        ([Put("road", "A3")], {"improvement_supply": 0}, "out_of_supply"),
        ([Put("lake", "A3")], {"content": [NO_LAKES]}, "forbidden"),
        ([Remove("A3")], {}, "cannot_apply"),
        ([Remove("A2")], {}, "cannot_apply"),
        ([Remove("A3")], {"diagram": "civ . park\nsidewalks: A3:E"}, "cannot_apply"),
        ([Pave("A1:E"), Pave("A2:W")], {}, "edge_occupied"),
        ([Pave("G1:E")], {}, "edge_borders_no_tile"),
        ([Pave("A1:E")], {"sidewalk_supply": 0}, "out_of_supply"),
        ([Activate("A3")], {}, "cannot_apply"),
        ([Activate("A3")], {"diagram": "civ . park"}, "cannot_apply"),
        ([Activate("A4")], {"diagram": "civ . . lux", "content": [IDLE_ZONE]}, "cannot_apply"),
        ([Activate("A3")], {"diagram": "civ . lux"}, "cannot_apply"),
        ([Activate("A2"), Activate("A2")], {}, "cannot_apply"),
    ],
)
def test_an_option_with_an_effect_that_cannot_be_applied_is_not_legal(effects, setting, code):
    game = activated(effects, **setting)
    assert DO not in game.legal_actions(0)
    options = [option.name for each in game.view(0).pending for option in each.options]
    assert options == ["wait"]
    assert refused(game, DO).code == code


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Build(0, "do", "A1", "A3"), "out_of_reach"),
        (Build(0, "park", "A1", "A1"), "wrong_piece"),
        (Build(0, "do", "A3", "A4"), "wrong_piece"),
        (sub.LaySidewalk(0, "A1", "A1:E"), "wrong_piece"),
        (Build(0, "undo", "A1", "A1"), "unknown_improvement"),
        (Build(0, "do", "A2", "A2"), "not_activated"),
    ],
)
def test_only_what_is_offered_can_be_taken(action, code):
    assert refused(activated([], "civ . com"), action).code == code


def test_a_view_lists_the_options_and_prices_them():
    view = activated([Pay(1), Earn(4), Pay(2)]).view(0)
    assert tuple(view.legal_actions()) == (DO, WAIT, EndTurn(0))
    assert (view.pending[0].builds, view.price(DO), view.price(WAIT)) == ("test:ability", 3, 0)


def test_an_ability_with_no_legal_option_ends_the_turn_or_waits_for_another_zone():
    rules = rules_with(ability(lambda _, source: [Option("do", source, [Pay(3)])]))
    assert place(table("civ", "", rules=rules, die="diamond"), "A2").to_act == (1,)
    game = place(table("civ . lux", "", rules=rules, die="diamond"), "A2")
    assert DO not in game.legal_actions(0)
    assert DO in game.play(Build(0, "lake", "A3", "B4")).legal_actions(0)


def test_an_ability_serves_in_a_bonus_step():
    asked = set()

    def options(context, source):
        asked.add((context.round, context.turn, context.die))
        yield Option("do", source, [Earn(7)])

    tile = sub.BonusTile(id="test:t", round=2, measure=lambda _: 1, at_least=1, activate="civic")
    game = table("civ", rules=rules_with(ability(options), tile), last_turn=True)
    game = play(game, sub.Discard(0, "civic"), DO)
    assert (asked, money(game), game.state.turn) == ({(2, None, None)}, 2 + 2 + 7, 1)


def test_undo_takes_back_every_effect():
    game = activated([Pay(1), Remove("A3"), Award(3), Activate("A1")], "civ . park")
    assert game.play(DO).undo(0).state == game.state


def test_an_ability_and_builds_replace_each_other():
    coded = variant().with_zone("industrial", ability="test:ability")
    zone = coded.zone("industrial")
    assert (zone.ability, zone.builds, zone.reach, zone.at_most) == ("test:ability", None, None, 1)
    assert coded.with_zone("industrial", ability="test:b").zone("industrial").ability == "test:b"
    for builds in ("park", None):
        zone = coded.with_zone("industrial", builds=builds).zone("industrial")
        assert (zone.ability, zone.builds) == (None, builds)
    with pytest.raises(sub.InvalidContent, match="in place of"):
        sub.ZoneKind(id="farm", per_player=1, builds="park", ability="test:ability")


def test_an_option_may_be_named_as_a_sidewalk_is():
    offer = ability(lambda _, at: [Option("sidewalk", at, [Pave(f"{at}:E")])], ["sidewalk"])
    game = place(table("civ . com", "", rules=rules_with(offer)), "A2", "luxury")
    assert board(game.play(Build(0, "sidewalk", "A1", "A1"))).sidewalks == ("A1:E",)
    assert refused(game, sub.LaySidewalk(0, "A1", "A1:E")).code == "out_of_reach"
