"""Playing many games between bots, to see whether a variant is balanced.

>>> report = simulate(["greedy", "random"], games=4, seed=1)
>>> report.wins_by_bot["greedy"].mean
1.0
"""

from .._vocabulary.public import name_publicly
from ._calls import compare, simulate, sweep
from ._errors import BotFailed, WriteFailed
from ._estimates import Estimate
from ._report import BonusRate, CardRate, Comparison, OptionRate, Report, Sweep

__all__ = [
    "BonusRate",
    "BotFailed",
    "CardRate",
    "Comparison",
    "Estimate",
    "OptionRate",
    "Report",
    "Sweep",
    "WriteFailed",
    "compare",
    "simulate",
    "sweep",
]
name_publicly(globals())
