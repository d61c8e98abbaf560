"""Squared paper for a player that knows neither where it starts nor how large the dungeon is."""

from attrs import define, field

from simulator.core.grid import Position
from simulator.core.primitives import Longs, longs
from simulator.games.dungeon.board import MAX_SIDE, SIGHT_RADIUS, SIGHT_SIDE
from simulator.games.dungeon.patches import ROW_BITS

MARGIN = 36  # how far past the largest dungeon a plan may stray
SIDE = 2 * (MAX_SIDE + MARGIN)
ORIGIN = SIDE // 2 * (SIDE + 1)  # the cell where the player starts
NOWHERE = 0  # a corner that nobody comes near
STEPS = (-SIDE, SIDE, 1, -1)  # by direction

_LINE = SIDE // 16  # words to a row
_TO_CORNER = SIGHT_RADIUS * (SIDE + 1)
_ROW = (1 << ROW_BITS) - 1


def shifted(cell: int, offset: Position) -> int:
    return cell + offset.row * SIDE + offset.column


def steps_between(one: int, other: int) -> int:
    """As if there were no walls."""
    return abs(one // SIDE - other // SIDE) + abs(one % SIDE - other % SIDE)


def are_in_sight(one: int, other: int) -> bool:
    return max(abs(one // SIDE - other // SIDE), abs(one % SIDE - other % SIDE)) <= SIGHT_RADIUS


@define
class Sheet:
    """Two bits for each cell. A word holds 16 cells and a copy of the next 4, so a patch's row is always in one."""

    words: Longs = field(factory=lambda: longs(SIDE * _LINE), repr=False)
    # The box of words that have been written to, so that wiping costs no more than writing did.
    top: int = SIDE
    bottom: int = 0
    left: int = _LINE
    right: int = 0

    def at(self, cell: int) -> int:
        return self.words[cell >> 4] >> 2 * (cell & 15) & 3

    def around(self, cell: int) -> int:
        """The patch that centres on a cell."""
        corner = cell - _TO_CORNER
        words, first, shift = self.words, corner >> 4, 2 * (corner & 15)
        return (
            words[first] >> shift & _ROW
            | (words[first + _LINE] >> shift & _ROW) << ROW_BITS
            | (words[first + 2 * _LINE] >> shift & _ROW) << 2 * ROW_BITS
            | (words[first + 3 * _LINE] >> shift & _ROW) << 3 * ROW_BITS
            | (words[first + 4 * _LINE] >> shift & _ROW) << 4 * ROW_BITS
        )

    def write(self, cell: int, tiles: int, patch: int) -> None:
        """Copy a set of tiles from a patch that centres on the cell."""
        flips = (self.around(cell) ^ patch) & 3 * tiles
        if not flips:
            return
        corner = cell - _TO_CORNER
        words, first, shift = self.words, corner >> 4, 2 * (corner & 15)
        for row in range(SIGHT_SIDE):
            word, bits = first + row * _LINE, (flips >> row * ROW_BITS & _ROW) << shift
            words[word - 1] ^= (bits & 0xFF) << 32
            words[word] ^= bits
            words[word + 1] ^= bits >> 32
        top, middle = first // _LINE, first % _LINE
        self.top, self.bottom = min(self.top, top), max(self.bottom, top + SIGHT_SIDE)
        self.left, self.right = min(self.left, middle - 1), max(self.right, middle + 2)

    def lower_threes(self) -> None:
        """Turn every 3 into a 2."""
        words = self.words
        for row in range(self.top, self.bottom):
            for word in range(row * _LINE + self.left, row * _LINE + self.right):
                words[word] &= ~(words[word] >> 1 & 0x55_5555_5555)

    def wipe(self) -> None:
        words = self.words
        for row in range(self.top, self.bottom):
            for word in range(row * _LINE + self.left, row * _LINE + self.right):
                words[word] = 0
        self.top, self.bottom, self.left, self.right = SIDE, 0, _LINE, 0
