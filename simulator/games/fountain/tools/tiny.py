"""Tiny, crowded caverns, in which `simulator cover` soon meets every rule."""

from simulator.core.maptools import Dice, map_text

_MIXTURES = ("....PMA", "...MMMPA", "..M", ".MMA", ".MMP", "..........PMA", "........P", "........A", "........M")


def tiny_map(seed: int) -> str:
    """The text of a file."""
    dice = Dice(seed)
    height, width = dice.pick((1, 2, 2, 3, 3, 4, 5)), dice.pick((2, 3, 3, 4, 4, 5, 6))
    if dice.pick(range(10)) == 0:
        height, width = 10, 11  # more rooms than one word has bits
    mixture = dice.pick(_MIXTURES)
    rooms = [dice.pick(mixture) for _ in range(height * width)]
    free = list(range(len(rooms)))
    for mark in "EF":
        rooms[dice.take(free)] = mark
    rows = ["".join(rooms[first : first + width]) for first in range(0, len(rooms), width)]
    return map_text("", f"arrows {dice.pick((0, 1, 2, 3, 5, 9))}", rows)
