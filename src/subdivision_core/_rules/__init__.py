"""What rules are written with: contexts, effects, abilities, cards, bonus tiles and scores."""
