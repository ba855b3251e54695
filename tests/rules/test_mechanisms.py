"""Mechanisms from expansions of similar games. Each function here makes a variant with one."""

import ast
import inspect
import json

import pytest
from helpers import play, random_game, refused

import subdivision_core as sub
from subdivision_core.base import BASE, scoring
from subdivision_core.testing import game_from_diagram

TOWN = BASE.derive(id="town:town")


def second_resource():
    def quarry(context, event):
        if event.type == "zone_placed" and event.zone == "industrial":
            yield sub.Count("stone", 2)

    def masonry(context, kind, at):
        if kind == "school":
            yield sub.Count("stone", -1)

    text = "Industry gives 2 stone, and a school costs 1."
    rule = sub.PlayRule(id="town:stone", text=text, react=quarry, cost=masonry)
    return TOWN.with_counter("stone").with_play_rule(rule)


def once_a_game():
    def grant(context, source):
        yield sub.Option("grant", None, [sub.Count("grants", -1), sub.Earn(5)])

    power = sub.Ability(id="town:grant", text="Take $5, once.", choices=["grant"], options=grant)
    rule = sub.PlayRule(id="town:grant", text=power.text, each_turn=lambda _: [sub.Offer(power)])
    return TOWN.with_counter("grants", start=1).with_ability(power).with_play_rule(rule)


def race():
    def finish(context, event):
        if event.type == "improvement_built" and event.height == 3 and not context.counters["won"]:
            ahead = sum(context.of(seat).counters["won"] for seat in range(len(context.all_boards)))
            yield sub.Count("won", 1)
            if ahead < 2:
                yield sub.Award([8, 4][ahead], "a finished school")

    text = "The first to finish a school scores 8, and the second 4."
    rule = sub.PlayRule(id="town:race", text=text, react=finish)
    return TOWN.with_counter("won").with_play_rule(rule)


def tax():
    def levy(context, kind, at):
        if kind in ("park", "school", "lake"):
            yield sub.Pay(1)

    return TOWN.with_play_rule(sub.PlayRule(id="town:tax", text="Building costs $1.", cost=levy))


def public_goals():
    def goal(kind):
        def score(context):
            if context.board.count(kind) == max(board.count(kind) for board in context.all_boards):
                yield sub.ScoreItem(5, context.board.parcels(kind))

        return sub.Card(id=f"town:most-{kind}", text=f"5 points for the most {kind}s.", score=score)

    goals = [goal(kind) for kind in ("park", "lake", "road", "school")]
    return TOWN.with_deck(sub.Deck(id="town:goals", cards=goals, to="table", draw=2))


def event_cards():
    def event(name, change):
        def price(context, zone, at, price):
            return max(price + change, 0)

        rule = sub.PlayRule(id=f"town:{name}", text=f"Prices change by ${change}.", price=price)
        return sub.Card(id=rule.id, text=rule.text, rule=rule)

    cards = [event("boom", 1), event("slump", -1), event("crash", -2), event("bubble", 2)]
    return TOWN.with_deck(sub.Deck(id="town:news", cards=cards, to="table", each="round"))


def goal(kind):
    def score(context):
        yield sub.ScoreItem(2 * context.board.count(kind))

    return sub.Card(id=f"town:{kind}s", text=f"2 points a {kind}.", score=score, secret=True)


def power_and_goal():
    def power(dollars):
        def wage(context):
            yield sub.Earn(dollars)

        rule = sub.PlayRule(id=f"town:wage-{dollars}", text=f"${dollars} a turn.", each_turn=wage)
        return sub.Card(id=rule.id, text=rule.text, rule=rule)

    powers = sub.Deck(id="town:powers", cards=[power(1), power(2)])
    goals = sub.Deck(id="town:goals", cards=[goal("park"), goal("lake")])
    return TOWN.with_deck(powers).with_deck(goals)


def keep_one_goal():
    goals = [goal(kind) for kind in ("park", "lake", "road", "school")]
    return TOWN.with_deck(sub.Deck(id="town:goals", cards=goals, draw=2, keep=1))


