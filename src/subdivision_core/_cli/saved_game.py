"""A terminal game that is on disk after every change."""

from itertools import count
from pathlib import Path
from typing import Any

from attrs import define

from .. import (
    Action,
    Game,
    IllegalAction,
    InvalidLog,
    Refusal,
    Registry,
    action_from_dict,
    action_to_dict,
    dumps,
    loads,
)
from .._formats.files import read_file
from .._vocabulary import limits
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from .._vocabulary.writing import write_atomically
from .console import say

DEFAULT_NAME = "Player"
_META_KEY = "subdivision_play"


def numbered(path: Path, first: int) -> Path:
    """The first of ``name-1.json``, ``name-2.json`` and so on that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(first))
    return next(name for name in names if not name.exists())


def contents(path: Path) -> bytes | None:
    """What saving there would replace."""
    return read_file(path, limits.JSON_BYTES) if path.is_file() else None


def _unconfirmed(saved: dict[str, Any], game: Game) -> Action | None:
    """The move that was waiting, unless another program has since played for that seat."""
    if saved.get("unconfirmed") is None:
        return None
    try:
        game.play(held := action_from_dict(saved["unconfirmed"]), ticket=saved.get("ticket"))
    except IllegalAction as error:
        if error.code == Refusal.STALE_TICKET:
            return None
        raise
    return held


@define
class SavedGame:
    """A game, who plays it, and a turn's last move while that waits to be confirmed.

    The last two are kept in the log's ``meta``, beside anything else that is there.
    """

    path: Path
    replaces: bytes | None
    """The file as we last saw it. Anything else there is somebody else's work."""
    game: Game
    bots: list[str | None]
    held: Action | None = None

    @classmethod
    def resume(cls, path: Path, registry: Registry) -> "SavedGame":
        """Go on from any log. In one that we did not write, people play every seat."""
        data = read_file(path, limits.JSON_BYTES)
        game = loads(data, registry=registry)
        if not game.secrets_known:
            raise InvalidLog(
                tr(
                    "this log does not show the hands, so it cannot be resumed; "
                    "write its table with 'replay --position', and deal afresh with 'play --from'"
                )
            )
        saved: Any = (game.meta or {}).get(_META_KEY, {"bots": [None] * len(game.names)})
        bots: Any = saved.get("bots") if isinstance(saved, dict) else None
        where = f"$.meta.{_META_KEY}"
        one_each = isinstance(bots, list) and len(bots) == len(game.names)
        if not one_each or not all(isinstance(bot, str | None) for bot in bots):
            raise InvalidLog("expected a bot's id or null for each seat", path=f"{where}.bots")
        try:
            held = _unconfirmed(saved, game)
        except IllegalAction as error:
            raise InvalidLog(str(error), path=f"{where}.unconfirmed") from error
        return cls(path, data, game, bots, held)

    def shown(self) -> Game:
        """The game, with the default name in the player's language. The log keeps the English."""
        names = [tr("Player") if name == DEFAULT_NAME else name for name in self.game.names]
        return self.game if tuple(names) == self.game.names else self.game.with_names(names)

    def update(self, game: Game, held: Action | None = None) -> None:
        """Move on, and save."""
        if game.names != self.game.names:
            game = game.with_names(self.game.names)
        ours: dict[str, object] = {"bots": self.bots}
        if held:
            ours |= {"unconfirmed": action_to_dict(held), "ticket": game.ticket(held.player)}
        data = dumps(game.with_meta((game.meta or {}) | {_META_KEY: ours})).encode()
        if notice := self._refusal(data):
            path = numbered(self.path, 2)
            while not write_atomically(path, data, only_if=lambda: not path.exists()):  # noqa: B023
                path = numbered(self.path, 2)  # Another game has just taken that name.
            self.path = path
            say(printable(notice + " " + tr("This game is now saved to {new}.", new=path)))
        self.replaces, self.game, self.held = data, game, held

    def _refusal(self, data: bytes) -> str | None:
        """Save in the usual place, or say why not."""
        path, ours = self.path, (None, self.replaces)
        try:
            if write_atomically(path, data, only_if=lambda: contents(path) in ours):
                return None
        except OSError as error:
            if not path.exists():
                raise
            return tr("{old} cannot be replaced: {reason}.", old=path, reason=error.strerror)
        return tr("{old} has changed on disk, so it is kept.", old=path)
