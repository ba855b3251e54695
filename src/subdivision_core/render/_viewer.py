"""The replay page. Python works out every frame and every word; the script only shows them."""

import json
from collections.abc import Iterable
from string import Template

from .. import Game, InvalidArgument, Rules
from .._vocabulary.messages import joined, term, tr, words_of
from .._vocabulary.text import brief
from . import _art as art
from . import _svg_board as layers
from ._advice import Advice
from ._chart import chart, legend_entry, seat_colour
from ._frames import Recording
from ._pages import asset, listed, rules_page, small_picture
from ._rules_sheet import Section, sections
from ._scene import scene_of
from ._svg import board_picture
from ._wording import bonus_text, scoring_text


def to_html(game: Game | Rules, *, secrets: bool = False) -> str:
    """One self-contained page: a game to step through, or a variant's rules to print.

    :param secrets: as for :func:`to_text`. Without them, the page stops where the last step ended.
    """
    if isinstance(game, Rules):
        return rules_page(game)
    if not isinstance(game, Game):
        raise InvalidArgument(f"a page shows a whole game or its rules, not {brief(game)}")
    return replay_page(game, secrets=secrets)


def replay_page(game: Game, advice: Iterable[Advice] = (), *, secrets: bool = False) -> str:
    """The page, with a bot's advice on some of the moves. Advice shows hands, so is a secret."""
    with words_of(game.rules):
        scene, secrets = scene_of(game, secrets=secrets), secrets or game.is_over
        recording = Recording(game, secrets=secrets)
        for each in advice if secrets else ():
            recording.advise(each)
        rules, names = game.rules, [seat.name for seat in scene.seats]
        boards = [*dict.fromkeys(seat.board.layout for seat in scene.seats)]
        data = recording.to_dict() | {
            "seats": [
                (seat.name, seat_colour(number), boards.index(seat.board.layout))
                for number, seat in enumerate(scene.seats)
            ],
            "scoring": [(rule.category, scoring_text(rule)) for rule in rules.scoring_rules],
            "words": {"winner": tr("winner"), "due": tr("to play"), "nothing": tr("Nothing yet.")},
        }
        hint = tr("Choose a score to see what earned it.")
        if recording.scored_by_round:
            hint = tr("This game is so large that its scores are shown as each round began.")
        hidden = "" if secrets and game.secrets_known else tr("Hands are not shown.")
        words = _words(game) | {"hint": hint, "secrets": hidden}
        return Template(asset("page.html")).substitute(
            {name: art.safe(text) for name, text in words.items()},
            boards="".join(board_picture(layout, {}) for layout in boards),
            sheet="".join(
                f'<button type="button" data-category="{art.safe(category)}">'
                f"<span>{art.safe(term(category))}</span> <b></b></button>"
                for category in scene.seats[0].sheet
            ),
            bonuses="".join(
                f"<li>{art.safe(bonus_text(tile))}<small></small></li>"
                for tile in filter(None, game.view(None).bonus_tiles)
            ),
            rules="".join(map(_folded, sections(rules))),
            zones="".join(
                small_picture(zone.id, layers.tile_face(zone)) for zone in rules.variant.zones
            ),
            dice="".join(
                f'<span data-name="{art.safe(face)}">'
                f"{small_picture(face, art.at(0, 0, art.die(face), scale=2))}</span>"
                for face in rules.variant.die
            ),
            chart=chart(recording),
            legend="".join(map(legend_entry, range(len(names)), names)),
            last=len(recording.frames) - 1,
            # Nothing inside a script element may look like a tag.
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            style=asset("style.css"),
            script=asset("script.js"),
        )


def _folded(section: Section) -> str:
    """A section of the rules. Cards and bonus tiles are left out: those in play show elsewhere."""
    shown = section._replace(entries=[]) if section.is_dealt else section
    return f"<details><summary>{art.safe(section.title)}</summary>{listed(shown)}</details>"


def _words(game: Game) -> dict[str, str]:
    variant, layout = term(game.rules.variant.id), term(game.rules.layout.id)
    return {
        "lang": tr("en"),
        "title": tr("Subdivision: {names}", names=joined(game.names)),
        "subtitle": tr("Subdivision · {variant} on {layout}", variant=variant, layout=layout),
        "pts": tr("pts"),
        "review_heading": tr("The costliest turns, by a bot's estimate"),
        "rules_heading": tr("Rules of this game"),
        "chart_heading": tr("Scores over time"),
        "bonuses_heading": tr("Bonus tiles"),
        "story_heading": tr("The story so far"),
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
