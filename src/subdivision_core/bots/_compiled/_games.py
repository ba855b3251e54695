"""Whole games of ``swift`` in every seat, with no trip through Python for each action."""

import json
from typing import Any, NamedTuple

import numpy as np

from ... import Action, Position, State, loads_position
from ..._vocabulary.tiles import stack_name
from ...fast._compiling import entry
from ...fast._loading import match_of
from ...fast._machine import lowest
from ...fast._playouts import course_of
from ...fast._policies import play_out
from ...fast._records import NOTHING, Match, Seat, Tables
from ...fast._scoring import total
from ...fast._steps import play
from ...fast._tables import Kernel, kernel_for
from ._swift import swift_move
from ._value import Weights, learnt_weights


def play_swiftly(*playouts: Any) -> int:
    """``swift`` as a policy for the kernel's playouts."""
    return _play_out(learnt_weights(), *playouts)


@entry
def _play_out(
    weights: Weights, tables: Tables, die: Any, course: Any, match: Match, totals: Any, log: Any
) -> int:
    return play_out(swift_move, weights, tables, die, course, match, totals, log)


def swift_actions(state: State) -> tuple[Action, ...]:
    """The rest of the game."""
    return course_of(state, play_swiftly, 0).replay(0)[1]


class Ending(NamedTuple):
    """How a game went, without its actions."""

    position: Position
    """The final boards and money, for the engine to score."""
    bonus_winners: dict[str, int]
    """How many seats won each tile."""
    standings: list[list[int]]
    """Each seat's total after each round but the last."""


def swift_ending(state: State) -> Ending:
    """The end of a new game, in a fraction of the time that replaying its actions would take."""
    rules, seats = state.rules, len(state.names)
    kernel, match, rounds = kernel_for(rules), match_of(state), rules.variant.rounds
    standings = np.empty((rounds - 1, seats), np.int64)
    _play_rounds(learnt_weights(), kernel.tables, match, standings)
    players = [_written(kernel, seat) for seat in match["seats"][:seats]]
    text = json.dumps({"board": rules.layout.id, "players": players})
    tiles = zip(match["tiles"]["index"][:rounds].tolist(), match["winners"].tolist(), strict=False)
    return Ending(
        loads_position(text, variant=rules),
        {rules.bonus_tiles[tile].id: won.bit_count() for tile, won in tiles if tile != NOTHING},
        standings.tolist(),
    )


@entry
def _play_rounds(weights: Weights, tables: Tables, match: Match, standings: Any) -> None:
    while match.due:
        player, number = lowest(match.due), match.round
        play(tables, match, player, swift_move(tables, weights, match, match.seats[player]))
        if match.round != number:
            for each in range(match.players):
                standings[number, each] = total(tables, match.seats[each])


def _written(kernel: Kernel, seat: Seat) -> dict[str, object]:
    stacks = zip(kernel.parcel_names, seat["kind"].tolist(), seat["height"].tolist(), strict=False)
    paved = int.from_bytes(seat["sidewalks"].tobytes(), "little")
    return {
        "money": int(seat["money"]),
        "tiles": {at: stack_name(kernel.kind_names[kind], n) for at, kind, n in stacks if n},
        "sidewalks": [edge for n, edge in enumerate(kernel.edge_names) if paved >> n & 1],
    }
