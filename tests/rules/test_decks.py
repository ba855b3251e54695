"""When cards are drawn, kept, shown and scored."""

import json
from collections import Counter

import pytest
from helpers import BASE_ONLY, card, play, random_game, rectangle, refused, variant

import subdivision_core as sub
from subdivision_core.render import to_text

CARDS = [card(f"c{n}", score=lambda _, n=n: [sub.ScoreItem(n)]) for n in range(8)]
SECRETS = [
    card(f"s{n}", score=lambda c: [sub.ScoreItem(len(c.cards))], secret=True) for n in range(4)
]
ISLET = sub.BoardLayout(id="test:islet", diagram=rectangle(2, 2))
CROSSTOWN = BASE_ONLY.find(sub.BoardLayout, "crosstown")


def with_deck(cards=CARDS, **fields):
    return variant().with_deck(sub.Deck("test:deck", cards, **fields))


def test_a_deck_is_shuffled_whole_when_it_cannot_fill_a_draw():
    draws = sub.new_game(3, seed=1, variant=with_deck(each="turn")).deal.decks["test:deck"]
    assert len(draws) == 16
    for first, second in zip(draws[::2], draws[1::2], strict=True):
        assert len({*first, *second}) == 6
    assert len({*draws}) > 8


def test_a_deck_changes_nothing_else_that_a_seed_deals():
    plain, other = (sub.new_game(2, seed=5, variant=each).deal for each in (variant(), with_deck()))
    assert (plain.hands, plain.rolls, plain.bonus_tiles) == (
        other.hands,
        other.rolls,
        other.bonus_tiles,
    )


def test_a_rounds_cards_last_through_the_next_bonus_step_and_the_last_ones_score():
    tile = sub.BonusTile(
        id="test:t", round=2, measure=lambda c: int(c.cards[0][-1]), at_least=0, money=1
    )
    game = random_game(2, variant=with_deck(each="round").derive(id="test:v", bonus_tiles=[tile]))
    draws = game.deal.decks["test:deck"]
    for state in game.states():
        assert (
            state.players[1].cards
            == draws[state.round - 1 - (not state.turn and not state.is_over)][1]
        )
    assert [sheet["cards"] for sheet in game.scores()] == [int(row[0][-1]) for row in draws[-1]]


def test_rules_see_secret_cards_only_at_the_end():
    game = random_game(2, variant=with_deck(SECRETS))
    assert (game.at(0).state.context(0).cards, game.at(0).scores()[0]["cards"]) == ((), 0)
    assert (
        game.view(None).context(0).cards
        == game.view(0).cards_of(0)
        == game.deal.decks["test:deck"][0][0]
    )
    assert game.scores()[0]["cards"] == 1


def test_several_cards_are_kept_one_at_a_time_and_can_be_taken_back():
    game = sub.new_game(2, seed=1, variant=with_deck(draw=3, keep=2))
    first, second, third = game.legal_actions(0)
    assert (game.state.turn, game.state.die, game.view(0).hand) == (None, None, ())
    assert game.play(second).legal_actions(0) == [first, third]
    assert refused(game.play(second), second).code == "not_offered"
    assert refused(game, sub.Discard(0, "civic")).code == "must_choose"
    assert (
        refused(game, game.legal_actions(1)[0].__class__(0, "test:deck", first.name, "A1")).code
        == "not_offered"
    )
    kept = play(game, second, first)
    assert (kept.to_act, kept.view(0).cards_of(0), kept.view(1).cards_of(0)) == (
        (1,),
        (second.name, first.name),
        (),
    )
    assert kept.undo(0) == game.play(second)


def test_a_keep_step_comes_before_each_turn_that_draws():
    game = random_game(1, variant=with_deck(each="turn", draw=2, keep=1))
    assert Counter(type(action) for action in game.actions)[sub.Choose] == 16
    assert game.state.step == 16 + 16 + 3
    assert [state.phase for state in game.states()][:2] == ["keep", "turn"]


