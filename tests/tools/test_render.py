import json
import re
import xml.etree.ElementTree as ET
from functools import partial
from html import unescape

import numpy as np
import pytest
import subdivision_metropolis
from city import BOOST, CITY, GOALS, LEVY, POWER, city, past_keeping
from helpers import (
    BASE_ONLY,
    EVERY_ZONE,
    EXAMPLES,
    FOUR_PLAYERS,
    ROOT,
    place,
    play,
    play_rule,
    random_game,
    rectangle,
    rules_with,
    table,
    variant,
)
from rules.generated import made_up
from town import LAW, REGISTRY, TOWN, town

import subdivision_core as sub
from subdivision_core import render
from subdivision_core.base import scoring
from subdivision_core.bots import make_bot, play_out
from subdivision_core.render._advice import Advice, advice_text
from subdivision_core.render._columns import width
from subdivision_core.render._reasons import routes
from subdivision_core.render._viewer import replay_page
from subdivision_core.testing import board_from_diagram, game_from_diagram

NASTY = "</script><b x='\">\x1b\x00&"
ISLET = sub.BoardLayout(id="test:islet", diagram="star-1 cross-2\n   tree+2\nhighway: A1:W A1:NW")


def test_a_board_as_text():
    rules = BASE_ONLY.extended(ISLET).rules(board=ISLET.id)
    assert str(board_from_diagram("civ .\nsch2\nsidewalks: A1:E A1:NW", rules)).splitlines() == [
        " %%%% '-._ _.-' '-._",
        "=   A1    #  A2 -2  |",
        "=  CIVIC  #  cross  |",
        " '-._ _.-' '-._ _.-'",
        "     |   B1    |",
        "     |[school2]|",
        "      '-._ _.-'",
    ]


def test_colour_changes_nothing_else():
    game = random_game(2)
    coloured = render.to_text(game, colour=True)
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == str(game) != coloured


def test_a_view_shows_its_own_hand_and_activations_only():
    game = sub.new_game(["Ada", "Ben"], seed=7)
    assert ", ".join(game.view(0).hand) in str(game.view(0))
    assert " ".join(game.view(1).hand) not in str(game.view(0)) + str(game.view(None))
    assert "A1 (civic) can build a park on A3 A4 B1 C1 D1" in str(place(table("civ"), "A2").view(0))


def test_columns_line_up_with_wide_and_combining_characters():
    game = random_game(["城區城區", "Zoe\u0308", "A"])
    lines = render.score_table(game.names, game.scores()).splitlines()
    assert (width(lines[0]), {len(line) for line in lines[1:]}) == (
        len(lines[0]) + 4 - 1,
        {width(lines[0])},
    )


def test_an_explanation_lists_every_item():
    position = sub.load_position(EXAMPLES / "position.json")
    points = re.findall(
        r"^ +([+-]\d+)  ", render.explain_scores(position.names, position.scores()), re.MULTILINE
    )
    assert sum(map(int, points)) == sum(sheet.total for sheet in position.scores())


def test_a_picture_has_every_piece_and_highlight_of_any_board():
    game = random_game(
        6, variant="metropolis:metropolis", registry=BASE_ONLY.extended(subdivision_metropolis)
    )
    board = game.state.players[0].board
    picture = ET.fromstring(render.to_svg(board, highlight={"A1": "$2", "A2:W": ""}))

    def marked(name):
        return tuple(each.get(name) for each in picture.iterfind(f".//*[@{name}]"))

    assert (marked("data-tile"), marked("data-sidewalk")) == (board.covered, board.sidewalks)
    assert marked("data-highlight") == ("A1", "A1:E")


def test_a_picture_has_exactly_the_documented_attributes_and_marks_a_view_s_own_seat():
    picture = ET.fromstring(render.to_svg(random_game(2).view(1), highlight="D4"))
    page = (ROOT / "docs" / "pictures.md").read_text("utf-8")
    used = {name for each in picture.iter() for name in each.attrib if name.startswith("data-")}
    assert used == set(re.findall(r"^\| `(data-\w+)`", page, re.MULTILINE))
    assert [
        len(picture.findall(f".//*[@data-seat='{seat}']//*[@data-highlight]")) for seat in (0, 1)
    ] == [0, 1]


