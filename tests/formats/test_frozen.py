"""What releases have promised. If one of these fails, change the code and not the data."""

import hashlib
import json

import pytest
import subdivision_harbour
from guilds import CODE
from helpers import BASE_ONLY, DATA, log_of

import subdivision_core as sub

FROZEN = DATA / "frozen"
EXPECTED = json.loads((FROZEN / "expected.json").read_bytes())
REGISTRY = BASE_ONLY.extended(subdivision_harbour)
SCORED = sorted(path for path in FROZEN.glob("*/*.json") if path.name != "scores.json")


def opened_whole(path):
    """A file's game or position, which loses nothing when it is written again."""
    is_log, written = path.name.endswith("log.json"), json.loads(path.read_bytes())
    read = sub.loads if is_log else sub.loads_position
    opened = read(path.read_bytes(), registry=CODE)
    again = read(text := sub.dumps(opened), registry=CODE)
    assert (again, again.scores(), sub.dumps(again)) == (opened, opened.scores(), text)
    assert json.loads(text)["version"] == 3
    if is_log:
        kept = ("players", "meta", "deal", "actions", "undone")
        assert [*map(json.loads(text).get, kept)] == [*map(written.get, kept)]
    else:
        assert sub.new_game(len(opened.names), start=opened).rules == opened.rules
    return opened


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
def test_an_early_file_needs_only_its_code(name, expected):
    assert totals(opened_whole(FROZEN / name)) == expected


@pytest.mark.parametrize("path", SCORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_scores_as_its_release_scored_it(path):
    scores = json.loads((path.parent / "scores.json").read_bytes())[path.name]
    assert [sheet.to_dict() for sheet in opened_whole(path).scores()] == scores


@pytest.mark.parametrize(
    ("file", "log"),
    [
        ("0.2.0/mixed.toml", "0.2.0/mixed-log.json"),
        ("0.3.0/decks.toml", "0.3.0/content-file-log.json"),
    ],
)
def test_a_content_file_gives_the_rules_of_its_log(file, log):
    assert CODE.rules(sub.load_content(FROZEN / file)) == opened_whole(FROZEN / log).rules


@pytest.mark.parametrize("name", ["base-log.json", "decks-log.json", "sent-position.json"])
def test_the_same_game_gives_the_same_bytes(name):
    path = FROZEN / "0.3.0" / name
    assert sub.dumps(opened_whole(path)).encode() == path.read_bytes()


def test_a_seed_that_was_rounded_is_no_longer_known():
    large, rounded = (
        sub.load(FROZEN / f"0.2.0/{each}-seed-log.json") for each in ("large", "rounded")
    )
    assert (large.seed, rounded.seed, large) == (2**127 + 1, None, rounded)


def played_today(name):
    game = sub.load(FROZEN / "0.2.0" / name, registry=CODE)
    today = sub.new_game(game.names, variant=game.rules.variant, deal=game.deal)
    for action in game.actions:
        today = today.play(action)
    return game, today


def test_an_old_log_keeps_the_old_rule_for_reactions_only_where_it_could_matter():
    game, today = played_today("paid-log.json")
    assert game == today
    game, today = played_today("unpaid-log.json")
    assert totals(game) > totals(today)
    unfinished, _ = played_today("unpaid-unfinished-log.json")
    for action in game.actions[unfinished.action_count :]:
        unfinished = sub.loads(sub.dumps(unfinished.play(action)), registry=CODE)
    assert unfinished == game
    position = sub.loads_position(sub.dumps(game.at(6).position()), registry=CODE)
    seen = sub.view_from_dict(sub.view_to_dict(game.view(0)), registry=CODE)
    assert position.rules == seen.rules == game.rules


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
