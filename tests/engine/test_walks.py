"""The search for the longest sidewalk, against brute force."""

import random

import pytest
from helpers import BASE_ONLY, rectangle, variant

import subdivision_core as sub
from subdivision_core._board import walks
from subdivision_core._board.grid import CORNERS, DIRECTIONS

RULES = BASE_ONLY.rules()
KINDS = [*sub.Zone, *sub.Improvement]


def corners(edge):
    parcel, direction = edge.split(":")
    row, column = RULES.layout.cell(parcel)
    side = DIRECTIONS.index(direction)
    return [
        (3 * row + down, column + across) for down, across in (CORNERS[side], CORNERS[side - 5])
    ]


def worth(board, edges):
    kinds = {board.tile(parcel) for edge in edges for parcel in board.borders(edge)}
    return len(kinds & set(sub.Zone)) * len(kinds & set(sub.Improvement))


def all_walks(board):
    leaving = {}
    for edge in board.sidewalks:
        start, end = corners(edge)
        leaving.setdefault(start, []).append((edge, end))
        leaving.setdefault(end, []).append((edge, start))
    found = [(corner, frozenset()) for corner in leaving]
    for corner, used in found:
        found += [(end, used | {edge}) for edge, end in leaving[corner] if edge not in used]
    return {used for _, used in found}


def random_board(rules, seed):
    """Sidewalks crowded round a few parcels, so that loops, forks and ties are common."""
    chance = random.Random(seed)
    board = rules.empty_board()
    for parcel in RULES.layout.parcels:
        board = board.with_tile(parcel, chance.choice(KINDS))
    middle = chance.choice(RULES.layout.parcels)
    near = [middle, *board.neighbours(middle), *chance.sample(board.within(middle, 2), 2)]
    edges = sorted(
        {edge for parcel in near[: chance.randint(2, 9)] for edge in board.sides(parcel)}
    )
    for edge in chance.sample(
        edges, min(int(len(edges) * chance.uniform(0.3, 1.05)), 30, len(edges))
    ):
        board = board.with_sidewalk(edge)
    return board


@pytest.mark.parametrize("depth_first_up_to", [0, 10**9], ids=["sweep", "depth first"])
def test_both_searches_agree_with_brute_force(monkeypatch, depth_first_up_to):
    monkeypatch.setattr(walks, "_DEPTH_FIRST_UP_TO", depth_first_up_to)
    # Rules remember the walks of small networks, so each search needs rules of its own.
    rules, decided_by_a_tie = sub.Registry(installed=False).rules(), 0
    for seed in range(250):
        board = random_board(rules, seed)
        every = all_walks(board)
        length = max(map(len, every))
        worths = {worth(board, walk) for walk in every if len(walk) == length}
        found = board.longest_sidewalks()
        assert all(frozenset(walk.edges) in every and len(walk.edges) == length for walk in found)
        assert rules.score(sub.Context.solo(board))["sidewalks"] == max(worths)
        decided_by_a_tie += len(worths) > 1
    assert decided_by_a_tie > 20


def test_a_large_tangle_is_refused_rather_than_guessed():
    layout = sub.BoardLayout(id="test:large", diagram=rectangle(20, 20))
    rules = BASE_ONLY.extended(layout).rules(variant(boards=layout))
    board = rules.empty_board()
    for parcel in layout.parcels:
        board = board.with_tile(parcel, "park")
    for edge in layout.edges:
        board = board.with_sidewalk(edge)
    with pytest.raises(sub.LimitExceeded, match=r"'sidewalks'.*too tangled"):
        rules.score(sub.Context.solo(board))
