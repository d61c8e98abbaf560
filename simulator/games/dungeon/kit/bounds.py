"""A guess at where the dungeon ends."""

from attrs import frozen

from simulator.core.grid import COLUMN_STEP, DIRECTIONS, ROW_STEP, Position
from simulator.core.primitives import replaced
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE
from simulator.games.dungeon.kit.cells import SIDE
from simulator.games.dungeon.patches import ALL, only

_OFFSETS = range(-SIGHT_RADIUS, SIGHT_RADIUS + 1)
_UNSET = -SIDE
# For each direction, the tiles of a patch that lie in its farthest 0, 1, 2, 3, 4 and 5 lines.
_FARTHEST = tuple(
    sum(
        only(Position(row, column))
        for row in _OFFSETS
        for column in _OFFSETS
        if row * ROW_STEP[direction] + column * COLUMN_STEP[direction] > SIGHT_RADIUS - lines
    )
    for direction in DIRECTIONS
    for lines in range(SIGHT_SIDE + 1)
)


@frozen
class Bounds:
    """Where all that was seen farthest in some direction is wall, that is taken for the outer wall.

    Its methods are written without branches, which the processor could not guess.
    """

    # For each direction, how far that way lies the farthest tile seen, and the farthest open one.
    seen: tuple[int, int, int, int]
    open: tuple[int, int, int, int]

    def after_look(self, cell: int, open_tiles: int) -> Bounds:
        seen, opened, edges = self.seen, self.open, _edges_of_look(cell)
        for direction in range(len(edges)):
            lines = direction * (SIGHT_SIDE + 1)  # the looker's own line is open, so at most two are all wall
            walls = (open_tiles & _FARTHEST[lines + 1] == 0) + (open_tiles & _FARTHEST[lines + 2] == 0)
            seen = replaced(seen, direction, max(seen[direction], edges[direction]))
            opened = replaced(opened, direction, max(opened[direction], edges[direction] - walls))
        return Bounds(seen, opened)

    def inside(self, cell: int) -> int:
        """The set of tiles around the cell that are within the bounds."""
        tiles, edges = ALL, _edges_of_look(cell)
        for direction in range(len(edges)):
            beyond = (edges[direction] - self.open[direction]) * (self.seen[direction] > self.open[direction])
            tiles &= ~_FARTHEST[direction * (SIGHT_SIDE + 1) + max(min(beyond, SIGHT_SIDE), 0)]
        return tiles


NO_BOUNDS = Bounds((_UNSET,) * 4, (_UNSET,) * 4)


def _edges_of_look(cell: int) -> tuple[int, int, int, int]:
    """How far in each direction a look from the cell reaches."""
    row, column = cell // SIDE, cell % SIDE
    return SIGHT_RADIUS - row, SIGHT_RADIUS + row, SIGHT_RADIUS + column, SIGHT_RADIUS - column