def test_every_kind_of_tile_has_its_own_icon():
    def shapes(kind):
        picture = render.to_svg(board_from_diagram(kind))
        return re.sub(r"#\w+|<title>.*?</title>", "", picture)

    assert len({shapes(kind) for kind in (*sub.Zone, *sub.Improvement)}) == 9


def test_boards_views_games_and_positions_draw_themselves():
    game = random_game(2, actions=30)
    position = sub.load_position(EXAMPLES / "position.json")
    for subject in (game, game.view(0), game.view(None), game.view(0).boards[0], position):
        assert ET.fromstring(subject._repr_svg_()).tag.endswith("svg")
        assert "D4" in str(subject)
    with pytest.raises(sub.InvalidArgument):
        render.to_svg(game.state)


def test_names_and_plugin_text_stay_text():
    game = random_game([NASTY], variant=variant().with_zone("civic", icon="<b>"))
    picture = ET.fromstring(render.to_svg(game))
    assert not [each for each in picture.iter() if each.tag.endswith(("}b", "}script"))]
    assert "</script><b" in "".join(picture.itertext())
    assert render.to_html(game).count("</script>") == 2
    assert not set("\x1b\x00") & set(str(game) + render.to_html(game))


def test_the_page_is_small_and_self_contained():
    page = render.to_html(sub.load(FOUR_PLAYERS))
    assert len(page.encode()) < 1_000_000
    assert set(re.findall(r"\w+://[^\"' ]+|src=|href=", page)) == {"http://www.w3.org/2000/svg"}
    data = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    assert len(data["frames"]) == sub.load(FOUR_PLAYERS).action_count + 1


def test_the_page_scores_and_grows_in_proportion_to_the_log():
    def cost_of_an_action(seats):
        scored = []
        counter = sub.ScoringRule(
            id="test:counter", category="counter", score=lambda seat: scored.append(seat) or ()
        )
        rules = variant(max_players=seats).with_scoring(counter)
        game = random_game(seats, variant=rules, registry=BASE_ONLY.extended(counter))
        added = len(render.to_html(game)) - len(render.to_html(game.at(0)))
        return len(scored) / game.action_count, added / game.action_count

    for few, many in zip(cost_of_an_action(4), cost_of_an_action(16), strict=True):
        assert many < 1.2 * few


def test_a_very_large_game_is_scored_only_as_each_round_begins():
    scored = []
    layout = sub.BoardLayout(id="test:large", diagram=rectangle(32, 32))
    counter = sub.ScoringRule(id="test:n", category="n", score=lambda seat: scored.append(1) or ())
    long = variant(boards=[layout], rounds=2, turns=32, hand_size=32, bonus_tiles=[])
    long = long.with_zone("civic", per_player=64).with_scoring(counter)
    game = random_game(4, variant=long, registry=BASE_ONLY.extended(layout, counter))
    empty = render.to_html(game.at(0))
    scored.clear()
    page = render.to_html(game)
    assert len(scored) < 40 < game.action_count / 6
    assert len(page) - len(empty) < 20 * len(sub.dumps(game))
    assert "so large" in page
    assert "so large" not in empty
    changes = json.loads(re.search('application/json">(.*?)</script>', page)[1])["changes"]
    for own, player, sheet in zip(changes, game.state.players, game.scores(), strict=True):
        drawn = {key[5:] for change in own for key in change if key.startswith("tile ")}
        assert (drawn, own[-1]["total"]) == (set(player.board.covered), sheet.total)


