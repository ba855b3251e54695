"""The game tree, under the names that OpenSpiel calls."""

# mypy: disable-error-code="misc"

import pickle
from base64 import b64encode
from collections.abc import Callable
from functools import reduce
from math import prod
from random import Random
from typing import Any, Self

import numpy as np
import pyspiel

from .. import Game, InvalidArgument
from .._vocabulary.limits import SEATS
from .._vocabulary.text import brief
from ._tree import CHANCE, TERMINAL, Node, Tree

_NAME = "python_subdivision"
_DEFAULTS = {"players": 2, "variant": "base", "board": ""}
_NO_ATTRIBUTES = b64encode(pickle.dumps({})).decode()


def game_type(*, solo: bool = False) -> Any:
    """What kind of game OpenSpiel is told that this is."""
    kind = pyspiel.GameType
    return kind(
        short_name=_NAME,
        long_name="Python Subdivision",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if solo else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=SEATS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class SpielGame(pyspiel.Game):
    """A variant on a board, for some number of players."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _DEFAULTS | (params or {})
        tree = Tree(**given)
        variant, (least, most) = tree.rules.variant, tree.utility()
        # In a step a zone is activated twice at most: by a placement or a bonus, and by an effect.
        pieces = 2 * len(tree.rules.layout.parcels) * max(zone.at_most for zone in variant.zones)
        choices = len(tree.rules.abilities) + sum(deck.keep or 0 for deck in variant.decks)
        in_a_step = pieces + choices + 2
        info = pyspiel.GameInfo(
            num_distinct_actions=tree.encoding.action_count,
            max_chance_outcomes=len(tree.draws.names),
            num_players=tree.players,
            min_utility=least,
            max_utility=most,
            utility_sum=None if tree.is_solo else 0.0,
            max_game_length=tree.players * variant.rounds * (variant.turns + 1) * in_a_step,
        )
        given["board"] = tree.rules.layout.id
        super().__init__(game_type(solo=tree.is_solo), info, given)
        self.encoding, self.root = tree.encoding, Node(tree)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle of a Python game leaves its attributes out.
        return SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        """The state before the first zone is dealt."""
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        """How many draws make a deal."""
        return len(self.root.tree.draws)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """An observer of what one seat sees now, or of all that it recalls; else ``None``."""
        # Asked for the default observer, OpenSpiel passes the parameters alone.
        kind, params = (
            (None, iig_obs_type) if isinstance(iig_obs_type, dict) else (iig_obs_type, params)
        )
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        is_own = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params:
            raise InvalidArgument(f"an observer takes no parameters, not {brief(params)}")
        return _Observer(self.root.tree, recalls=kind.perfect_recall) if is_own else None


class SpielState(pyspiel.State):
    """A place in the tree."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.node = game.root

    def current_player(self) -> int:
        """The first seat that is due, or chance, or the end."""
        return self.node.player

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.node.player == TERMINAL

    def is_chance_node(self) -> bool:
        """Whether the deal is still being drawn."""
        return self.node.player == CHANCE

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """What the next draw may be, and how likely."""
        return [] if self.node.state else self.node.tree.draws.odds(self.node.drawn)

    def returns(self) -> list[float]:
        """What the game has given each seat, which is nothing until it ends."""
        tree, state = self.node.tree, self.node.state
        return tree.returns(state) if state and state.is_over else [0.0] * tree.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Self:
        """A state, with its history, that a seat cannot tell from this one."""
        node = self.node.resampled(player, Random(sampler()))
        # Only deserialising sets OpenSpiel's record of a history without applying every action.
        moves = [f"{CHANCE}:{number}" for number in node.drawn]
        moves += [f"{move.action.player}:{move.number}" for move in node.moves]
        state: Self = self.get_game().deserialize_state(
            f"history={','.join(moves)}\nmove_number={len(moves)}\n__dict__={_NO_ATTRIBUTES}"
        )
        state.node = node
        return state

    def to_game(self) -> Game:
        """The game so far, for a log, a picture or one of our bots."""
        if self.node.state is None:
            raise InvalidArgument("there is no game until chance has made the whole deal")
        actions = [move.action for move in self.node.moves]
        return reduce(Game.play, actions, self.node.tree.game(self.node.drawn))

    def __str__(self) -> str:
        node = self.node
        draws = ", ".join([node.tree.draws.names[number] for number in node.drawn])
        return "\n".join([draws, *[repr(move.action) for move in node.moves]])

    def _legal_actions(self, _player: int) -> list[int]:
        return sorted(self.node.legal())

    def _apply_action(self, number: int) -> None:
        self.node = self.node.after(number)

    def _action_to_string(self, player: int, number: int) -> str:
        tree = self.node.tree
        if player != CHANCE:
            seen = self.node.view(player) or tree.example.view(player)
            return repr(tree.encoding.action(number, seen))
        if not 0 <= number < len(tree.draws.names):
            raise InvalidArgument(f"there is no chance outcome {brief(number)}")
        return tree.draws.names[number]


class _Observer:
    """What one seat sees. All that it recalls has a string, but no tensor."""

    def __init__(self, tree: Tree, *, recalls: bool) -> None:
        self._encoding, self._recalls = tree.encoding, recalls
        array = np.zeros(sum(map(prod, tree.encoding.shapes.values())), np.float32)
        self.tensor = None if recalls else array
        self.dict = {} if recalls else tree.encoding.split(array)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            seen = state.node.view(player)
            self.tensor[:] = self._encoding.observe(seen)["observation"] if seen else 0

    def string_from(self, state: SpielState, player: int) -> str:
        seen = None if self._recalls else state.node.view(player)
        return str(seen) if seen else state.node.recalled(player)
