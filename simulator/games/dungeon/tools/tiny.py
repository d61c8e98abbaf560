"""Tiny, crowded dungeons, in which `simulator cover` soon meets every rule."""

from simulator.core.maptools import Dice, map_text

_MIXTURES = ("..GGE#", ".GGGE", "......GE#", "...GE## ", "..........GE")
_HOARD = "G" * 30 + ".E"  # more gold than one word has bits


def tiny_map(seed: int) -> str:
    """The text of a file. Some cannot be won, and so do not load."""
    dice = Dice(seed)
    if dice.pick(range(20)) == 0:
        widths, tiles = [12] * 12, _HOARD
    else:
        width, tiles = dice.pick((2, 3, 3, 4, 4, 5, 6)), dice.pick(_MIXTURES)
        widths = [width - dice.pick((0, 0, 0, 0, 1)) for _ in range(dice.pick((1, 2, 2, 3, 3, 4, 5)))]
    rows = ["".join(dice.pick(tiles) for _ in range(width)) for width in widths]
    return map_text("", f"win {dice.pick((0, 1, 1, 2, 2, 3, 4))}", rows)
