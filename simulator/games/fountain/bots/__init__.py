"""The cavern's built-in players."""
