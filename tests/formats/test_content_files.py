import json

import pytest
from helpers import BASE_ONLY, EXAMPLES, invalid, log_of, random_game

import subdivision_core as sub
from subdivision_core.base import BASE

MY_BOX = (EXAMPLES / "my-box.toml").read_text("utf-8")
BOARD = '[boards.{}]\ndiagram = """\nstar-1 cross-1\n   tree+2\nhighway: rim"""\n'
TILE = '[bonus_tiles.mine]\nround = 2\nmeasure = "Zone Kinds"\nat_least = 1\nmoney = 1\n'


def content(text):
    return sub.loads_content(f"version = 1\n{text}")


def test_a_file_with_only_a_version_is_the_base_game():
    assert content("").variant == BASE.derive(id="custom:game")


def test_a_game_from_a_file_replays_anywhere():
    game = random_game(2, variant=sub.load_content(EXAMPLES / "my-box.toml"))
    assert game.deal.bonus_tiles == ("home:early-parks", "home:long-walk", "home:full-town")
    assert sub.loads(sub.dumps(game), registry=BASE_ONLY) == game
    retyped = BASE_ONLY.extended(sub.loads_content(MY_BOX.replace("price = 1", "price = 3")))
    assert sub.dumps(sub.loads(sub.dumps(game), registry=retyped)) == sub.dumps(game)


def test_a_fault_in_a_carried_file_has_its_place():
    log = log_of(sub.new_game(1, variant=content(TILE)))
    log["content"]["files"][0]["bonus_tiles"]["mine"]["measure"] = "os.system"
    assert invalid(sub.loads, log).path == "$.content.files[0].bonus_tiles.mine.measure"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_people_save_and_type_it(encoding):
    typed = (
        MY_BOX.replace("\n", "\r\n").replace('"park"', '" Park "').replace("star-1", "Star\u20131")
    )
    typed = typed.replace("zones.industrial", "zones.Industrial").replace(
        "early-parks", '"Early Parks"'
    )
    rules = BASE_ONLY.rules(sub.loads_content(typed.encode(encoding)))
    assert rules == BASE_ONLY.rules(sub.loads_content(MY_BOX))


def test_the_order_of_tables_does_not_matter_and_board_picks_the_default():
    front, back = BOARD.format('"正面"'), BOARD.format("back")
    assert content(front + back).variant == content(back + front).variant
    assert content(f'board = "正面"\n{back}{front}').variant.boards == (
        "custom:正面",
        "custom:back",
    )
    assert content('board = "crosstown"').variant.boards == ("crosstown", "ring-road")


def test_own_tiles_replace_the_base_ones_unless_kept():
    assert sub.new_game(1, variant=content(TILE)).deal.bonus_tiles == ("custom:mine", None, None)
    assert len(content(f"keep_base_bonus_tiles = true\n{TILE}").variant.bonus_tiles) == 26


def test_numbers_abilities_new_kinds_and_scoring():
    box = content("""
        rules = { sidewalk_supply = "Unlimited", passing = "left", max_players = 6 }
        scoring = { highway = 4, dollars_per_point = 1 }
        zones.civic = { arrows = ["e", "w"], reach = 2, blocked = true }
        zones.luxury.builds = "nothing"
        zones.farm = { per_player = 2, builds = "field", reach = "unlimited" }
        improvements.field = { income = 2, supply = 9 }
        improvements.school.height = 4
    """)
    changed = box.variant
    assert (changed.sidewalk_supply, changed.passing, changed.zone("luxury").builds) == (
        None,
        ("left",),
        None,
    )
    assert (changed.zone("civic").arrows, changed.improvement("field").income) == (("E", "W"), 2)
    position = {
        "board": "ring-road",
        "money": 3,
        "tiles": {"A1": "farm", "A2": "school3", "A3": "school4"},
    }
    sheet = sub.loads_position(json.dumps(position), variant=box).scores()[0]
    assert (sheet["highway"], sheet["money"], sheet["schools"]) == (4, 3, 8)
    game = random_game(6, variant=box)
    assert sub.loads(sub.dumps(game), registry=BASE_ONLY) == game


