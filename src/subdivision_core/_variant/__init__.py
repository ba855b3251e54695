"""A variant as data: its numbers, its kinds of tile, its decks, and the content that it names."""
