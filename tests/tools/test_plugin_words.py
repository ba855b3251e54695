"""Words belong to their plugin. These plugins are real modules, as a catalogue's owner must be."""

import importlib
import pickle
import shutil
import sys
from itertools import count

import pytest
from helpers import BASE_ONLY, random_game, refused
from plugin_files import install_plugin, write_catalogue

import subdivision_core as sub
from subdivision_core import render
from subdivision_core._cli import main
from subdivision_core._vocabulary import authors

RIVER = {"bank": "河岸", "No piers.": "沒有碼頭。", "too wet": "太濕了", "fees": "過路費"}
RIVER |= {"a fee": "一筆過路費", "a fee on {at}": "{at} 的過路費"}
CITY = {"bank": "銀行", "No piers.": "禁止靠岸。", "too wet": "淹水了", "fees": "手續費"}
CITY |= {"a fee": "一筆手續費", "a fee on {at}": "{at} 的手續費"}
NUMBERS = count()


class Site:
    """A folder of installed plugins. Each gets a new name, as Python remembers modules."""

    def __init__(self, folder):
        self.folder = folder

    def install(self, words, **options):
        name = f"town{next(NUMBERS)}"
        install_plugin(self.folder, name, words, **options)
        importlib.invalidate_caches()
        return name


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    authors.in_play.clear()
    yield Site(folder)
    authors.in_play.clear()


def game_of(name):
    return random_game(1, seed=1, variant=f"{name}:town", registry=sub.Registry())


def all_that_is_said(game, code="zh-TW"):
    """Each way in which the library words a game, by name."""
    start, view = game.at(0), game.view(0)
    with sub.language(code):
        return {
            "refusal": str(refused(start, sub.PlaceZone(0, start.view(0).hand[0], "D4"))),
            "events": " ".join(each.text for at in game.history() for each in at.events()),
            "notes": " ".join(item.note for item in game.scores()[0].explain("fees")),
            "table": render.score_table(game.names, game.scores()),
            "explanation": render.explain_scores(game.names, view.scores()),
            "view": str(view),
            "board": str(view.boards[0]),
            "position": str(game.position()),
            "picture": render.to_svg(game),
            "board's picture": render.to_svg(view.boards[0]),
            "page": render.to_html(game),
            "json": str(sub.view_to_dict(view)),
        }


@pytest.mark.parametrize("options", [{}, {"is_package": True}, {"encoding": "utf-8-sig"}])
def test_each_game_has_its_own_plugins_words(site, options):
    plugins = {site.install(words, **options): words for words in (RIVER, CITY)}
    games = {name: game_of(name) for name in plugins}
    for name, words in plugins.items():
        said = all_that_is_said(games[name])
        others = CITY if words is RIVER else RIVER
        for way, text in said.items():
            assert any(word in text for word in words.values()), way
            assert not any(word in text for word in others.values()), way
        assert said["refusal"] == words["too wet"]
        assert said["notes"] == f"{words['a fee']} A1 的{words['fees']}"


def test_another_plugin_changes_no_word_of_a_game_that_lacks_them(site):
    silent, city = site.install({}), site.install(CITY, file="a_name_of_its_own")
    before = all_that_is_said(game := game_of(silent))
    assert "銀行" in all_that_is_said(game_of(city))["board"]
    assert all_that_is_said(game) == before
    assert (before["refusal"], before["notes"]) == ("too wet", "a fee a fee on A1")


def test_a_plugin_cannot_reword_the_base_game_however_it_spells_its_folder(site):
    game = game_of(site.install(RIVER | {"park": "停車場"}, code="zh_tw"))
    with sub.language("zh-TW", game.rules):
        assert sub.translate("{both:and}", both=["park", "bank"]) == "公園和河岸"


def test_a_front_end_names_the_game_or_gets_what_all_its_games_agree_on(site):
    def bank(rules=None):
        with sub.language("zh-TW", rules):
            return sub.translate("{id:term}", id="bank")

    river, city = site.install(RIVER), site.install(CITY)
    assert bank() == "bank"
    rules = game_of(river).rules
    assert (bank(), bank(BASE_ONLY.rules())) == ("河岸", "bank")
    assert (bank(game_of(city).rules), bank(rules), bank()) == ("銀行", "河岸", "bank")


def test_what_is_not_rules_is_refused():
    with pytest.raises(sub.InvalidArgument, match="rules"), sub.language("zh-TW", "base"):
        pass


def test_content_keeps_its_words_in_someone_elses_variant(site):
    river = importlib.import_module(site.install(RIVER))
    borrowed = sub.base.BASE.derive(id="my:town").with_play_rule(river.LAW)
    extended = sub.loads_content(f'version = 2\nextends = "{river.TOWN.id}"')
    for variant in (borrowed, river.TOWN.derive(id="my:town"), extended):
        game = sub.new_game(1, variant=variant, registry=sub.Registry())
        with sub.language("zh-TW"):
            assert "沒有碼頭。" in str(game.view(0))


def test_a_game_keeps_its_words_through_a_pickle_and_a_log(site):
    game, _ = game_of(site.install(RIVER)), game_of(site.install(CITY))
    for again in (
        pickle.loads(pickle.dumps(game)),
        sub.loads(sub.dumps(game), registry=sub.Registry()),
    ):
        assert all_that_is_said(again) == all_that_is_said(game)


def test_a_plugin_that_is_a_content_file_has_its_words(site):
    file = 'version = 2\nid = "NAME:town"\n[improvements.bank]\n[zones.civic]\nbuilds = "bank"'
    source = f"import subdivision_core as sub\nFILE = sub.loads_content({file!r})"
    name = site.install(RIVER, source=source)
    points = site.folder / f"{name}-1.0.dist-info" / "entry_points.txt"
    points.write_text(f"[subdivision]\n{name} = {name}:FILE\n")
    game = game_of(name)
    with sub.language("zh-TW"):
        assert "河岸" in str(game.view(0).boards[0])


