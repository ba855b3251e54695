"""Stepping through a log, and finding the moment to play on from."""

from attrs import evolve

import subdivision_core as sub

from . import storing, tables
from .protocol import Bookmark, Refused
from .words import _


def _for_spectators(game: sub.Game, registry: sub.Registry) -> sub.Game:
    """The library decides what is secret, by leaving it out of a log."""
    try:
        text = sub.dumps(game, secrets=False)
    except sub.InvalidArgument:  # Its moves would give away a discard, so none is shown.
        text = sub.dumps(game.at(0), secrets=False)
    return storing.read(text, registry)


def _shown(game: sub.Game, bookmark: Bookmark, registry: sub.Registry) -> tuple[sub.Game, int]:
    if tables.has_secrets(game) and not bookmark.secrets:
        game = _for_spectators(game, registry)
    move = game.action_count if bookmark.move is None else bookmark.move
    return game, max(0, min(move, game.action_count))


def moment_to_play(
    game: sub.Game, bookmark: Bookmark, registry: sub.Registry
) -> sub.Game | sub.Position:
    """The game at the bookmark, or only its position if the log has no hands."""
    shown, move = _shown(game, bookmark, registry)
    # The last move that is shown stands for the end, with any hidden moves after it.
    moment = game if move == shown.action_count else game.at(move)
    if moment.is_over:
        raise Refused(_("The game is over. Go back to an earlier move to play on."))
    return moment if moment.secrets_known else moment.position()


def table(
    game: sub.Game, bookmark: Bookmark, registry: sub.Registry, *, can_resume: bool
) -> tables.Table:
    shown, move = _shown(game, bookmark, registry)
    moment = shown.at(move)
    action, view = moment.last_action, moment.view(None)
    seat = action.player if action else 0
    next_seat = shown.actions[move].player if move < shown.action_count else None
    prompt = tables.told(moment.events())
    if comment := shown.comments.get(move - 1):
        prompt.append(f"“{comment}”")
    if next_seat is not None and shown.secrets_known and (hand := moment.view(next_seat).hand):
        prompt.append(_("{name} holds {zones:and}.", name=game.names[next_seat], zones=hand))
    parts = {
        "mode": "replay",
        # The move that ends a turn is shown under that turn's die.
        "heading": tables.heading((moment.previous or moment).view(None)),
        "news": _("Move {move} of {moves}.", move=move, moves=shown.action_count),
        "prompt": " ".join(prompt),
        "moves": shown.action_count,
        "next_seat": next_seat,
        "can_resume": can_resume,
        "can_play_on": not moment.is_over,
        "has_secrets": tables.has_secrets(game),
        "bonuses": tables.bonuses(view, seat),
        "story": [text for each in moment.history() for text in tables.told(each.events())],
    }
    place = getattr(action, "at", None) or getattr(action, "edge", None)
    seats = tables.seats_of(moment.position())
    bookmark = evolve(bookmark, move=move)  # Its seat and draft wait for the way back to the game.
    return tables.Table(game.rules, seats, bookmark, seat, {place: ""} if place else {}, parts)
