"""Generated content files, which between them use everything that such a file can say."""

import json
from random import Random

import subdivision_core as sub

ZONES = ["civic", "commercial", "industrial", "luxury", "residential"]
IMPROVEMENTS = ["park", "school", "lake", "road"]
DIRECTIONS = ["E", "SE", "SW", "W", "NW", "NE"]
MEASURES = [
    "zone_kinds",
    "improvement_kinds",
    "covered_parcels",
    "finished_schools",
    "connected_zones",
    "sidewalk_length",
    "money",
]


def generated_game(seed):
    """A new game of a generated variant."""
    chance = Random(seed)
    content = sub.loads_content(generated_file(chance))
    return sub.new_game(chance.choice([1, 1, 2, 2, 3, 4, 5, 16]), seed=seed, variant=content)


def generated_file(chance):
    def limit(most):
        return chance.choice(["unlimited", chance.randint(0, most), chance.randint(0, most)])

    def names(stem, count):
        return [f"{stem}{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count)]

    crowded = chance.random() < 0.1
    zones = ZONES + names("zone", 27 if crowded else chance.randint(0, 3))
    added = names("thing", 27 if crowded else chance.randint(0, len(zones) - 5))
    die = ["star", "cross", "star", "moon", "sun"][: chance.randint(1, 5)]
    rounds, turns = chance.randint(1, 5), chance.randint(1, 5)
    tables = {
        "rules": {
            "max_players": 16,
            "rounds": rounds,
            "turns": turns,
            "hand_size": turns + chance.randint(0, 2),
            "starting_money": chance.randint(0, 9),
            "matching_price": chance.choice([0, 0, 0, 1, 3]),
            "placement_price": chance.choice([0, 0, 1, 2]),
            "discard_income": chance.randint(0, 3),
            "improvement_supply": limit(90),
            "sidewalk_supply": limit(40),
            "passing": chance.choices(["left", "right", "none"], k=chance.randint(1, 3)),
            "die": die,
        },
        "scoring": {
            key: chance.randint(1, 9)
            for key in ("parks", "schools", "highway", "dollars_per_point")
            if chance.random() < 0.5
        },
        "boards.own": {"diagram": "\n" + _diagram(chance, die)},
    }
    for index, zone in enumerate(zones):
        pieces = [*IMPROVEMENTS, *added, "sidewalk", "sidewalk", "nothing"]
        builds = added[index - 5] if 0 <= index - 5 < len(added) else chance.choice(pieces)
        tables[f"zones.{zone}"] = _zone(chance, builds)
    for improvement in IMPROVEMENTS + added:
        tables[f"improvements.{improvement}"] = {
            "height": chance.choice([1, 1, 1, 2, 3, 9]),
            "income": chance.choice([0, 0, 1, 2]),
            "carries_highway": chance.random() < 0.3,
            "supply": limit(30),
        }
    for index in range(chance.randint(0, 8) if rounds > 1 else 0):
        tables[f"bonus_tiles.tile{index}"] = {
            "round": chance.randint(2, rounds),
            "measure": chance.choice(chance.choice([MEASURES, MEASURES, zones + IMPROVEMENTS])),
            "at_least": chance.randint(0, 4),
            "money": chance.randint(0, 3),
            "activate": chance.sample(zones, chance.randint(1, 4)),
        }
    lines = ["version = 1", "keep_base_bonus_tiles = false"]
    for name, table in tables.items():
        lines += [f"[{name}]", *(f"{key} = {json.dumps(value)}" for key, value in table.items())]
    return "\n".join(lines)


def _zone(chance, builds):
    at_least = chance.choice([1, 1, 1, 2, 2, 3, 5])
    zone = {
        "per_player": chance.randint(7, 9),
        "builds": builds,
        "at_least": at_least,
        "at_most": at_least + chance.choice([0, 0, 1, 2]),
        "arrows": [],
        "reach": "unlimited",
    }
    if builds != "sidewalk":
        zone["arrows"] = chance.sample(DIRECTIONS, chance.choice([0, 0, 1, 3, 6]))
        zone["reach"] = chance.choice(["unlimited", 1, 2, 3])
        zone["blocked"] = bool(zone["arrows"]) and chance.random() < 0.5
    return zone


def _diagram(chance, die):
    rows, columns = chance.choice([(1, 5), (3, 3), (4, 5), (5, 6), (8, 8), (2, 32)])
    holes = chance.choice([0, 0, 0.2])
    lines = []
    for row in range(rows):
        cells = [
            ".".ljust(10)
            if 1 < column < columns - 1 and chance.random() < holes
            else f"{chance.choice([*die, *die, 'tree'])}{chance.randint(-4, 2):+}".ljust(10)
            for column in range(columns)
        ]
        lines.append(" " * (row % 2 * 5) + "".join(cells))
    return "\n".join([*lines, "highway: " + chance.choice(["rim", "A1:NW A1:W", "A2:SE"])])
