"""Five by five tiles in one word, so that all of a `LOOK` is handled at once.

A patch has two bits for each tile, in reading order from the lowest.
A set of tiles is a patch that holds 1 for each member.
"""

from simulator.core.grid import Position
from simulator.core.primitives import lowest_bit
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE

ROW_BITS = 2 * SIGHT_SIDE
ALL = int("01" * SIGHT_SIDE**2, 2)
CENTRE = 1 << SIGHT_SIDE**2 - 1
_WEST_EDGE = int(("00" * (SIGHT_SIDE - 1) + "01") * SIGHT_SIDE, 2)
_HAS_WEST = ALL ^ _WEST_EDGE


def value_at(patch: int, row: int, column: int) -> int:
    """Rows and columns count from the centre."""
    return patch >> _shift(row, column) & 3


def cleared(patch: int, row: int, column: int) -> int:
    """With 0 for one tile. In a sight that is floor, and a set loses that member."""
    return patch & ~(3 << _shift(row, column))


def only(offset: Position) -> int:
    """The set of the one tile at this offset from the centre."""
    return 1 << _shift(offset.row, offset.column)


def first_of(tiles: int) -> Position:
    """The offset of the first member of a set that is not empty."""
    index = lowest_bit(tiles) >> 1
    return Position(index // SIGHT_SIDE - SIGHT_RADIUS, index % SIGHT_SIDE - SIGHT_RADIUS)


def holding(patch: int, value: int) -> int:
    """The set of the tiles that hold this value."""
    differences = patch ^ ALL * value
    return ~(differences | differences >> 1) & ALL


def near_centre(passable: int) -> int:
    """Those of the passable tiles that a walk from the centre reaches in four steps, as it takes to a corner."""
    reached = CENTRE
    for _ in range(2 * SIGHT_RADIUS):
        sideways = reached << 2 & _HAS_WEST | (reached & _HAS_WEST) >> 2
        reached |= (sideways | reached << ROW_BITS | reached >> ROW_BITS) & passable
    return reached


def _shift(row: int, column: int) -> int:
    return ROW_BITS * (row + SIGHT_RADIUS) + 2 * (column + SIGHT_RADIUS)
