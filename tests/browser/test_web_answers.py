"""What the web example's Python answers, with no browser."""

import ast
import json
import re
from base64 import b64encode
from html.parser import HTMLParser
from random import Random

import pytest
import subdivision_fenland
from helpers import BASE_ONLY, EXAMPLES
from subdivision_web import storing
from subdivision_web.answers import HANDLERS, answer
from subdivision_web.protocol import Record
from subdivision_web.words import page_settings
from town import REGISTRY, town
from web_example import CARD_TOWN, WITH_CARDS, game_where, paving

import subdivision_core as sub
from subdivision_core.testing import game_from_diagram

WEB = EXAMPLES / "web"


class Page:
    """Sends requests as the page does, and keeps what is to be saved."""

    def __init__(self, game=None, registry=BASE_ONLY, people=(0,)):
        self.registry, self.screen = registry, {"key": "test", "bookmark": {}}
        self.saved = {"test": game and storing.save(Record("test", game, people))}
        if game:
            self.show()

    def ask(self, do, **fields):
        request = {"do": do, "key": self.screen["key"], "bookmark": self.screen["bookmark"]}
        text, saved = answer(
            json.dumps(request | fields), self.saved[request["key"]], self.registry
        )
        reply = json.loads(text)
        if saved:
            self.saved[reply["key"]] = saved
        if "key" in reply:
            self.screen = reply
        return reply

    def show(self, **changes):
        return self.ask("show", bookmark=self.screen["bookmark"] | changes)

    def draft(self, move):
        return self.show(draft=[*self.screen["bookmark"]["draft"], move])

    def open(self, text, encoding="utf-8"):
        return self.ask("open", file=b64encode(text.encode(encoding)).decode())

    def moves(self):
        """Every move that some taps would make."""
        for choice in self.screen["choices"]:
            screen = self.show(choice=choice)
            yield from (screen["move"] | {screen["wants"]: at} for at in screen["targets"])
            yield from filter(None, [screen["take"]["move"]])

    @property
    def game(self):
        return storing.restore("", self.saved[self.screen["key"]], self.registry).subject


def test_a_draft_changes_nothing_and_a_retry_plays_nothing_more():
    page = Page(game := sub.new_game(1, seed=1))
    heading = page.screen["heading"]
    assert page.draft(next(page.moves()))["heading"] == heading
    assert page.game == game
    bookmark = page.screen["bookmark"]
    for _ in range(2):
        page.ask("end_turn", bookmark=bookmark)
        assert page.game.action_count == 1
    assert page.screen["news"].startswith("The game has moved on")


def test_a_draft_cannot_reach_into_the_next_turn_or_move_for_a_bot():
    page = Page(game := sub.new_game(2, seed=1))
    bookmark, discard = page.screen["bookmark"], sub.Discard(0, game.view(0).hand[0])
    later = game.play(discard).play(game.legal_actions(1)[0])
    draft = [sub.action_to_dict(each) for each in (discard, sub.Discard(0, later.view(0).hand[0]))]
    page.saved["test"] = storing.save(Record("", game := game.play(later.last_action), (0,)))
    for do in ("show", "end_turn"):
        assert "refusal" in page.ask(do, bookmark=bookmark | {"draft": draft})
    assert "refusal" in page.ask("end_turn", bookmark=bookmark | {"seat": 1, "draft": draft[:1]})
    assert page.game == game


def test_a_look_at_the_replay_keeps_the_draft():
    game = sub.new_game(2, seed=1)
    page = Page(game.play(game.legal_actions(1)[0]).play(game.legal_actions(0)[0]))
    drafted = page.draft(next(page.moves()))
    assert page.show(move=1)["shown"] == 1
    assert page.show(move=None) == drafted


def test_alone_the_player_takes_each_seat_in_turn():
    page = Page()
    page.ask("new_game", players=2, with_bots=False)
    for seat in (0, 1, 0):
        assert page.screen["bookmark"]["seat"] == seat
        page.draft([*page.moves()][-1])  # A discard, which leaves nothing to decline.
        page.ask("end_turn")
    assert [each.player for each in page.game.actions] == [0, 1, 0]


def test_with_no_money_and_no_free_parcel_the_prompt_asks_for_a_discard():
    layout = BASE_ONLY.rules().layout
    tiles = {at: "park" for at in layout.parcels if layout.symbol(at) in ("star", "tree")}
    start = {"board": layout.id, "tiles": tiles, "round": 1, "turn": 1, "die": "star"}
    page = Page(sub.new_game(1, start=sub.loads_position(json.dumps(start))))
    assert "discard" in page.screen["prompt"]
    assert "only be discarded" in page.show(choice=next(iter(page.screen["choices"])))["prompt"]


def test_nothing_that_is_sent_depends_on_a_secret():
    def replies(cards, hand):
        diagrams = [
            "card: town:mayor\nround: 4\nturn: 3\ndie: star\nhand: civic luxury",
            cards + hand,
        ]
        game = game_from_diagram(*diagrams, rules=town().rules)
        for subject in (game, game.position()):
            page = Page(game.play(game.legal_actions(1)[-1]), REGISTRY)
            sent = [page.screen, page.ask("hint"), page.ask("share"), page.show(move=9)]
            sent += [page.open(sub.dumps(subject)), page.ask("share")]
            sent.append(page.ask("explain", seat=1, category="cards"))
            assert not any("refusal" in reply for reply in sent)
            yield [reply | {"key": ""} for reply in sent]

    banker = replies("card: town:banker", "\nhand: civic civic")
    assert [*banker] == [*replies("card: town:farmer", "\nhand: luxury luxury")]


