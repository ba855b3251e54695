"""Setting up a game, which takes the registry, the readers and the engine."""
