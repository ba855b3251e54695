"""A game with its history, and the positions that one can start from."""
