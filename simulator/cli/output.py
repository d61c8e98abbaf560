"""Printing that keeps users' text from steering the terminal."""

import sys

from simulator.core.text import printable


def say(message: object) -> None:
    """Write a result, with any control characters spelt out."""
    print(harmless(message), flush=True)


def note(message: object) -> None:
    """Write to standard error, where all that is not a result goes."""
    print(harmless(message), file=sys.stderr, flush=True)


def harmless(message: object) -> str:
    return "\n".join(map(printable, str(message).split("\n")))