@pytest.mark.parametrize("layout", ["ring-road", "crosstown"])
def test_routes_lead_from_the_connected_zones_over_open_parcels_to_the_highway(layout):
    for moment in random_game(4, board=layout).history()[::10]:
        for board in moment.view(None).boards:
            legs = dict(routes(board))
            assert set(legs) & set(board.zones) == set(board.connected_zones)
            for start, end in legs.items():
                if end in legs:
                    assert end in board.neighbours(start)
                    assert board.tile(end) in (None, "road")
                else:
                    assert end in set(board.layout.highway) & set(board.sides(start))


def test_pictures_use_only_colours_and_lengths_that_every_renderer_reads():
    picture = ET.fromstring(render.to_svg(random_game(2), highlight={"A1": "$2", "A1:E": ""}))
    values = [(name, value) for each in picture.iter() for name, value in each.items()]
    paints = {value for name, value in values if name in ("fill", "stroke")}
    assert all(re.fullmatch("none|#([0-9a-f]{3}){1,2}", paint) for paint in paints)
    assert not [value for _, value in values if "%" in value]
    assert picture.get("version") == "1.1"


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg])
def test_rules_and_terrain_are_shown_and_secret_cards_kept(draw):
    game = town()
    for subject, cards in [
        (game, {"mayor", "banker"}), (game.position(), {"mayor", "banker"}),
        (game.view(1), {"banker"}), (game.view(None), set()),
    ]:  # fmt: skip
        shown = draw(subject, secrets=True)
        assert set(re.findall(r"The (\w+) scores", shown)) == cards
        assert all(text in shown for text in (LAW.text, "civic: Take $2", "marsh", "hill"))


def with_other_secrets():
    """Unfinished games that a spectator cannot tell apart."""
    for first, card in [("civic", "mayor"), ("luxury", "mayor"), ("civic", "farmer")]:
        seats = [f"civic\nhand: {first} civic luxury luxury residential\ncard: town:{card}", ""]
        seats[1] = "hand: civic civic industrial industrial commercial\ncard: town:banker"
        game = game_from_diagram(*seats, rules=REGISTRY.rules(TOWN.id))
        game = play(game, sub.Discard(0, first), sub.Discard(1, "civic"))
        yield from (game, game.play(sub.Discard(1, "residential")))
        yield game.play(sub.PlaceZone(0, "industrial", "C3"))


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg, render.to_html])
def test_an_unfinished_game_shows_no_secret_unless_asked(draw):
    games = list(with_other_secrets())
    assert len({draw(game) for game in games}) == 1
    assert len({draw(game, secrets=True) for game in games}) >= 6
    with pytest.raises(sub.InvalidArgument):
        draw(games[0], secrets="no")


def test_printing_and_jupyter_show_no_secret_of_a_game_or_its_position():
    games = list(with_other_secrets())
    for subjects in (games, [game.position() for game in games[::3]]):
        assert len({(str(each), each._repr_svg_()) for each in subjects}) == 1


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg, render.to_html])
def test_a_finished_game_has_no_secrets(draw):
    game = play_out(town(), [make_bot("random")] * 2)
    assert draw(game) == draw(game, secrets=True)
    assert "The mayor scores" in draw(game)
    assert "The mayor scores" in str(game.position())


def test_a_spectator_s_page_is_that_of_the_log_without_secrets():
    game = random_game(3, actions=70, variant=TOWN.derive(id="town:long"), registry=REGISTRY)
    game = game.with_comment(3, "Seen.").with_comment(69, "Not yet.")
    assert game.previous.state.step == game.state.step
    public = sub.loads(sub.dumps(game, secrets=False), registry=REGISTRY)
    assert render.to_html(game) == render.to_html(public)


def test_a_spectator_has_a_page_when_a_rule_reads_the_discard():
    def refund(_, event):
        if event.type == "zone_discarded" and event.zone == "civic":
            yield sub.Earn(1)

    game = table("", rules=rules_with(play_rule(react=refund))).play(sub.Discard(0, "civic"))
    assert "Ada discards a zone for $2. Ada earns $1" in render.to_html(game)


