"""Terminals: the line console, the full screen and the viewer."""
