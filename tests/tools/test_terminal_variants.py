"""The commands with counters, decks, offers and a board for each seat."""

import csv
import io
import json

import pytest
from helpers import BASE_ONLY, FOUR_PLAYERS, ability, place, play_rule, random_game, table, variant

import subdivision_core as sub
from subdivision_core._cli.moves import read_move, typed_form


def boost(context, _):
    yield sub.Option("cash", None, [sub.Count("energy", -2), sub.Earn(3)])
    for at in list(context.board.empty)[:2]:
        yield sub.Option("civic", at, [sub.Count("energy", -3), sub.PutZone("civic", at)])


def tip(*_):
    yield sub.Option("cash", None, [sub.Earn(1)])
    yield sub.Option("town:plan2", None, [sub.Count("energy", 1)])


def hoard(_, event):
    """What follows from a discard depends on its zone, so there is no log without secrets."""
    if event.type == "zone_discarded" and event.zone == "luxury":
        yield sub.Count("energy", 1)


BOOST = sub.Ability(id="town:boost", text="Spend energy.", choices=["cash", "civic"], options=boost)
TIP = sub.Ability(id="town:tip", text="Take a tip.", choices=["cash", "town:plan2"], options=tip)
GOALS = [
    sub.Card(
        id=f"town:g{n}",
        name=f"{name} Quarter",
        text=f"Worth {n + 1} in secret.",
        secret=True,
        score=lambda _, n=n: [sub.ScoreItem(n + 1)],
    )
    for n, name in enumerate(["Old", "New", "Latin", "Art"])
]
ENGINEER = sub.Card(id="town:engineer", name="Engineer", text="Has a power.", ability=BOOST)
FAIR = sub.Card(id="town:fair", name="Fair", text="Everyone gets a tip.", ability=TIP)
SIDES = [
    sub.Card(id=f"town:{id}", text="Your board.", board=BASE_ONLY.rules("base", id).layout)
    for id in ("ring-road", "crosstown")
]
TOWN = (
    variant(rounds=2, turns=2, bonus_tiles=[], max_players=2)
    .with_counter("energy", start=2)
    .with_play_rule(play_rule(react=hoard))
    .with_deck(sub.Deck(id="town:goals", cards=GOALS, draw=2, keep=1))
    .with_deck(sub.Deck(id="town:mayors", cards=[ENGINEER, ENGINEER]))
    .with_deck(sub.Deck(id="town:news", cards=[FAIR], to="table", each="round"))
    .with_deck(sub.Deck(id="town:sides", cards=SIDES))
)
START = sub.new_game(["Ada", "Ben"], seed=1, variant=TOWN)
KEPT = START.play(START.legal_actions(0)[0]).play(START.legal_actions(1)[0])
HOT_SEAT = ["--players", "Ada,Ben", "--seed", 1, "--variant", TOWN.id, "--save", "game.json"]


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    registry = sub.Registry([TOWN], installed=False)
    monkeypatch.setattr(sub.Registry, "default", lambda: registry)


def drawn(seat):
    return [next(c for c in GOALS if c.id == keep.name) for keep in START.legal_actions(seat)]


@pytest.mark.parametrize("code", ["en", "zh-TW"])
def test_each_kind_of_move_can_be_typed(code):
    with sub.language(code):
        for game in random_game(1, variant=TOWN, actions=8).history():
            view = game.view(0)
            actions = view.legal_actions()
            for action in (
                each for each in actions if getattr(each, "at", None) in (None, "A1", "A2")
            ):
                assert read_move(typed_form(action, view), view, 0) == action


def test_a_card_is_kept_by_its_name_its_start_or_its_id():
    card = drawn(0)[0]
    for text in (f"keep {card.name}", card.name[:3], card.id, card.id[-2:], f"KEEP {card.id}"):
        assert read_move(text, START.view(0), 0) == sub.Choose(0, "town:goals", card.id)
    with pytest.raises(sub.InvalidArgument, match=f"type .*'keep {card.name}'"):
        read_move("civic d4", START.view(0), 0)


def test_a_card_drawn_from_two_decks_is_told_apart_by_the_deck():
    decks = [sub.Deck(id=f"town:{id}", cards=GOALS[:2], draw=2, keep=1) for id in "ab"]
    view = sub.new_game(
        1, variant=variant(max_players=1).with_deck(decks[0]).with_deck(decks[1])
    ).view(0)
    with pytest.raises(sub.InvalidArgument, match="'keep town:g0 town:a' or 'keep town:g0 town:b'"):
        read_move("old", view, 0)
    assert read_move("old town:b", view, 0) == sub.Choose(0, "town:b", "town:g0")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plan2", sub.Choose(0, "town:tip", "town:plan2")),
        ("choose cash town:boost", sub.Choose(0, "town:boost", "cash")),
        ("choose civic a1", sub.Choose(0, "town:boost", "civic", "A1")),
        ("cash", "'choose cash town:boost' or 'choose cash town:tip'"),
        ("choose civic", "energy"),
        ("choose csh", "did you mean 'cash'"),
    ],
)
def test_an_offer_is_typed_with_as_much_as_tells_it_apart(text, expected):
    if isinstance(expected, str):
        with pytest.raises(sub.InvalidArgument, match=expected):
            read_move(text, KEPT.view(0), 0)
    else:
        assert read_move(text, KEPT.view(0), 0) == expected