def test_advice_is_told_in_the_story_s_words_seat_by_seat_and_worst_first():
    first = town()
    second = place(first, "A2", "civic")
    advice = [
        Advice(first, second.last_action, sub.Discard(0, "luxury"), 1.26, "search"),
        Advice(second, sub.EndTurn(0), sub.Build(0, "park", "A1", "B2"), 5.8, "search"),
    ]
    assert " ".join(advice_text(first.names, advice).split()) == (
        "The costliest turns, by a bot's estimate: Ada 2 Round 4 of 4, turn 3 of 4 "
        "Played: Ada declines what is left from A1. "
        "Suggested: Ada chooses park on B2. Ada pays $1. Ada builds a park on B2, "
        "from A1. Ada earns $1 from the lake on B1. "
        "The bot search estimates that its move is worth about 5.8 points more. "
        "1 Round 4 of 4, turn 3 of 4 "
        "Played: Ada pays $2. Ada places a civic zone on A2. Ada activates civic A1. "
        "Suggested: Ada discards a luxury zone for $2. "
        "The bot search estimates that its move is worth about 1.3 points more. "
        "No turn cost Ben as much as a point."
    )


def test_a_view_lists_changed_prices_and_an_ability_s_options():
    game = town()
    assert "But luxury costs $1 on A3\nBut luxury costs $3 on A4\nYou" in str(game.view(0))
    assert str(place(game, "A2", "civic").view(0)).splitlines()[-3:] == [
        "A1 (civic) can choose cash on A1",
        "A1 (civic) can choose clear on B1",
        "A1 (civic) can choose park ($1) on B2",
    ]


def test_a_solo_game_that_misses_its_target_has_no_winner():
    game = play_out(town(1), [make_bot("random")])
    assert "It takes a total of 500 to win." in str(game)
    assert str(game).endswith("No winner: the target was missed.")
    assert "★" not in render.to_svg(game)


def test_advice_is_left_off_a_page_without_secrets():
    game = random_game(2, actions=20)
    advice = [Advice(game.at(0), game.actions[0], game.actions[0], 2, "search")]
    assert replay_page(game, advice) == render.to_html(game)
    assert "Suggested:" in replay_page(game, advice, secrets=True)


def test_winners_may_be_numpy_integers():
    game = random_game(2)
    table = partial(render.score_table, game.names, game.scores())
    assert [table(np.array(seats, int)) for seats in ([], [1], [0, 1])] == [
        table(seats) for seats in ([], [1], [0, 1])
    ]
    for wrong in ([2], [-1], ["Ada"], [0.0]):
        with pytest.raises(sub.InvalidArgument):
            table(wrong)


def test_money_gives_its_rate_and_sidewalks_name_their_kinds():
    game = table("civ lake luxury\nsidewalks: A1:E A2:NW A2:NE A2:E", money=7)
    text = " ".join(render.explain_scores(game.names, game.scores()).split())
    assert "+3 $7, at 1 point for each whole $2" in text
    assert "2 × 1: kinds of zone (civic and luxury) × of improvement (lake)" in text


def test_a_layout_is_drawn_as_its_empty_board():
    rules = BASE_ONLY.rules(board="crosstown")
    assert render.to_svg(rules.layout, highlight="D4") == render.to_svg(
        rules.empty_board(), highlight="D4"
    )


