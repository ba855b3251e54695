import asyncio
import json
import re
import subprocess
import sys
import threading

import catalogues
import polib
import pytest
import subdivision_boomtown
import subdivision_fenland
from helpers import BASE_ONLY, DATA, FOUR_PLAYERS, log_of, place, random_game, refused, table
from wcwidth import wcswidth

import subdivision_core as sub
from subdivision_core import render
from subdivision_core._vocabulary.catalogues import TYPED, placeholders

OURS = sorted(catalogues.SOURCE.glob("locale/*/LC_MESSAGES/*.po"))
NAMES = ["小明", "阿美", "志豪"]
PLACE = r"[A-Z]\d+(:[NSEW]+)?"


def english_in(text, allowed="(?!)"):
    return re.findall("[A-Za-z]{2,}", re.sub(f"{PLACE}|{allowed}", "", text))


def test_chinese_is_among_the_catalogues():
    assert "zh_TW" in [path.parents[1].name for path in OURS]


def test_every_message_is_a_literal():
    others = [file for file, forms in catalogues.calls() if not hasattr(forms[0], "kind")]
    assert others == ["_play/refusals.py"]  # Where a Refused hands its literal on.


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.parents[1].name)
def test_a_catalogue_translates_every_message_with_its_facts(path):
    entries = [entry for entry in polib.pofile(str(path)) if entry.msgctxt != TYPED]
    translated = {(entry.msgid, entry.msgid_plural) for entry in entries if entry.translated()}
    assert translated == set(catalogues.messages()), "run tests/catalogues.py, and translate"
    assert len(translated) == len({english for english, _ in translated})
    for entry in entries:
        english = entry.msgid_plural or entry.msgid
        translation = [entry.msgstr, *entry.msgstr_plural.values()][-1]
        assert placeholders(translation) == placeholders(english), entry
        for fact, spec in re.findall(r"\{(\w+):(\w+)}", english):
            specs = "term|a|plural" if spec in ("term", "a", "plural") else spec
            assert re.search(rf"\{{{fact}:({specs})}}", translation), entry


def test_chinese_uses_the_glossarys_terms():
    glossary = (DATA.parents[1] / "docs" / "glossary.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| (\w+) \| (\S+) \|", glossary, re.MULTILINE))
    with sub.language("zh-TW"):
        for name in (*sub.Zone, *sub.Improvement, "sidewalk", "tree", "highway"):
            assert sub.translate("{name:term}", name=name) in rows[name].split("、")


@pytest.mark.parametrize(("players", "board"), [(1, "ring-road"), (3, "crosstown")])
def test_whole_games_leave_no_english(players, board):
    game = random_game(NAMES[:players], seed=players, board=board)
    with sub.language("zh-TW"):
        texts = [render.explain_scores(game.names, game.scores()), str(game)]
        texts += [f"{tile.goal}{tile.reward}" for tile in game.rules.bonus_tiles]
        for moment in game.history():
            texts += [event.text for event in (*moment.events(), *moment.events_for(0))]
            texts.append(str(moment.view(0)))
        texts += re.findall(">([^<]+)<", render.to_svg(game))
        page = render.to_html(game)
    data = json.loads(re.search(r'type="application/json"[^>]*>(.*?)</script>', page, re.S)[1])
    texts += [frame["text"] for frame in data["frames"]] + [each[1] for each in data["reasons"]]
    page = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.S)
    texts += re.findall(">([^<]+)<", page) + re.findall('(?:label|title)="([^"]*)', page)
    assert english_in("\n".join(texts), r"&\w+;|Shift|Page (Up|Down)") == []
    assert '<html lang="zh-TW"' in page


