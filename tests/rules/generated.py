"""Variants whose rules are made up from a seed: pure, well-formed, and otherwise wild."""

from functools import partial
from random import Random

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


def chance_of(seed, context, *question):
    """A source of chance that all which a rule may read has a say in, other seats included."""
    boards = [(board.tiles, board.sidewalks) for board in context.all_boards]
    return Random(repr((seed, boards, context.all_money, context.player, context.die, question)))


def effects(chance, board):
    def parcel(*likely):
        return chance.choice(chance.choice([each or PATCH.parcels for each in likely]))

    makers = [
        lambda: sub.Earn(chance.randrange(3)),
        lambda: sub.Pay(chance.randrange(4)),
        lambda: sub.Put(chance.choice(BASE.improvements).id, parcel(board.empty, ())),
        lambda: sub.Remove(parcel(board.improvements)),
        lambda: sub.Pave(chance.choice(board.sides(parcel(board.covered, ())))),
        lambda: sub.Activate(parcel(board.zones)),
        lambda: sub.Award(chance.randint(-2, 3)),
    ]
    return [chance.choice(makers)() for _ in range(chance.randrange(4))]


def options(seed, context, source):
    chance = chance_of(seed, context, source)
    offers = [(name, at) for name in CHOICES for at in PATCH.parcels]
    for name, at in chance.sample(offers, chance.randrange(5)):
        yield sub.Option(name, at, effects(chance, context.board))


def forbid(seed, context, kind, at):
    return "not there" if chance_of(seed, context, kind, at).random() < seed % 4 / 4 else None


def price(seed, context, zone, at, price):
    return max(price + chance_of(seed, context, zone, at).randint(-2, 1), 0)


def react(seed, context, event):
    return effects(chance_of(seed, context, event.type), context.board)


def score(seed, context):
    return [sub.ScoreItem(chance_of(seed, context).randrange(3))]


def made_up(seed):
    """Some rules for short games on a small board, where the box soon runs out."""
    chance = Random(seed)

    def bound(function):
        return partial(function, chance.getrandbits(16))

    def rule(name):
        functions = chance.sample([forbid, price, react], chance.randint(1, 3))
        return play_rule(name, **{each.__name__: bound(each) for each in functions})

    zones = ["civic", "commercial", "industrial"]
    return rules_with(
        PATCH,
        ability(bound(options), CHOICES),
        *[rule(f"rule-{n}") for n in range(chance.randrange(3))],
        *[card(f"secret-{n}", score=bound(score), secret=True) for n in range(3)],
        card("power", rule=rule("power")),
        sub.ScoringRule(id="test:tie", category="tie", score=bound(score)),
        sub.BonusTile(id="test:t", round=2, measure=money, at_least=1, points=2, activate=zones),
        zones=[BASE.zone(each) for each in (*zones, "luxury")],
        rounds=2,
        turns=3,
        improvement_supply=chance.choice([3, 8, None]),
        sidewalk_supply=chance.choice([2, None]),
    )


def money(context):
    return context.money


SEEDS = st.integers(0, 2**32)
