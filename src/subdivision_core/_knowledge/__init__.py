"""Who may know what: views, the events that each seat hears, and guesses at the rest."""