def test_a_seat_can_be_given_a_card():
    for rules in (with_deck(draw=2, keep=1), variant().with_cards(*CARDS)):
        usual, forced = (
            sub.new_game(2, seed=3, variant=rules, cards=cards)
            for cards in (None, [None, "test:c7"])
        )
        assert (forced.view(1).cards_of(1), forced.deal.hands) == (("test:c7",), usual.deal.hands)
        played = random_game(2, variant=rules, cards=[None, "test:c7"])
        assert played.scores()[1]["cards"] == 7
        assert sub.loads(sub.dumps(played), registry=BASE_ONLY.extended(rules)) == played


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (["test:c9", None], "did you mean"),
        (["test:c1"] * 2, "more often"),
        (["test:c1"], "each of 2"),
    ],
)
def test_cards_that_cannot_be_given(cards, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        sub.new_game(2, variant=with_deck(), cards=cards)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: with_deck(to="all"), "'seat' or 'table'"),
        (lambda: with_deck(each="step"), "'game', 'round' or 'turn'"),
        (lambda: with_deck(draw=9), "too few cards"),
        (lambda: with_deck(draw=5), "too few cards to deal 5 to each of 2"),
        (lambda: with_deck(draw=17), "past the limit"),
        (lambda: with_deck(CARDS * 200), "at most 1,024"),
        (lambda: with_deck(keep=2), "more than draw"),
        (lambda: with_deck(to="table", keep=1), "only a seat"),
        (lambda: with_deck(SECRETS, to="table"), "a table's card cannot be"),
        (lambda: with_deck([card(board=CROSSTOWN)] * 2, each="round"), "once, with no keep"),
        (lambda: with_deck([card(board=ISLET)] * 2), "other parcels"),
        (lambda: with_deck(["test:missing"] * 2), "test:missing"),
    ],
)
def test_a_deck_that_makes_no_sense_is_named(make, words):
    with pytest.raises(sub.PluginError, match=words) as caught:
        sub.new_game(2, variant=make(), registry=BASE_ONLY)
    assert "test:deck" in str(caught.value) or "test:missing" in str(caught.value)


def test_a_wrong_direction_fails_at_once():
    with pytest.raises(sub.InvalidContent, match="'left', 'right' or 'none'"):
        variant(passing=["up"])


def test_a_finished_table_keeps_its_cards_without_secrets():
    game = random_game(2, variant=with_deck(SECRETS))
    public = sub.loads_position(sub.dumps(game.position(), secrets=False), variant=game.rules)
    assert (public.scores(), public.winners) == (game.scores(), game.winners)
    assert all(sheet["cards"] for sheet in public.scores())


def test_a_start_does_not_pass_for_a_finished_table():
    rules = with_deck(SECRETS)
    ended = random_game(2, variant=rules).position()
    for game in (
        sub.new_game(2, variant=rules, cards=["test:s1", None]),
        sub.new_game(2, start=ended),
    ):
        held = game.start.cards_of(0)[0].removeprefix("test:")
        assert held in to_text(game.start, secrets=True)
        assert held not in to_text(game.start)
        public = sub.loads_position(sub.dumps(game.start, secrets=False), variant=rules)
        assert public.cards_of(0) == (None,)


def test_a_log_without_secrets_hides_a_roll_that_its_start_gives_ahead():
    rules = with_deck(draw=2, keep=1, each="round")
    given = {"board": "ring-road", "round": 2, "die": "star", "tiles": {}}
    start = sub.loads_position(json.dumps(given), variant=rules)
    game = sub.new_game(1, start=start)
    assert (game.state.phase, game.state.die) == ("keep", None)
    assert "die" not in json.loads(sub.dumps(game, secrets=False))["start"]
    rolled = game.play(game.legal_actions(0)[0])
    registry = sub.Registry([rules])
    assert sub.loads(sub.dumps(rolled, secrets=False), registry=registry).state.die == "star"