@pytest.mark.parametrize("text", ["pump", "pu", "pump a1", "choose pump", "choose pump a1"])
@pytest.mark.parametrize("used_up", [False, True])
def test_an_option_that_is_not_open_gets_the_engines_reason(text, used_up):
    offer = ability(lambda *_: [sub.Option("pump", None, [sub.Earn(1)])], ["pump"])
    rule = play_rule(each_turn=lambda _: [sub.Offer(offer.id)] * used_up)
    game = sub.new_game(1, seed=7, variant=variant().with_ability(offer).with_play_rule(rule))
    if used_up:
        game = game.play(read_move("pump", game.view(0), 0))
    with pytest.raises(sub.IllegalAction, match="is not on offer to"):
        game.play(read_move(text, game.view(0), 0))


def test_an_option_that_cannot_be_paid_for_gets_the_engines_reason():
    offer = ability(lambda *_: [sub.Option("pump", None, [sub.Pay(9)])], ["pump"])
    rule = play_rule(each_turn=lambda _: [sub.Offer(offer.id)])
    game = sub.new_game(1, seed=7, variant=variant().with_ability(offer).with_play_rule(rule))
    with pytest.raises(sub.InvalidArgument, match=r"that costs \$9"):
        read_move("pump", game.view(0), 0)


@pytest.mark.parametrize("required", [False, True])
def test_a_zone_of_the_hand_comes_before_an_option_of_its_name_unless_that_is_required(required):
    zone = sub.new_game(1, seed=7).view(0).hand[0]
    offer = ability(lambda *_: [sub.Option(zone, "A1", [sub.Earn(1)])], [zone])
    rule = play_rule(each_turn=lambda _: [sub.Offer(offer.id, required=required)])
    game = sub.new_game(1, seed=7, variant=variant().with_ability(offer).with_play_rule(rule))
    assert read_move(f"{zone} a1", game.view(0), 0) == (
        sub.Choose(0, offer.id, zone, "A1") if required else sub.PlaceZone(0, zone, "A1")
    )


def test_a_whole_game_shows_each_seat_its_own_and_no_more(play, monkeypatch):
    monkeypatch.setattr("subdivision_core._cli.keyboard.on_terminal", lambda: True)
    game, lines, seated = START, [], None
    while not game.is_over:
        view = game.view(seat := game.to_act[0])
        action = [*view.legal_actions()][-1 - game.action_count % 2 :][0]
        lines += [""] * (seat != seated) + ["rules", "all", "score"] * (game.state.step < 2)
        lines += [typed_form(action, view)] + [""] * view.preview(action).ends_turn
        game, seated = game.play(action), seat
    *screens, last = play(HOT_SEAT, lines).split("\x1b[2J")
    assert sub.load("game.json") == game
    for number, screen in enumerate(" ".join(each.split()) for each in screens):
        public, _, own = screen.rpartition("Pass the keyboard")
        seat = int("Ben> " in own)
        assert [card for card in GOALS if card.name in public or card.text in public] == []
        shown = {card.id for card in GOALS if card.name in own and card.text in own}
        may_see = (
            {card.id for card in drawn(seat)} if number < 2 else game.view(seat).cards_of(seat)[:1]
        )
        assert shown == set(may_see)
    for words in ("energy", ENGINEER.text, FAIR.text, BOOST.text, "A rule."):
        assert words in " ".join(screens[2].split())
    assert all(card.name in last for card in GOALS if card.id in game.view(None).cards_of(1))


def test_a_move_that_can_be_undone_shows_nothing_of_the_next_round(play, monkeypatch):
    rule = play_rule(
        react=lambda c, e: [sub.Earn(100)] * (e.type == "round_started" and c.round == 2)
    )
    rules = variant().with_play_rule(rule)
    monkeypatch.setattr(sub.Registry, "default", lambda: sub.Registry([rules], installed=False))
    sub.dump(table("", last_turn=True, rules=rules), "game.json")
    before, after = play(["--resume", "game.json"], ["x civic", "score", "all", ""]).rsplit(
        "end your turn?", 1
    )
    assert ("$4" in before, "$10" in before, "Round 2 " in before) == (True, False, False)
    assert "$104" in after