def second_die():
    def face(symbol):
        def price(context, zone, at, price):
            return 0 if context.board.layout.symbol(at) == symbol else price

        rule = sub.PlayRule(id=f"town:{symbol}", text=f"A {symbol} is free too.", price=price)
        return sub.Card(id=rule.id, text=rule.text, rule=rule)

    # With many copies of each face, one roll says next to nothing about the next.
    faces = [face(symbol) for symbol in BASE.die] * 100
    return TOWN.with_deck(sub.Deck(id="town:die", cards=faces, to="table", each="turn"))


def own_boards():
    def side(id):
        layout = sub.Registry.default().find(sub.BoardLayout, id)
        return sub.Card(id=f"town:{id}", text=f"You play on {id}.", board=layout)

    return TOWN.with_deck(sub.Deck(id="town:sides", cards=[side("ring-road"), side("crosstown")]))


def neighbours():
    def visit(context, source):
        left = (context.player + 1) % len(context.all_boards)
        yield sub.Option("pay", source, [sub.Pay(1), sub.Send(left, [sub.Earn(1)]), sub.Award(3)])
        if context.of(left).money:
            yield sub.Option("rob", source, [sub.Send(left, [sub.Pay(1)]), sub.Earn(1)])

    text = "Pay your left neighbour $1 for 3 points, or rob them of $1."
    ability = sub.Ability(id="town:visit", text=text, choices=["pay", "rob"], options=visit)
    return TOWN.with_zone("civic", ability=ability)


def teams():
    def partner(context):
        other = context.of((context.player + 2) % 4)
        for rule in ("parks", "sidewalks", "schools", "money", "highway", "parcels"):
            yield sub.ScoreItem(
                sum(item.points for item in getattr(scoring, rule)(other)), note=rule
            )

    text = "You also score all that the player opposite scores."
    rule = sub.ScoringRule(id="town:partner", category="partner", text=text, score=partner)
    return TOWN.derive(id="town:teams", min_players=4).with_scoring(rule)


def kept_discards():
    def store(context, event):
        if event.type == "zone_discarded":
            yield sub.Count(event.zone, 1)

    def unpack(context, source):
        for zone in context.counters:
            for at in context.board.empty:
                yield sub.Option(zone, at, [sub.Count(zone, -1), sub.Pay(2), sub.PutZone(zone, at)])

    zones = [zone.id for zone in BASE.zones]
    text = "Keep a discard face up. In a later turn you may pay $2 to put it anywhere."
    use = sub.Ability(id="town:store", text=text, choices=zones, options=unpack)
    rule = sub.PlayRule(
        id="town:store", text=text, react=store, each_turn=lambda _: [sub.Offer(use)]
    )
    variant = TOWN.derive(id=TOWN.id, counters=dict.fromkeys(zones, 0))
    return variant.with_ability(use).with_play_rule(rule)


def turning():
    def turn(context, at):
        yield sub.Option("turn", at, [sub.PutZone("turned", at)])

    def placed(context, event):
        if event.type == "zone_placed" and event.zone == "civic":
            yield sub.Offer(ability, event.at)

    ability = sub.Ability(id="town:turn", text="Turn it round.", choices=["turn"], options=turn)
    rule = sub.PlayRule(id="town:turn", text="You may turn a civic zone.", react=placed)
    turned = sub.ZoneKind(id="turned", per_player=0, builds="park", arrows=["W", "NE", "SE"])
    return TOWN.with_zone(turned).with_ability(ability).with_play_rule(rule)


def two_steps():
    def lift(context, source):
        for at in context.board.parcels("park"):
            yield sub.Option("lift", at, [sub.Offer(second, at, required=True)])

    def drop(context, source):
        for at in context.board.neighbours(source):
            yield sub.Option("drop", at, [sub.Remove(source), sub.Put("park", at)])

    first = sub.Ability(id="town:lift", text="Move a park 1 step.", choices=["lift"], options=lift)
    second = sub.Ability(id="town:drop", text="Where to?", choices=["drop"], options=drop)
    return TOWN.with_zone("civic", ability=first).with_ability(second)


def scenario():
    variant = TOWN.derive(id="town:rescue", target=60, max_players=1)
    table = {"board": "ring-road", "round": 3, "money": 4, "rows": ["res sch2 . .", "lake lake"]}
    return sub.new_game(1, seed=1, start=sub.loads_position(json.dumps(table), variant=variant))


def campaign(last):
    players = [{"tiles": {}, "money": 2, "counters": seat.counters} for seat in last.state.players]
    table = json.dumps({"board": last.rules.layout.id, "players": players})
    return sub.new_game(last.names, start=sub.loads_position(table, variant=last.rules))