@pytest.mark.parametrize("write", [render.to_text, render.to_html])
def test_the_rules_sheet_has_the_variant_s_own_numbers_and_words(write):
    toll = sub.ScoringRule(
        id="test:toll", category="highway", score=partial(scoring.highway, points=4)
    )
    made = TOWN.derive(id="town:toll", placement_price=13, sidewalk_supply=None)
    made = made.with_scoring(toll, replacing="highway").with_zone("luxury", blocked=True, reach=3)
    rules = REGISTRY.extended(toll).rules(made)
    sheet = write(rules)
    if write is render.to_html:
        assert "<b>clear" not in sheet
        assert "<script" not in sheet
        assert sheet.count("data-parcel=") == len(rules.layout.parcels)
        sheet = unescape(re.sub("<.*?>", "", sheet))
    sheet = " ".join(sheet.replace(": ", " ").split())
    for text in [
        "Placing elsewhere $13", "Sidewalks in the box no limit", "highway 4 for each zone",
        "blocked by the first tile. It reaches 3 steps.", "or <b>clear</b> a parcel", LAW.text,
        "The banker scores 11.", "a total of 500", "It stacks up to 3 high.",
        *(f"{tile.goal} {tile.reward}" for tile in rules.bonus_tiles),
    ]:  # fmt: skip
        assert text in sheet


def words(shown):
    """What a reader sees of some text, a picture or a page, on one line."""
    if shown.startswith("<"):
        shown = unescape(re.sub("<.*?>", " ", shown))
    return " ".join(shown.split())


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg])
def test_counters_cards_offers_and_each_seat_s_board_are_shown(draw):
    game = past_keeping(city()).play(sub.Choose(1, BOOST.id, "rest"))
    shown = words(draw(game, secrets=True))
    for text in [
        "energy 3", "energy 4", " ice", " sand", f"Points for power: {POWER.text}",
        f"Ada has north: A gardener. {BOOST.text}", f"Ada may choose: {BOOST.text}",
    ]:  # fmt: skip
        assert text in shown
    assert shown.count("Everyone has Flood: The river rises. Give a lake in turn 2.") == 1
    assert (shown.count("Flood"), shown.count("is worth")) == (1, 2)
    assert not re.search("Ben may choose|grass", shown)
    for subject, seen in [(game, 0), (game.position(), 0), (game.view(0), 1)]:
        shown = words(draw(subject))
        assert (shown.count("is worth"), shown.count("has a secret card")) == (seen, 2 - seen)
        assert "energy 4" not in shown


def test_a_view_lists_the_cards_to_keep_and_then_its_offers():
    game = city()
    shown = words(str(game.view(0)))
    drawn = {each.name for each in game.legal_actions(0)}
    assert shown.startswith("Round 1 of 2, choosing cards")
    assert {card.id for card in GOALS if f"{card.name}: {card.text}" in shown} == drawn
    game = past_keeping(game)
    assert str(game.view(0)).splitlines()[-3:] == [
        f"Ada may choose: {BOOST.text}", "  rest", "  plant ($1) on A1 A2",
    ]  # fmt: skip
    assert "You have $2, energy 3; hand" in str(game.view(0))
    while game.state.turn == 1:
        game = game.play(make_bot("pass").choose(game.view(game.to_act[0])))
    assert f"Ada must choose: {LEVY.text}\n  take" in str(game.view(0))


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg, render.to_html])
def test_a_spectator_cannot_tell_which_secret_card_was_kept(draw):
    kept = [city().play(action) for action in city().legal_actions(0)]
    for games in (kept, [*map(past_keeping, kept)]):
        assert len({draw(game) for game in games}) == 1
        assert len({draw(game, secrets=True) for game in games}) == 2


@pytest.mark.parametrize("draw", [render.to_text, render.to_svg, render.to_html])
def test_a_game_from_the_middle_of_a_step_hides_the_moves_made_in_it(draw):
    game = past_keeping(city())
    moves = [sub.Choose(0, BOOST.id, "rest"), sub.Choose(0, BOOST.id, "plant", "A1")]
    games = [sub.new_game(2, start=game.play(move).position(), seed=1) for move in moves]
    assert draw(games[0]) == draw(games[1])
    assert draw(games[0], secrets=True) != draw(games[1], secrets=True)


