"""Variants whose rules are made up from a seed: pure, well-formed, and otherwise wild."""

from functools import lru_cache, partial
from random import Random
from zlib import crc32

from helpers import ability, card, play_rule, rules_with
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core.base import BASE

CHOICES = ["one", "two", "park"]
PATCH = sub.BoardLayout(
    id="test:patch",
    diagram="""
        star-1  cross-1@marsh  circle-1
    square-2  tree+2  diamond-2  triangle-1
        circle-1  star-1@marsh  cross-1
    highway: rim
    """,
)


MIRROR = sub.BoardLayout(id="test:mirror", diagram=PATCH.diagram.replace("star", "cross"))
ZONES = ["civic", "commercial", "industrial", "luxury"]
COUNTERS = {"coal": 1, "fame": 0}
DUES = [sub.Pay(1), sub.Count("coal", -1), sub.Count("fame", 1)]
OFFERS = ["test:offer-0", "test:offer-1"]


@lru_cache(maxsize=16)
def digest(context):
    """All that a rule may read has a say in this, other seats included."""
    boards = [(board.tiles, board.sidewalks) for board in context.all_boards]
    seats = [context, *map(context.of, range(len(boards)))]
    held = [(each.money, each.awards, each.counters, each.cards) for each in seats]
    return crc32(repr((boards, held, context.player, context.die)).encode())


def number_of(seed, context, *question):
    return crc32(repr((seed, question)).encode(), digest(context)) // 7


def chance_of(seed, context, *question):
    return Random(number_of(seed, context, *question))


def effects(chance, context, sent=False):
    board = context.board

    def parcel(*likely):
        return chance.choice(chance.choice([each or PATCH.parcels for each in likely]))

    makers = [
        lambda: sub.Earn(chance.randrange(3)),
        lambda: sub.Pay(chance.randrange(4)),
        lambda: sub.Count(chance.choice([*COUNTERS]), chance.randint(-2, 2)),
        lambda: sub.Put(chance.choice(BASE.improvements).id, parcel(board.empty, ())),
        lambda: sub.PutZone(chance.choice(ZONES), parcel(board.zones, ())),
        lambda: sub.Remove(parcel(board.improvements)),
        lambda: sub.Pave(chance.choice(board.sides(parcel(board.covered, ())))),
        lambda: sub.Award(chance.randint(-2, 3), chance.choice(["", "luck"])),
    ]
    if not sent:
        makers += [
            lambda: sub.Activate(parcel(board.zones)),
            lambda: sub.Offer(
                chance.choice(OFFERS), chance.choice([None, parcel(())]), chance.random() < 0.5
            ),
            lambda: sub.Send(
                chance.randrange(len(context.all_boards)), effects(chance, context, sent=True)
            ),
        ]
    return [chance.choice(makers)() for _ in range(chance.randrange(4))]


def options(seed, context, source):
    chance = chance_of(seed, context, source)
    places = PATCH.parcels if source else (None, *PATCH.parcels[:2])
    offers = [(name, at) for name in CHOICES for at in places]
    for name, at in chance.sample(offers, chance.randrange(5)):
        yield sub.Option(name, at, effects(chance, context))


def forbid(seed, context, kind, at):
    return "not there" if number_of(seed, context, kind, at) % 6 < seed % 4 else None


def price(seed, context, zone, at, price):
    return max(price + number_of(seed, context, zone, at) % 4 - 2, 0)


def cost(seed, context, kind, at):
    number = number_of(seed, context, kind, at)
    return DUES[number % 6 :][: 1 + number % 5 // 4]


def react(seed, context, event):
    return effects(chance_of(seed, context, event.type), context)


def each_turn(seed, context):
    return effects(chance_of(seed, context), context)


def score(seed, context):
    return [sub.ScoreItem(chance_of(seed, context, context.round).randrange(3))]


def made_up(seed):
    """Some rules for short games of up to three on a small board, where the box soon runs out."""
    chance = Random(seed)

    def bound(function):
        return partial(function, chance.getrandbits(16))

    def rule(name):
        functions = chance.sample([forbid, price, cost, react, each_turn], chance.randint(1, 3))
        return play_rule(name, **{each.__name__: bound(each) for each in functions})

    def power(id):
        return sub.Ability(id=id, text="A power.", choices=CHOICES, options=bound(options))

    def deck(name, to):
        kinds = [
            lambda id: card(id, rule=rule(id)),
            lambda id: card(id, ability=power(f"test:{id}")),
            lambda id: card(id, score=bound(score)),
            *[lambda id: card(id, score=bound(score), secret=True)] * 3 * (to == "seat"),
        ]
        draw = chance.randint(1, 3 if to == "seat" else 2)
        cards = [chance.choice(kinds)(f"{name}-{n}") for n in range(3 * draw + chance.randrange(5))]
        keep = chance.choice([None, 1, chance.randint(1, draw)]) if to == "seat" else None
        each = chance.choice(["game", "round", "turn"])
        return sub.Deck(f"test:{name}", cards + cards[:1], to, each, draw, keep)

    maps = [card(f"map-{n}", board=layout) for n, layout in enumerate([PATCH, MIRROR, MIRROR])]
    decks = [deck("hand", "seat"), deck("news", "table"), sub.Deck("test:maps", maps)]
    return rules_with(
        PATCH,
        ability(bound(options), CHOICES),
        *[rule(f"rule-{n}") for n in range(chance.randrange(3))],
        *[card(f"secret-{n}", score=bound(score), secret=True) for n in range(3)],
        card("power", rule=rule("power")),
        sub.ScoringRule(id="test:tie", category="tie", score=bound(score)),
        sub.BonusTile(
            id="test:t", round=2, measure=money, at_least=1, points=2, activate=ZONES[:3]
        ),
        zones=[*map(BASE.zone, ZONES)],
        max_players=3,
        rounds=2,
        turns=3,
        passing=chance.choice([["left", "right"], ["none", "left"]]),
        improvement_supply=chance.choice([3, 8, None]),
        sidewalk_supply=chance.choice([2, None]),
        counters=COUNTERS,
        abilities=[*map(power, OFFERS)],
        decks=[each for each in decks if chance.random() < 0.75],
    )


def money(context):
    return context.money


SEEDS = st.integers(0, 2**32)
