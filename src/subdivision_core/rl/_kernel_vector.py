"""Many solo games, stepped in the kernel."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from math import prod
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import Game, InvalidArgument, Refusal, new_game
from .._play.deal import draw_deal, generator
from .._vocabulary.text import brief
from ..encoding import PickEncoding
from ..encoding._observer import LARGEST
from ..fast import _kernel as k
from . import _compiled
from ._episode import Episode, checked_seeds, known_options, next_seed


class KernelVectorEnv(VectorEnv[Any, Any, Any]):
    """The engine deals each game, so that a seed gives the game that a single environment plays."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, single: Env[Any, Any], count: int, most_steps: int | None) -> None:
        self._single, self._most_steps = single, most_steps
        self._episode: Episode = single.get_wrapper_attr("episode")
        self.num_envs, self.encoding = count, self._episode.encoding
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, count)
        self.action_space = batch_space(single.action_space, count)
        first = new_game(1, seed=0, variant=self._episode.rules)
        self._first = k.match_of(first.state)
        self._plan = _plan(self.encoding, scores_always=self._episode.reward == "delta")
        die = first.rules.variant.die
        self._symbols = np.array([[*dict.fromkeys(die)].index(symbol) for symbol in die])
        self._blank = self.encoding.observe(first.view(0))
        for part in _compiled.PARTS:
            self.encoding.split(self._blank)[part][:] = 0

        self._matches = k.blank(k.MATCH, count)
        self._slots = k.blank(np.dtype(_compiled.SLOT, align=True), count)
        self._moves = np.zeros(k.MOST_MOVES, np.int64)
        self._chances = [np_random() for _ in range(count)]
        # What brings each game back when it is asked for: its start or seed, and its picks.
        self._starts: dict[int, Game | int] = {}
        self._played, self._counts = np.zeros((count, 64), np.int32), np.zeros(count, np.int64)
        self._masks: NDArray[np.int8] | None = None
        self._steps, self._ended = np.zeros(count, np.int64), np.zeros(count, np.bool_)

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each environment's generator."""
        return tuple(chance for chance, _ in self._chances)

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each environment's generator."""
        return tuple(seed for _, seed in self._chances)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Deal games from ``seed``, ``seed + 1`` and so on, or from a list of seeds."""
        chosen = np.ones(self.num_envs, np.bool_)
        if isinstance(options, Mapping) and "reset_mask" in options:
            self.action_masks()  # The others must have games to go on with.
            chosen = self._one_each((options := dict(options)).pop("reset_mask"), "b", "reset_mask")
        given, rows = known_options(options), np.flatnonzero(chosen)
        seeds = checked_seeds(seed, self.num_envs)
        for row in rows:
            if seeds[row] is not None:
                self._chances[row] = np_random(seeds[row])
        if given:
            for row in rows:
                self._episode.deal(seeds[row], self._chances[row][0], given)
                self._starts[int(row)] = self._episode.game
                self._matches[row] = k.match_of(self._episode.game.state)
            self._begin(rows)
        else:
            self._deal(rows, [seeds[row] for row in rows])
        return self._advance(np.full(self.num_envs, _compiled.NO_PICK))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Play a pick in each game. One that ended in the last step is dealt anew instead."""
        self.action_masks()
        picks = self._one_each(actions, "iu", "actions").astype(np.int64)
        picks[picks < 0] = self.encoding.action_count
        fresh = np.flatnonzero(self._ended)
        picks[fresh] = _compiled.NO_PICK
        self._steps += 1
        self._deal(fresh, [None] * len(fresh))
        before = self._slots["total"].copy()
        observations, infos = self._advance(picks)
        self._record(picks, (picks != _compiled.NO_PICK) & ~infos.get("_illegal", np.False_))
        over = self._matches["due"] == 0
        rewards = self._rewards(before, over).astype(np.float64)
        rewards[fresh] = 0
        cut_short = self._steps >= (self._most_steps or np.inf)
        self._ended = over | cut_short
        return observations, rewards, over, cut_short, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Each environment's mask."""
        if self._masks is None:
            raise InvalidArgument("call reset() before anything else")
        return self._masks.astype(np.bool_)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each environment's attribute, or what its method gives."""
        if name in ("reset", "step"):
            raise InvalidArgument(f"these games move together, so use their own {name}()")
        if name in ("env", "episode", "unwrapped"):
            raise InvalidArgument(f'a game here has no {name}; use vectorization_mode="sync"')
        if name == "get_wrapper_attr":
            return self.call(*args, **kwargs)
        if name == "game":
            self.action_masks()
            return tuple(map(self._game, range(self.num_envs)))
        if name == "action_masks":
            return tuple(self.action_masks())
        if name in ("np_random", "np_random_seed"):
            return tuple(getattr(self, name))
        shared = self._single.unwrapped if name == "render" else self._single
        found = shared.get_wrapper_attr(name)
        return (found(*args, **kwargs) if callable(found) else found,) * self.num_envs

    get_attr = call

    def _record(self, picks: NDArray[np.int64], played: NDArray[np.bool_]) -> None:
        if self._counts.max() == self._played.shape[1]:
            self._played = np.tile(self._played, 2)
        self._played[np.arange(self.num_envs), self._counts] = picks
        self._counts += played

    def _game(self, row: int) -> Game:
        if not isinstance(start := self._starts[row], Game):
            start = new_game(1, seed=start, variant=self._episode.rules)
        self._episode.begin(start)
        for pick in self._played[row, : self._counts[row]]:
            self._episode.play(0, pick)
        return self._episode.game

    def _rewards(self, before: NDArray[np.int64], over: NDArray[np.bool_]) -> Any:
        totals, target = self._slots["total"], self._episode.rules.variant.target
        if self._episode.reward == "win":
            return over if target is None else over & (totals >= target)
        return totals - before if self._episode.reward == "delta" else totals * over

    def _deal(self, rows: NDArray[np.intp], seeds: Sequence[int | None]) -> None:
        rules, deals = self._episode.rules, []
        kernel = k.kernel_for(rules)
        for row, seed in zip(rows.tolist(), seeds, strict=True):
            chosen = next_seed(self._chances[row][0]) if seed is None else seed
            self._starts[row], deal = chosen, draw_deal(rules, 1, generator(chosen))
            numbers = [kernel.kinds[zone] for (hand,) in deal.hands for zone in hand]
            numbers += map(kernel.faces.__getitem__, chain(*deal.rolls))
            numbers += [kernel.tile_numbers[id] if id else k.NOTHING for id in deal.bonus_tiles]
            deals.append(numbers)
        if deals:
            tables = kernel.tables, kernel.die, kernel.tiles
            _compiled.redeal(*tables, self._first, self._matches, rows, np.array(deals))
            self._begin(rows)

    def _begin(self, rows: NDArray[np.intp]) -> None:
        self._slots["source"][rows], self._slots["has_passed"][rows] = k.NOTHING, False
        self._steps[rows], self._counts[rows], self._ended[rows] = 0, 0, False

    def _advance(self, picks: NDArray[np.int64]) -> tuple[NDArray[np.float32], dict[str, Any]]:
        count = self.num_envs
        observations = np.tile(self._blank, (count, 1))
        masks = np.zeros((count, self.encoding.action_count), np.int8)
        refused = np.zeros(count, np.bool_)
        constants = k.kernel_for(self._episode.rules).tables, self._plan, self._symbols
        _compiled.step(
            *constants, self._matches, self._slots, picks, self._moves, observations, masks, refused
        )
        self._masks = masks
        infos = {"action_mask": masks.copy(), "_action_mask": np.ones(count, np.bool_)}
        if refused.any():
            codes = np.full(count, None)
            codes[refused] = str(Refusal.NOT_AN_ACTION)
            infos |= {"illegal": codes, "_illegal": refused}
        return observations, infos

    def _one_each(self, values: Any, kinds: str, name: str) -> NDArray[Any]:
        array = np.asarray(values)
        if array.shape != (self.num_envs,) or array.dtype.kind not in kinds:
            noun = "booleans" if kinds == "b" else "whole numbers"
            raise InvalidArgument(f"{name} must be {self.num_envs} {noun}, not {brief(values)}")
        return array


def _plan(encoding: PickEncoding, *, scores_always: bool) -> Any:
    shapes, blocks = encoding.shapes, encoding.blocks
    starts = dict(zip(shapes, accumulate(map(prod, shapes.values()), initial=0), strict=False))
    numbers = [starts[part] for part in _compiled.PARTS]
    numbers += [blocks[block].start for block in _compiled.BLOCKS]
    numbers += len(blocks["parcel"]), len(blocks["edge"]), LARGEST, scores_always
    return np.array([tuple(numbers)], _compiled.PLAN)[0]
