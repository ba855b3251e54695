"""A terminal game that is on disk after every change."""

from pathlib import Path
from typing import Any

from .. import Action, Game, IllegalAction, InvalidLog, action_from_dict, action_to_dict, dump

_META_KEY = "subdivision_play"


class SavedGame:
    """A game, who plays it, and a turn's last move while that waits to be confirmed.

    The last two are kept in the log's ``meta``, beside anything else that is there.
    """

    def __init__(
        self, path: Path, game: Game, bots: list[str | None], held: Action | None = None
    ) -> None:
        self.path, self.game, self.bots, self.held = path, game, bots, held

    @classmethod
    def resume(cls, path: Path, game: Game) -> "SavedGame":
        """Go on from any log. In one that we did not write, people play every seat."""
        saved: Any = (game.meta or {}).get(_META_KEY, {"bots": [None] * len(game.names)})
        bots: Any = saved.get("bots") if isinstance(saved, dict) else None
        where = f"$.meta.{_META_KEY}"
        one_each = isinstance(bots, list) and len(bots) == len(game.names)
        if not one_each or not all(isinstance(bot, str | None) for bot in bots):
            raise InvalidLog("expected a bot's id or null for each seat", path=f"{where}.bots")
        try:
            held = (
                None if saved.get("unconfirmed") is None else action_from_dict(saved["unconfirmed"])
            )
            if held is not None:
                game.play(held)
        except IllegalAction as error:
            raise InvalidLog(str(error), path=f"{where}.unconfirmed") from error
        return cls(path, game, bots, held)

    def update(self, game: Game, held: Action | None = None) -> None:
        """Move on, and save."""
        ours = {"bots": self.bots} | ({"unconfirmed": action_to_dict(held)} if held else {})
        dump(game.with_meta((game.meta or {}) | {_META_KEY: ours}), self.path)
        self.game, self.held = game, held
