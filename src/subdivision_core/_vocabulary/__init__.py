"""What every other part speaks in: errors, limits, names and messages."""
