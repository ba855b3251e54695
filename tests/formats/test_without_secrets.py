"""Logs that a spectator may see, or could have written."""

import json

import fen
import guilds
import pytest
from attrs import evolve
from fen import RULES
from helpers import invalid, log_of, random_game, variant

import subdivision_core as sub

REGISTRY = fen.REGISTRY.extended(guilds.GUILDS)
GUILDS = random_game(3, seed=1, variant=guilds.GUILDS)
PLAIN = random_game(3, seed=4, meta={"unconfirmed": "civic"})
TOWN = random_game(3, seed=1, variant=RULES)
MIDWAY = next(each for each in TOWN.history()[30:] if len(each.to_act) == 2 and each.state.turn)
STARTED = random_game(3, seed=2, start=MIDWAY.position())
GAMES = pytest.mark.parametrize(
    "game", [PLAIN, TOWN, STARTED, GUILDS], ids=["base", "town", "start", "guilds"]
)
TRANSCRIPT = {
    "format": "subdivision-log",
    "version": 2,
    "variant": "base",
    "board": "ring-road",
    "players": ["Ada"],
    "deal": {
        "rolls": [["star"] * 4, ["star"]],
        "bonus_tiles": ["nest-egg", "boom-town", "surplus"],
    },
    "actions": [],
}


def public(game):
    return sub.dumps(game, secrets=False)


def discards(*zones, player=0):
    return [{"type": "discard", "player": player, "zone": zone} for zone in zones]


@GAMES
def test_it_replays_to_what_a_spectator_saw_as_the_step_began(game):
    for each in (*game.history()[::5], game):
        text = public(each)
        blind = sub.loads(text, registry=REGISTRY)
        began = next(one for one in each.history() if one.state.step == each.state.step)
        # A start may be in the middle of its step, when some seats have finished.
        assert evolve(blind.view(None), to_act=began.to_act) == began.view(None)
        assert blind.to_act == began.to_act or began == STARTED.at(0)
        assert blind.scores() == began.view(None).scores()
        assert (sub.dumps(blind), public(blind), blind.secrets_known) == (text, text, False)
    assert (blind.scores(), blind.deal.cards) == (game.scores(), game.deal.cards)


def with_secrets_of(deal, start):
    """A position whose hands, discards and cards are those of another deal."""
    document = log_of(start)
    for player, dealt, card in zip(
        document["players"], deal.hands[start.round - 1], deal.cards, strict=True
    ):
        player |= {"hand": [*dealt], "card": card}
        if "placed" in player:
            player["hand"].remove(player["placed"])
        elif "discarded" in player:
            player["discarded"] = player["hand"].pop()
    return sub.loads_position(json.dumps(document), registry=REGISTRY)


def with_other_secrets(game, seed):
    """A game that a spectator cannot tell from this one, with all that is hidden drawn again."""
    seen = game.view(None)
    guess = sub.sample_state(seen, seed)
    start = game.start
    if start:
        start = with_secrets_of(guess.deal, start)
    other = sub.new_game(game.names, variant=game.rules, deal=guess.deal, start=start, seed=seed)
    for before, action in zip(game.history(), game.actions, strict=False):
        if before.state.step == seen.step:
            break
        if isinstance(action, sub.Discard):
            turn = len(other.view(None).placed)
            zone = sub.view(guess, action.player).discards[turn]
            other = other.play(evolve(action, zone=zone))
        else:
            other = other.play(action)
    while other.to_act != seen.to_act:
        seat = next(seat for seat in other.to_act if seat not in seen.to_act)
        other = other.play(other.legal_actions(seat)[-1])
        other = other.with_comment(other.action_count - 1, "I kept the civic zone")
    return other.with_meta({"seed": seed})


@pytest.mark.parametrize("game", [PLAIN, TOWN, STARTED], ids=["base", "town", "start"])
def test_the_text_depends_on_no_secret(game):
    for n, each in enumerate((*game.history()[::7], game)):
        other = with_other_secrets(each, n)
        assert other.deal != each.deal
        assert public(other) == public(each)


def test_the_text_and_its_scores_depend_on_no_hidden_card():
    decks = dict(GUILDS.deal.decks)
    goals = [card.id for card in guilds.GOALS]
    other = dict(zip(goals, goals[1:] + goals[:1], strict=True))
    decks["guilds:goals"] = [[[*map(other.get, row)] for row in decks["guilds:goals"][0]]]
    twin = sub.new_game(3, variant=guilds.GUILDS, deal=evolve(GUILDS.deal, decks=decks))
    for game in GUILDS.history()[1:-1]:
        action = game.last_action
        if isinstance(action, sub.Choose):
            action = evolve(action, name=other.get(action.name, action.name))
        twin = twin.play(action)
        if game.action_count % 7 == 0:
            assert public(twin) == public(game)
            assert twin.scores() != game.scores()