@pytest.mark.parametrize("seed", range(12))
def test_the_page_s_changes_add_up_to_each_moment_of_a_game_with_made_up_rules(seed):
    game = random_game(2, seed=seed, variant=made_up(seed) if seed else CITY)
    data = json.loads(re.search('application/json">(.*?)</script>', render.to_html(game))[1])
    for seat, changes in enumerate(data["changes"]):
        facts = {}
        for change in changes:
            facts |= change
            moment = game.at(change["frame"])
            player = moment.state.players[seat]
            drawn = "".join(
                data["pieces"][number]
                for key in facts
                if key.startswith(("tile ", "sidewalk "))
                for number in facts[key]
            )
            board = player.board
            assert set(re.findall(r"<title>(\w+ \w\d)<", drawn)) == {
                f"{kind} {at}" for at, kind in board.tiles.items()
            }
            assert set(re.findall('data-sidewalk="(.*?)"', drawn)) == set(board.sidewalks)
            assert (facts["money"], facts["total"]) == (player.money, moment.scores()[seat].total)


@pytest.mark.parametrize("seed", range(8))
def test_with_made_up_rules_a_spectator_s_page_is_that_of_the_log_without_secrets(seed):
    rules = made_up(seed)
    game = random_game(2, seed=seed, variant=rules)
    game = game.at(game.action_count * (seed + 1) // 9)
    public = sub.loads(sub.dumps(game, secrets=False), registry=BASE_ONLY.extended(rules.variant))
    assert render.to_html(game) == render.to_html(public)


def test_each_kind_of_step_has_its_heading():
    tile = sub.BonusTile(id="city:t", round=2, measure=lambda _: 0, at_least=0, activate=EVERY_ZONE)
    game = random_game(2, variant=CITY.variant.derive(id="city:city", bonus_tiles=[tile]))
    steps = ["choosing cards", "turn 1 of 2", "turn 2 of 2"]
    headings = [str(each).splitlines()[0].partition(":")[0] for each in game.history()]
    assert [*dict.fromkeys(headings)] == [
        *(f"Round 1 of 2, {step}" for step in steps),
        *(f"Round 2 of 2, {step}" for step in ["bonus step", *steps]),
        "Game over",
    ]


@pytest.mark.parametrize("write", [render.to_text, render.to_html])
def test_the_rules_sheet_has_counters_decks_cards_and_their_boards(write):
    shown = words(write(CITY))
    for text in [
        "Each player starts with 3.", LEVY.text, BOOST.text, POWER.text, "grass", " ice", "sand",
        "Each round, each player draws 2 and keeps 1.", "Each turn, draw 1 for the whole table.",
        "The tower is worth 3. Keep it secret", "You play on the board city:south.",
    ]:  # fmt: skip
        assert text in shown
    assert ("Before round 2" in shown, "Before round 3" in shown) == (True, False)
    assert "Flood ×2" in shown if write is render.to_text else shown.count("Flood") == 2


@pytest.mark.parametrize("write", [render.to_text, render.to_html])
@pytest.mark.parametrize(
    ("id", "name"), [("flood:plain", "flood:plain"), ("fen:fen", "fen"), ("custom:mine", "mine")]
)
def test_the_rules_sheet_names_its_variant_and_what_a_rule_may_offer(write, id, name):
    sluice = sub.Ability(id="flood:sluice", text="Drain it.", choices=["drain"], options=print)
    rules = BASE_ONLY.rules(variant().derive(id=id).with_ability(sluice))
    sheet = re.sub("<[^>]*>", "", write(rules))
    assert f"the rules of {name}\n" in sheet
    assert re.search("sluice:? Drain it", sheet)


def test_score_sheets_and_layouts_draw_themselves_in_jupyter():
    game = place(town(), "A2").play(sub.Build(0, "cash", "A1", "A1"))
    sheet = game.scores()[0]
    rows = ET.fromstring(sheet._repr_html_().replace("<br>", "<br/>"))
    assert {row[0].text: int(row[1].text) for row in rows} == sheet.to_dict()
    assert "+1 a <b>sale</b>" in "".join(rows.itertext())
    assert game.rules.layout._repr_svg_() == render.to_svg(game.rules.empty_board())
