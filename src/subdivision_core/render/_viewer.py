"""The replay page. Python works out every frame and every word; the script only shows them."""

import json
from collections.abc import Iterable
from importlib.resources import files
from string import Template

from .. import BoardLayout, Game, InvalidArgument
from .._vocabulary.messages import joined, term, tr
from .._vocabulary.text import brief
from . import _art as art
from . import _svg_board as layers
from ._advice import Advice
from ._chart import chart, seat_colour
from ._frames import Recording
from ._scene import offer, rule_texts, scene_of


def to_html(game: Game, *, secrets: bool = False) -> str:
    """One self-contained page that replays a game.

    :param secrets: as for :func:`to_text`. Without them, the page stops where the last step ended.
    """
    return replay_page(game, secrets=secrets)


def replay_page(game: Game, advice: Iterable[Advice] = (), *, secrets: bool = False) -> str:
    """The page, with a bot's advice on some of the moves."""
    if not isinstance(game, Game):
        raise InvalidArgument(f"only a whole game can be replayed, not {brief(game)}")
    scene, secrets = scene_of(game, secrets=secrets), secrets or game.is_over
    recording = Recording(game, advice, secrets=secrets)
    variant, layout = game.rules.variant, game.rules.layout
    kinds = variant.zones + variant.improvements
    data = recording.to_dict() | {
        "seats": [
            (seat.name, seat_colour(number), seat.card and tr("Card: {text}", text=seat.card))
            for number, seat in enumerate(scene.seats)
        ],
        "words": {"winner": tr("winner"), "due": tr("to play"), "nothing": tr("Nothing yet.")},
    }
    assets = files(__package__) / "viewer"
    return Template((assets / "page.html").read_text("utf-8")).substitute(
        {name: art.safe(text) for name, text in _words(game).items()},
        secrets="" if secrets and game.secrets_known else art.safe(tr("Hands are not shown.")),
        board=_board(layout),
        sheet="".join(
            f'<button type="button" data-category="{art.safe(category)}">'
            f"<span>{art.safe(term(category))}</span> <b></b></button>"
            for category in scene.seats[0].sheet
        ),
        bonuses="".join(
            f"<li>{art.safe(offer(tile))}<small></small></li>"
            for tile in filter(None, game.view(None).bonus_tiles)
        ),
        rules="".join(f"<li>{art.safe(text)}</li>" for text in rule_texts(scene)),
        key="".join(_entry(kind.id, layers.tile_face(kind)) for kind in kinds),
        dice="".join(_entry(face, art.at(0, 0, art.die(face), scale=2)) for face in variant.die),
        chart=chart(recording),
        last=len(recording.frames) - 1,
        # Nothing inside a script element may look like a tag.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=(assets / "style.css").read_text("utf-8"),
        script=(assets / "script.js").read_text("utf-8"),
    )


def _words(game: Game) -> dict[str, str]:
    variant, layout = term(game.rules.variant.id), term(game.rules.layout.id)
    return {
        "lang": tr("en"),
        "title": tr("Subdivision: {names}", names=joined(game.names)),
        "subtitle": tr("Subdivision · {variant} on {layout}", variant=variant, layout=layout),
        "pts": tr("pts"),
        "hint": tr("Choose a score to see what earned it."),
        "review_heading": tr("Turns to review"),
        "rules_heading": tr("Rules of this game"),
        "chart_heading": tr("Scores over time"),
        "bonuses_heading": tr("Bonus tiles"),
        "story_heading": tr("The story so far"),
        "key_heading": tr("Tiles"),
        "action": tr("Action"),
        "turn": tr("Turn"),
        "round": tr("Round"),
        "previous_action": tr("Previous action"),
        "previous_turn": tr("Previous turn"),
        "previous_round": tr("Previous round"),
        "next_action": tr("Next action"),
        "next_turn": tr("Next turn"),
        "next_round": tr("Next round"),
    }


def _entry(name: str, face: str) -> str:
    picture = art.document(80, 84, art.at(40, 42, face), term(name))
    return f'<li data-name="{art.safe(name)}">{picture}{art.safe(term(name))}</li>'


def _board(layout: BoardLayout) -> str:
    """An empty board, with layers for the script to fill."""
    picture = (
        f'{layers.ground(layout, layout.parcels)}<g class="tiles"></g>{layers.highway(layout)}'
        '<g class="sidewalks"></g><g class="marks"></g>'
    )
    return art.document(*layers.size(layout), picture, tr("A board of {layout}", layout=layout.id))
