"""What plugins define, and one player's board as plugins read it."""
