"""Playing: a turn is drafted with previews, and played for good with a ticket."""

from collections.abc import Sequence

from attrs import evolve

import subdivision_core as sub
from subdivision_core.bots import make_bot, play_out, rank

from . import tables
from .choices import Choice, choices_in, is_keeping
from .protocol import Bookmark, Refused
from .words import _, term


def let_bots_play(game: sub.Game, people: Sequence[int]) -> sub.Game:
    """A bot sees only its view, and its seed owes nothing to the deal."""
    seats = range(len(game.names))
    return play_out(game, [None if seat in people else make_bot("greedy") for seat in seats])


def end_turn(game: sub.Game, people: Sequence[int], bookmark: Bookmark) -> sub.Game:
    """Play the draft. The ticket keeps a retry, or a tab that is behind, from playing twice."""
    seat = bookmark.seat
    if seat not in people or bookmark.ticket is None:
        raise Refused(_("That cannot be done here."))
    step, ticket = game.state.step, bookmark.ticket
    for action in _actions(seat, bookmark.draft):
        game = game.play(action, ticket=ticket, step=step)
        ticket = None  # The rest follow from the first, and `step` keeps them in this turn.
    if seat in game.to_act and game.state.step == step:
        game = game.play(sub.EndTurn(seat), ticket=ticket)
    return let_bots_play(game, people)


def _actions(seat: int, draft: list[dict]) -> list[sub.Action]:
    return [sub.action_from_dict(move | {"player": seat}) for move in draft]


def table(game: sub.Game, people: Sequence[int], bookmark: Bookmark, *, hint: bool) -> tables.Table:
    """The seat's view after its draft. All but the story is made from that view alone."""
    seat = next((each for each in game.to_act if each in people), people[0])
    view, story = game.view(seat), game.events_since(seat, 0)
    news = [each.text for each in story if _is_news(each, view)]
    if (bookmark.seat, bookmark.ticket) != (seat, game.ticket(seat)):
        if bookmark.ticket is not None:
            news.insert(
                0, _("The game has moved on since this page showed it. This is where it is.")
            )
        bookmark = Bookmark(seat=seat, ticket=game.ticket(seat))
    is_done = view.is_over
    for action in _actions(seat, bookmark.draft):
        preview = view.preview(action)
        view, story, is_done = preview.view, (*story, *preview.events), preview.ends_turn
        news = tables.told(preview.events) if is_done else []

    choices = choices_in(view)
    key = bookmark.choice if bookmark.choice in choices else _obvious(view, choices)
    advice = rank(view, "search")[0][0] if hint and not is_done else None
    if advice:
        key = next((key for key, choice in choices.items() if choice.has(advice)), key)
        news = [_("A bot would play this: {move}", move=_foresight(view, advice))]
    choice = choices.get(key) or Choice("", None, _prompt(view, is_done))

    if isinstance(choice.placeless, sub.Choose) and not is_keeping(view) and not advice:
        news = [_foresight(view, choice.placeless)]  # It has no place to show this on.

    parts = {
        "mode": "over" if view.is_over else "play",
        "heading": tables.heading(view),
        "news": " ".join(news),
        "prompt": choice.prompt,
        "choices": {key: {"label": c.label, "colour": c.colour} for key, c in choices.items()},
        **_moves(view, choice, advice),
        "is_done": is_done,
        "end": _ending(view, choices, is_done),
        "bonuses": tables.bonuses(view, seat),
        "story": tables.told(story),
        "has_secrets": tables.has_secrets(game),
    }
    marks = {place: _caption(view, action) for place, action in choice.places.items()}
    return tables.Table(
        view.rules, tables.seats_of(view), evolve(bookmark, choice=key), seat, marks, parts
    )


def _is_news(event: sub.events.Event, view: sub.View) -> bool:
    match event:
        case sub.events.BonusWon(player=view.player):
            return event.step >= view.step - 1
        case sub.events.CardDrawn(player=None | view.player):
            return event.step == view.step and not is_keeping(view)
    return isinstance(event, sub.events.GameOver)


def _obvious(view: sub.View, choices: dict[str, Choice]) -> str | None:
    """What is picked up for the player: the only choice, or once the zone is played a build."""
    if len(choices) == 1 or (view.pending and not view.must_play_zone):
        return next(iter(choices), None)
    return None


def _prompt(view: sub.View, is_done: bool) -> str:
    """What to do while nothing is picked up."""
    if is_done:
        return "" if view.is_over else _("That is all for this turn. End it, or undo.")
    if is_keeping(view):
        return _("Choose a card to read it, and then keep one.")
    for offer in view.offers:
        if offer.required and offer.options:
            return _("You must choose: {text}", text=tables.ability_text(offer.source, view.rules))
    actions = view.legal_actions()
    if any(isinstance(action, sub.PlaceZone) for action in actions):
        return _("Choose a zone from your hand. Placing it activates the zones beside it.")
    if any(isinstance(action, sub.Discard) for action in actions):
        return _("There is no parcel that you can pay for and use. Choose a zone to discard.")
    return _("Choose an option, or end the turn.")


def _moves(view: sub.View, choice: Choice, advice: sub.Action | None) -> dict:
    """What a tap on the board, or on the button beside it, adds to the draft."""
    move = sub.action_to_dict(next(iter(choice.places.values()))) if choice.places else {}
    idle_label = _("Keep it") if is_keeping(view) else _("Discard")
    looks = {"$0": "free", "": ""}
    take = choice.placeless and sub.action_to_dict(choice.placeless)
    return {
        "move": move,
        "wants": next((field for field in ("at", "edge") if field in move), None),
        "targets": {
            place: {
                "look": "hinted"
                if action == advice
                else looks.get(_caption(view, action), "priced"),
                "says": f"{term(place)}: {_foresight(view, action)}",
            }
            for place, action in choice.places.items()
        },
        "take": {"label": choice.placeless_label or idle_label, "move": take},
    }


def _caption(view: sub.View, action: sub.Action) -> str:
    price = view.price(action)
    return f"${price}" if price or isinstance(action, sub.PlaceZone) else ""


def _foresight(view: sub.View, action: sub.Action) -> str:
    preview = view.preview(action)
    total = preview.view.scores()[view.player].total
    return " ".join([*tables.told(preview.events), _("The score is then {total}.", total=total)])


def _ending(view: sub.View, choices: dict[str, Choice], is_done: bool) -> dict | None:
    """Whether the turn can be ended now, and what that would give up."""
    if is_done:
        return {"warning": None}
    if sub.EndTurn(view.player) not in view.legal_actions():
        return None
    labels = [choice.label for choice in choices.values()]
    return {"warning": _("If you end the turn now, you give up {labels:and}.", labels=labels)}
