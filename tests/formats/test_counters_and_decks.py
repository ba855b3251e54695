"""Counters and decks in content files, and positions that are typed or under way."""

import json

import guilds
import pytest
from guilds import GUILDS
from helpers import BASE_ONLY, invalid, random_game, variant

import subdivision_core as sub
from subdivision_core._cli.content_review import review
from subdivision_core.testing import game_from_diagram

REGISTRY = BASE_ONLY.extended(GUILDS)
BOX = """
add = ["guilds:custom", "guilds:gift"]
counters.Favour = 2

[decks."Town news"]
cards = ["guilds:dues", " Guilds:Calm", "guilds:calm"]
to = "Table"
each = "round"
"""
TUNED = "extends = 'guilds:guilds'\ncounters = {favour = 3, favor = 0}\ndecks.goals.draw = 3"


def content(text, version=3):
    return sub.loads_content(f"version = {version}\nid = 'home:box'\n{text}")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_of_any_version_sets_counters_and_makes_decks(version):
    game = random_game(variant=content(BOX, version), registry=REGISTRY, actions=20)
    made = game.rules.variant
    cards = ["guilds:dues", "guilds:calm", "guilds:calm"]
    assert made.decks == (sub.Deck("home:town-news", cards, to="table", each="round"),)
    assert (made.counters, made.abilities) == ({"favour": 2}, ("guilds:gift",))
    assert sub.loads(sub.dumps(game), registry=guilds.CODE) == game


def test_a_file_changes_the_counters_and_decks_that_it_extends():
    made = REGISTRY.rules(content(TUNED)).variant
    assert (made.counters["favour"], [deck.draw for deck in made.decks]) == (3, [1, 3, 1])


def test_verify_tells_of_counters_and_decks():
    assert {
        "adds to the abilities: guilds:gift",
        "adds the deck 'home:town-news': 3 cards, of which the table draws 1, each round",
        "adds the counter 'favour', which starts at 2",
    } <= {*review(content(BOX), REGISTRY)["details"]}
    told = review(content(TUNED), REGISTRY)
    assert {
        "changes decks.guilds:goals.draw from 2 to 3",
        "changes counters.favour from 1 to 3",
    } <= {*told["details"]}
    assert told["warnings"] == [
        "'favor' is a new counter; did you mean 'favour'?",
        "max_players is 4, but 'guilds:goals' has cards for only 2",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("counters.favour = -1", r"\$\.counters\.favour: .*starts at 0"),
        ("counters.favour = 'two'", r"\$\.counters\.favour: expected a whole number"),
        ("decks.a.cards = ['guilds:clam']", r"\$\.decks\.a\.cards\[0\]: .*mean 'guilds:calm'"),
        ("decks.a.cards = []", r"\$\.decks\.a: .*too few cards"),
        ("decks.a = {cards = ['guilds:calm'], to = 'all'}", "'seat' or 'table'"),
        ("decks.a = {cards = ['guilds:goal-1'], to = 'table'}", "a table's card cannot be"),
        ("extends = 'guilds:guilds'\ndecks.gaols.draw = 3", "needs cards; did you mean 'goals'"),
        ("[counters]\nadd = ['guilds:gift']", r"\$\.counters\.add: expected a whole number"),
    ],
)
def test_a_fault_in_a_counter_or_a_deck(text, words):
    with pytest.raises((sub.PluginError, sub.InvalidLog), match=words):
        REGISTRY.rules(content(text))


def position(**keys):
    return sub.loads_position(json.dumps({"board": "ring-road"} | keys), registry=REGISTRY)


@pytest.mark.parametrize(
    "rows",
    [
        ["civ . park", "", ". sch2"],
        ["  CIVIC\t.  Park .", ". . . . .", ".\u3000\uff53\uff43\uff48\uff12"],
        ["政府區 . 公園", ".", ". 學校2"],
    ],
)
def test_rows_mean_the_same_as_tiles(rows):
    assert position(rows=rows) == position(tiles={"A1": "civic", "A3": "park", "C2": "school2"})


