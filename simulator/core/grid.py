"""Positions and the four directions."""

from enum import IntEnum

from attrs import frozen


class Direction(IntEnum):
    NORTH = 0
    SOUTH = 1
    EAST = 2
    WEST = 3


DIRECTIONS = tuple(Direction)
ROW_STEP = (-1, 1, 0, 0)
COLUMN_STEP = (0, 0, 1, -1)


@frozen
class Position:
    """Counted from 0 at the top left."""

    row: int
    column: int

    def toward(self, direction: Direction) -> Position:
        return Position(self.row + ROW_STEP[direction], self.column + COLUMN_STEP[direction])

    def as_json(self) -> list[int]:
        return [self.row, self.column]
