"""Logs and positions with rules as code, comments and starts."""

import json
import random

import fen
import guilds
import pytest
from attrs import evolve
from fen import REGISTRY, RULES
from guilds import CODE
from helpers import BASE_ONLY, EXAMPLES, invalid, log_of, random_game, variant

import subdivision_core as sub

GAME = random_game(3, seed=1, variant=RULES, cards=["town:dole", "town:park", None])
PLAIN = random_game(2, seed=2)
DIAGRAM = 'boards.{}.diagram = "{}\\nhighway: rim"\n'
BOX = sub.load_content(EXAMPLES / "my-box.toml")


def played_on(game, seed=0):
    chance = random.Random(seed)
    while not game.is_over:
        game = game.play(chance.choice(game.legal_actions(chance.choice(game.to_act))))
    return game


def content(text):
    return sub.loads_content(f"version = 1\n{text}")


@pytest.mark.parametrize(
    "chosen",
    [
        variant().with_zone("civic", ability=fen.TRADE),
        variant().with_play_rule(fen.LAW),
        variant().with_cards(*fen.CARDS),
        variant().with_tie_break(fen.RICHEST),
        variant(target=0),
        variant(boards=[fen.FEN]),
        variant().with_bonus_tiles(fen.MEDAL),
        content("extends = 'base'"),
        content("add = 'nest-egg'"),
        content(DIAGRAM.format("a", "star-1") + DIAGRAM.format("unplayed", "star-1@fen")),
        sub.loads_content("version = 2"),
        guilds.GUILDS,
    ],
)
def test_any_content_comes_back_with_only_its_code(chosen):
    game = random_game(2, variant=chosen, registry=REGISTRY)
    text = sub.dumps(game)
    assert json.loads(text)["version"] == 3
    assert sub.loads(text, registry=REGISTRY.extended(guilds.GUILDS)) == game
    loaded = sub.loads(text, registry=CODE)
    assert (loaded, sub.dumps(loaded)) == (game, text)


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        (evolve(fen.TRADE, revision=2), "ability 'town:trade'"),
        (evolve(fen.LAW, revision=2), "play rule 'town:law'"),
        (evolve(fen.RICHEST, revision=2), "tie-break 'town:richest'"),
        (evolve(fen.CARDS[1], secret=False), "card 'town:park'"),
        (evolve(fen.DOLE, rule=evolve(fen.DOLE.rule, revision=2)), "card 'town:dole'"),
        (evolve(fen.TOWN, target=11), "variant 'town:town'"),
        (evolve(fen.FEN, diagram=fen.FEN.diagram.replace("hill", "bog")), "board 'town:fen'"),
    ],
)
def test_a_changed_item_is_named(changed, words):
    error = invalid(sub.loads, sub.dumps(GAME), registry=REGISTRY.extended(changed))
    assert f"the {words} has changed" in str(error)


def test_a_plugin_may_gain_a_card_or_a_tile_with_points():
    more = fen.goal("civic")
    grown = REGISTRY.extended(more, fen.TOWN.with_cards(more))
    assert sub.loads(sub.dumps(GAME), registry=grown).scores() == GAME.scores()
    text = sub.dumps(random_game(variant=variant()))
    grown = REGISTRY.extended(variant().with_bonus_tiles(fen.MEDAL))
    assert sub.loads(text, registry=grown) == random_game(variant=variant())


def test_comments_come_back():
    game = PLAIN.with_comment(0, 'Bold! "<b>" 好\n').with_comment(7, "")
    log = log_of(game)
    assert log["actions"][7]["comment"] == ""
    assert log_of(PLAIN.with_comment(0, "x").with_comment(0, None)) == log_of(PLAIN)
    assert sub.loads(sub.dumps(game)).comments == game.comments
    misspelt = log | {"actions": [log["actions"][0] | {"coment": ""}]}
    assert "did you mean 'comment'" in str(invalid(sub.loads, misspelt))
    log["actions"][3]["comment"] = 3
    assert invalid(sub.loads, log).path == "$.actions[3].comment"
    log["actions"][3]["comment"] = "x" * 4_000_000
    assert isinstance(invalid(sub.loads, log), sub.LimitExceeded)


