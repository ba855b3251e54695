"""Redraw the manual's pictures with the renderer. A test fails if they are out of date."""

from pathlib import Path

import subdivision_core as sub
from subdivision_core.base import scoring
from subdivision_core.render import to_svg

DOCS = Path(__file__).parent
REGISTRY = sub.Registry(installed=False)


def board(layout: str = "ring-road", sidewalks: str = "", **tiles: str) -> sub.Board:
    """A board with the tiles given as ``D4="civic"``."""
    built = REGISTRY.rules(board=layout).empty_board()
    for parcel, kind in tiles.items():
        built = built.with_tile(parcel, kind)
    for edge in sidewalks.split():
        built = built.with_sidewalk(edge)
    return built


def pictures() -> dict[str, str]:
    """Each picture's file name and SVG."""
    finished = sub.load(DOCS.parent / "examples" / "four-players.json", registry=REGISTRY)
    civic = board(D4="civic", D3="luxury", D6="lake")
    arrows = [at for way in civic.variant.zone("civic").arrows for at in civic.line("D4", way)]
    walk = board(
        sidewalks="C3:NE C3:E C3:SE D3:E D3:SE E2:E C4:SW C4:SE",
        C3="commercial", C4="park", D3="civic", D5="lake", E2="residential", E4="road",
    )  # fmt: skip
    town = board(
        "crosstown",
        C2="civic", D3="road", E2="road", F1="luxury", E1="park", F2="lake", G1="industrial",
        G2="park",
    )  # fmt: skip
    return {
        "finished-board.svg": to_svg(finished.state.players[0].board),
        "ring-road.svg": to_svg(board()),
        "crosstown.svg": to_svg(board("crosstown")),
        "arrows.svg": to_svg(civic, highlight=[at for at in arrows if at in civic.empty]),
        "sidewalk.svg": to_svg(walk, highlight=scoring.sidewalks(sub.Context.solo(walk))[0].edges),
        "highway.svg": to_svg(town, highlight=town.connected_zones),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (DOCS / "pictures" / name).write_bytes(svg.encode())
