"""Hypothesis strategies."""

from random import Random

from hypothesis import strategies as st

from .. import Board, ContentFile, Game, Registry, Rules, State, Variant, new_game
from .._vocabulary.checks import expect

AnyVariant = str | Variant | ContentFile | Rules
_SEEDS = st.integers(0, 2**32)


def given_registry(registry: Registry | None) -> Registry:
    """A caller's registry, or else the default."""
    if registry is None:
        return Registry.default()
    expect(registry, Registry, "a Registry")
    return registry


def seat_counts(rules: Rules) -> range:
    """The numbers of players that a variant is for, and has cards enough for."""
    variant, dealt = rules.variant, [deck for deck in rules.decks if deck.to == "seat"]
    most = min([variant.max_players, *(len(deck.cards) // deck.draw for deck in dealt)])
    # With too few cards for any table, setting up the smallest says so.
    return range(variant.min_players, max(most, variant.min_players) + 1)


def on_each_board(variant: AnyVariant, board: str | None, registry: Registry | None) -> list[Rules]:
    """A variant's rules on one board, or else on each of its own."""
    registry = given_registry(registry)
    is_fixed = board is not None or isinstance(variant, Rules)
    layouts = [board] if is_fixed else registry.rules(variant).variant.boards
    return [registry.rules(variant, layout) for layout in layouts]


def random_move(game: Game, chance: Random) -> Game:
    """The game after any seat that is due has taken any legal action."""
    return game.play(chance.choice(game.legal_actions(chance.choice(game.to_act))))


def games(
    variant: AnyVariant = "base",
    *,
    players: int | None = None,
    board: str | None = None,
    finished: bool = False,
    registry: Registry | None = None,
) -> st.SearchStrategy[Game]:
    """Games of random play, at any point or ``finished``. They shrink toward the start.

    Players and board are any that the variant has, unless given.
    """

    @st.composite
    def strategy(draw: st.DrawFn) -> Game:
        rules = draw(st.sampled_from(on_each_board(variant, board, registry)))
        seats = draw(st.sampled_from(seat_counts(rules))) if players is None else players
        game, chance = new_game(seats, seed=draw(_SEEDS), variant=rules), Random(draw(_SEEDS))
        while not game.is_over:
            game = random_move(game, chance)
        return game if finished else game.at(draw(st.integers(0, game.action_count)))

    return strategy()


def states(
    variant: AnyVariant = "base",
    *,
    players: int | None = None,
    board: str | None = None,
    finished: bool = False,
    registry: Registry | None = None,
) -> st.SearchStrategy[State]:
    """The states of :func:`games`."""
    played = games(variant, players=players, board=board, finished=finished, registry=registry)
    return played.map(lambda game: game.state)


def boards(
    variant: AnyVariant = "base", *, board: str | None = None, registry: Registry | None = None
) -> st.SearchStrategy[Board]:
    """Boards with any tiles and sidewalks, whether or not play or the supply could reach them.

    They shrink toward the empty board.
    """

    @st.composite
    def strategy(draw: st.DrawFn) -> Board:
        rules = draw(st.sampled_from(on_each_board(variant, board, registry)))
        stacks = [(zone.id, 1) for zone in rules.variant.zones]
        stacks += [
            (kind.id, n + 1) for kind in rules.variant.improvements for n in range(kind.height)
        ]
        built = rules.empty_board()
        for parcel in rules.layout.parcels:
            kind, height = draw(st.just(("", 0)) | st.sampled_from(stacks))
            for _ in range(height):
                built = built.with_tile(parcel, kind)
        edges = dict.fromkeys(edge for parcel in built.covered for edge in built.sides(parcel))
        # No more than the base game's box, so that the search stays within its budget.
        count = draw(st.integers(0, min(len(edges), 64)))
        for edge in Random(draw(_SEEDS)).sample(list(edges), count):
            built = built.with_sidewalk(edge)
        return built

    return strategy()
