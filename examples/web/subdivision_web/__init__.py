"""What the page asks of the engine. ``answers.answer`` is the way in."""
