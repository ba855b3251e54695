import json
import random
from collections import Counter

import pytest
from helpers import DATA, place, play, table

import subdivision_core as sub
from subdivision_core import events

GAME = sub.load(DATA / "conformance" / "games" / "4p-ring-road-commercial.json")
ALL = [event for game in GAME.history() for event in game.events()]


def test_a_placement_tells_its_price_income_and_activations():
    caused = sub.events_of(table("lake . civ", "").state, sub.PlaceZone(0, "luxury", "A2"))
    assert caused == (
        events.MoneyPaid("Ada pays $2.", 0, 2),
        events.ZonePlaced("Ada places a luxury zone on A2.", 0, "luxury", "A2"),
        events.IncomeEarned("Ada earns $1 from the lake on A1.", 0, 1, ("A1",)),
        events.ZonesActivated("Ada activates civic A3.", 0, ("A3",)),
    )


def test_the_game_opens_and_closes():
    assert [event.type for event in GAME.at(0).events_for(0)] == ["round_started", "die_rolled"]
    totals = tuple(sheet.total for sheet in GAME.scores())
    assert (ALL[-1].type, ALL[-1].totals, ALL[-1].winners) == ("game_over", totals, GAME.winners)
    counts = Counter(event.type for event in ALL)
    assert (counts["die_rolled"], counts["hands_passed"], counts["round_started"]) == (16, 12, 4)


def test_events_account_for_every_dollar():
    kinds = Counter()
    for path in sorted((DATA / "conformance" / "games").iterdir()):
        final = sub.load(path)
        purses = [2] * len(final.names)
        for game in final.history():
            for event in game.events():
                kinds[type(event).__name__] += 1
                assert json.loads(json.dumps(event.to_dict())) == event.to_dict()
                assert event.text.endswith(".")
                if hasattr(event, "amount"):
                    purses[event.player] += (
                        -event.amount if event.type == "money_paid" else event.amount
                    )
            assert purses == [player.money for player in game.state.players]
    only_by_code = "ImprovementRemoved PointsAwarded OptionTaken CounterChanged ZonePut OfferOpened"
    only_by_code += " EffectsSent CardDrawn CardKept"
    assert set(kinds) == set(events.__all__) - {"Event", *only_by_code.split()}


def test_a_seat_hears_of_the_others_when_the_turn_ends_but_not_what_they_discarded():
    game = place(table("", "civ", ""), "A2", player=1)
    assert game.events_for(0) == ()
    game = play(game, sub.EndTurn(1))
    assert [event.type for event in game.events_for(None)] == ["player_finished"]
    game = play(game, sub.Discard(2, "luxury"), sub.Discard(0, "civic"))
    told = game.events_for(0)
    assert [(event.player, event.zone) for event in told if hasattr(event, "zone")] == [
        (0, "civic"),
        (1, "civic"),
        (2, None),
    ]
    assert "luxury" not in repr(told)
    with pytest.raises(sub.InvalidArgument):
        game.events_for(3)


def test_a_seat_hears_of_everything_exactly_once():
    heard = [event for game in GAME.history() for event in game.events_for(1)]
    assert Counter(event.type for event in heard) == Counter(event.type for event in ALL)


@pytest.mark.parametrize("seat", [0, 2, None])
def test_a_client_that_replaces_from_a_step_on_ends_up_right_across_undo(seat):
    game, chance = sub.new_game(3, seed=4), random.Random(seat or 0)
    held, step, undone = [], 0, 0
    while not game.is_over:
        last = game.previous
        if last and last.state.step == game.state.step and chance.random() < 0.2:
            game, undone = game.undo(game.last_action.player), undone + 1
        else:
            game = game.play(chance.choice(game.legal_actions(chance.choice(game.to_act))))
        if game.is_over or chance.random() < 0.3:
            held = [each for each in held if each.step < step] + [*game.events_since(seat, step)]
            step = game.state.step
    assert undone > 10
    assert held == [event for each in game.history() for event in each.events_for(seat)]


def test_events_since_a_step_hold_no_secret_and_nothing_earlier():
    game = play(table("", ""), sub.Discard(1, "luxury"))
    assert [each.type for each in game.events_since(0, 0)] == ["die_rolled", "player_finished"]
    assert "luxury" in repr(game.events_since(1, 0))
    game = game.play(sub.Discard(0, "civic"))
    assert "luxury" not in repr(game.events_since(0, 0) + game.events_since(None, -5))
    assert [each.type for each in game.events_since(0, 1)] == ["hands_passed", "die_rolled"]
    assert game.events_since(0, 2) == ()


def test_an_illegal_action_has_no_events():
    with pytest.raises(sub.IllegalAction):
        sub.events_of(GAME.state, sub.EndTurn(0))
