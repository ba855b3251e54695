"""A game or a position, as a spectator may be given it."""

from attrs import evolve

from .._knowledge.blind import Transcript, public_action, public_deal
from .._play.seat import Hand
from .._play.table import as_others_see
from .game import Game, Heading, extend
from .position import Position
from .start import first_state


def transcript_for(game: Game) -> Transcript:
    """What replays the actions of a game whose hands are not known."""
    return Transcript(game.rules, game.start.hands if game.start else [None] * len(game.names))


def face_down(position: Position) -> Position:
    """A position without its hands, its discards, its secret cards and a roll that is to come."""
    if position._ended_a_game:
        return position
    return evolve(
        position,
        seats=tuple(as_others_see(seat, position.rules) for seat in position._seats),
        die=position.die if position.turn else None,
        hands=(None,) * len(position.names),
        picks=tuple(Hand(placed=pick.placed) for pick in position._picks),
    )


def for_spectators(position: Position) -> Position:
    """A position as its step began, face down. A finished table has no secrets."""
    is_finished = not (position.round or position._is_under_way or any(position.hands))
    return position if is_finished else face_down(position._as_begun())


def without_secrets(game: Game) -> Game:
    """What a spectator knows of a game: its finished steps, and the rolls and cards so far."""
    start, step = game.start and face_down(game.start), game.state.step
    if start and step == game.state._table.setup.start.moment.step:
        start = start._as_begun()
    first = first_state(game.rules, game.names, public_deal(game.state), start)
    public, comments = Game(first, Heading(start=start)), game.comments
    transcript = transcript_for(public)
    for n, (state, action) in enumerate(zip(game.states(), game.actions, strict=False)):
        if state.step < step:
            shown = public_action(action, public.state)
            public = extend(public, shown, comments.get(n), transcript.apply)
    return public
