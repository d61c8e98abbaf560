"""The dungeon's built-in players. Each may take either seat."""