def test_what_is_left_out():
    log = json.loads(public(STARTED.at(12).with_comment(0, "shown")))
    keys = "format version variant board players content start deal actions scores"
    assert " ".join(log) == keys
    assert not any("hand" in player for player in log["start"]["players"])
    assert {*log["deal"]["cards"]} <= {None, "town:dole"}
    assert log["deal"]["rolls"][0] == [None] * 4
    assert (len(log["content"]["cards"]), log["actions"][0]["comment"]) == (5, "shown")


def test_a_position_without_secrets():
    position = sub.loads_position(public(TOWN.at(0).position()), registry=REGISTRY)
    assert position.hands == (None,) * 3
    assert position.cards == TOWN.at(0).view(None).cards
    with pytest.raises(sub.InvalidArgument, match="not finished"):
        public(MIDWAY.position())


def test_nobody_can_play_on():
    blind = sub.loads(json.dumps(TRANSCRIPT))
    with pytest.raises(sub.IllegalAction, match="hands are not known"):
        blind.play(sub.Discard(0, "civic"))
    with pytest.raises(sub.InvalidArgument):
        blind.view(0)


def test_a_transcript_keeps_all_that_was_written_down():
    log = TRANSCRIPT | {
        "players": ["Ada", "Ben"],
        "meta": {"club": "x"},
        "actions": discards("civic"),
    }
    again = log_of(sub.loads(json.dumps(log)))
    assert again == log | {"version": 3, "scores": again["scores"]}


def deal(**changes):
    return {"deal": TRANSCRIPT["deal"] | changes}


HANDS = [{"tiles": {}, "hand": [zone] * 5} for zone in ("civic", "luxury")]
PAIR = {"players": ["Ada", "Ben"], "start": {"players": HANDS}}
FIRST_TURN = discards(None) + discards(None, player=1)


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"actions": discards(*["civic"] * 5)}, "$.actions[4]", "only 4 civic zones"),
        ({"actions": discards(*[None] * 6)}, "$.actions[5]", "no roll for round 2, turn 2"),
        (PAIR | {"actions": discards("luxury")}, "$.actions[0]", "Ada holds no luxury"),
        (PAIR | {"actions": FIRST_TURN + discards("civic")}, "$.actions[2]", "Ada holds no civic"),
        (deal(rolls=[["star"], ["star"]]), "$.deal.rolls[0]", "expected 4 rolls"),
        (deal(rolls=[["star"] * 5]), "$.deal.rolls[0]", "expected 4 rolls"),
        (deal(rolls=[[None, "star"]]), "$.deal.rolls[0][0]", "not on the die"),
        (deal(cards=["town:park"]), "$.deal.cards", "expected 0 cards"),
        ({"version": 1}, "$.deal.hands", "version 2"),
        ({"start": {"tiles": {}, "die": "cross"}}, "$.deal", "disagrees"),
    ],
)
def test_what_no_deal_could_explain(changes, path, words):
    error = invalid(sub.loads, TRANSCRIPT | changes)
    assert (error.path, words in str(error)) == (path, True)


def test_only_a_log_without_hands_hides_a_discard():
    log = log_of(sub.new_game(1)) | {"version": 2, "actions": discards(None)}
    assert invalid(sub.loads, log).path == "$.actions[0].zone"


def test_a_finished_game_shows_its_cards():
    log = json.loads(public(TOWN))
    log["deal"]["cards"] = [card if card == "town:dole" else None for card in TOWN.deal.cards]
    assert "shows every card" in str(invalid(sub.loads, log, registry=REGISTRY))


def by_zone(_, event):
    return [sub.Earn(1)] * (event.type == "zone_discarded" and event.zone == "civic")


def by_length(_, event):
    return [sub.Earn(len(event.zone) * 0)] if event.type == "zone_discarded" else []


@pytest.mark.parametrize("react", [by_zone, by_length])
def test_a_rule_that_looks_at_a_discard_is_never_guessed_at(react):
    rule = sub.PlayRule(id="test:nosy", text="", react=react)
    registry = REGISTRY.extended(rule, variant().with_play_rule(rule))
    game = sub.new_game(1, variant="test:variant", registry=registry)
    log, zone = json.loads(public(game)) | {"scores": None}, game.view(0).hand[0]
    with pytest.raises(sub.InvalidArgument, match=r"test:nosy.*which zone was discarded"):
        public(game.play(sub.Discard(0, zone)))
    assert "test:nosy" in str(
        invalid(sub.loads, log | {"actions": discards(None)}, registry=registry)
    )
    assert sub.loads(json.dumps(log | {"actions": discards(zone)}), registry=registry).action_count


def test_a_round_does_not_start_on_a_guess_at_its_roll():
    registry = REGISTRY.extended(fen.DOLE.rule, variant().with_play_rule(fen.DOLE.rule))
    log = TRANSCRIPT | {"variant": "test:variant"} | deal(rolls=[])
    assert "need the roll" in str(invalid(sub.loads, log, registry=registry))