def test_refusals_change_their_words_and_nothing_else():
    game, codes = random_game(NAMES[:2], seed=4), set()
    tries = {*game.actions[::3], sub.PlaceZone(0, "政府", "D4"), sub.Build(0, "塔", "A1", "A2")}
    tries |= {sub.PlaceZone(0, "civic", "Z9"), sub.LaySidewalk(0, "A1", "A1"), sub.EndTurn(7)}
    for moment in game.history():
        for action in tries.difference(moment.legal_actions(0), moment.legal_actions(1)):
            english = refused(moment, action)
            with sub.language("zh-TW"):
                chinese = refused(moment, action)
            assert (chinese.code, chinese.details) == (english.code, english.details)
            assert english_in(str(chinese), r"\b[NS][EW]\b") == []
            codes.add(chinese.code)
    assert len(codes) >= 16


def test_logs_states_and_keys_do_not_change():
    def facts():
        game = random_game(2, seed=1)
        events = [each.to_dict() | {"text": ""} for at in game.history() for each in at.events()]
        return sub.dumps(game), game.state, events, list(sub.view_to_dict(game.view(0)))

    with sub.language("zh-TW"):
        chinese = facts()
    assert chinese == facts()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (sub.Discard(0, "civc"), "你是指政府區嗎"),
        (sub.Discard(0, "住宅"), "你是指住宅區嗎"),
        (sub.Discard(0, "塔"), "請選擇政府區、商業區、工業區、豪宅區或住宅區"),
        (sub.Build(0, "park", "G1", "G2"), "請試試 B2、A3 或 A1"),
    ],
)
def test_lists_and_suggestions_read_as_chinese(action, message):
    with sub.language("zh-TW"):
        assert message in str(refused(place(table("civ . civ\n. com"), "A2"), action))


def test_a_space_parts_chinese_from_latin_only():
    with sub.language("zh-TW"):
        said = [sub.translate("{name} is done.", name=name) for name in ("Zoë", "小明")]
    assert said == ["Zoë 已完成。", "小明已完成。"]


def test_an_edge_is_named_in_chinese():
    with sub.language("zh-TW"):
        assert sub.translate("{edge:term}", edge="B1:NW") == "B1 西北側"
    assert sub.translate("{edge:term}", edge="B1:NW") == "B1:NW"


def test_tables_and_boards_stay_aligned():
    game = sub.load(FOUR_PLAYERS)

    def widths():
        return [wcswidth(line) for line in str(game.view(0).boards[0]).splitlines()]

    with sub.language("zh-TW"):
        lines, board = render.score_table(game.names, game.scores()).splitlines(), widths()
    assert (len({*map(wcswidth, lines)}), lines[-1][:2], board) == (1, "總分", widths())


@pytest.mark.parametrize("english", ["EN", "en-US", "en_GB.UTF-8"])
@pytest.mark.parametrize(
    "code", ["zh-TW", "ZH_tw", "zh-Hant-TW", "zh-Hant", "zh-HK", "zh_TW.UTF-8", "zh"]
)
def test_a_code_in_any_spelling_gives_the_nearest_language(code, english):
    with sub.language(code):
        with sub.language(english):
            assert sub.translate("Game over") == "Game over"
        assert sub.translate("Game over") == "遊戲結束"
    assert sub.translate("Game over") == "Game over"


@pytest.mark.parametrize("code", ["fr", "zh-CN", "zh-Hans-TW", "", "../zh_TW", None, 3])
def test_an_unknown_language(code):
    with pytest.raises(sub.InvalidArgument, match="choose from en, zh-TW"), sub.language(code):
        pass


def test_a_language_belongs_to_its_thread_or_task():
    async def say(code):
        with sub.language(code):
            await asyncio.sleep(0)
            return sub.translate("Game over")

    async def both():
        return await asyncio.gather(say("zh-TW"), say("en"))

    assert asyncio.run(both()) == ["遊戲結束", "Game over"]
    said, chosen = [], threading.Event()
    thread = threading.Thread(target=lambda: chosen.wait() and said.append(sub.translate("pts")))
    thread.start()
    with sub.language("zh-TW"):
        chosen.set()
        thread.join()
    assert said == ["pts"]


