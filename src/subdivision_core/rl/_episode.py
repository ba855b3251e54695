"""What all the environments share: dealing, playing, rewards and rendering."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, get_args
from warnings import warn

import numpy as np
from numpy.typing import NDArray

from .. import (
    Action,
    Bot,
    BotFactory,
    ContentFile,
    Game,
    IllegalAction,
    InvalidArgument,
    PluginError,
    Refusal,
    Registry,
    Rules,
    Variant,
    View,
    new_game,
)
from .._vocabulary.checks import expect, whole_argument
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from ..bots import play_out, with_built_in_bots
from ..bots._turns import bot_seed
from ..encoding import PickEncoding
from ..render import to_text
from ..render._raster import to_rgb

AnyVariant = str | Variant | ContentFile | Rules
Reward = Literal["final", "delta", "win"]
RENDER_MODES = ["ansi", "human", "rgb_array"]
_OPTIONS = ("deal", "start")
_PROBE = "options"
"""PettingZoo's own tests pass this option to every environment."""


def checked_seed(seed: SupportsIndex | None) -> int | None:
    """A seed for ``reset``, as Gymnasium's generators take it."""
    number = None if seed is None else whole_argument(seed, "a seed")
    if number is not None and number < 0:
        raise InvalidArgument(f"an environment's seed is 0 or more, not {brief(number)}")
    return number


def checked_seeds(seed: Any, count: int) -> list[int | None]:
    """A seed for each of many environments, from a list of them or from the first."""
    if np.ndim(seed) == 0:
        first = checked_seed(seed)
        return [None if first is None else first + row for row in range(count)]
    if len(seed) != count:
        raise InvalidArgument(f"expected {count} seeds, not {len(seed)}")
    return [*map(checked_seed, seed)]


def known_options(options: Mapping[str, Any] | None) -> dict[str, Any]:
    """The options of a ``reset``, as arguments for ``new_game``. Any other gives a warning."""
    options = {} if options is None else options
    expect(options, Mapping, "a dictionary of options")
    if unknown := [key for key in options if key not in (*_OPTIONS, _PROBE)]:
        warn(f"reset ignores the options {unknown}; it knows {list(_OPTIONS)}", stacklevel=3)
    return {key: options[key] for key in _OPTIONS if options.get(key)}


