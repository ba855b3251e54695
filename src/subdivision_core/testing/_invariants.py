"""What holds at every point of every game, whatever the variant."""

import pickle
from collections.abc import Iterator
from functools import reduce
from itertools import chain
from random import Random

from .. import (
    Action,
    Build,
    Choose,
    Context,
    Discard,
    EndTurn,
    Game,
    IllegalAction,
    LaySidewalk,
    PlaceZone,
    Registry,
    ScoreItem,
    State,
    View,
    apply,
    dumps,
    legal_actions,
    loads,
    new_game,
    sample_state,
    score,
    view,
)
from ._calls import Call

_TRIED_PER_KIND = 6


def expect(holds: bool, promise: str) -> None:
    """An ``assert`` that ``python -O`` does not remove."""
    if not holds:
        raise AssertionError(promise)


def attempts(state: State, seat: int, chance: Random) -> Iterator[Action]:
    """Some well-formed actions, most of them close to legal."""
    variant, board = state.rules.variant, state.players[seat].board
    parcels, edges = board.layout.parcels, board.layout.edges
    sources = [each.source for each in view(state, seat).pending] + [chance.choice(parcels)]
    pieces = [kind.id for kind in variant.improvements]
    pieces += [choice for ability in state.rules.abilities for choice in ability.choices]
    choices = [(each.id, name) for each in state.rules.abilities for name in each.choices]
    choices += [(deck.id, card) for deck in state.rules.decks for card in deck.cards]
    yield EndTurn(seat)
    for source, name in chance.sample(choices, min(len(choices), _TRIED_PER_KIND)):
        yield Choose(seat, source, name, chance.choice([None, chance.choice(parcels)]))
    for _ in range(_TRIED_PER_KIND):
        zone, source = chance.choice(variant.zones).id, chance.choice(sources)
        yield Discard(seat, zone)
        yield PlaceZone(seat, zone, chance.choice(parcels))
        yield LaySidewalk(seat, source, chance.choice([chance.choice(edges), *board.sides(source)]))
        for piece in pieces:
            at = chance.choice(chance.choice([parcels, (source, *board.neighbours(source))]))
            yield Build(seat, piece, source, at)


def refusal(state: State, action: Action) -> str | None:
    """The code and the message with which an action is refused, if it is."""
    try:
        apply(state, action)
    except IllegalAction as error:
        return f"{error.code}: {error}"
    return None


def check_legality(state: State, chance: Random) -> None:
    """An action is accepted exactly when it is listed, and trying it changes nothing."""
    before = pickle.dumps(state)
    for seat in range(len(state.names)):
        listed = legal_actions(state, seat)
        unique = set(listed)
        expect(bool(listed) == (seat in state.to_act), "a seat has actions exactly when it is due")
        expect(len(unique) == len(listed), "no action is listed twice")
        for action in (
            *chance.sample(listed, min(len(listed), 12)),
            *attempts(state, seat, chance),
        ):
            accepted = refusal(state, action) is None
            expect(
                accepted == (action in unique), f"{action} is accepted exactly when it is listed"
            )
    expect(pickle.loads(before) == state, "a state never changes, and survives pickling")


def check_secrecy(state: State, chance: Random) -> None:
    """Changing what a seat may not know changes nothing that it can find out."""
    seat = chance.randrange(len(state.names))
    seen = view(state, seat)
    twin = sample_state(seen, chance.getrandbits(32))
    expect(view(twin, seat) == seen, "a view shows nothing hidden")
    expect(
        legal_actions(twin, seat) == legal_actions(state, seat), "legal actions show nothing hidden"
    )
    for action in attempts(state, seat, chance):
        expect(refusal(twin, action) == refusal(state, action), "refusals show nothing hidden")


def check_interleaving(game: Game, chance: Random) -> None:
    """The order in which seats act within a step does not matter."""
    order = [chance.random() for _ in game.names]
    steps = [state.step for state in game.states()]
    reordered = sorted(
        zip(steps, game.actions, strict=False), key=lambda pair: (pair[0], order[pair[1].player])
    )
    state = reduce(apply, (action for _, action in reordered), game.at(0).state)
    expect(state == game.state, "the order of seats within a step does not matter")


def check_position(game: Game) -> None:
    """A game that starts from a position gives every seat the same table and the same actions."""
    position = game.position()
    expect(position.scores() == game.scores(), "a position scores as its game does")
    if not game.is_over:
        again = new_game(len(game.names), start=position, seed=0)
        for seat in range(len(game.names)):
            expect(
                _table(again.view(seat)) == _table(game.view(seat)),
                "a position brings back what each seat sees and may do",
            )


def _table(seen: View) -> tuple[object, ...]:
    cards = [*map(seen.cards_of, range(len(seen.names)))]
    holdings = seen.boards, seen.money, seen.counters, cards, seen.hand, seen.supply()
    return seen.step, seen.to_act, holdings, seen.pending, seen.offers, seen.legal_actions()


def check_log(game: Game, registry: Registry | None) -> None:
    """A log brings back the game."""
    text = dumps(game)
    loaded = loads(text, registry=registry)
    expect(loaded == game and loaded.state == game.state, "a log brings back its game")
    expect(dumps(loaded) == text, "the same game gives the same log")


def verdicts(subject: State | Call) -> dict[str, object]:
    """What a rule says to a call; or what all that scores or measures says of a state."""
    if isinstance(subject, Call):
        return subject.verdicts()
    contexts = _contexts(subject)
    return _score_items(subject) | {
        f"bonus tile {tile.id!r}": list(map(tile.progress, contexts))
        for tile in subject.rules.bonus_tiles
    }


def check_score_items(state: State) -> None:
    """Score items name real parcels, and real edges by their canonical names."""
    layout = state.rules.layout
    for rule, seats in _score_items(state).items():
        for item in chain(*seats):
            real = {*item.parcels} <= {*layout.parcels} and {*item.edges} <= {*layout.edges}
            expect(real, f"the items of the {rule} name real parcels and edges: {item}")


def _contexts(state: State) -> list[Context]:
    return [*map(state.context, range(len(state.names)))]


def _score_items(state: State) -> dict[str, list[tuple[ScoreItem, ...]]]:
    """Each seat's items by each scoring rule, tie-break and card, dealt or not."""
    rules, sheets = state.rules, score(state)
    found = {
        f"scoring rule {rule.id!r}": [sheet.explain(rule.category) for sheet in sheets]
        for rule in rules.scoring_rules
    }
    others = {f"tie-break {rule.id!r}": rule.score for rule in rules.tie_breaks}
    others |= {f"card {card.id!r}": card.score for card in rules.cards if card.score}
    for name, function in others.items():
        try:
            found[name] = [tuple(function(context)) for context in _contexts(state)]
        except Exception as error:
            raise AssertionError(f"{name} raised {type(error).__name__}: {error}") from error
        for item in chain(*found[name]):
            is_item = isinstance(item, ScoreItem) and type(item.points) is int
            expect(is_item, f"{name} gave {item!r}, and must give ScoreItems of whole points")
    return found
