"""Setting up a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._engine.deal import Deal, draw_deal, generator
from .._engine.game import Game
from .._engine.meta import meta_to_text
from .._engine.steps import first_state
from .._formats.seats import default_name, seating_problem
from .._plugins.content_file import ContentFile
from .._plugins.registry import Registry
from .._rules.rules import Rules
from .._rules.variant import Variant
from .._vocabulary.errors import InvalidArgument, InvalidLog
from .._vocabulary.text import brief


def new_game(
    players: int | Sequence[str],
    *,
    seed: int | None = None,
    variant: str | Variant | ContentFile | Rules = "base",
    board: str | None = None,
    deal: Deal | Mapping[str, Any] | None = None,
    meta: Mapping[str, Any] | None = None,
    registry: Registry | None = None,
) -> Game:
    """Deal a game. All of its chance is drawn here.

    :param players: their names, or how many there are.
    :param seed: gives the same deal in every release. Without one the deal is unguessable.
    :param variant: its id or the variant itself, a content file, or another game's rules.
    :param board: the id of a layout; by default the variant's first.
    :param deal: a chosen deal, as a :class:`Deal` or in the form of a log's ``deal``. A seed
        is then only recorded.
    :param meta: a JSON object of your own, which the log will keep.
    :param registry: where ids are looked up; by default in the installed plugins.
    :raises InvalidArgument: for players, a deal or meta that cannot be used.
    :raises PluginError: for a variant or board that is unknown or broken.

    >>> new_game(["Ada", "Ben"], seed=7, board="crosstown")
    <Game of base for ['Ada', 'Ben'] at round 1, turn 1>
    """
    if not isinstance(variant, Rules):
        rules = (registry or Registry.default()).rules(variant, board)
    elif board in (None, variant.layout.id):
        rules = variant
    else:
        raise InvalidArgument(f"these rules are for {variant.layout.id!r}, not {brief(board)}")
    names = _names(players, rules.variant)
    chance = generator(seed)
    if deal is None:
        deal = draw_deal(rules, len(names), chance)
    else:
        from .._formats.deal import read_deal

        try:
            deal = read_deal(deal, rules, len(names), path="deal")
        except InvalidLog as error:
            raise InvalidArgument(str(error)) from None
    return Game(first_state(rules, names, deal), seed, meta_to_text(meta))


def _names(players: object, variant: Variant) -> tuple[str, ...]:
    if type(players) is int:
        if problem := seating_problem(variant, players):
            raise InvalidArgument(problem)
        return tuple(map(default_name, range(players)))
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InvalidArgument(
            f"give the players as a list of names or a count, not {brief(players)}"
        )
    if problem := seating_problem(variant, len(players), players):
        raise InvalidArgument(problem)
    return tuple(map(str, players))
