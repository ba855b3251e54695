"""Playing many games between bots, to see whether a variant is balanced.

>>> report = simulate(["greedy", "random"], games=4, seed=1)
>>> report.wins_by_bot["greedy"].mean
1.0
"""

from ._report import BonusRate, Comparison, Estimate, Report
from ._run import BotFailed, compare, simulate

__all__ = ["BonusRate", "BotFailed", "Comparison", "Estimate", "Report", "compare", "simulate"]
