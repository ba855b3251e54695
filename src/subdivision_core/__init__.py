"""The rules engine for the board game Subdivision.

>>> game = new_game(["Ada", "Ben"], seed=7)
>>> while not game.is_over:
...     game = game.play(game.legal_actions(game.to_act[0])[0])
>>> loads(dumps(game)) == game
True
"""

import importlib as _importlib
import typing as _typing

from . import events as events
from ._board.board import Board, Sidewalk
from ._board.layout import BoardLayout
from ._game.errors import InvalidLog
from ._game.game import Game
from ._game.position import Position
from ._knowledge.sampling import sample_state
from ._knowledge.view import Activation, BonusStatus, OpenOffer, Preview, View, view
from ._play.actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from ._play.deal import Deal
from ._play.legality import legal_actions
from ._play.reducer import apply, events_of
from ._play.rules import Rules
from ._play.state import PlayerState, State, score, score_player
from ._plugins.bot import Bot, BotFactory
from ._plugins.content_file import ContentFile
from ._plugins.loading import PluginReport
from ._plugins.registry import Registry
from ._rules.behaviour import Ability, Card, PlayRule
from ._rules.bonus import BonusTile, Measure
from ._rules.context import Context
from ._rules.effects import (
    Activate,
    Award,
    Count,
    Earn,
    Effect,
    Offer,
    Option,
    Pave,
    Pay,
    Put,
    PutZone,
    Remove,
    Send,
)
from ._rules.origin import Origin
from ._rules.scoring import ScoreItem, ScoreSheet, ScoringRule
from ._setup.new_game import new_game
from ._variant.deck import Deck
from ._variant.kinds import ImprovementKind, ZoneKind
from ._variant.variant import Variant
from ._vocabulary.errors import (
    IllegalAction,
    InvalidArgument,
    InvalidContent,
    LimitExceeded,
    PluginError,
    Refusal,
    SubdivisionError,
)
from ._vocabulary.hooks import hookimpl
from ._vocabulary.messages import language, translate
from ._vocabulary.public import name_publicly as _name_publicly
from .base._kinds import Improvement, Zone

# The file formats are loaded on first use, which takes a third off the time to import.
_LAZY = {
    "action_from_dict": "._formats.actions",
    "action_to_dict": "._formats.actions",
    "load_content": "._formats.content_file",
    "loads_content": "._formats.content_file",
    "dump": "._formats.log",
    "dumps": "._formats.log",
    "load": "._formats.log",
    "loads": "._formats.log",
    "load_position": "._formats.position",
    "loads_position": "._formats.position",
    "json_schema": "._formats.schemas",
    "event_from_dict": "._formats.receiving",
    "view_from_dict": "._formats.receiving",
    "view_to_dict": "._formats.views",
}
# Errors that callers catch by their bases. Nobody needs these names, but a pickle must find them.
_LAZY |= {
    **dict.fromkeys(("ArgumentTooLarge", "ContentTooLarge", "TooFewCards"), "._vocabulary.errors"),
    "FileTooLarge": "._game.errors",
    "MissingCode": "._formats.errors",
    "MissingExtra": "._vocabulary.extras",
    "RuleTooLarge": "._rules.calling",
    **dict.fromkeys(("NoWorker", "WorkerLost"), "._workers"),
}

if _typing.TYPE_CHECKING:
    from ._formats.actions import action_from_dict, action_to_dict
    from ._formats.content_file import load_content, loads_content
    from ._formats.log import dump, dumps, load, loads
    from ._formats.position import load_position, loads_position
    from ._formats.receiving import event_from_dict, view_from_dict
    from ._formats.schemas import json_schema
    from ._formats.views import view_to_dict
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_importlib.import_module(_LAZY[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"

__all__ = [
    "Ability",
    "Action",
    "Activate",
    "Activation",
    "Award",
    "Board",
    "BoardLayout",
    "BonusStatus",
    "BonusTile",
    "Bot",
    "BotFactory",
    "Build",
    "Card",
    "Choose",
    "ContentFile",
    "Context",
    "Count",
    "Deal",
    "Deck",
    "Discard",
    "Earn",
    "Effect",
    "EndTurn",
    "Game",
    "IllegalAction",
    "Improvement",
    "ImprovementKind",
    "InvalidArgument",
    "InvalidContent",
    "InvalidLog",
    "LaySidewalk",
    "LimitExceeded",
    "Measure",
    "Offer",
    "OpenOffer",
    "Option",
    "Origin",
    "Pave",
    "Pay",
    "PlaceZone",
    "PlayRule",
    "PlayerState",
    "PluginError",
    "PluginReport",
    "Position",
    "Preview",
    "Put",
    "PutZone",
    "Refusal",
    "Registry",
    "Remove",
    "Rules",
    "ScoreItem",
    "ScoreSheet",
    "ScoringRule",
    "Send",
    "Sidewalk",
    "State",
    "SubdivisionError",
    "Variant",
    "View",
    "Zone",
    "ZoneKind",
    "action_from_dict",
    "action_to_dict",
    "apply",
    "dump",
    "dumps",
    "event_from_dict",
    "events_of",
    "hookimpl",
    "json_schema",
    "language",
    "legal_actions",
    "load",
    "load_content",
    "load_position",
    "loads",
    "loads_content",
    "loads_position",
    "new_game",
    "sample_state",
    "score",
    "score_player",
    "translate",
    "view",
    "view_from_dict",
    "view_to_dict",
]

_name_publicly(globals())
