"""A browser game against bots. Run ``python examples/web/app.py``, which needs Flask.

The server keeps each Game, and until it is over sends the browser only seat 0's view.
"""

import secrets
import sys
from threading import Lock

from flask import Flask, Response, abort, request

import subdivision_core as sub
from subdivision_core.bots import make_bot, play_out
from subdivision_core.render import to_svg

YOU = 0
NAMES = ["Player", "Greta", "Gus"]

app = Flask(__name__, static_url_path="")
app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=10_000)
app.json.sort_keys = False
games: dict[str, sub.Game] = {}
playing = Lock()


@app.get("/")
def page() -> Response:
    return app.send_static_file("index.html")


@app.post("/games")
def start() -> dict:
    key = secrets.token_urlsafe()
    games[key] = sub.new_game(NAMES)
    return {"key": key}


@app.get("/games/<key>")
def show(key: str) -> dict:
    """The view, with pictures. ``?choice=`` is the zone or activation whose targets to outline."""
    game = games.get(key) or abort(404)
    view, choice = game.view(YOU), request.args.get("choice")
    if choice is None:
        choice = next((each.source for each in view.pending if each.targets), None)
    moves, captions = {}, {}
    for action in view.legal_actions():
        move = sub.action_to_dict(action)
        place = move.get("at") or move.get("edge")
        if place and choice == move.get("zone", move.get("source")):
            moves[place] = move
            captions[place] = f"${view.price(action)}" if "zone" in move else ""
    return {
        "view": sub.view_to_dict(view),
        "choice": choice,
        "moves": moves,
        "boards": [
            to_svg(board, highlight=captions if seat == YOU else ())
            for seat, board in enumerate(view.boards)
        ],
        "story": [
            event.text
            for moment in game.history()[-30:]
            for event in moment.events_for(YOU)
            if event.type != "player_finished"
        ],
    }


@app.post("/games/<key>/steps/<int:step>")
def play(key: str, step: int) -> dict:
    """Play an action. The step that it was meant for keeps a retry out of the next turn."""
    action = sub.action_from_dict(request.json)
    if action.player != YOU:
        abort(403)
    with playing:
        game = (games.get(key) or abort(404)).play(action, step=step)
        games[key] = play_out(game, [None, *(make_bot("greedy") for _ in NAMES[1:])])
    return {}


@app.get("/games/<key>/log")
def log(key: str) -> Response:
    game = games.get(key) or abort(404)
    if not game.is_over:
        abort(403)  # A log shows every hand and every roll to come.
    download = {"Content-Disposition": "attachment; filename=subdivision.json"}
    return Response(sub.dumps(game), mimetype="application/json", headers=download)


@app.errorhandler(sub.IllegalAction)
def refuse(error: sub.IllegalAction) -> tuple[dict, int]:
    return {"code": error.code, "message": str(error)}, 409


if __name__ == "__main__":
    app.run("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, debug=False)
