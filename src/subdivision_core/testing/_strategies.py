"""Hypothesis strategies."""

from random import Random

from hypothesis import strategies as st

from .. import Board, ContentFile, Game, Registry, Rules, State, Variant, new_game
from .._vocabulary.checks import expect

AnyVariant = str | Variant | ContentFile
_SEEDS = st.integers(0, 2**32)


def given_registry(registry: Registry | None) -> Registry:
    """A caller's registry, or else the default."""
    if registry is None:
        return Registry.default()
    expect(registry, Registry, "a Registry")
    return registry


def seat_counts(variant: Variant) -> range:
    """The numbers of players that a variant is for, and has a card each for."""
    most = min(variant.max_players, len(variant.cards) or variant.max_players)
    # With too few cards for any table, setting up the smallest says so.
    return range(variant.min_players, max(most, variant.min_players) + 1)


def _rules(
    variant: AnyVariant, board: str | None, registry: Registry | None
) -> st.SearchStrategy[Rules]:
    registry = given_registry(registry)
    layouts = registry.rules(variant).variant.boards if board is None else [board]
    return st.sampled_from([registry.rules(variant, layout) for layout in layouts])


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
        rules = draw(_rules(variant, board, registry))
        seats = draw(st.sampled_from(seat_counts(rules.variant))) if players is None else players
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
        rules = draw(_rules(variant, board, registry))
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
