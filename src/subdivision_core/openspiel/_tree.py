"""The game tree: chance makes the whole deal, and then the first seat that is due moves."""

from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from random import Random
from typing import Any, NamedTuple

import pyspiel

from .. import (
    Action,
    Choose,
    Discard,
    Game,
    IllegalAction,
    Refusal,
    State,
    View,
    apply,
    legal_actions,
    new_game,
    sample_state,
    score,
    view,
    view_to_dict,
)
from .._vocabulary.limits import NUMBER
from .._vocabulary.text import brief
from .._vocabulary.values import Immutable
from ..encoding import Encoding
from ._chance import Draws

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class Tree:
    """What all the nodes of one game share."""

    def __init__(self, players: int, variant: str, board: str) -> None:
        self._parameters = players, variant, board
        self.example = new_game(players, seed=0, variant=variant, board=board or None)
        self.players, self.rules = players, self.example.rules
        self.encoding, self.draws = Encoding(self.rules, players), Draws(self.example)
        self._keeps = {deck.id: deck.keep for deck in self.rules.decks if deck.keep}
        self._secrets = {card.id for card in self.rules.cards if card.secret}

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, self._parameters

    def game(self, drawn: Sequence[int]) -> Game:
        """The start of the game that some draws deal."""
        return new_game(self.players, variant=self.rules, deal=self.draws.deal(drawn))

    def face_down(self, action: Action) -> str | None:
        """What other seats learn of an action, if they do not learn it all."""
        if type(action) is Choose and action.source in self._keeps and action.name in self._secrets:
            return f"keep from {action.source}"
        return "discard" if type(action) is Discard else None

    def face_down_actions(self, guess: State, seat: int, shown: str) -> Iterator[Action]:
        """The actions of a seat in a sampled state that others saw in one way, in order."""
        actions: list[Action] = [Discard(seat, zone) for zone in view(guess, seat).discards if zone]
        for deck, keep in self._keeps.items():
            # A sample has the cards that another seat kept first in each of its draws.
            kept = [card for draw in guess.deal.decks[deck] for card in draw[seat][:keep]]
            actions += [Choose(seat, deck, str(card)) for card in kept]
        return (action for action in actions if self.face_down(action) == shown)

    def utility(self) -> tuple[float, float]:
        """The least and the most that a seat's return can be."""
        return (-NUMBER, NUMBER) if self.is_solo else (-1 / (self.players - 1), 1)

    def returns(self, end: State) -> list[float]:
        """What the end of a game is worth to each seat."""
        return self.solo_return(score(end)[0].total) if self.is_solo else self.won(end.winners)

    @property
    def is_solo(self) -> bool:
        """Whether there is nobody to beat, so that the total counts."""
        return self.players == 1

    def solo_return(self, total: int) -> list[float]:
        """A solo game's returns."""
        return [float(max(-NUMBER, min(total, NUMBER)))]

    def won(self, winners: Sequence[int]) -> list[float]:
        """Returns that add up to 0, with 1 for a lone winner."""
        seats = self.players
        return [(seats * (n in winners) / len(winners) - 1) / (seats - 1) for n in range(seats)]


class Move(NamedTuple):
    """An action that has been played."""

    number: int
    action: Action
    step: int