@pytest.mark.parametrize(
    ("text", "path", "words"),
    [
        ("[rules\n", "$", "line 2"),
        (
            "id = \u201cmine\u201d",
            "$",
            "line 2, column 6 is not valid TOML: Invalid value: id = >>>\u201c<<<",
        ),
        ("id =\xa0'mine'", "$", "id =>>>\\xa0<<<"),
        ("id \uff1d 'mine'", "$", "id >>>\uff1d<<<"),
        ('id = "a:b:c"', "$.id", "one colon"),
        ("[rule]", "$.rule", "did you mean 'rules'"),
        ("rules.rounds = 2.0", "$.rules.rounds", "whole number"),
        ("rules.rounds = 2026-01-01", "$.rules.rounds", "whole number"),
        ("rules.rounds = 0", "$.rules", "rounds must be"),
        ("rules.rounds = 5", "$", "too few zones"),
        ('rules.sidewalk_supply = "lots"', "$.rules.sidewalk_supply", "unlimited"),
        ("scoring.dollars_per_point = 0", "$.scoring.dollars_per_point", "found 0"),
        ("zones.civc.reach = 1", "$.zones.civc", "did you mean 'civic'"),
        ('zones.civic.color = "#000000"', "$.zones.civic.color", "did you mean 'colour'"),
        ("improvements.lak.income = 2", "$.improvements.lak", "did you mean 'lake'"),
        ("[board.front]", "$.board", "under [boards.NAME]"),
        ("[rules]\nid = 'mine'", "$.rules.id", "above the first"),
        ("[zones.civic]\nextends = 'a:b'", "$.zones.civic.extends", "above the first"),
        ("zones.rules = 1", "$.zones.rules", "expected an object"),
        ('extends = "bse"', "$.extends", "did you mean 'base'"),
        ('add = ["parks", "prks"]', "$.add[1]", "did you mean 'parks'"),
        ("add = 3", "$.add", "a list"),
        ("rules.die = ['1', '2']", "$.rules", "lower-case words"),
        ('boards.a.diagram = """star-1\n  star-1"""', "$.boards.a", "line after its quotes"),
        ('board = "side-b"', "$.board", "no board"),
        (BOARD.format("a").replace("cross-1", "cross"), "$.boards.a", "line 4, column 8"),
        (BOARD.format("a").replace("tree", "tere"), "$", "line 5, column 4"),
        (TILE.replace("Zone Kinds", "parks"), "$.bonus_tiles.mine.measure", "did you mean 'park'"),
        (TILE.replace("round = 2", "round = 5"), "$.bonus_tiles.mine.round", "never be drawn"),
        (TILE.replace("money = 1", ""), "$.bonus_tiles.mine", "needs a reward"),
    ],
)
def test_a_fault_has_a_place_and_a_cause(text, path, words):
    error = invalid(content, text)
    assert error.path == path
    assert words in str(error)


def test_the_version_is_required_and_checked_first():
    assert invalid(sub.loads_content, "").path == "$.version"
    assert "upgrade" in str(invalid(sub.loads_content, "version = 4\nnew = 1"))
    assert sub.loads_content("version = 2").variant == content("").variant
    assert invalid(sub.loads_content, "version = 2.0").path == "$.version"


@pytest.mark.parametrize(
    "text",
    [
        "scoring.parks = 1_000_001",
        "rules.starting_money = 1_000_001",
        "extends = 'a:b'\nrules.rounds = 33",
        "improvements.school.height = 10",
        TILE.replace("money = 1", "money = 1_000_001"),
        TILE.replace("round = 2", "round = 33"),
        f"rules.turns = {'9' * 5000}",
    ],
    ids=lambda text: text[:40],
)
def test_a_number_past_a_limit_is_also_limit_exceeded(text):
    assert isinstance(invalid(content, text), sub.LimitExceeded)
