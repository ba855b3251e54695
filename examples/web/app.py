"""Serves the page with Flask: ``python examples/web/app.py [PORT]``.

The games stay on the server, which sends the browser only what a player may know.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from flask import Flask, Response, request
from subdivision_web.answers import answer
from subdivision_web.words import page_settings
from werkzeug.exceptions import HTTPException

HERE = Path(__file__).resolve().parent

app = Flask(__name__, static_url_path="", root_path=str(HERE))
app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=8_000_000)
app.config.update(GAMES=HERE / "games.sqlite", REGISTRY=None)


@app.get("/")
def page() -> Response:
    return app.send_static_file("index.html")


@app.get("/settings.json")
def settings() -> dict:
    return page_settings(has_server=True)


@app.post("/answer")
def reply() -> Response:
    """One transaction reads and writes, so two tabs cannot both move from the same position."""
    key = str(request.json.get("key")) if isinstance(request.json, dict) else ""
    with closing(sqlite3.connect(app.config["GAMES"], timeout=60)) as games, games:
        games.execute("BEGIN IMMEDIATE")
        games.execute("CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, saved TEXT)")
        [saved] = games.execute("SELECT saved FROM games WHERE key = ?", [key]).fetchone() or [None]
        text, saved = answer(request.get_data(), saved, app.config["REGISTRY"])
        if saved:
            games.execute("REPLACE INTO games VALUES (?, ?)", [json.loads(text)["key"], saved])
    return Response(text, mimetype="application/json")


@app.errorhandler(HTTPException)
def fail(error: HTTPException) -> tuple[dict, int]:
    return {"refusal": error.description}, error.code or 500


if __name__ == "__main__":
    app.run("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, debug=False)