def test_rows_and_tiles_may_be_mixed():
    assert position(rows=["civ"], tiles={"A2": "park"}) == position(rows=["civ park"])


@pytest.mark.parametrize(
    ("keys", "path", "words"),
    [
        ({"rows": [". c"]}, "$.rows[0]", "civic or commercial"),
        ({"rows": ["", "park " * 9]}, "$.rows[1]", "no parcel here"),
        ({"rows": [""] * 9 + ["park"]}, "$.rows[9]", "no parcel here"),
        ({"rows": ["park2"]}, "$.rows[0]", "at most 1 high"),
        ({"rows": ["2"]}, "$.rows[0]", "'2' does not name one kind"),
        ({"rows": "civ park"}, "$.rows", "expected a list"),
        ({"rows": ["civ"], "tiles": {"A1": "park"}}, "$.tiles.A1", "both 'rows' and 'tiles'"),
        ({"rows": [], "counters": {"gold": 1}}, "$.counters.gold", "not a counter"),
        ({"rows": ["civ"], "turn": 1, "zone_to_play": True}, "$.zone_to_play", "no rule"),
        ({"rows": [], "sent": [{"to": 0, "source": "a:b", "effects": []}]}, "$.sent", "no rule"),
    ],
)
def test_a_fault_in_a_typed_position(keys, path, words):
    error = invalid(sub.loads_position, {"board": "ring-road"} | keys)
    assert (error.path, words in str(error)) == (path, True)


def test_all_unknown_names_are_told_at_once():
    players = [
        {"rows": ["civ prak"], "sidewalks": ["Z1:E"], "counters": {"favor": 1}},
        {"tiles": {"A1": "lak", "Z9": "park"}, "hand": ["civc"], "cards": {"guilds:news": ["x"]}},
    ]
    table = {"variant": GUILDS.id, "board": "town:fen", "players": players}
    lines = str(invalid(sub.loads_position, table, registry=REGISTRY)).splitlines()
    assert [line.partition(": ")[0].removeprefix("$.players") for line in lines] == [
        "[0].rows[0]",
        "[0].sidewalks[0]",
        "[0].counters.favor",
        "[1].tiles.A1",
        "[1].tiles.Z9",
        '[1].cards["guilds:news"]',
        "[1].hand",
    ]


PLACE = sub.PlaceZone(0, "luxury", "A1")


def table(chosen, *diagrams):
    seats = [each + "\nhand: luxury\ndie: star" for each in diagrams]
    return game_from_diagram(*seats, rules=chosen)


def resumed(game):
    start = sub.loads_position(sub.dumps(game.position()), variant=game.rules)
    return sub.new_game(len(game.names), start=start, seed=1)


def test_a_position_in_mid_turn_keeps_the_table_as_the_turn_began():
    game = table(variant().with_improvement("park", supply=1), ". civic", ". civic")
    game = game.play(PLACE).play(sub.Build(0, "park", "A2", "A3"))
    again, place = resumed(game), sub.PlaceZone(1, "luxury", "A1")
    assert again.view(1).boards == game.view(1).boards
    assert again.play(place).legal_actions(1) == game.play(place).legal_actions(1)


def test_a_position_in_mid_turn_does_not_give_back_a_spent_activation():
    def trade(_context, source):
        yield sub.Option("cash", source, [sub.Earn(1)])
        yield sub.Option("again", source, [sub.Earn(5), sub.Activate(source)])

    ability = sub.Ability(id="test:trade", text="Trade.", choices=["cash", "again"], options=trade)
    game = table(variant().with_zone("civic", ability=ability), ". civic")
    game = game.play(PLACE).play(sub.Build(0, "again", "A2", "A2"))
    assert resumed(game).legal_actions(0) == game.legal_actions(0)


def test_a_finished_game_and_its_position_score_alike():
    late = sub.ScoringRule(
        id="test:late", category="late", score=lambda c: [sub.ScoreItem(c.round)]
    )
    game = random_game(1, variant=variant(rounds=2).with_scoring(late))
    stored = sub.loads_position(sub.dumps(game.position()), variant=game.rules)
    assert (stored.scores(), stored.winners) == (game.scores(), game.winners)