def test_secrets_are_shown_when_they_are_asked_for():
    page = Page(registry=REGISTRY)
    assert "The banker" not in json.dumps(page.open(sub.dumps(town())))
    assert "Ben: The banker scores 11." in page.show(secrets=True)["cards"]
    assert sub.loads(page.ask("share", secrets=True)["text"], registry=REGISTRY) == town()


def test_a_log_without_secrets_is_played_on_with_fresh_hands():
    game = game_where(lambda view: view.round == 3 and view.turn == 2)
    page = Page()
    page.open(sub.dumps(game, secrets=False), "utf-16")
    page.ask("play_on", seat=1)
    assert page.game.view(1).boards == game.view(None).boards
    assert (page.screen["mode"], page.game.state.turn, page.game.state.die) == (
        "play",
        2,
        game.state.die,
    )


def test_a_save_is_played_on_with_its_hidden_moves():
    game = game_where(paving)
    page = Page()
    assert page.open(sub.dumps(game))["moves"] < game.action_count
    page.ask("play_on", with_bots=False)
    assert page.game == game


def test_every_legal_move_of_an_expansion_is_under_some_choice():
    def has_three_choices(view):
        return any(len({option.name for option in each.options}) == 3 for each in view.pending)

    registry = BASE_ONLY.extended(subdivision_fenland)
    game = game_where(has_three_choices, variant="fenland:fenland", registry=registry)
    page = Page(game, registry)
    assert subdivision_fenland.DRAINAGE.text in page.screen["rules"]
    offered = set(map(sub.action_from_dict, page.moves()))
    assert offered == set(game.legal_actions(0)) - {sub.EndTurn(0)}


@pytest.mark.parametrize("seed", range(2))
def test_with_counters_decks_and_offers_taps_make_every_legal_move_to_the_end(seed):
    page, chance = Page(registry=WITH_CARDS), Random(seed)
    page.ask("new_game", variant=CARD_TOWN.id, players=2, with_bots=bool(seed))
    while page.screen["mode"] == "play":
        bookmark, moves = page.screen["bookmark"], [*page.moves()]
        view = page.game.view(bookmark["seat"])
        for move in bookmark["draft"]:
            view = view.preview(sub.action_from_dict(move)).view
        legal = set(view.legal_actions()) - {sub.EndTurn(view.player)}
        assert set(map(sub.action_from_dict, moves)) == legal
        is_ending = page.screen["end"] and (not moves or chance.random() < 0.3)
        reply = page.ask("end_turn") if is_ending else page.draft(chance.choice(moves))
        assert "refusal" not in reply
    assert page.game.is_over
    for move in range(page.game.action_count + 1):
        assert page.show(move=move)["mode"] == "replay"


BAD = [
    {"language": "xx"}, {"players": 0}, {"players": 10**9}, {"players": "many"}, {"seat": -1},
    {"seat": 9}, {"variant": "none"}, {"board": "none"}, {"file": "?"}, {"file": "ew=="},
    {"file": "城"}, {"link": "eNo"}, {"link": "城"}, {"edit": {"at": "Z9", "tile": 1}},
    {"edit": {"field": "money", "value": -1}}, {"edit": {"edge": [], "paved": 1}},
    {"bookmark": {"seat": 9, "ticket": 0, "move": -3}}, {"bookmark": {"ticket": 0, "draft": [{}]}},
    {"bookmark": {"draft": 3}},
]  # fmt: skip


@pytest.mark.parametrize("do", [*HANDLERS, "unknown"])
def test_a_bad_request_is_answered_and_spoils_nothing(do):
    game = game_from_diagram("round: 4\nturn: 4")
    for subject in (None, game, game.position()):
        for fields in BAD:
            page = Page()
            page.saved["test"] = saved = subject and storing.save(Record("", subject, (0,)))
            reply = page.ask(do, **{"players": 1} | fields)
            assert reply
            assert page.saved["test"] == saved


def test_a_link_that_is_cut_short_says_so():
    page = Page(sub.new_game(1))
    assert "cut short" in page.ask("open", link=page.ask("share")["link"][:-3])["refusal"]


class Sentences(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_starttag(self, tag, attributes):
        self.found.add(dict(attributes).get("aria-label", ""))

    def handle_data(self, text):
        self.found.add(text.strip())


def sentences():
    (page := Sentences()).feed((WEB / "static" / "index.html").read_text("utf-8"))
    for path in WEB.glob("static/*.js"):
        page.found.update(re.findall(r'translate\("(.+?)"\)', path.read_text("utf-8")))
    for path in WEB.glob("subdivision_web/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "_":
                page.found.add(node.args[0].value)
    return {text for text in page.found if re.search("[a-z]", re.sub("{.*?}", "", text))}


def test_the_catalogue_has_every_sentence_and_no_other():
    assert set(page_settings(has_server=True)["languages"]["zh-TW"]["words"]) == sentences()
