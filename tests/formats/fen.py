"""A variant with one of each thing that version 2 brought. The frozen files rely on it."""

import subdivision_core as sub
from subdivision_core.base import BASE, measures, scoring


def trade(context, source):
    yield sub.Option("cash", source, [sub.Earn(2), sub.Award(1, "a sale")])
    for at in context.board.neighbours(source):
        yield sub.Option("park", at, [sub.Pay(1), sub.Put("park", at)])
        yield sub.Option("wake", at, [sub.Activate(at)])


def no_smoke(context, kind, at):
    if kind == "industrial" and context.board.layout.terrain(at) == "marsh":
        return "no industry on a marsh"
    return None


def dole(context, event):
    if event.type in ("zone_discarded", "round_started"):
        yield sub.Earn(1)


def patronage(context, event):
    if event.type == "zone_placed":
        yield sub.Pay(3)
        yield sub.Award(5, "a gift")


def goal(kind):
    def score(context):
        return [sub.ScoreItem(1 + context.board.count(kind))]

    return sub.Card(id=f"town:{kind}", text=f"A point for each {kind}.", score=score, secret=True)


TRADE = sub.Ability(
    id="town:trade", text="Sell, buy or wake.", choices=["cash", "park", "wake"], options=trade
)
LAW = sub.PlayRule(id="town:law", text="No industry on a marsh.", forbid=no_smoke)
DOLE = sub.Card(
    id="town:dole", text="$1 more.", rule=sub.PlayRule(id="town:dole", text="$1 more.", react=dole)
)
CARDS = [DOLE, *map(goal, ["park", "lake", "road", "school"])]
RICHEST = sub.ScoringRule(id="town:richest", category="richest", score=scoring.money)
MEDAL = sub.BonusTile(id="town:medal", round=2, measure=measures.money, at_least=1, points=3)
FEN = sub.BoardLayout(
    id="town:fen",
    diagram="""
          star-1@marsh  cross-1  circle-2  star-1
       square-2  tree+2@marsh  diamond-1  triangle-2  cross-1
          star-2  .  square-1  circle-3@hill
       diamond-1  cross-2  triangle-1  star-1  square-1
       highway: rim
    """,
)
TOWN = (
    BASE.derive(id="town:town", boards=[FEN], target=10)
    .with_zone("civic", ability=TRADE, colour="#102030")
    .with_play_rule(LAW)
    .with_cards(*CARDS)
    .with_tie_break(RICHEST)
    .with_bonus_tiles(MEDAL)
)
PATRON = sub.PlayRule(id="town:patron", text="Pay $3 for 5 points.", react=patronage)
CODE = sub.Registry([TRADE, LAW, *CARDS, RICHEST, PATRON], installed=False)
REGISTRY = CODE.extended(MEDAL, FEN, TOWN)
RULES = REGISTRY.rules(TOWN)
