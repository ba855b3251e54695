"""Boards and games as text, as SVG and as a page that replays them.

Names and plugin text are always escaped. The look may improve between releases.
"""

from ._svg import to_svg
from ._text import explain_scores, score_table, to_text
from ._viewer import to_html

__all__ = ["explain_scores", "score_table", "to_html", "to_svg", "to_text"]
