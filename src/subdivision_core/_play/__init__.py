"""The rules of play. No base-game content lives here."""