class Episode:
    """One game after another by the same rules, played by picks."""

    def __init__(
        self,
        players: int,
        variant: AnyVariant,
        board: str | None,
        registry: Registry | None,
        reward: Reward,
        render_mode: str | None,
        opponents: Sequence[str | Bot] = (),
    ) -> None:
        """``opponents`` take further seats, after those of the ``players``."""
        if reward not in get_args(Reward):
            raise InvalidArgument(f"reward is one of {get_args(Reward)}, not {reward!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidArgument(f"render_mode is one of {RENDER_MODES}, not {render_mode!r}")
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            raise InvalidArgument(f"opponents is a list, such as ['greedy'], not {opponents!r}")
        self.players = whole_argument(players, "players")
        self._seats = self.players + len(opponents)
        self.rules = new_game(
            self._seats, seed=0, variant=variant, board=board, registry=registry
        ).rules
        self.encoding = PickEncoding(self.rules, self._seats)
        self.reward, self.render_mode = reward, render_mode
        self.opponents = [_opponent(each, registry) for each in opponents]
        self._bots: list[Bot | None] = []
        self._game: Game | None = None
        self._games_since_seeding = 0
        self._views: dict[int, View] = {}
        self._picks: dict[int, dict[int, Action | str]] = {}
        self._sources: dict[int, str] = {}
        self._paid: dict[int, float] = {}
        self._owed: set[int] = set()

    @property
    def game(self) -> Game:
        """The episode so far."""
        if self._game is None:
            raise InvalidArgument("call reset() before anything else")
        return self._game

    def view(self, seat: int) -> View:
        """A seat's view, made once for its observation, its action and its reward."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def observe(self, seat: int) -> NDArray[np.float32]:
        """A seat's observation."""
        return self.encoding.observe(self.view(seat), self._sources.get(seat))

    def mask(self, seat: int) -> NDArray[np.int8]:
        """A 1 for each number that a seat may pick."""
        mask = np.zeros(self.encoding.action_count, np.int8)
        mask[[*self._picks_of(seat)]] = 1
        return mask

    def deal(self, seed: int | None, chance: np.random.Generator, options: dict[str, Any]) -> None:
        """Start a game: the one that ``new_game`` deals from the seed, if there is one."""
        self._games_since_seeding = self._games_since_seeding + 1 if seed is None else 0
        seed = next_seed(chance) if seed is None else seed
        seed = None if "deal" in options else seed
        self.begin(new_game(self._seats, seed=seed, variant=self.rules, **options))

    def begin(self, game: Game) -> None:
        """Start from a game that has just been dealt."""
        bots: list[Bot | None] = [None] * self.players
        for seat, each in enumerate(self.opponents, self.players):
            own_seed = bot_seed(seat, self._games_since_seeding)
            bots.append(each.make(own_seed) if isinstance(each, BotFactory) else each)
        game = _let_play(game, bots)
        if game.is_over:
            raise InvalidArgument("from this position the game ends with nothing to decide")
        self._game, self._bots, self._owed = game, bots, set()
        self._views, self._picks, self._sources = {}, {}, {}
        self._paid = {seat: self._return(seat) for seat in range(self.players)}

    def play(self, seat: int, number: SupportsIndex | None) -> None:
        """Play a pick and any forced ones, or raise :class:`IllegalAction` and change nothing."""
        picks, index = self._picks_of(seat), whole(number)
        if type(index) is not int or index not in picks:
            message = f"{brief(index)} is not in the action mask of seat {seat}"
            raise IllegalAction(message, code=Refusal.NOT_AN_ACTION, action=number)
        self._follow(seat, picks[index])
        while self.view(seat).pending and len(picks := self._picks_of(seat)) == 1:
            self._follow(seat, *picks.values())

    def try_to_play(self, seat: int, number: SupportsIndex | None) -> dict[str, str]:
        """Play a pick, and give any refusal as ``info``."""
        try:
            self.play(seat, number)
        except IllegalAction as error:
            return {"illegal": str(error.code)}
        return {}

    def collect(self, seat: int) -> float:
        """A seat's reward since it was last asked for."""
        if seat not in self._owed:
            return 0.0
        self._owed.remove(seat)
        before, self._paid[seat] = self._paid[seat], self._return(seat)
        return self._paid[seat] - before

    def render(self) -> Any:
        """The table as a spectator sees it, in the form that the render mode names."""
        if self.render_mode == "rgb_array":
            return to_rgb(self.game)
        if self.render_mode == "human":
            print(to_text(self.game))
        return to_text(self.game) if self.render_mode == "ansi" else None

    def _picks_of(self, seat: int) -> dict[int, Action | str]:
        if seat not in self._picks:
            self._picks[seat] = self.encoding.picks(self.view(seat), self._sources.get(seat))
        return self._picks[seat]

    def _follow(self, seat: int, pick: Action | str) -> None:
        if isinstance(pick, str):
            self._sources[seat] = pick
        else:
            self._take(pick)
            self._sources.pop(seat, None)
        self._picks = {}

    def _take(self, action: Action) -> None:
        game = self.game.play(action)
        if self.opponents and action.player not in game.to_act:
            game = _let_play(game, self._bots)
        # Anyone's score can change, but the others learn of it only when the step ends.
        same_step = game.state.step == self.game.state.step
        self._owed.update([action.player] if same_step else self._paid)
        self._game, self._views = game, {}
        if self.render_mode == "human":
            self.render()

    def _return(self, seat: int) -> float:
        """All that a seat has earned. It comes from its view, so tells it no secret."""
        if self.reward != "delta" and not self.game.is_over:
            return 0.0
        if self.reward == "win":
            winners = self.game.winners
            return 1 / len(winners) if seat in winners else 0.0
        return float(self.view(seat).scores()[seat].total)


def next_seed(chance: np.random.Generator) -> int:
    """The seed of a game that was given none."""
    return int(chance.integers(2**53))


def _opponent(given: str | Bot, registry: Registry | None) -> BotFactory | Bot:
    if isinstance(given, str):
        return with_built_in_bots(registry).find(BotFactory, given)
    if isinstance(given, type) or not hasattr(given, "choose"):
        raise InvalidArgument(f"an opponent is a bot or a bot's id, not {brief(given)}")
    return given


def _let_play(game: Game, bots: Sequence[Bot | None]) -> Game:
    try:
        return play_out(game, bots)
    except IllegalAction as error:  # It must not pass for a slip of the learner's.
        raise PluginError(f"an opponent chose an illegal action: {error}") from error