class Node(Immutable):
    """A history. OpenSpiel copies and pickles it, with the state that holds it."""

    __slots__ = ("_legal", "_recalled", "_step_began", "drawn", "moves", "player", "state", "tree")

    def __init__(
        self,
        tree: Tree,
        drawn: tuple[int, ...] = (),
        moves: tuple[Move, ...] = (),
        state: State | None = None,
        step_began: State | None = None,
    ) -> None:
        self.tree, self.drawn, self.moves, self.state = tree, drawn, moves, state
        self.player = CHANCE if state is None else state.to_act[0] if state.to_act else TERMINAL
        self._step_began = step_began or state
        self._legal: dict[int, Action] | None = None
        self._recalled: dict[int, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # A plugin's functions need not pickle.
        return _reached, (self.tree, self.history())

    def history(self) -> list[int]:
        """The numbers that lead here from the root."""
        return [*self.drawn, *[move.number for move in self.moves]]

    def legal(self) -> dict[int, Action]:
        """The actions of the seat that moves, by number."""
        if self._legal is None:
            actions = [*legal_actions(self.state, self.player)] if self.state else []
            self._legal = dict(zip(map(self.tree.encoding.index, actions), actions, strict=True))
        return self._legal

    def after(self, number: int) -> "Node":
        """The child that a number leads to."""
        tree = self.tree
        if self.state:
            if action := self.legal().get(number):
                return self._played(number, action)
            # The engine says why it is illegal.
            seen = view(self.state, max(self.player, 0))
            return self._played(number, tree.encoding.action(number, seen))
        if number not in dict(tree.draws.odds(self.drawn)):
            message = f"chance cannot draw {brief(number)} here"
            raise IllegalAction(message, code=Refusal.NOT_AN_ACTION, action=number)
        drawn = (*self.drawn, number)
        state = tree.game(drawn).state if len(drawn) == len(tree.draws) else None
        return Node(tree, drawn, (), state)

    def view(self, seat: int) -> View | None:
        """A seat's view, once the deal is made."""
        return view(self.state, seat) if self.state else None

    def recalled(self, seat: int) -> str:
        """All that a seat has seen and done. A search asks for it several times."""
        if seat not in self._recalled:
            self._recalled[seat] = self._recall(seat)
        return self._recalled[seat]

    def _recall(self, seat: int) -> str:
        if (seen := self.view(seat)) is None:
            return f"seat {seat}, before the deal"
        moves, now = [], seen.step
        for number, action, step in self.moves:
            if action.player == seat:
                moves.append(f"{seat}:{number}")
            elif step < now:
                moves.append(f"{action.player}:{self.tree.face_down(action) or number}")
        # Only a view's JSON form tells of the cards that have come and gone.
        cards = view_to_dict(seen)["memory"] if seen.rules.variant.decks else seen.cards
        return (
            f"seat {seat}, step {now}, due {seen.to_act}, cards {cards}\n"
            f"bonus tiles {[tile and tile.id for tile in seen.bonus_tiles]}\n"
            f"rolls {seen.rolls}\nhands {seen.hands_held}\nmoves {' '.join(moves)}"
        )

    def dealt_at_random(self, draws: int, chance: Random) -> "Node":
        """The node after chance has made so many draws in all."""
        node = self
        while len(node.drawn) < draws:
            node = node.after(*chance.choices(*zip(*self.tree.draws.odds(node.drawn), strict=True)))
        return node

    def resampled(self, seat: int, chance: Random) -> "Node":
        """A node that a seat cannot tell from this one, made from what the seat knows."""
        tree = self.tree
        if self._step_began is None:
            return Node(tree).dealt_at_random(len(self.drawn), chance)
        guess = sample_state(view(self._step_began, seat), chance.getrandbits(53))
        past, guessed = [], cache(partial(tree.face_down_actions, guess))
        for number, action, step in self.moves:
            if step < guess.step and action.player != seat and (shown := tree.face_down(action)):
                other = next(guessed(action.player, shown))
                past.append(Move(tree.encoding.index(other), other, step))
            elif step < guess.step:
                past.append(Move(number, action, step))
        # In the step under way, the seat's own moves stand and earlier seats move at random.
        own = [move for move in self.moves[len(past) :] if move.action.player == seat]
        node = Node(tree, tree.draws.making(guess.deal), tuple(past), guess)
        while node.player != self.player or (own and node.player == seat):
            is_own = node.player == seat
            node = node.after(own.pop(0).number if is_own else chance.choice([*node.legal()]))
        if seat == self.player:
            node._legal = self.legal()  # A seat's view settles what it may do.
        return node

    def _played(self, number: int, action: Action) -> "Node":
        before: Any = self.state
        state, step = apply(before, action), before.step
        began = self._step_began if state.step == step else state
        return Node(self.tree, self.drawn, (*self.moves, Move(number, action, step)), state, began)


def _reached(tree: Tree, history: Sequence[int]) -> Node:
    return reduce(Node.after, history, Node(tree))