def no_passing():
    return TOWN.derive(id="town:own-hands", passing=["none"])


VARIANTS = [
    *(second_resource, once_a_game, race, tax, public_goals, event_cards, power_and_goal),
    *(keep_one_goal, second_die, own_boards, neighbours, teams, kept_discards, turning, two_steps),
    no_passing,
]


def table(variant, *diagrams, hand="luxury"):
    return game_from_diagram(
        *(f"{each}\nhand: {hand}\ndie: star" for each in diagrams), rules=variant
    )


PLACE = sub.PlaceZone(0, "luxury", "A1")


@pytest.mark.parametrize("mechanism", [*VARIANTS, scenario, campaign])
def test_each_is_short_and_public(mechanism):
    source = inspect.getsource(mechanism)
    assert len(source.splitlines()) <= 25
    attributes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
    assert not [node.attr for node in attributes if node.attr.startswith("_")]


@pytest.mark.parametrize("mechanism", VARIANTS)
def test_each_plays_to_the_end_and_comes_back_from_its_log(mechanism):
    variant = mechanism()
    game = random_game(max(variant.min_players, 2), variant=variant)
    assert sub.loads(sub.dumps(game), registry=sub.Registry([variant], installed=False)) == game
    assert game.is_over


def test_a_second_resource_pays_for_builds():
    school = sub.Build(0, "school", "A2", "A3")
    without = table(second_resource(), ". res civ", "").play(PLACE)
    assert without.to_act == (1,)
    game = table(second_resource(), ". res", hand="industrial").play(
        sub.PlaceZone(0, "industrial", "A1")
    )
    assert game.play(school).view(0).own.counters == {"stone": 1}


def test_a_once_a_game_power_is_gone_once_used():
    grant = sub.Choose(0, "town:grant", "grant")
    game = table(once_a_game(), "").play(grant).play(PLACE)
    assert (game.state.turn, game.view(0).own.money) == (2, 7)
    assert refused(game, grant).details == {
        "counter": "grants",
        "needed": 1,
        "name": "Player 1",
        "value": 0,
    }


def test_a_race_pays_first_and_second_and_only_once():
    def finishing(game, seat):
        zone = game.view(seat).hand[0]
        return play(game, sub.PlaceZone(seat, zone, "A1"), sub.Build(seat, "school", "A2", "A3"))

    def passing(game, *seats):
        return play(game, *(sub.Discard(seat, game.view(seat).hand[0]) for seat in seats))

    game = table(race(), *[". res sch2"] * 3)
    for seat in range(3):
        game = passing(finishing(game, seat), *{0, 1, 2} - {seat})
    assert [player.awards for player in game.state.players] == [8, 4, 0]
    again = table(race(), ". res sch2\ncounters: won=1")
    assert finishing(again, 0).state.players[0].awards == 0


def test_a_tax_cannot_be_dodged():
    park = sub.Build(0, "park", "A2", "A3")
    game = table(tax(), ". civ").play(PLACE)
    assert (game.view(0).price(park), game.play(park).view(0).own.money) == (1, 1)
    assert table(tax(), ". civ\nmoney: 0").play(PLACE).state.turn == 2


def test_public_goals_are_the_same_for_all_and_judged_for_each():
    game = table(public_goals(), "park\ncard: town:most-park town:most-lake", "lake lake")
    assert game.view(None).cards_of(1) == ("town:most-park", "town:most-lake")
    assert [sheet["cards"] for sheet in game.scores()] == [5, 5]


def test_each_round_has_another_event():
    game = random_game(2, variant=event_cards())
    in_force = {(state.round, *state.players[0].cards) for state in game.states() if state.turn}
    assert len(in_force) == len({card for _, card in in_force}) == 4
    boom = table(event_cards(), "card: town:boom").view(0)
    assert boom.price(PLACE) == 1


def test_a_power_is_open_and_a_goal_is_not():
    game = sub.new_game(2, seed=1, variant=power_and_goal())
    (power, hidden), (_, own) = game.view(0).cards_of(1), game.view(1).cards_of(1)
    assert (game.view(0).money[1], hidden, own[:5]) == (2 + int(power[-1]), None, "town:")


