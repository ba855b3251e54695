"""A content file, as a registry takes it."""

from attrs import field, frozen

from .._board.layout import BoardLayout
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._rules.variant import Variant


@frozen(kw_only=True)
class ContentFile:
    """The content of a TOML file, from :func:`load_content`.

    Pass it as ``variant=``, or to a :class:`Registry` as a plugin.
    """

    variant: Variant
    """The variant that the file defines."""
    _items: tuple[BoardLayout | BonusTile | ScoringRule, ...] = field(repr=False)
    # The whole file as JSON, for logs to carry.
    _source: str = field(repr=False)
