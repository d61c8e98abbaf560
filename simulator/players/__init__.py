"""Players that are not part of a game: scripts, Python classes and programs."""
