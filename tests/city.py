"""A variant with counters, decks, offers and a board for each seat, for whatever shows them."""

from helpers import BASE_ONLY, variant

import subdivision_core as sub


def boost(context, _):
    yield sub.Option("rest", None, [sub.Count("energy", 1)])
    for at in context.board.empty[:2]:
        yield sub.Option("plant", at, [sub.Pay(1), sub.Count("energy", -2), sub.Put("park", at)])


def plot(name, terrain):
    rows = f"star-1@{terrain} cross-1 circle-1 square-1\n   square-2 tree+2 triangle-2 diamond-1"
    return sub.BoardLayout(id=f"city:{name}", diagram=f"{rows}\nhighway: A1:W")


def goal(name, points):
    return sub.Card(
        id=f"city:{name}",
        name=name.title(),
        text=f"The {name} is worth {points}.",
        score=lambda _: [sub.ScoreItem(points, note=name)],
        secret=True,
    )


def gift(context):
    if context.turn == 2:
        yield sub.Send((context.player + 1) % len(context.all_boards), [sub.Put("lake", "B4")])
        yield sub.Offer(LEVY, required=True)


BOOST = sub.Ability(
    id="city:boost", text="Rest, or <i>plant</i> a park.", choices=["rest", "plant"], options=boost
)
LEVY = sub.Ability(
    id="city:levy",
    text="Take a dollar from the levy.",
    choices=["take"],
    options=lambda *_: [sub.Option("take", None, [sub.Earn(1)])],
)
POWER = sub.ScoringRule(
    id="city:power",
    category="power",
    text="1 for each energy left.",
    score=lambda context: [sub.ScoreItem(context.counters["energy"])],
)
PLOTS = [
    sub.Card(id=f"city:{name}", text="A gardener.", board=plot(name, terrain), ability=BOOST)
    for name, terrain in [("north", "ice"), ("south", "sand")]
]
GOALS = [goal(name, points) for points, name in enumerate(["tower", "bridge", "canal", "arch"], 3)]
FLOOD = sub.Card(
    id="city:flood",
    name="Flood",
    text="The river rises.",
    rule=sub.PlayRule(id="city:gift", text="Give a lake in turn 2.", each_turn=gift),
)
CITY = BASE_ONLY.rules(
    variant(boards=[plot("plain", "grass")], max_players=2, rounds=2, turns=2)
    .with_counter("energy", start=3)
    .with_ability(LEVY)
    .with_scoring(POWER)
    .with_deck(sub.Deck(id="city:plots", cards=PLOTS))
    .with_deck(sub.Deck(id="city:goals", cards=GOALS, draw=2, keep=1, each="round"))
    .with_deck(sub.Deck(id="city:news", cards=[FLOOD, FLOOD], to="table", each="turn"))
)


def city(seed=0):
    """A new game, in which both seats must keep a goal. Ada plays in the north."""
    return sub.new_game(["Ada", "Ben"], seed=seed, variant=CITY, cards=["city:north", None])


def past_keeping(game):
    while game.state.turn is None:
        game = game.play(game.legal_actions(game.to_act[0])[0])
    return game