def test_a_game_made_from_a_later_state_has_no_log():
    with pytest.raises(sub.InvalidArgument, match="middle of play"):
        sub.dumps(sub.Game(PLAIN.at(9).state))


@pytest.mark.parametrize(
    "game",
    [
        PLAIN,
        GAME,
        random_game(2, seed=3, variant=guilds.GUILDS),
        random_game(1, variant=BOX),
        random_game(1, variant=variant(starting_money=10**6, zones=variant().zones[::-1])),
    ],
    ids=["base", "town", "guilds", "content file", "house"],
)
def test_any_position_is_written_read_and_played_on(game):
    for n, each in [*enumerate(game.history())][::5]:
        position = sub.loads_position(sub.dumps(each.position()), registry=CODE)
        assert position == each.position()
        started = sub.new_game(len(game.names), start=position, seed=n)
        later = played_on(started) if n % 40 == 0 else started
        text = sub.dumps(later)
        loaded = sub.loads(text, registry=CODE)
        assert (sub.dumps(loaded), loaded.scores()) == (text, later.scores())
        assert sub.loads_position(sub.dumps(later.position()), registry=CODE) == later.position()


def test_a_starts_zones_are_extra_to_the_box():
    tiles = dict.fromkeys(PLAIN.rules.layout.parcels[:16], "civic")
    start = sub.loads_position(
        json.dumps(
            {"board": "ring-road", "tiles": tiles, "money": 2, "hand": ["civic"] * 2, "turn": 4}
        )
    )
    game = sub.new_game(1, start=start)
    game = game.play(sub.PlaceZone(0, "civic", "G4"))
    assert sub.loads_position(sub.dumps(game.position())) == game.position()
    assert sub.loads(sub.dumps(game)) == game


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"round": 5}, "$.round", "rounds 1 to 4"),
        ({"die": "stra"}, "$.die", "did you mean 'star'"),
        ({"hand": ["civic"]}, "$.hand", "holds 5 zones"),
        ({"card": "town:park"}, "$.card", "not a card"),
        ({"turn": 2, "pending": [{"source": "a1"}]}, "$.pending", "no zone with an ability"),
        ({"bonus_tiles": [None, "nest-egg", None]}, "$.bonus_tiles[1]", "round 3"),
        ({"awards": 1.5}, "$.awards", "whole number"),
    ],
)
def test_a_fault_in_a_position_or_a_start(changes, path, words):
    position = {"board": "ring-road", "tiles": {}} | changes
    error = invalid(sub.loads_position, position)
    assert (error.path, words in str(error)) == (path, True)
    error = invalid(sub.loads, log_of(sub.new_game(1)) | {"version": 2, "start": position})
    assert (error.path[:7], words in str(error)) == ("$.start", True)


def test_a_start_must_agree_with_its_log():
    log = log_of(sub.new_game(2, start=PLAIN.at(20).position()))
    other = next(face for face in PLAIN.rules.variant.die if face != log["start"]["die"])
    assert "disagrees" in str(invalid(sub.loads, log | {"start": log["start"] | {"die": other}}))
    assert "not the log's" in str(invalid(sub.loads, log | {"players": ["Ada"]}))
    assert sub.loads(json.dumps(log | {"players": ["A", "B"]})).start.names == ("A", "B")


def test_a_house_position_needs_nothing_installed():
    position = random_game(1, variant=variant(turns=3), actions=4).position()
    for registry in (BASE_ONLY, BASE_ONLY.extended(variant(turns=2))):
        assert sub.loads_position(sub.dumps(position), registry=registry) == position
