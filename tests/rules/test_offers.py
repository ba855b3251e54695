"""Counters, costs, offers and sent effects, rule by rule."""

import pytest
from helpers import money, place, play, play_rule, refused, rules_with, table, targets, variant

import subdivision_core as sub
from subdivision_core import Activate, Award, Choose, Count, Earn, Offer, Pay, Put, PutZone, Send
from subdivision_core.testing import game_from_diagram

TAKE = Choose(0, "test:offer", "do")


def offer(*effects, id="test:offer", at=None):
    def options(context, source):
        return [sub.Option("do", at, effects)]

    return sub.Ability(id=id, text="An offer.", choices=["do"], options=options)


def on(kind, *effects):
    return play_rule(kind.replace("_", "-"), react=lambda _, event: effects * (event.type == kind))


def each_turn(*effects):
    return play_rule("each-turn", each_turn=lambda _: effects)


def game_with(*content, diagrams=("", ""), offers=(), **changes):
    """A game whose first turn is about to begin."""
    rules = rules_with(*content, abilities=offers, counters={"coal": 1}, **changes)
    settings = "\nhand: civic luxury residential commercial\ndie: star"
    return game_from_diagram(*(each + settings for each in diagrams), rules=rules)


def own(game, seat=0):
    return game.state.players[seat]


def test_an_offer_is_taken_once_before_or_after_the_zone():
    game = game_with(each_turn(Offer("test:offer")), offers=[offer(Earn(3))])
    before, after = place(game.play(TAKE), "A1"), place(game, "A1").play(TAKE)
    assert own(before) == own(after)
    assert (money(before), before.to_act, after.to_act) == (5, (1,), (1,))
    assert refused(game.play(TAKE), TAKE).code == "not_offered"


def test_a_turn_waits_for_an_offer_only_while_it_has_a_legal_option():
    game = game_with(each_turn(Offer("test:offer")), offers=[offer(Pay(2))])
    assert refused(game, sub.EndTurn(0)).code == "must_play_zone"
    assert place(game, "A1").legal_actions(0) == [TAKE, sub.EndTurn(0)]
    assert place(game, "A1").play(sub.EndTurn(0)).events()[0].offers == ("test:offer",)
    assert place(game, "A2").to_act == (1,)


def test_an_offer_that_cannot_be_met_yet_stays_open():
    game = game_with(each_turn(Offer("test:offer")), offers=[offer(Pay(4))])
    assert game.view(0).offers == (sub.OpenOffer("test:offer", None, False, ()),)
    assert money(play(game, sub.Discard(0, "civic"), TAKE)) == 0


def test_a_required_offer_comes_first_or_lapses():
    game = game_with(each_turn(Offer("test:offer", required=True)), offers=[offer(Pay(1))])
    assert game.legal_actions(0) == [TAKE]
    assert refused(game, sub.Discard(0, "civic")).details["sources"] == ["test:offer"]
    lapsed = game_with(each_turn(Offer("test:offer", required=True)), offers=[offer(Pay(3))])
    assert lapsed.play(sub.Discard(0, "civic")).to_act == (1,)


@pytest.mark.parametrize("required", [False, True])
def test_no_offer_breaks_into_a_build_that_must_be_finished(required):
    rule = on("improvement_built", Offer("test:offer", required=required))
    game = place(game_with(rule, diagrams=(". ind", ""), offers=[offer(Earn(1))]), "A1")
    game = game.play(sub.Build(0, "road", "A2", "A3"))
    assert refused(game, TAKE).code == "must_finish_building"
    assert TAKE in game.play(sub.Build(0, "road", "A2", "A4")).legal_actions(0)


def test_an_ability_is_offered_once_in_a_step():
    again = offer(Earn(1), Offer("test:offer"))
    game = game_with(each_turn(Offer("test:offer")), offers=[again])
    assert refused(game, TAKE).code == "cannot_apply"


def test_an_activation_before_the_zone_waits_and_is_not_doubled():
    game = game_with(each_turn(Activate("A2")), diagrams=(". res", ""))
    school = sub.Build(0, "school", "A2", "A3")
    assert (game.view(0).must_play_zone, game.view(0).pending[0].targets) == (True, ())
    assert refused(game, school).code == "must_play_zone"
    assert place(game, "A1").play(school).to_act == (1,)
    assert school in game.play(sub.Discard(0, "civic")).legal_actions(0)


def test_put_zone_has_income_on_an_empty_parcel_and_activates_nothing():
    heard = play_rule(react=lambda _, event: [Award(1)] * (event.type == "zone_placed"))
    game = game_with(heard, each_turn(PutZone("civic", "A2")), diagrams=("lake . res", ""))
    assert (own(game).board.tile("A2"), money(game), own(game).awards) == ("civic", 3, 0)
    assert game.view(0).pending == ()


def test_put_zone_replaces_a_zone_whose_activation_lapses_but_no_improvement():
    rule = on("zone_placed", PutZone("luxury", "A2"), PutZone("luxury", "A3"))
    game = place(game_with(rule, diagrams=(". res lake", "")), "A1")
    assert own(game).board.tiles == {"A1": "civic", "A2": "luxury", "A3": "lake"}
    assert (game.to_act, money(game)) == ((1,), 2)


