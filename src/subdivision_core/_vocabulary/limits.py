"""The stated limits. They may be raised in a release, never lowered."""

from contextvars import ContextVar

JSON_BYTES = 32_000_000
# These two leave half of a log for its actions.
META_BYTES = 12_000_000
COMMENT_BYTES = 4_000_000
TOML_BYTES = 128_000
NESTING = 64
VALUES = 1_000_000
FILES = 1024
NAME_LENGTH = 200

SEATS = 16
ROUNDS = 32
TURNS = 32
HAND_SIZE = 64
ZONES_PER_PLAYER = 1024
PARCELS = 1024
BOARD_SPAN = 100
KINDS = 32
STACK_HEIGHT = 9
PIECES_PER_ACTIVATION = 16
NUMBER = 1_000_000
CHOICES = 32
EFFECTS = 4096
COUNTERS = 64
DECKS = 16
DECK_CARDS = 1024
DRAW = 16
SCORE_ITEMS = 1_000_000

SIDEWALK_SEARCH_STEPS = 600_000
must_answer = ContextVar("must_answer", default=False)
"""Whether a search that is past those steps gives a long walk, as play needs, or an error."""
