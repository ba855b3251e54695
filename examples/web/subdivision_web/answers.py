"""Answers the page, whether Flask or a browser's worker carries its requests."""

import json
from contextlib import suppress

import cattrs
from attrs import evolve

import subdivision_core as sub
from subdivision_core.render import to_html

from . import playing, replaying, scoring, storing, tables
from .protocol import Bookmark, Refused, Request
from .visit import Visit
from .words import term

BOTS = ["Greta", "Gus", "Gwen", "Gil", "Gail", "Glen", "Gina"]


def answer(
    text: str | bytes, saved: str | None, registry: sub.Registry | None = None
) -> tuple[str, str | None]:
    """The reply to a request, both in JSON, and what to save under the reply's key, if anything.

    :param saved: what was last saved under the request's key.
    """
    try:
        request = cattrs.structure(json.loads(text), Request)
        handler = HANDLERS[request.do]
    except (ValueError, KeyError, cattrs.BaseValidationError):
        return json.dumps({"refusal": "The page sent a request that is not understood."}), None
    visit = Visit(request, saved, registry or sub.Registry.default())
    try:
        with sub.language(request.language):
            reply = handler(visit)
    except (Refused, sub.SubdivisionError) as error:
        return json.dumps({"refusal": str(error)}), None
    return json.dumps(reply), visit.to_save


def set_up(visit: Visit) -> dict:
    """What a new game or table can be, for the chosen variant or content file."""
    rules, variants = visit.rules(None), []
    for id in visit.registry.ids(sub.Variant):
        with suppress(sub.PluginError), visit.speaking(visit.registry.rules(id)):
            variants.append((id, term(id)))
    with visit.speaking(rules):
        boards = [(id, term(id)) for id in rules.variant.boards]
    seats = rules.variant.min_players, rules.variant.max_players
    return {
        "variants": variants,
        "variant": visit.request.variant,
        "boards": boards,
        "seats": seats,
    }


def new_game(visit: Visit) -> dict:
    """It has no seed, so no bot or player can work out the deal."""
    request, names = visit.request, ["Player", *BOTS]
    is_named = request.with_bots and 0 < request.players <= len(names)
    players = names[: request.players] if is_named else request.players
    return visit.sit_down(sub.new_game(players, variant=visit.rules(request.board)))


def new_table(visit: Visit) -> dict:
    rules = visit.rules(visit.request.board)
    return visit.begin(scoring.empty_table(rules, visit.request.players, visit.registry))


def open_file(visit: Visit) -> dict:
    request = visit.request
    text = storing.from_link(request.link) if request.link else visit.file()
    subject = storing.read(text, visit.registry)
    if isinstance(subject, sub.Position) and (subject.round or any(subject.hands)):
        subject = sub.new_game(subject.names, start=subject)  # A replay keeps its secrets.
    return visit.begin(subject, Bookmark(move=request.move))


def show(visit: Visit) -> dict:
    return visit.show(visit.record(), visit.request.bookmark)


def hint(visit: Visit) -> dict:
    return visit.show(visit.record(), visit.request.bookmark, hint=True)


def end_turn(visit: Visit) -> dict:
    record, bookmark = visit.record(sub.Game), visit.request.bookmark
    try:
        with visit.speaking(record.subject.rules):
            game = playing.end_turn(record.subject, record.people, bookmark)
    except sub.IllegalAction as error:
        if error.code != "stale_ticket":
            raise
        return visit.show(record, bookmark)  # It says that the game has moved on.
    return visit.keep(evolve(record, subject=game), Bookmark())


def play_on(visit: Visit) -> dict:
    subject = visit.record().subject
    if isinstance(subject, sub.Game):
        subject = replaying.moment_to_play(subject, visit.request.bookmark, visit.registry)
    is_dealt = isinstance(subject, sub.Game)
    return visit.sit_down(subject if is_dealt else sub.new_game(subject.names, start=subject))


def edit(visit: Visit) -> dict:
    record, bookmark = visit.record(sub.Position), visit.request.bookmark
    text = scoring.edited(record.subject, visit.request.seat, visit.request.edit)
    return visit.keep(evolve(record, subject=storing.read(text, visit.registry)), bookmark)


def share(visit: Visit) -> dict:
    subject = visit.record().subject
    text = sub.dumps(subject, secrets=visit.request.secrets or not tables.has_secrets(subject))
    filename = f"subdivision-{'log' if isinstance(subject, sub.Game) else 'position'}.json"
    return {"text": text, "filename": filename, "link": storing.to_link(text)}


def explain(visit: Visit) -> dict:
    record, request = visit.record(), visit.request
    with visit.speaking(record.subject.rules):
        table = visit.table(record, request.bookmark)
        return tables.explanation(table, request.seat, request.category)


def rules(visit: Visit) -> dict:
    return {"sheet": to_html(visit.record().subject.rules)}


HANDLERS = {
    "set_up": set_up,
    "new_game": new_game,
    "new_table": new_table,
    "open": open_file,
    "show": show,
    "hint": hint,
    "end_turn": end_turn,
    "play_on": play_on,
    "edit": edit,
    "share": share,
    "explain": explain,
    "rules": rules,
}
