"""Play rules: what they forbid, what they charge, and how they react."""

import pytest
from helpers import (
    ability,
    card,
    money,
    place,
    play,
    play_rule,
    random_game,
    refused,
    rules_with,
    table,
    targets,
)

import subdivision_core as sub
from subdivision_core import Activate, Award, Build, Discard, Earn, Option, Pave, Pay, Put
from subdivision_core.testing import game_from_diagram


def on(event_type, *effects, name="rule"):
    return play_rule(name, react=lambda _, event: effects if event.type == event_type else ())


def only(kind, *parcels):
    def forbid(context, what, at):
        return f"no {kind} on {at}" if what == kind and at not in parcels else None

    return play_rule(forbid=forbid)


def board(game):
    return game.state.players[0].board


def test_a_forbidden_zone_is_refused_with_the_rules_reason():
    game = table("", rules=rules_with(only("civic", "A1")))
    error = refused(game, sub.PlaceZone(0, "civic", "A2"))
    assert (error.code, str(error)) == ("forbidden", "no civic on A2")
    assert error.details.items() >= {"rule": "test:rule", "reason": "no civic on A2"}.items()
    placements = [each for each in game.legal_actions(0) if isinstance(each, sub.PlaceZone)]
    assert [each.at for each in placements if each.zone == "civic"] == ["A1"]
    assert len([each for each in placements if each.zone == "luxury"]) == 37


def test_a_reason_is_not_a_template():
    game = table("", rules=rules_with(play_rule(forbid=lambda *_: "{name} {0} 100%s {")))
    assert str(refused(game, sub.PlaceZone(0, "civic", "A2"))) == "{name} {0} 100%s {"


def test_a_seat_that_may_place_nothing_can_still_discard():
    game = random_game(2, variant=rules_with(play_rule(forbid=lambda *_: "no")))
    assert (game.is_over, {type(action) for action in game.actions}) == (True, {Discard})


def test_the_first_rule_to_forbid_gives_the_reason():
    first, second = play_rule("z", forbid=lambda *_: "z"), play_rule("a", forbid=lambda *_: "a")
    for rules in ([first, second], [second, first]):
        error = refused(table("", rules=rules_with(*rules)), sub.PlaceZone(0, "civic", "A1"))
        assert error.details["rule"] == rules[0].id


def test_a_forbidden_parcel_is_no_room():
    game = place(table("civ", "", rules=rules_with(only("park", "A4"))), "A2")
    assert targets(game, "A1") == {"A4"}
    assert refused(game, Build(0, "park", "A1", "A3")).code == "forbidden"
    assert place(table("civ", "", rules=rules_with(only("park"))), "A2").to_act == (1,)
    assert place(table("ind", "", rules=rules_with(only("road", "A3"))), "A2").to_act == (1,)


def test_raising_a_stack_can_be_forbidden():
    rule = play_rule(forbid=lambda context, _, at: "low" if context.board.tile(at) else None)
    game = place(table("res\nsch", rules=rules_with(rule)), "A2")
    assert targets(game, "A1") == {"B2"}


def one_road(context, kind, at):
    return "one road is enough" if kind == "road" and context.board.count("road") else None


@pytest.mark.parametrize(
    "rules",
    [
        [play_rule(forbid=one_road)],
        [only("road", "A3", "B1"), on("improvement_built", Put("park", "A3"), name="squat")],
    ],
    ids=["forbidden", "taken by a reaction"],
)
def test_an_activation_with_nowhere_to_go_on_lapses(rules):
    road = Build(0, "road", "A1", "B1")
    assert place(table("ind", "", rules=rules_with(*rules)), "A2").play(road).to_act == (1,)
    game = place(table("ind\n. . res", "", rules=rules_with(*rules)), "A2").play(road)
    assert [each.source for each in game.view(0).pending] == ["B3"]
    assert sub.EndTurn(0) in game.legal_actions(0)


def test_prices_pass_through_the_rules_in_order():
    double = play_rule("double", price=lambda _, zone, at, price: 2 * price)
    tax = play_rule("tax", price=lambda _, zone, at, price: price + (zone == "civic"))
    for rules, price in (([double, tax], 5), ([tax, double], 6)):
        game = table("", rules=rules_with(*rules), money=6)
        assert game.view(0).price(sub.PlaceZone(0, "civic", "A2")) == price
        assert game.view(None).price(sub.PlaceZone(0, "luxury", "A2")) == 4
        assert (money(after := place(game, "A2")), after.events()[0].amount) == (6 - price, price)


def test_a_price_decides_what_is_affordable():
    rule = play_rule(price=lambda _, zone, at, price: 0 if (zone, at) == ("civic", "A2") else 9)
    game = table("", rules=rules_with(rule), money=0)
    assert [each for each in game.legal_actions(0) if type(each) is not Discard] == [
        sub.PlaceZone(0, "civic", "A2")
    ]
    error = refused(game, sub.PlaceZone(0, "civic", "A1"))
    assert (error.code, error.details["price"]) == ("cannot_afford", 9)


def test_a_rule_hears_five_kinds_of_event_and_only_its_own_seats():
    heard = set()
    rules = rules_with(play_rule(react=lambda context, event: heard.add((context.player, event))))
    game = random_game(2, variant=rules)
    kinds = {"zone_placed", "zone_discarded", "improvement_built", "sidewalk_laid", "round_started"}
    told = [event for each in game.history() for event in each.events() if event.type in kinds]
    assert {event.type for event in told} == kinds
    assert heard == {
        (seat, event) for event in told for seat in (0, 1) if getattr(event, "player", seat) == seat
    }