def test_a_cost_is_due_on_top_of_the_price_and_for_effects_too():
    rule = play_rule(cost=lambda *_: [Pay(1), Count("coal", -1)])
    game = game_with(rule, on("zone_placed", Put("park", "G1")))
    assert [game.view(0).price(sub.PlaceZone(0, "civic", at)) for at in ("A1", "A2")] == [1, 3]
    assert refused(game, sub.PlaceZone(0, "civic", "A2")).details["price"] == 3
    placed = own(place(game, "A1"))
    assert (placed.money, placed.counters, placed.board.tiles) == (1, {"coal": 0}, {"A1": "civic"})


@pytest.mark.parametrize(("money", "first"), [(1, set()), (3, {"B1", "C3"}), (4, None)])
def test_two_roads_are_begun_only_if_both_can_be_paid_for(money, first):
    def toll(_, kind, at):
        return (
            [Pay(1 if at == "B1" else 2)]
            if kind == "road" and at in ("B1", "C3")
            else ([Pay(3)] if kind == "road" else [])
        )

    start = table("ind . civ", money=money + 2, rules=rules_with(play_rule(cost=toll)))
    game = place(start, "A2")
    everywhere = targets(place(table("ind . civ"), "A2"), "A1")
    builds = [each for each in game.legal_actions(0) if getattr(each, "improvement", "") == "road"]
    assert {each.at for each in builds} == (everywhere if first is None else first)
    for build in builds:
        begun = game.play(build)
        assert own(begun.play(begun.legal_actions(0)[0])).board.count("road") == 2


def test_each_turn_follows_the_round_and_knows_the_roll():
    def earn(context):
        yield Award(context.money, context.die)

    game = game_with(play_rule("b", each_turn=earn), on("round_started", Earn(1)))
    assert game.scores()[0].explain("awards") == (sub.ScoreItem(3, note="star"),)


def test_sent_effects_arrive_by_senders_seat_as_the_step_ends():
    def send(context, event):
        if event.type == "zone_discarded" and context.player < 2:
            yield Send(2, [Pay(3), Award(context.player + 1)])

    game = game_with(play_rule(react=send), diagrams=[""] * 3)
    game = play(game, sub.Discard(1, "civic"), sub.Discard(0, "civic"))
    assert own(game, 2).awards == 0
    ended = game.play(sub.Discard(2, "civic"))
    assert (own(ended, 2).money, own(ended, 2).awards) == (1, 1)
    assert [e.source for e in ended.events_for(None) if e.type == "points_awarded"] == ["test:rule"]


def test_sent_effects_count_for_the_bonus_and_the_end_and_cause_no_reaction():
    rule = on("zone_discarded", Send(0, [Earn(10), Put("park", "G1")]))
    tile = sub.BonusTile(id="test:t", round=2, measure=lambda c: c.money, at_least=14, points=1)
    changes = {"rounds": 2, "turns": 1}
    game = game_with(rule, on("improvement_built", Award(9)), tile, diagrams=[""], **changes)
    game = game.play(sub.Discard(0, "civic"))
    assert (own(game).awards, own(game).board.tiles) == (1, {"G1": "park"})
    assert game.play(game.legal_actions(0)[-1]).scores()[0]["money"] == 13


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (Count("cole", 1), "no counter 'cole'; did you mean 'coal'"),
        (Count("coal", 10**7), "a whole number from"),
        (PutZone("park", "A1"), "no zone 'park'"),
        (Offer("test:other"), "with_ability"),
        (Offer("test:offer", "Z9"), "no parcel 'Z9'"),
        (Send(2, []), "no seat 2"),
        (Send(1, [Activate("A1")]), "Activate cannot be sent"),
        (Send(1, [Offer("test:offer")]), "Offer cannot be sent"),
        (Send(1, [Send(0, [])]), "Send cannot be sent"),
        (Send(1, ["money"]), "not an effect"),
    ],
)
def test_a_mistake_names_its_rule(effect, words):
    with pytest.raises(sub.PluginError, match=f"test:each-turn.*{words}"):
        game_with(each_turn(effect), offers=[offer()])


def test_sent_effects_have_a_limit():
    with pytest.raises(sub.PluginError, match="'test:each-turn' sends too much") as caught:
        game_with(each_turn(*[Send(1, [Earn(1)] * 3000)] * 2))
    assert isinstance(caught.value, sub.LimitExceeded)


def test_a_cost_is_only_pay_and_count():
    game = table("", rules=rules_with(play_rule(cost=lambda *_: [Earn(1)])))
    with pytest.raises(sub.PluginError, match=r"test:rule.*made of Pay and Count"):
        game.legal_actions(0)


@pytest.mark.parametrize(
    ("counters", "words"),
    [
        ({"Coal": 0}, "lower-case"),
        ({"coal": -1}, "starts at 0"),
        ({f"c{n}": 0 for n in range(65)}, "at most 64"),
    ],
)
def test_a_counter_that_makes_no_sense(counters, words):
    with pytest.raises(sub.InvalidContent, match=words):
        variant(counters=counters)


def test_what_a_rule_is_given_never_depends_on_the_language():
    def by_words(context, event):
        yield Award(len(event.text), sub.translate("{kind:term}", kind="park"))

    rules = rules_with(play_rule(react=by_words))
    english = place(table("", rules=rules), "A1")
    with sub.language("zh-TW"):
        assert place(table("", rules=rules), "A1").state == english.state
