"""What releases have promised. If one of these fails, change the code and not the data."""

import hashlib
import json

import fen
import pytest
import subdivision_harbour
from helpers import BASE_ONLY, DATA, log_of

import subdivision_core as sub

FROZEN = DATA / "frozen"
EXPECTED = json.loads((FROZEN / "expected.json").read_bytes())
REGISTRY = BASE_ONLY.extended(subdivision_harbour)


def totals(scored):
    return [sheet.total for sheet in scored.scores()]


@pytest.mark.parametrize("name", ["base-log.json", "plugin-log.json", "content-file-log.json"])
def test_a_log_opens_whole(name):
    game, written = (
        sub.load(FROZEN / name, registry=REGISTRY),
        json.loads((FROZEN / name).read_bytes()),
    )
    assert totals(game) == EXPECTED["totals"][name]
    assert (game.seed, game.meta) == (written["seed"], written.get("meta"))
    assert log_of(game)["actions"] == written["actions"]


def test_the_same_game_gives_the_same_bytes():
    assert (
        sub.dumps(sub.load(FROZEN / "base-log.json")).encode()
        == (FROZEN / "base-log.json").read_bytes()
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("house-rules-log.json", [41]),
        ("content-file-log.json", [74, 70]),
        ("micro-log.json", [29]),
        ("wide-spaces-log.json", [57]),
        ("unreadable-diagram-log.json", [39]),
        ("rules-as-code-log.json", [56, 60]),
        ("start-log.json", [43, 48]),
        ("without-secrets-log.json", [5, 21]),
        ("midway-position.json", [14, 27, 14]),
    ],
)
def test_a_file_needs_only_its_code_and_is_written_again_the_same(name, expected):
    read = sub.load if name.endswith("-log.json") else sub.load_position
    opened = read(FROZEN / name, registry=fen.CODE)
    assert totals(opened) == expected
    assert sub.dumps(opened).encode() == (FROZEN / name).read_bytes()


def test_a_log_keeps_its_board_though_its_diagram_now_reads_otherwise():
    now = BASE_ONLY.rules(sub.load_content(FROZEN / "wide-spaces.toml")).layout
    then = sub.load(FROZEN / "wide-spaces-log.json").rules.layout
    assert (now.neighbours("A1"), then.neighbours("A1")) == (("A2", "B1", "B2"), ("A2", "B1"))
    (file,) = json.loads((FROZEN / "unreadable-diagram-log.json").read_bytes())["content"]["files"]
    with pytest.raises(sub.InvalidContent, match="staggered"):
        sub.BoardLayout(id="test:board", diagram=file["boards"]["front"]["diagram"])


def test_a_position_and_a_content_file_open():
    assert (
        totals(sub.load_position(FROZEN / "position.json")) == EXPECTED["totals"]["position.json"]
    )
    played = sub.load(FROZEN / "content-file-log.json")
    assert BASE_ONLY.rules(sub.load_content(FROZEN / "content.toml")) == played.rules


@pytest.mark.parametrize("case", EXPECTED["deals"], ids=lambda case: str(case["seed"]))
def test_a_seed_gives_its_deal(case):
    assert log_of(sub.new_game(case["players"], seed=case["seed"]))["deal"] == case["deal"]


def base_content():
    """The fields are listed, so that one added later does not change the digest."""

    def values(item, names):
        return [getattr(item, name) for name in names.split()]

    rules = BASE_ONLY.rules()
    layouts = [BASE_ONLY.find(sub.BoardLayout, id) for id in ("ring-road", "crosstown")]
    return [
        values(
            rules.variant,
            "revision boards die min_players max_players rounds turns hand_size passing "
            "starting_money "
            "matching_price placement_price discard_income improvement_supply sidewalk_supply",
        ),
        [
            values(zone, "id per_player builds arrows reach blocked at_least at_most")
            for zone in rules.variant.zones
        ],
        [
            values(kind, "id height income carries_highway supply")
            for kind in rules.variant.improvements
        ],
        [
            [tile.measure.id, *values(tile, "id revision round at_least money activate")]
            for tile in rules.bonus_tiles
        ],
        [values(rule, "id revision category") for rule in rules.scoring_rules],
        [
            [
                each.highway,
                [(at, each.cell(at), each.symbol(at), each.points(at)) for at in each.parcels],
            ]
            for each in layouts
        ],
    ]


def test_the_base_games_content_is_unchanged():
    assert hashlib.sha256(json.dumps(base_content()).encode()).hexdigest() == EXPECTED["digest"]
