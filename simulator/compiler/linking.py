"""What only compiled code can do: call another kernel, and bound its own loops. `translation/` gives these bodies."""

from simulator.core.primitives import Longs


def call_kernel(entry: int, argument: object) -> None:
    """Run the machine code at an address, on a mutable value. If it traps, so does the caller."""
    raise NotImplementedError


def copy_words(target: int, words: Longs) -> None:
    """Write the words at an address."""
    raise NotImplementedError


def allow_steps(count: int) -> None:
    """In a guarded kernel, trap once the loops have gone round so many times from now."""
    raise NotImplementedError
