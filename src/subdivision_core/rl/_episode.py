"""What both environments share: dealing, stepping, rewards and rendering."""

from typing import Any, Literal, SupportsIndex, get_args

import numpy as np

from .. import ContentFile, Game, InvalidArgument, Registry, Rules, Variant, View, new_game
from ..render import to_text
from ._encoding import Encoding

AnyVariant = str | Variant | ContentFile | Rules
Reward = Literal["final", "delta", "win"]
RENDER_MODES = ["ansi", "human"]


class Episode:
    """One game after another by the same rules."""

    def __init__(
        self,
        players: int,
        variant: AnyVariant,
        board: str | None,
        registry: Registry | None,
        reward: Reward,
        render_mode: str | None,
    ) -> None:
        if reward not in get_args(Reward):
            raise InvalidArgument(f"reward is one of {get_args(Reward)}, not {reward!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidArgument(f"render_mode is one of {RENDER_MODES}, not {render_mode!r}")
        self._rules = new_game(
            players, seed=0, variant=variant, board=board, registry=registry
        ).rules
        self._players, self._reward, self._render_mode = players, reward, render_mode
        self._game: Game | None = None
        self._views: dict[int, View] = {}
        self._totals = [0] * players
        self.encoding = Encoding(self._rules, players)

    @property
    def game(self) -> Game:
        """The episode so far."""
        if self._game is None:
            raise InvalidArgument("call reset() before anything else")
        return self._game

    def view(self, seat: int) -> View:
        """A seat's view, made once for both its observation and its action."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def deal(
        self, seed: int | None, chance: np.random.Generator, options: dict[str, Any] | None
    ) -> None:
        """Start a game: the one that ``new_game`` deals from the seed, if there is one."""
        seed = int(chance.integers(2**53) if seed is None else seed)
        deal = (options or {}).get("deal")
        self._game = new_game(
            self._players, seed=None if deal else seed, variant=self._rules, deal=deal
        )
        self._views = {}
        self._totals = (
            [sheet.total for sheet in self._game.scores()] if self._reward == "delta" else []
        )

    def play(self, seat: int, number: SupportsIndex) -> list[float]:
        """Play an action, and return every seat's reward for it."""
        game = self._game = self.game.play(self.encoding.action(number, self.view(seat)))
        self._views = {}
        if self._render_mode == "human":
            self.render()
        rewards = [0.0] * self._players
        if self._reward == "delta":
            # Anyone's score can change, but the others learn of it only when the step ends.
            same_step = game.previous is not None and game.previous.state.step == game.state.step
            for scored in [seat] if same_step else range(self._players):
                view = self.view(scored)
                total = view.scores()[scored].total
                rewards[scored], self._totals[scored] = float(total - self._totals[scored]), total
        elif game.is_over and self._reward == "final":
            rewards = [float(sheet.total) for sheet in game.scores()]
        elif game.is_over:
            winners = game.winners
            rewards = [(each in winners) / len(winners) for each in range(self._players)]
        return rewards

    def render(self) -> str | None:
        """The whole table as text, returned or printed."""
        if self._render_mode == "human":
            print(to_text(self.game))
        return to_text(self.game) if self._render_mode == "ansi" else None
