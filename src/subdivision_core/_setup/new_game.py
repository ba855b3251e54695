"""Setting up a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._game.errors import InvalidLog
from .._game.game import Game, Heading
from .._game.notes import check_seats, default_name, meta_to_text, seat_names
from .._game.position import Position, at_rest
from .._game.start import first_state, with_cards_of, with_position
from .._play.deal import Deal, draw_deal, generator
from .._play.rules import Rules
from .._plugins.content_file import ContentFile
from .._plugins.registry import Registry
from .._variant.variant import Variant
from .._vocabulary.checks import expect
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from .given_start import as_a_start, checked_start, with_chosen_cards


def new_game(
    players: int | Sequence[str],
    *,
    seed: int | None = None,
    variant: str | Variant | ContentFile | Rules | None = None,
    board: str | None = None,
    deal: Deal | Mapping[str, Any] | None = None,
    meta: Mapping[str, Any] | None = None,
    registry: Registry | None = None,
    start: Position | None = None,
    cards: Sequence[str | None] | None = None,
) -> Game:
    """Deal a game. All of its chance is drawn here.

    :param players: their names, or how many there are.
    :param seed: gives the same deal in every release. Without one the deal is unguessable.
    :param variant: its id or the variant itself, a content file, or another game's rules;
        by default the base game.
    :param board: the id of a layout; by default the variant's first.
    :param deal: a chosen deal, as a :class:`Deal` or in the form of a log's ``deal``. A seed
        is then only recorded.
    :param meta: a JSON object of your own, which the log will keep.
    :param registry: where ids are looked up; by default in the installed plugins.
    :param start: a position to begin from. Its rules and names serve unless others are given,
        and what it leaves out is drawn as usual.
    :param cards: for each seat, the id of a card that it holds from the start, or ``None``.
    :raises InvalidArgument: for players, a deal, a start or meta that cannot be used.
    :raises PluginError: for a variant or board that is unknown or broken.

    >>> new_game(["Ada", "Ben"], seed=7, board="crosstown")
    <Game of base for ['Ada', 'Ben'] at round 1, turn 1>
    """
    if start is not None:
        expect(start, Position, "a position to start from")
        board = board or start.rules.layout.id
    if variant is None:
        variant = start.rules if start else "base"
    expect(registry := Registry.default() if registry is None else registry, Registry, "a Registry")
    rules = registry.rules(variant, board)
    names = _names(whole(players), rules.variant, start)
    given = start = start and checked_start(start, rules, names)
    if cards is not None:
        start = with_chosen_cards(start or at_rest(rules, names), cards)
    start = start and as_a_start(start)
    chance = generator(seed := whole(seed))
    if deal is None:
        deal = draw_deal(rules, len(names), chance)
        if start:
            deal = (with_position if given else with_cards_of)(deal, start, chance)
    else:
        from .._formats.deal import read_deal  # It brings cattrs, which is slow to import.

        try:
            deal = read_deal(deal, rules, len(names), path="deal", start=start)
        except InvalidLog as error:
            raise InvalidArgument(str(error)) from None
    return Game(first_state(rules, names, deal, start), Heading(seed, meta_to_text(meta), start))


def _names(players: object, variant: Variant, start: Position | None) -> tuple[str, ...]:
    if type(players) is int:
        check_seats(variant, players)
        same_table = start and len(start.names) == players
        return start.names if start and same_table else tuple(map(default_name, range(players)))
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InvalidArgument(
            f"give the players as a list of names or a count, not {brief(players)}"
        )
    check_seats(variant, len(players))
    return seat_names(players, len(players))