def test_english_reads_no_catalogue_and_chinese_imports_no_plugin():
    program = f"""
import sys, subdivision_core as sub
str(sub.load({str(FOUR_PLAYERS)!r}))
assert "polib" not in sys.modules
with sub.language("zh-TW"):
    str(sub.new_game(2))
assert not [name for name in sys.modules if name.startswith("subdivision_") and "core" not in name]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_position_in_chinese():
    position = sub.load_position(DATA / "chinese-position.json")
    (board,), (sheet,) = position.boards, position.scores()
    assert dict(board.tiles) == {"C4": "school", "D4": "civic", "D5": "park"}
    assert (board.height("C4"), sheet.total, sub.dumps(position).isascii()) == (3, -37, True)


def test_a_log_in_chinese_and_wide_letters_is_written_with_ids():
    game = random_game(2, seed=2)
    text = json.dumps(log_of(game) | {"content": None, "scores": None})
    text = text.replace(', "content": null', "").replace(', "scores": null', "")
    with sub.language("zh-TW"):
        for name in (*sub.Zone, *sub.Improvement, *game.rules.variant.die):
            text = text.replace(f'"{name}"', sub.translate('"{name:term}"', name=name))
    text = re.sub(PLACE, lambda at: "".join(chr(ord(each) + 0xFEE0) for each in at[0]), text)
    assert ("政府區" in text, sub.dumps(sub.loads(text))) == (True, sub.dumps(game))


@pytest.mark.parametrize(
    ("typed", "id"), [("馬路", "road"), ("高速公路板塊", "road"), ("公園", "park"), ("市政廳",) * 2]
)
def test_an_action_in_chinese(typed, id):
    action = {"type": "build", "player": 0, "improvement": typed, "source": "A1", "at": "A2"}
    assert sub.action_from_dict(action, rules=BASE_ONLY.rules()).improvement == id
    assert sub.action_from_dict(action).improvement == typed  # It may be some variant's own id.


def test_a_variants_own_chinese_name_comes_first():
    content = sub.loads_content('version = 1\n[zones."政府區"]\nper_player = 1')
    position = sub.loads_position(
        '{"board": "ring-road", "tiles": {"A1": "政府區"}}', variant=content
    )
    assert position.boards[0].tile("A1") == "政府區"


CONTENT = """
[zones."{0}"]
builds = "{1}"
[zones.luxury]
builds = "{2}"
arrows = []
[improvements."{3}"]
income = 2
[bonus_tiles.many]
round = 2
measure = "{1}"
at_least = 1
activate = ["{0}"]
"""


def test_a_content_file_in_chinese_gives_the_same_log():
    def log(*names):
        content = sub.loads_content("version = 1" + CONTENT.format(*names))
        return sub.dumps(sub.new_game(1, seed=1, variant=content))

    assert log("政府區", "學校", "人行道", "湖泊") == log("civic", "school", "sidewalk", "lake")


def test_version_2_of_a_content_file_takes_a_chinese_name_for_the_base_tile():
    zones = sub.loads_content('version = 2\n[zones."政府區"]\nper_player = 9').variant.zones
    assert (len(zones), zones[0].id, zones[0].per_player) == (5, "civic", 9)


@pytest.mark.parametrize("plugin", [subdivision_boomtown, subdivision_fenland])
def test_an_example_expansion_leaves_no_english(plugin):
    (variant,) = plugin.subdivision_variants()
    game = random_game(NAMES, seed=4, variant=variant)
    with sub.language("zh-TW", game.rules):
        texts = [render.explain_scores(game.names, game.scores()), str(game)]
        texts += [render.to_text(game.rules)]
        named = (*game.rules.cards, *game.rules.abilities, *game.rules.play_rules)
        texts += [sub.translate("{id:term}", id=each.id) for each in named]
        for moment in game.history():
            texts += [str(moment.view(0)), *(event.text for event in moment.events())]
    assert english_in("\n".join(texts)) == []


def test_a_rule_words_its_own_reason_but_not_the_details():
    game = sub.new_game(1, seed=4, variant=subdivision_fenland.FENLAND)
    wet = sub.PlaceZone(0, game.view(0).hand[0], "B4")
    with sub.language("zh-TW"):
        error = refused(game, wet)
    assert str(error).startswith("B4 是沼澤")
    assert error.details == refused(game, wet).details