def test_a_waiting_move_is_dropped_if_another_program_has_played_since(play):
    sub.dump(table(""), "game.json")
    play(["--resume", "game.json"], ["x civic"])
    sub.dump(game := place(sub.load("game.json"), "D4", "luxury"), "game.json")
    assert "end your turn?" not in play(["--resume", "game.json"], [""])
    assert sub.load("game.json") == game


@pytest.mark.parametrize("actions", [1, 2, 9])
def test_no_output_shows_a_secret_card_or_a_discard(run, tmp_path, actions):
    game = START
    while game.action_count < actions:
        game = game.play(game.legal_actions(game.to_act[0])[-1])
    sub.dump(game, "game.json")

    def shown(*flags):
        files = ["--html", "out.html", "--csv", "out.csv", "--position", "table.json"]
        out = run("replay", "game.json", "--narrate", "--boards", *files, *flags).out
        out += run("replay", "game.json", "--json", "--narrate", "--boards", *flags).out
        out += run("score", "game.json", "--explain", "--boards", "--svg", "out.svg", *flags).out
        out += run("score", "game.json", "--csv", *flags).out
        out += json.dumps(json.loads((tmp_path / "table.json").read_bytes())["players"])
        return out + "".join(path.read_text("utf-8") for path in tmp_path.glob("out.*"))

    public, whole = shown(), shown("--secrets")
    assert [card for card in GOALS if card.name in public or card.text in public] == []
    assert (game.actions[0].name in whole, any(card.id in public for card in GOALS)) == (
        True,
        False,
    )
    assert not any(
        f"discards {word} {zone.id}" in public for zone in TOWN.zones for word in ("a", "an")
    )


def test_the_story_and_the_rows_have_cards_choices_and_counters(run):
    game = KEPT.play(sub.Choose(0, "town:boost", "cash"))
    sub.dump(game, "game.json")
    story = run("replay", "game.json", "--narrate", "--secrets").out
    kept = drawn(0)[0]
    for words in (f"1  Ada keeps {kept.name}.", kept.text, FAIR.text, "3  Ada chooses cash."):
        assert story.count(words) == 1
    rows = csv.DictReader(io.StringIO(run("replay", "game.json", "--csv", "--secrets").out))
    assert [(r["name"], r["source"], r["choice"], r["energy_count"]) for r in rows] == [
        ("Ada", "town:goals", kept.id, "2"),
        ("Ben", "town:goals", drawn(1)[0].id, "2"),
        ("Ada", "town:boost", "cash", "0"),
    ]
    boards = json.loads(run("replay", "game.json", "--json", "--boards", "--secrets").out)["boards"]
    assert [board["counters"] for board in boards][1] == {"energy": 2}


@pytest.mark.parametrize("command", ["replay", "score"])
def test_a_log_whose_code_is_missing_shows_what_it_records_and_fails(run, monkeypatch, command):
    sub.dump(game := random_game(["Ada", "Ben"], variant=TOWN), "game.json")
    sub.dump(KEPT, "running.json")
    monkeypatch.setattr(sub.Registry, "default", lambda: BASE_ONLY)
    out, err = run(command, "game.json", status=1)
    rows = [line.split() for line in out.splitlines()]
    assert (rows[0], rows[-3]) == (
        ["Ada", "Ben"],
        ["total", *(str(s.total) for s in game.scores())],
    )
    assert ("unchecked" in out, "game.json: " in err) == (True, True)

    def scores(*flags):
        result = json.loads(run(command, *flags, "--json", status=1).out)
        assert (result["checked"], result["players"]) == (False, ["Ada", "Ben"])
        return [sheet["total"] for sheet in result["scores"]]

    assert scores("running.json", "--secrets") == [sheet.total for sheet in KEPT.scores()]
    assert scores("running.json") == [sheet.total for sheet in KEPT.view(None).scores()]


def test_a_spectators_position_from_a_bonus_step(run):
    whole = sub.load(FOUR_PLAYERS, registry=BASE_ONLY)
    game = next(each for each in whole.history() if each.state.turn is None)
    sub.dump(game, "game.json")
    run("replay", "game.json", "--position", "table.json", "--json", "--boards")
    assert sub.load_position("table.json") == game.position()


def test_verify_tells_of_counters_and_decks(run, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'version = 3\nextends = "test:variant"\ncounters = {energy = 5, fame = 1}\n'
        'decks."town:goals".draw = 1\ndecks.more.cards = ["town:fair", "town:engineer"]'
    )
    (file,) = json.loads(run("verify", "mine.toml", "--json").out)["files"]
    assert file["details"][1:5] == [
        "changes counters.energy from 2 to 5",
        "adds the counter 'fame', which starts at 1",
        "changes decks.town:goals.draw from 2 to 1",
        "adds the deck 'custom:more': 2 cards, of which each seat draws 1, once",
    ]
