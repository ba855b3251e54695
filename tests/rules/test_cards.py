"""Cards and their secrecy; awards from bonus tiles; tie-breaks; the solo target."""

from collections import Counter

import attrs
import pytest
from helpers import card, place, play, play_rule, random_game, refused, rules_with, table

import subdivision_core as sub
from subdivision_core import Discard
from subdivision_core.base import measures
from subdivision_core.testing import game_from_diagram


def worth(points):
    return lambda _: [sub.ScoreItem(points, note=f"worth {points}")]


SECRETS = [card(f"secret-{n}", score=worth(100 * n), secret=True) for n in (1, 2, 3, 4)]
OPEN = card("open", score=worth(7))
RULES = rules_with(*SECRETS, OPEN)


def dealt(*names):
    """The same random game, whatever the cards."""
    game = random_game(len(names), variant=RULES)
    deal = attrs.evolve(game.deal, cards=tuple(f"test:{name}" for name in names))
    return play(sub.new_game(len(names), variant=RULES, deal=deal), *game.actions)


def test_each_seat_is_dealt_a_different_card_by_the_seed():
    deals = [sub.new_game(4, seed=seed, variant=RULES).deal for seed in range(60)]
    assert {len(set(deal.cards)) for deal in deals} == {4}
    assert {deal.cards[0] for deal in deals} == set(RULES.variant.cards)
    assert sub.new_game(4, seed=0, variant=RULES).deal == deals[0]
    assert attrs.evolve(deals[0], cards=()) == sub.new_game(4, seed=0).deal


def test_a_list_of_cards_is_told_to_be_unpacked():
    with pytest.raises(sub.InvalidContent, match="one by one"):
        RULES.variant.with_cards([OPEN])


def test_a_table_needs_a_card_for_each_seat():
    with pytest.raises(sub.InvalidArgument, match="too few cards"):
        sub.new_game(2, variant=rules_with(OPEN))


@pytest.mark.parametrize(
    ("names", "words"), [(("open", "open"), "same card"), (("open", "opn"), "'test:open'")]
)
def test_a_chosen_deal_needs_real_and_different_cards(names, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        dealt(*names)


def test_a_secret_card_has_no_rule():
    with pytest.raises(sub.InvalidContent, match="a secret card has no rule"):
        card(rule=play_rule(), secret=True)


def test_a_secret_and_its_points_show_to_its_seat_and_at_the_end_to_all():
    game = dealt("secret-1", "secret-2", "open")
    running = game.previous
    for seat, points in ((0, [100, 0, 7]), (1, [0, 200, 7]), (2, [0, 0, 7]), (None, [0, 0, 7])):
        view = running.view(seat)
        assert [sheet["cards"] for sheet in view.scores()] == points
        assert [id is not None for id in view.cards] == list(map(bool, points))
        assert (game.view(seat).cards, game.view(seat).scores()) == (game.deal.cards, game.scores())
    assert [sheet["cards"] for sheet in running.scores()] == [100, 200, 7]
    assert game.winners == game.view(None).winners == game.events()[-1].winners == (1,)


@pytest.mark.parametrize("seat", [0, None])
def test_nothing_that_a_seat_can_find_out_depends_on_anothers_secret(seat):
    def findings(game):
        view = game.view(seat)
        shown = [view, hash(view), sub.view_to_dict(view), str(view), view.scores()]
        shown += [game.events_for(seat), sub.sample_state(view, 1), sub.dumps(game, secrets=False)]
        errors = [refused(game, sub.Build(each, "park", "A1", "A1")) for each in (0, 1)]
        return shown + [(str(error), error.details) for error in errors]

    one, other = dealt("secret-1", "secret-2"), dealt("secret-1", "secret-3")
    for n in (*range(0, one.action_count, 9), one.action_count - 1):
        assert findings(one.at(n)) == findings(other.at(n))
    assert one.view(seat) != other.view(seat)


def test_a_sample_guesses_evenly_among_the_secrets_that_are_left():
    view = dealt("secret-1", "secret-2", "open").at(9).view(0)
    guesses = Counter(sub.sample_state(view, seed).deal.cards for seed in range(150))
    assert set(guesses) == {("test:secret-1", f"test:secret-{n}", "test:open") for n in (2, 3, 4)}
    assert min(guesses.values()) > 30


def test_the_base_game_has_neither_cards_nor_awards():
    game = random_game(2)
    assert game.view(0).cards == game.deal.cards == ()
    assert {"awards", "cards"}.isdisjoint(game.scores()[0])


def test_a_bonus_tiles_points_are_an_award():
    tile = sub.BonusTile(id="test:t", round=2, measure=measures.tiles("park"), at_least=1, points=6)
    game = table("park", "", tile=tile, last_turn=True)
    assert [sheet["awards"] for sheet in game.scores()] == [0, 0]
    game = play(game, Discard(0, "civic"), Discard(1, "civic"))
    assert [sheet["awards"] for sheet in game.view(None).scores()] == [6, 0]
    awarded = [event for event in game.events_for(1) if event.type == "points_awarded"]
    assert [(event.player, event.points) for event in awarded] == [(0, 6)]


def tie_break(name, *points):
    def score(context):
        return [sub.ScoreItem(points[context.player])]

    return sub.ScoringRule(id=f"test:{name}", category=name, score=score)


def ended(*money, rules):
    """A game that has ended with empty boards, and some money before a last discard."""
    seats = [f"money: {each}\nround: 4\nturn: 4\nhand: civic" for each in money]
    game = game_from_diagram(*seats, rules=rules)
    return play(game, *(Discard(seat, "civic") for seat in range(len(money))))


@pytest.mark.parametrize(
    ("money", "first", "second", "winners"),
    [
        ((2, 2, 2), (1, 2, 0), (9, 0, 9), (1,)),
        ((2, 2, 0), (1, 2, 99), (0, 0, 99), (1,)),
        ((4, 2, 2), (0, 9, 9), (0, 9, 9), (0,)),
        ((2, 2, 2), (-1, -1, -2), (1, 2, 3), (1,)),
        ((2, 2, 2), (1, 0, 1), (5, 9, 5), (0, 2)),
    ],
)
def test_tie_breaks_settle_equal_totals_in_order(money, first, second, winners):
    game = ended(*money, rules=rules_with(tie_break("z", *first), tie_break("a", *second)))
    assert game.winners == game.view(None).winners == game.position().winners == winners
    assert game.events()[-1].winners == winners
    assert game.scores() == ended(*money, rules=rules_with()).scores()


def test_a_scoring_rule_of_the_sheet_may_break_ties_too():
    rules = rules_with(tie_breaks=["money"], scoring_rules=["parcels", "money"])
    game = game_from_diagram("money: 4", "money: 2\npark", rules=rules)
    assert len({sheet.total for sheet in game.scores()}) == 1
    assert game.position().winners == (0,)


def test_the_target_is_the_least_total_that_wins_alone():
    total = ended(2, rules=rules_with()).scores()[0].total
    for target, winners in ((None, (0,)), (total, (0,)), (total + 1, ()), (0, ())):
        game = ended(2, rules=rules_with(target=target))
        assert game.winners == game.view(0).winners == game.events()[-1].winners == winners
    assert ended(2, 0, rules=rules_with(target=500)).winners == (0,)


def test_a_card_scores_the_board_as_it_stands():
    zones = card(score=lambda context: [sub.ScoreItem(1, at) for at in context.board.zones])
    sheet = place(table(". . lux", rules=rules_with(zones)), "A1").scores()[0]
    assert (sheet["cards"], sheet.explain("cards")[1].parcels) == (2, ("A3",))