def test_a_tile_is_typed_in_its_own_plugins_words(site):
    typed = 'msgid "bank"\nmsgstr "河岸"\n\nmsgctxt "typed"\nmsgid "bank"\nmsgstr "岸邊 堤岸"\n'
    river, city = site.install(typed), site.install(CITY)
    registry = sub.Registry()
    game_of(city)

    def read(word):
        text = f'{{"variant": "{river}:town", "board": "ring-road", "tiles": {{"A1": "{word}"}}}}'
        return sub.loads_position(text, registry=registry).boards[0].tile("A1")

    assert (read("河岸"), read("堤岸")) == ("bank", "bank")
    with pytest.raises(sub.InvalidLog):
        read("銀行")


def test_the_command_line_has_the_games_words(site, tmp_path, capsys, monkeypatch):
    river, city = site.install(RIVER), site.install(CITY)
    monkeypatch.setattr(sub.Registry, "default", sub.Registry)
    game_of(city)
    sub.dump(game_of(river), path := tmp_path / "game.json")
    for command in (["replay", str(path), "--narrate"], ["rules", "--variant", f"{river}:town"]):
        assert main([*command, "--lang", "zh-TW"]) == 0
        assert "河岸" in capsys.readouterr().out


@pytest.mark.parametrize("is_package", [False, True])
def test_a_plugin_in_a_zip_file(site, tmp_path, monkeypatch, is_package):
    name = site.install(RIVER, is_package=is_package)
    monkeypatch.syspath_prepend(shutil.make_archive(tmp_path / "app", "zip", site.folder))
    shutil.rmtree(site.folder)
    assert "河岸" in all_that_is_said(game_of(name))["board"]


@pytest.mark.parametrize(
    "slip", ["\uff5bat} 的費用", "\uff5bat\uff5d", "{at:terms}", "{where}", "{at", "{}", "{at:d}"]
)
def test_a_translators_slip_warns_and_gives_english(site, slip):
    name = site.install(RIVER | {"a fee on {at}": slip})
    game = game_of(name)
    with pytest.warns(UserWarning, match=rf"subdivision_{name}\.po.*a fee on"):
        assert all_that_is_said(game)["notes"] == "一筆過路費 a fee on A1"


@pytest.mark.parametrize(("text", "encoding"), [("nonsense", "utf-8"), (RIVER, "big5")])
def test_an_unreadable_catalogue_is_named_and_harms_no_other(site, text, encoding):
    game = game_of(name := site.install(text, encoding=encoding))
    with pytest.warns(UserWarning, match=rf"subdivision_{name}\.po"):
        said = all_that_is_said(game)
    assert (said["refusal"], "總分" in said["table"]) == ("too wet", True)


POLISH = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : 2;\n"

msgid "one pier"
msgid_plural "{count} piers"
msgstr[0] "jeden pomost"
msgstr[1] "{count} pomosty"
msgstr[2] "{count} pomostów"

msgctxt "money"
msgid "bank"
msgstr "kasa"

msgid "bank"
msgstr "brzeg"

msgctxt "verb"
msgid "park"
msgstr "parkuj"

#, fuzzy
msgid "pier"
msgstr "gruszka"
"""
PROGRAM = """
import subdivision_core as sub

def say_in(code, *forms, **facts):
    with sub.language(code):
        return sub.translate(*forms, **facts)
"""


def program(folder, words, code):
    """A program that is no plugin, with a catalogue beside it."""
    write_catalogue(folder, "app", words, code)
    (folder / f"{(name := f'town{next(NUMBERS)}')}.py").write_text(PROGRAM)
    importlib.invalidate_caches()
    return importlib.import_module(name)


def test_plurals_and_contexts_follow_gettext(site):
    say = program(site.folder, POLISH, "pl").say_in
    piers = [say("pl-PL", "one pier", "{count} piers", count=n) for n in (1, 2, 5, 12, 22)]
    assert piers == ["jeden pomost", "2 pomosty", "5 pomostów", "12 pomostów", "22 pomosty"]
    assert [say("pl", "bank"), say("pl", "bank", msgctxt="money")] == ["brzeg", "kasa"]
    assert [say("pl", "park"), say("pl", "pier")] == ["park", "pier"]


def test_a_header_that_xgettext_left_blank_has_the_english_plural_rule(site):
    header = r'msgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"'
    words = "\n".join(header if "Plural-Forms" in line else line for line in POLISH.splitlines())
    say = program(site.folder, words, "pl").say_in
    assert say("pl", "one pier", "{count} piers", count=5) == "5 pomosty"


@pytest.mark.parametrize(
    ("kind", "plural"), [("road", "roads"), ("marsh", "marshes"), ("factory", "factories")]
)
def test_english_plurals(kind, plural):
    forms = ("1 {kind:term}", "{count} {kind:plural}")
    said = [sub.translate(*forms, count=n, kind=kind) for n in (0, 1, 2)]
    assert said == [f"0 {plural}", f"1 {kind}", f"2 {plural}"]
    with pytest.raises(sub.InvalidArgument, match="count"):
        sub.translate(*forms, kind=kind)


def test_a_language_is_one_more_file_in_a_plugin_that_need_not_be_imported(site):
    name = site.install({"Game over": "Spielende"}, code="de")
    with sub.language("de-AT"):
        assert [sub.translate("Game over"), sub.translate("Tiles")] == ["Spielende", "Tiles"]
    assert name not in sys.modules
