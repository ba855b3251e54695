"""The reducer judges the kernel, step by step."""

from random import Random

import numpy as np
import pytest
from content_files import generated_game
from helpers import rectangle
from hypothesis import given, settings
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core.fast import _kernel as k
from subdivision_core.fast import _tables

MOVES = np.zeros(k.MOST_MOVES, np.int64)


@k.entry
def step(tables, match, player, move, moves, lines):
    """Play a move, unless it is negative. Then list the seat's moves, and score everyone."""
    if move >= 0:
        k.play(tables, match, player, move)
    for each in range(len(lines)):
        for line in range(tables.lines):
            lines[each, line] = k.line_points(tables, match.seats[each], line)
        lines[each, -1] = k.total(tables, match.seats[each])
    if not k.has(match.due, player):
        return 0
    seat = match.seats[player]
    count = k.list_moves(tables, seat, match.matching, moves)
    for n in range(count):
        if k.nth_move(tables, seat, match.matching, n) != moves[n]:
            return -1
    return count if count == k.count_moves(tables, seat, match.matching) else -1


class Twin:
    """A match that is played beside a game."""

    def __init__(self, state):
        self.rules, self.kernel = state.rules, k.kernel_for(state.rules)
        self.match = k.match_of(state)
        self.lines = np.zeros((len(state.names), len(self.rules.scoring_rules) + 1), np.int64)

    def moves(self, player, after=-1):
        count = step(self.kernel.tables, self.match, player, after, MOVES, self.lines)
        assert count >= 0
        return MOVES[:count].tolist()

    def check(self, state, player):
        """Compare with a state, and give the move for each legal action of a seat."""
        moves = self.moves(player)
        legal = {k.action_of(self.kernel, player, move): move for move in moves}
        assert len(legal) == len(moves)
        assert set(legal) == set(sub.legal_actions(state, player))
        assert self.match["due"] == sum(1 << seat for seat in state.to_act)
        assert self.match["seats"]["money"][player] == state.players[player].money
        sheet = sub.score_player(state, player)
        lines = [sheet[rule.category] for rule in self.rules.scoring_rules]
        assert self.lines[player].tolist() == [*lines, sheet.total]
        return legal


def play_in_lockstep(state, chance):
    twin = Twin(state)
    while not state.is_over:
        if chance.random() < 0.02:
            twin = Twin(state)
        player = chance.choice(state.to_act)
        legal = twin.check(state, player)
        action = chance.choice(sub.legal_actions(state, player))
        twin.moves(player, after=legal[action])
        state = sub.apply(state, action)
    for player in range(len(state.names)):
        twin.check(state, player)
        Twin(state).check(state, player)


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 2**32))
def test_generated_variants(seed):
    play_in_lockstep(generated_game(seed).state, Random(seed))


@pytest.mark.parametrize("board", ["ring-road", "crosstown"])
def test_the_base_game(board):
    for seed in range(12):
        play_in_lockstep(sub.new_game(1 + seed % 4, seed=seed, board=board).state, Random(seed))


def test_a_mesh_too_dense_for_depth_first_search_is_still_exact():
    diagram = rectangle(4, 5)
    content = sub.loads_content(f"""
        version = 1
        [rules]
        placement_price = 0
        sidewalk_supply = "unlimited"
        [zones.commercial]
        per_player = 40
        at_most = 16
        [boards.own]
        diagram = '''\n{diagram}'''
    """)
    game, chance = sub.new_game(1, seed=1, variant=content), Random(1)
    while not game.is_over:
        game = game.play(chance.choice(list(game.legal_actions(0))[:-1] or game.legal_actions(0)))
    twin = Twin(game.state)
    twin.check(game.state, 0)
    assert len(game.state.players[0].board.sidewalks) > 70
    # Without the engine's search, this board could not have been scored.
    del _tables._RULES[id(game.rules)]
    with pytest.raises(KeyError):
        twin.moves(0)


@k.entry
def deal_many(tables, die, tiles, matches, players):
    for number in range(len(matches)):
        k.reseed(matches[number], 7, number)
        k.deal(tables, die, tiles, matches[number], players)


def test_deals_come_from_the_box_evenly():
    rules = sub.new_game(3).rules
    kernel, matches = k.kernel_for(rules), k.blank(k.MATCH, 900)
    deal_many(kernel.tables, kernel.die, kernel.tiles, matches, 3)
    hands = matches["dealt"]["count"][:, :12, :5]
    assert (hands.sum(axis=2) == 5).all()
    assert (hands.sum(axis=1) == 12).all()
    assert hands.mean(axis=0) == pytest.approx(np.ones((12, 5)), abs=0.12)
    assert (matches["seats"]["hand"]["count"][:, :3, :5] == hands[:, :3]).all()
    faces = np.bincount(matches["rolls"]["face"][:, :16].ravel())
    assert faces == pytest.approx([2400] * 6, rel=0.08)
    drawn = np.bincount(matches["tiles"]["index"][:, 1:4].ravel())
    assert drawn == pytest.approx([105] * 25, rel=0.35)
