"""A user's script, which ``mypy --strict`` must accept against the installed package."""

from typing import assert_never, assert_type

import subdivision_core as sub
from subdivision_core.base import BASE
from subdivision_core.bots import make_bot, play_out


def describe(action: sub.Action) -> str:
    match action:
        case sub.PlaceZone(zone=zone, at=at):
            return f"{zone} on {at}"
        case sub.Discard(zone=zone):
            return f"discard {zone}"
        case sub.Build(improvement=improvement, at=at):
            return f"{improvement} on {at}"
        case sub.LaySidewalk(edge=edge):
            return f"sidewalk on {edge}"
        case sub.Choose(name=name):
            return name
        case sub.EndTurn():
            return "done"
        case _:
            assert_never(action)


def homes(context: sub.Context) -> list[sub.ScoreItem]:
    return [sub.ScoreItem(1, [home]) for home in context.board.parcels(sub.Zone.RESIDENTIAL)]


rule = sub.ScoringRule(id="typed:homes", category="homes", score=homes)
variant = BASE.derive(id="typed:variant").with_scoring(rule)
registry = sub.Registry([rule, variant])
game = play_out(sub.new_game(1, variant=variant, registry=registry), [make_bot("random")])
assert_type(sub.loads(sub.dumps(game), registry=registry).scores()[0]["homes"], int)
print(*map(describe, game.actions), sep="\n")

view = game.view(0)
assert_type((view.own.board, view.own.money), tuple[sub.Board, int])
for event in game.events():
    if event.type == "zone_placed":
        assert_type(event, sub.events.ZonePlaced)


def mistakes() -> None:
    """Strict mode refuses an ignore that hides nothing, so each of these must be an error."""
    sub.PlaceZone("0", "civic", "A1")  # type: ignore[arg-type]
    sub.Earn("1")  # type: ignore[arg-type]
    sub.Deck("typed:deck", [], to="everyone")  # type: ignore[arg-type]