def test_reactions_follow_all_of_the_actions_effects_event_by_event_and_rule_by_rule():
    heard = []

    def listener(name):
        def react(context, event):
            if event.type == "improvement_built":
                heard.append((event.at, name, context.money, context.board.count("park")))
                yield Earn(1)

        return play_rule(name, react=react)

    effects = [Put("park", "G1"), Put("park", "G2"), Earn(10)]
    offer = ability(lambda _, source: [Option("do", source, effects)])
    rules = rules_with(offer, listener("z"), listener("a"))
    place(table("civ", "", rules=rules), "A2").play(Build(0, "do", "A1", "A1"))
    assert heard == [("G1", "z", 10, 2), ("G1", "a", 11, 2), ("G2", "z", 12, 2), ("G2", "a", 13, 2)]


@pytest.mark.parametrize("unmet", [Pay(3), sub.Count("coal", -2)])
def test_a_reaction_gives_nothing_that_was_not_paid_for(unmet):
    rules = rules_with(
        on("zone_placed", Award(1), unmet, Award(5)),
        play_rule("later", react=lambda *_: [Award(2)]),
        counters={"coal": 1},
    )
    assert place(table("", rules=rules), "A1").state.players[0].awards == 1 + 2


def test_a_reaction_skips_what_cannot_be_applied_and_goes_on():
    rule = on("zone_placed", Put("park", "A1"), Pave("G1:E"), Earn(1), Pay(3), Award(4))
    game = place(table("", "", rules=rules_with(rule)), "A1")
    assert (money(game), game.scores()[0]["awards"]) == (0, 4)
    assert (board(game).tiles, board(game).sidewalks) == ({"A1": "civic"}, ())


def test_reactions_cause_no_reactions():
    first = on("zone_placed", Put("park", "G1"), Pave("G1:E"), name="first")
    rules = [on("improvement_built", Award(1)), first, on("sidewalk_laid", Award(1), name="last")]
    game = place(table("", "", rules=rules_with(*rules)), "A1")
    assert game.scores()[0]["awards"] == 0
    assert [event.source for event in game.events()[1:3]] == ["test:first"] * 2


@pytest.mark.parametrize("action", [Discard(0, "civic"), sub.PlaceZone(0, "civic", "G2")])
def test_a_reaction_may_activate_a_zone_once_in_a_step(action):
    rule = play_rule(react=lambda *_: [Activate("A1")])
    game = table("res", "", rules=rules_with(rule)).play(action)
    assert game.play(Build(0, "school", "A1", "A2")).to_act == (1,)


def test_every_round_starts_with_reactions_but_no_activation():
    rules = rules_with(on("round_started", Earn(1), Activate("A1"), Award(1)))
    first = sub.new_game(2, variant=rules)
    assert first.view(None).money == (3, 3)
    assert [event.type for event in first.events_for(None)].count("income_earned") == 2
    assert [sheet["awards"] for sheet in random_game(2, variant=rules).scores()] == [4, 4]
    assert game_from_diagram("civic", rules=rules).view(0).pending == ()


def test_a_context_has_this_seat_as_it_stands_and_the_others_as_the_step_began():
    seen = {}

    def react(context, event):
        names = "board", "money", "all_boards", "all_money", "round", "turn", "die"
        seen[context.player] = tuple(getattr(context, name) for name in names)

    start = table("park", "lake", rules=rules_with(play_rule(react=react)), money=5)
    game = place(place(start, "G1"), "G4", player=1)
    before, after = start.view(None).boards, game.view(None).boards
    assert seen == {
        0: (after[0], 3, (after[0], before[1]), (3, 5), 1, 1, "star"),
        1: (after[1], 3, (before[0], after[1]), (5, 3), 1, 1, "star"),
    }


def test_at_the_start_of_a_round_no_seat_sees_anothers_reaction():
    def levy(context, event):
        return [Earn(sum(context.all_money))] if event.type == "round_started" else []

    assert sub.new_game(3, variant=rules_with(play_rule(react=levy))).view(None).money == (8, 8, 8)


def test_a_race_that_two_win_in_one_turn_pays_both():
    def race(context, event):
        others = [each for seat, each in enumerate(context.all_boards) if seat != context.player]
        if event.type == "zone_placed" and not any(each.zones for each in others):
            yield Award(5)

    game = table("", "", "", rules=rules_with(play_rule(react=race)), money=9)
    game = play(place(place(game, "A1"), "A1", player=1), Discard(2, "civic"))
    game = place(game, "A1", "luxury", player=2)
    assert [sheet["awards"] for sheet in game.scores()] == [5, 5, 0]


def test_a_cards_rule_binds_its_seat_alone_and_is_asked_last():
    free = card("free", rule=play_rule("own", price=lambda *_: 0))
    rules = rules_with(free, card(), play_rule(price=lambda *_: 1))
    game = table("card: test:card", "card: test:free", rules=rules)
    for view in (game.view(0), game.view(1)):
        assert view.price(sub.PlaceZone(view.player, "civic", "A2")) == 1 - view.player
    assert place(place(game, "A2"), "A2", player=1).view(None).money == (1, 2)


def test_rules_read_terrain():
    fen = sub.BoardLayout(id="test:fen", diagram="star-2@marsh star-2 tree+2@hill\nhighway: rim")
    assert list(map(fen.terrain, fen.parcels)) == ["marsh", None, "hill"]
    assert fen != sub.BoardLayout(id=fen.id, diagram=fen.diagram.replace("@marsh", "@heath"))
    with pytest.raises(sub.InvalidArgument):
        fen.terrain("B1")
    rule = play_rule(forbid=lambda context, _, at: context.board.layout.terrain(at))
    game = table("", rules=rules_with(fen, rule))
    assert {getattr(each, "at", None) for each in game.legal_actions(0)} == {"A2", None}
