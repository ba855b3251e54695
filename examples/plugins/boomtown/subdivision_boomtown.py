"""An expansion about power: industry makes energy, and your mayor decides what it is good for."""

from collections.abc import Callable, Iterator
from functools import partial

import subdivision_core as sub
from subdivision_core.base import BASE

Options = Iterator[sub.Option]


def generate(_context: sub.Context, event: sub.events.Event) -> Iterator[sub.Effect]:
    if event.type == "zone_placed" and event.zone in ("industrial", "commercial"):
        yield sub.Count("energy", 2)
        yield sub.Offer(SHARE)


def share(context: sub.Context, _source: None) -> Options:
    left = (context.player + 1) % len(context.all_boards)
    if left != context.player:
        gift = sub.Send(left, [sub.Count("energy", 1)])
        yield sub.Option("share", None, [sub.Count("energy", -1), gift, sub.Award(3, "a gift")])


def engineer(context: sub.Context, _source: None) -> Options:
    for at in context.board.zones:
        yield sub.Option("boost", at, [sub.Count("energy", -2), sub.Activate(at)])


def builder(kind: str, energy: int, context: sub.Context, _source: None) -> Options:
    board = context.board
    for at in board.layout.parcels:
        if board.tile(at) in (None, kind) and board.adjacent_tiles(at):
            yield sub.Option(kind, at, [sub.Count("energy", -energy), sub.Put(kind, at)])


def tycoon(points: int, _context: sub.Context, _source: None) -> Options:
    yield sub.Option("sell", None, [sub.Count("energy", -1), sub.Award(points, "sold energy")])


def mayor(name: str, text: str, choice: str, options: Callable[..., Options]) -> sub.Card:
    id = f"boomtown:{name.lower()}"
    power = sub.Ability(id=id, text=text, choices=[choice], options=options)
    return sub.Card(id=id, name=name, text=text, ability=power)


def land_rush(_context: sub.Context, _zone: str, _at: str, price: int) -> int:
    return max(price - 1, 0)


def blackout(_context: sub.Context, kind: str, _at: str) -> Iterator[sub.Count]:
    if kind == "school":
        yield sub.Count("energy", -1)


def gale(context: sub.Context) -> Iterator[sub.Count]:
    if context.die in ("circle", "star"):
        yield sub.Count("energy", 1)


def heatwave(_context: sub.Context, event: sub.events.Event) -> Iterator[sub.Award]:
    if event.type == "improvement_built" and event.improvement == "lake":
        yield sub.Award(2, "a lake in a heatwave")


def news(name: str, text: str, **function: Callable[..., object]) -> sub.Card:
    id = f"boomtown:{name.lower().replace(' ', '-')}"
    return sub.Card(id=id, name=name, text=text, rule=sub.PlayRule(id=id, text=text, **function))


SHARE = sub.Ability(
    id="boomtown:share",
    text="Give 1 energy to the player on your left, and score 3 points.",
    choices=["share"],
    options=share,
)
GRID = sub.PlayRule(
    id="boomtown:grid",
    text="Placing an industrial or commercial zone gives you 2 energy, and you may share 1.",
    react=generate,
)
NEWS = [
    news("Land rush", "Placing a zone costs $1 less.", price=land_rush),
    news("Blackout", "Each school tile costs 1 energy.", cost=blackout),
    news("Gale", "Gain 1 energy when the die shows a circle or a star.", each_turn=gale),
    news("Heatwave", "Each lake that you build scores 2 points.", react=heatwave),
    sub.Card(id="boomtown:quiet-year", name="Quiet year", text="Nothing happens."),
]


def boomtown(sale: int = 1) -> sub.Variant:
    """The expansion, in which the Tycoon scores so many points for each energy."""
    park, school = partial(builder, "park", 2), partial(builder, "school", 2)
    points = "1 point" if sale == 1 else f"{sale} points"
    mayors = [
        mayor("Engineer", "Spend 2 energy to activate one of your zones.", "boost", engineer),
        mayor("Gardener", "Spend 2 energy to build a park beside a tile.", "park", park),
        mayor("Teacher", "Spend 2 energy to build a school beside a tile.", "school", school),
        mayor("Tycoon", f"Spend 1 energy to score {points}.", "sell", partial(tycoon, sale)),
    ]
    return (
        BASE.derive(id="boomtown:boomtown")
        .with_counter("energy", start=1)
        .with_play_rule(GRID)
        .with_ability(SHARE)
        .with_deck(sub.Deck(id="boomtown:mayors", cards=mayors * 2, draw=2, keep=1))
        .with_deck(sub.Deck(id="boomtown:news", cards=NEWS, to="table", each="round"))
    )


BOOMTOWN = boomtown()


@sub.hookimpl
def subdivision_variants() -> list[sub.Variant]:
    return [BOOMTOWN]
