"""Draws a cavern. No two hazards touch, even at a corner, so a safe way leads round each and to every other room."""

from itertools import product

from simulator.core.maptools import Dice, map_text
from simulator.games.fountain.hazards import MAX_MONSTERS
from simulator.games.fountain.maps import DEFAULT_ARROWS

MIN_SIDE = 3
ROOMS_PER_PIT, ROOMS_PER_MAELSTROM, ROOMS_PER_AMAROK = 16, 32, 21  # as in the built-in `large`


def generate(width: int, height: int, seed: int) -> str:
    dice, size = Dice(seed), width * height
    free = [room for room in product(range(height), range(width)) if max(room) > 1]
    fountain = dice.pick([room for room in free if sum(room) >= (width + height) // 2 - 1])
    free.remove(fountain)
    maelstroms = min(round(size / ROOMS_PER_MAELSTROM), MAX_MONSTERS)
    amaroks = min(round(size / ROOMS_PER_AMAROK), MAX_MONSTERS)
    wanted = list("M" * maelstroms + "A" * amaroks + "P" * round(size / ROOMS_PER_PIT))
    hazards: dict[tuple[int, ...], str] = {}
    while wanted and free:
        row, column = dice.take(free)
        if not any(room in hazards for room in product(range(row - 1, row + 2), range(column - 1, column + 2))):
            hazards[row, column] = dice.take(wanted)
    rooms = {**hazards, (0, 0): "E", fountain: "F"}
    grid = ["".join(rooms.get((row, column), ".") for column in range(width)) for row in range(height)]
    arrows = max(DEFAULT_ARROWS, maelstroms + amaroks) if maelstroms + amaroks else 0
    return map_text(f"Cavern {width}x{height}, seed {seed}", f"arrows {arrows}", grid)
