"""A browser game against bots. Run ``python examples/web/app.py``, which needs Flask.

The server keeps each Game, and until it is over sends the browser only what seat 0 may know.
"""

import secrets
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Lock

from flask import Flask, Response, abort, g, render_template, request
from werkzeug.exceptions import HTTPException
from wording import _, choices_in, words_for

import subdivision_core as sub
from subdivision_core.bots import make_bot
from subdivision_core.render import to_svg

YOU = 0
LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}

app = Flask(__name__, static_url_path="", root_path=Path(__file__).resolve().parent)
app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=10_000)
app.config.update(REGISTRY=sub.Registry.default())
app.json.sort_keys = False
games: dict[str, sub.Game] = {}
playing = Lock()


@app.before_request
def choose_language() -> None:
    """Speak the language of ``?lang=`` or of the browser."""
    asked = request.args.get("lang")
    g.lang = asked if asked in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "en")
    g.until_answered = ExitStack()
    g.until_answered.enter_context(sub.language(g.lang))


@app.teardown_request
def forget_language(_error: BaseException | None) -> None:
    g.pop("until_answered", ExitStack()).close()


@app.get("/")
@app.get("/index.html")
def page() -> str:
    variants = app.config["REGISTRY"].ids(sub.Variant)
    return render_template("index.html", _=_, languages=LANGUAGES, variants=variants)


@app.post("/games")
def start() -> dict:
    key, variant = secrets.token_urlsafe(), request.args.get("variant", "base")
    names = [_("Player"), "Greta", "Gus"]
    games[key] = sub.new_game(names, variant=variant, registry=app.config["REGISTRY"])
    return {"key": key}


@app.get("/games/<key>")
def show(key: str) -> dict:
    """The view, with pictures and words, and the events from the step ``?since=`` on.

    ``?choice=`` is the zone or activation whose targets to outline.
    """
    game = find(key)
    view = game.view(YOU)
    events = game.events_since(YOU, request.args.get("since", 0, type=int))
    choices = choices_in(view)
    choice = request.args.get("choice")
    if choice not in choices:
        choice = next(iter(choices)) if view.pending else None
    moves, prices = {}, {}
    for action in view.legal_actions() if choice else ():
        move = sub.action_to_dict(action)
        if move.items() > choices[choice]["action"].items():
            place = move.get("at") or move["edge"]
            price = view.price(action)
            moves[place], prices[place] = move, f"${price}" if price or "zone" in move else ""
    return {
        "view": sub.view_to_dict(view),
        "choices": choices,
        "choice": choice,
        "moves": moves,
        "undo": last_move(game),
        "boards": [
            to_svg(board, highlight=prices if seat == YOU else ())
            for seat, board in enumerate(view.boards)
        ],
        "words": words_for(view),
        "events": [event.to_dict() for event in events],
        "story": [event.text for event in events if event.type != "player_finished"],
    }


@app.post("/games/<key>/steps/<int:step>")
def play(key: str, step: int) -> dict:
    """Play an action. The step that it was meant for keeps a retry out of the next turn.

    With ``?hold`` the bots wait for ``finish``, so that even a turn's last move can be undone.
    """
    action = own_action()
    with playing:
        game = find(key).play(action, step=step)
        games[key] = game if "hold" in request.args else let_bots_play(game)
    return {}


@app.post("/games/<key>/steps/<int:step>/finish")
def finish(key: str, step: int) -> dict:
    with playing:
        game = find(key)
        if game.state.step == step:
            games[key] = let_bots_play(game)
    return {}


@app.post("/games/<key>/undo")
def undo(key: str) -> dict:
    """Take back an action. Naming it keeps a retry from taking back the one before."""
    action = own_action()
    with playing:
        games[key] = find(key).undo(YOU, action=action)
    return {}


@app.get("/games/<key>/log")
def log(key: str) -> Response:
    game = find(key)
    if not game.is_over:
        abort(403)  # A log shows every hand and every roll to come.
    download = {"Content-Disposition": "attachment; filename=subdivision.json"}
    return Response(sub.dumps(game), mimetype="application/json", headers=download)


@app.errorhandler(sub.IllegalAction)
def refuse(error: sub.IllegalAction) -> tuple[dict, int]:
    return {"code": error.code, "message": str(error), "details": dict(error.details)}, 409


@app.errorhandler(sub.SubdivisionError)
def reject(error: sub.SubdivisionError) -> tuple[dict, int]:
    return {"code": "bad_request", "message": str(error)}, 400


@app.errorhandler(HTTPException)
def fail(error: HTTPException) -> tuple[dict, int]:
    return {"code": error.name.lower().replace(" ", "_"), "message": error.description}, error.code


def find(key: str) -> sub.Game:
    return games.get(key) or abort(404, _("The server no longer has this game. Start a new one."))


def own_action() -> sub.Action:
    action = sub.action_from_dict(request.json)
    return action if action.player == YOU else abort(403)


def let_bots_play(game: sub.Game) -> sub.Game:
    """The bots move once the player has finished, and until the player is due again."""
    bot = make_bot("greedy")
    while game.to_act and YOU not in game.to_act:
        game = game.play(bot.choose(game.view(game.to_act[0])))
    return game


def last_move(game: sub.Game) -> dict | None:
    """The player's last action, unless its turn has ended."""
    if game.previous and game.previous.state.step == game.state.step:
        return sub.action_to_dict(game.last_action)
    return None


if __name__ == "__main__":
    app.run("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, debug=False)
