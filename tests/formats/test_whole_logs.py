"""A log brings its game back whole, needs only what that used, and is never rescored in silence."""

import json
import pickle
from functools import partial

import guilds
import pytest
from attrs import evolve
from guilds import CODE, GUILDS
from helpers import BASE_ONLY, card, invalid, log_of, random_game, variant

import subdivision_core as sub
from subdivision_core.base import scoring

GAME = random_game(2, seed=1, variant=GUILDS)
CARDS = [*guilds.MASTERS, *guilds.GOALS, *guilds.NEWS]


def held_in(game):
    return {id for state in game.states() for seat in state.players for id in seat.cards}


def with_cards(*cards):
    return BASE_ONLY.extended(guilds.GIFT, guilds.CUSTOM, *cards)


@pytest.mark.parametrize("seed", [2**53 - 1, 2**53 + 1, -(2**70) - 1, 2**1024 - 1])
def test_a_seed_survives_a_trip_through_javascript(seed):
    text = sub.dumps(sub.new_game(1, seed=seed))
    rounded = json.loads(text, parse_int=lambda digits: int(float(digits)))
    assert sub.loads(json.dumps(rounded)).seed == seed


def test_the_least_seed_that_rounds_opens_as_a_float():
    log = log_of(sub.new_game(1, seed=2**53 + 1)) | {"seed": float(2**53 + 1)}
    assert sub.loads(json.dumps(log)).seed is None


@pytest.mark.parametrize("secrets", [True, False])
def test_a_changed_rule_does_not_rescore_an_unfinished_log_in_silence(secrets):
    def town(points):
        score = partial(scoring.highway, points=points)
        toll = sub.ScoringRule(id="test:toll", category="highway", score=score)
        return variant().with_scoring(toll, replacing="highway")

    text = sub.dumps(random_game(variant=town(4), actions=20), secrets=secrets)
    error = invalid(sub.loads, text, registry=BASE_ONLY.extended(town(9)))
    assert (error.path, "without a new revision" in str(error)) == ("$.scores[0].highway", True)


def test_a_house_variant_comes_back_whole():
    tiles = ["mixed-use", "boom-town", "promenade", "surplus"]
    house = variant(bonus_tiles=tiles, min_players=2, max_players=6, boards=["crosstown"])
    game = random_game(variant=house.with_zone("civic", colour="#000000", icon="C"), actions=5)
    again = sub.loads(sub.dumps(game), registry=BASE_ONLY)
    assert again == game
    assert sub.new_game(6, seed=5, variant=again.rules) == sub.new_game(
        6, seed=5, variant=game.rules
    )


def test_tickets_survive():
    game = GAME.at(1).undo(seat := GAME.actions[0].player)
    assert sub.loads(sub.dumps(game), registry=CODE).ticket(seat) == game.ticket(seat) == 2
    assert invalid(sub.loads, log_of(game) | {"undone": [1]}, registry=CODE).path == "$.undone"


def test_cards_that_nobody_held_may_change_or_be_missing():
    held = [each for each in CARDS if each.id in held_in(GAME)]
    changed = [evolve(each, revision=2) for each in CARDS if each not in held]
    text = sub.dumps(GAME)
    assert sub.loads(text, registry=with_cards(*held, *changed)).scores() == GAME.scores()
    loaded = pickle.loads(pickle.dumps(sub.loads(text, registry=with_cards(*held))))
    assert (loaded, loaded.scores(), sub.dumps(loaded)) == (GAME, GAME.scores(), text)
    position = sub.loads_position(sub.dumps(GAME.position()), registry=with_cards(*held))
    assert position == GAME.position()


def test_a_missing_card_still_puts_awards_on_the_sheet():
    cards = card("plain"), card("rich", rule=guilds.rule("rich", each_turn=guilds.windfall))
    game = random_game(1, variant=variant(rounds=1, cards=cards), cards=["test:plain"])
    assert sub.loads(sub.dumps(game), registry=with_cards(cards[0])).scores() == game.scores()


@pytest.mark.parametrize("id", sorted(held_in(GAME)))
def test_a_card_that_was_held_is_needed(id):
    others = [each for each in CARDS if each.id != id]
    changed = next(evolve(each, revision=2) for each in CARDS if each.id == id)
    for cards, words in ((others, "is code that is not here"), ([*others, changed], "has changed")):
        error = invalid(sub.loads, sub.dumps(GAME), registry=with_cards(*cards))
        assert f"the card {id!r} {words}" in str(error)
        assert (error.names, [*error.scores]) == (GAME.names, log_of(GAME)["scores"])


def test_a_missing_card_that_acts_at_once_is_named_too():
    game = sub.new_game(1, variant=variant(cards=guilds.MASTERS[2:]), cards=["guilds:banker"])
    for read, stored in ((sub.loads, game), (sub.loads_position, game.position())):
        error = invalid(read, sub.dumps(stored), registry=with_cards(guilds.MASTERS[3]))
        assert error.path == '$.content.cards["guilds:banker"]'


def test_a_missing_card_that_comes_up_later_stops_the_game():
    later = GAME.deal.decks["guilds:news"][1][0][0]
    registry = with_cards(*(each for each in CARDS if each.id != later))
    game = sub.loads(sub.dumps(GAME.at(3)), registry=registry)
    with pytest.raises(sub.PluginError, match=f"{later!r} is code that is not here"):  # noqa: PT012
        for action in GAME.actions[3:]:
            game = game.play(action)
        game.scores()


def test_a_bonus_tile_that_was_not_drawn_needs_no_measure():
    tiles = [
        sub.BonusTile(id=f"test:t{n}", round=2, measure=lambda _: 1, at_least=1, points=n)
        for n in (1, 2)
    ]
    game = random_game(1, variant=variant(rounds=2, bonus_tiles=tiles))
    drawn, other = sorted(tiles, key=lambda tile: tile.id not in game.deal.bonus_tiles)
    assert sub.loads(sub.dumps(game), registry=BASE_ONLY.extended(drawn)) == game
    assert drawn.id in str(invalid(sub.loads, log_of(game), registry=BASE_ONLY.extended(other)))


@pytest.mark.parametrize(
    ("changed", "path"),
    [
        (GUILDS.with_counter("favour", 2), ".counters.favour"),
        (GUILDS.with_deck(evolve(GUILDS.decks[1], draw=3)), '.decks["guilds:goals"].draw'),
    ],
)
def test_a_changed_counter_or_deck_is_named(changed, path):
    error = invalid(sub.loads, sub.dumps(GAME), registry=BASE_ONLY.extended(changed))
    assert error.path == f"$.content.variant.changes{path}"
