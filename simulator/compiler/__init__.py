"""Compiles plain Python over attrs classes with Numba. It knows no game."""