def test_one_of_two_goals_is_kept_in_secret():
    game = sub.new_game(2, seed=1, variant=keep_one_goal())
    first, second = game.legal_actions(0)
    ends = [play(game, each, game.legal_actions(1)[0]) for each in (first, second)]
    assert [each.view(0).cards_of(0) for each in ends] == [(first.name,), (second.name,)]
    assert ends[0].view(1) == ends[1].view(1)
    assert ends[0].events_for(1) == ends[1].events_for(1)
    assert (ends[0].state.step, ends[0].state.turn) == (1, 1)


def test_a_second_die_makes_more_parcels_free():
    view = table(second_die(), "card: town:diamond").view(0)
    assert [view.price(sub.PlaceZone(0, "luxury", at)) for at in ("A1", "A2", "A3")] == [0, 0, 2]


def test_each_seat_has_its_own_board():
    game = table(own_boards(), "card: town:ring-road", "card: town:crosstown")
    assert [board.layout.id for board in game.view(None).boards] == ["ring-road", "crosstown"]
    assert [game.view(seat).price(sub.PlaceZone(seat, "luxury", "A4")) for seat in (0, 1)] == [2, 2]
    assert [game.view(seat).price(sub.PlaceZone(seat, "luxury", "C1")) for seat in (0, 1)] == [2, 0]
    assert [sheet["parcels"] for sheet in game.scores()] == [-58, -70]


@pytest.mark.parametrize(("choice", "money"), [("pay", (1, 5)), ("rob", (3, 3))])
def test_a_neighbour_is_paid_or_robbed_as_the_turn_ends(choice, money):
    game = play(table(neighbours(), ". civ", ""), PLACE, sub.Build(0, choice, "A2", "A2"))
    assert game.view(1).money == (2, 2)
    assert game.play(sub.Discard(1, "luxury")).view(1).money == money


def test_partners_have_equal_totals_and_win_together():
    game = random_game(4, variant=teams())
    totals = [sheet.total for sheet in game.scores()]
    assert totals[:2] == totals[2:] != totals[1:3]
    assert game.winners in ((0, 2), (1, 3))


def test_a_discard_is_kept_for_later():
    game = table(kept_discards(), "").play(sub.Discard(0, "luxury"))
    own = game.play(sub.Choose(0, "town:store", "luxury", "D4")).view(0).own
    assert (own.board.tiles, own.money, own.counters["luxury"]) == ({"D4": "luxury"}, 2, 0)


def test_a_turned_zone_has_other_arrows():
    game = table(turning(), "", hand="civic").play(sub.PlaceZone(0, "civic", "D4"))
    game = game.play(sub.Choose(0, "town:turn", "turn", "D4"))
    view = game.play(sub.PlaceZone(0, game.view(0).hand[0], "D5")).view(0)
    assert {"D3", "C4", "E4"} <= {*view.pending[0].targets} - {"D6"}
    assert "D6" not in view.pending[0].targets


def test_a_tile_is_moved_in_two_steps():
    game = play(table(two_steps(), ". civ . park"), PLACE, sub.Build(0, "lift", "A2", "A4"))
    assert refused(game, sub.EndTurn(0)).code == "must_choose"
    assert [action.at for action in game.legal_actions(0)] == ["A3", "B4", "B5"]
    assert game.play(sub.Choose(0, "town:drop", "drop", "B5")).view(0).own.board.parcels(
        "park"
    ) == ("B5",)


def test_a_scenario_begins_with_tiles_and_has_a_target():
    game = scenario()
    assert (game.state.round, game.view(0).own.board.height("A2")) == (3, 2)
    while not game.is_over:
        game = game.play(game.legal_actions(0)[-1])
    assert game.winners == ()


def test_a_campaign_carries_counters_on():
    first = random_game(2, variant=second_resource())
    second = campaign(first)
    assert second.view(0).counters == first.view(0).counters != ({"stone": 0},) * 2
    assert (second.state.round, second.view(0).own.board.tiles) == (1, {})


def test_hands_that_are_not_passed_stay():
    game = sub.new_game(2, seed=1, variant=no_passing())
    hands = [game.view(seat).hand for seat in (0, 1)]
    game = play(game, sub.Discard(0, hands[0][0]), sub.Discard(1, hands[1][0]))
    assert [game.view(seat).hand for seat in (0, 1)] == [hand[1:] for hand in hands]
    assert "hands_passed" not in [event.type for event in game.events()]
