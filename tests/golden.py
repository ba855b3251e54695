"""Playthroughs through the public API of 0.1.0, with all that later releases must repeat.

``python tests/golden.py`` records them. Only ever do that with an install of release 0.1.0.
"""

import json
import random
from itertools import groupby
from pathlib import Path

import attrs

import subdivision_core as sub
from subdivision_core.base import BASE

FOLDER = Path(__file__).parent / "data" / "golden"
SCARCE = BASE.derive(id="golden:scarce", improvement_supply=14, sidewalk_supply=6, matching_price=1)
AWKWARD = (
    BASE.derive(id="golden:awkward", starting_money=9, passing="right")
    .with_zone("civic", blocked=True, at_least=2, at_most=3)
    .with_zone("luxury", reach=2)
    .with_zone("commercial", at_least=3, at_most=4)
    .with_zone("residential", at_least=2, at_most=2)
    .with_improvement("school", income=2, supply=9)
)
GAMES = {
    "solo": (1, BASE, "ring-road"),
    "two-crosstown": (2, BASE, "crosstown"),
    "four": (4, BASE, "ring-road"),
    "scarce": (3, SCARCE, "ring-road"),
    "awkward": (2, AWKWARD, "crosstown"),
}


def words(action):
    return [str(value) for value in sub.action_to_dict(action).values()]


def listed(actions):
    """Every action in order, with those that differ only in their last word run together."""
    runs = groupby(map(words, actions), lambda each: each[:-1])
    return [" ".join([*start, "|".join(each[-1] for each in run)]) for start, run in runs]


def near_miss(chance, game, action):
    layout, variant = game.rules.layout, game.rules.variant
    values = {
        "player": range(len(game.names) + 1),
        "zone": ["castle", *(zone.id for zone in variant.zones)],
        "improvement": ["moat", *(kind.id for kind in variant.improvements)],
        "edge": ["A1:N", *layout.edges],
    }
    field = pick(chance, attrs.fields(type(action))).name
    return attrs.evolve(action, **{field: pick(chance, values.get(field, ["Z9", *layout.parcels]))})


def verdict(game, action):
    try:
        game.play(action)
    except sub.IllegalAction as error:
        return str(error.code)
    return "accepted"


def pick(chance, items):
    return items[int(chance.random() * len(items))]


def told(events):
    return [
        {k: v for k, v in event.to_dict().items() if k not in ("text", "step", "offers")}
        for event in events
    ]


def playthrough(name):
    """For each action: the legal list, the verdicts on some near misses, and the events."""
    players, variant, board = GAMES[name]
    chance = random.Random(name)
    game = sub.new_game(players, seed=len(name), variant=variant, board=board)
    while not game.is_over:
        seat = pick(chance, game.to_act)
        legal = game.legal_actions(seat)
        models = [pick(chance, legal), pick(chance, legal), sub.EndTurn(seat), *game.actions[-2:]]
        misses = [near_miss(chance, game, action) for action in models]
        line = {
            "legal": listed(legal),
            "tried": [f"{' '.join(words(miss))}: {verdict(game, miss)}" for miss in misses],
        }
        game = game.play(pick(chance, legal))
        yield line | {
            "played": " ".join(words(game.last_action)),
            "events": told(game.events()),
            "seen": [event.type for event in game.events_for(0)],
        }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in GAMES:
        lines = (json.dumps(line, separators=(",", ":")) + "\n" for line in playthrough(name))
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), "utf-8")
