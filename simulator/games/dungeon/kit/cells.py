"""Cells: the numbers that a player gives to tiles.

A player knows neither where it starts nor how large the dungeon is. So it starts in the middle of a grid that has room
for the largest dungeon on every side.
"""

from simulator.core.grid import Position
from simulator.games.dungeon.board import MAX_SIDE, SIGHT_RADIUS

MARGIN = 36  # how far past the largest dungeon a plan may lead
SIDE = 2 * (MAX_SIDE + MARGIN)
MOST_CELLS = MAX_SIDE**2 + (2 * MARGIN) ** 2  # that one search can reach
START = SIDE // 2 * (SIDE + 1)
NOWHERE = 0  # a corner that nobody comes near
FAR = SIDE * SIDE  # more steps than any walk has
STEPS = (-SIDE, SIDE, 1, -1)  # what each direction adds to a cell


def beside(cell: int, direction: int) -> int:
    return cell + STEPS[direction]


def ahead(cell: int, direction: int, steps: int) -> int:
    return cell + steps * STEPS[direction]


def neighbours(cell: int) -> tuple[int, int, int, int]:
    """To the north, south, east and west, which is the order of `MOVES`."""
    return cell - SIDE, cell + SIDE, cell + 1, cell - 1


def shifted(cell: int, rows: int, columns: int) -> int:
    """The cell that lies so many rows south and so many columns east."""
    return cell + rows * SIDE + columns


def position_of(cell: int) -> Position:
    """Counted from where the player started."""
    return Position(cell // SIDE - SIDE // 2, cell % SIDE - SIDE // 2)


def steps_between(one: int, other: int) -> int:
    """As if there were no walls."""
    return abs(one // SIDE - other // SIDE) + abs(one % SIDE - other % SIDE)


def are_in_sight(one: int, other: int) -> bool:
    """Whether a look from one cell shows the other."""
    return max(abs(one // SIDE - other // SIDE), abs(one % SIDE - other % SIDE)) <= SIGHT_RADIUS
