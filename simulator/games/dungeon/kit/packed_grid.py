"""A grid of two bits a cell."""

from attrs import define, field

from simulator.core.buffers import lazy_longs
from simulator.core.primitives import Longs
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE
from simulator.games.dungeon.kit.cells import SIDE
from simulator.games.dungeon.patches import ROW_BITS

_LINE = SIDE // 16  # words to a row
WORDS = SIDE * _LINE
_TO_CORNER = SIGHT_RADIUS * (SIDE + 1)
_ONES = 0x55_5555_5555  # a word with 1 for each of its cells
_ROW = (1 << ROW_BITS) - 1


def value_in(words: Longs, cell: int) -> int:
    return words[cell >> 4] >> 2 * (cell & 15) & 3


@define
class PackedGrid:
    """A word holds 16 cells and a copy of the next 4, so a patch's row is always in one."""

    words: Longs = field(factory=lambda: lazy_longs(WORDS), repr=False)
    # The box of words that have been written to, so that wiping costs no more than writing did.
    top: int = SIDE
    bottom: int = 0
    left: int = _LINE
    right: int = 0

    def at(self, cell: int) -> int:
        return value_in(self.words, cell)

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

    def put(self, cell: int, value: int) -> None:
        """Write one cell."""
        words, word, shift = self.words, cell >> 4, 2 * (cell & 15)
        bits = (self.at(cell) ^ value) << shift
        words[word - 1] ^= (bits & 0xFF) << 32
        words[word] ^= bits
        row, column = word // _LINE, word % _LINE
        self.top, self.bottom = min(self.top, row), max(self.bottom, row + 1)
        self.left, self.right = min(self.left, column - 1), max(self.right, column + 1)

    def list_cells(self, value: int, cells: list[int]) -> None:
        """Add those that hold a value other than 0 to the list, in reading order."""
        for row in range(self.top, self.bottom):
            for word in range(row * _LINE + self.left, row * _LINE + self.right):
                if self.words[word]:
                    for cell in range(16 * word, 16 * word + 16):
                        if self.at(cell) == value:
                            cells.append(cell)

    def replace_all(self, old: int, new: int) -> None:
        """`old` is not 0."""
        words = self.words
        for row in range(self.top, self.bottom):
            for word in range(row * _LINE + self.left, row * _LINE + self.right):
                differences = words[word] ^ _ONES * old
                words[word] ^= (~(differences | differences >> 1) & _ONES) * (old ^ new)

    def wipe(self) -> None:
        words = self.words
        for row in range(self.top, self.bottom):
            for word in range(row * _LINE + self.left, row * _LINE + self.right):
                words[word] = 0
        self.top, self.bottom, self.left, self.right = SIDE, 0, _LINE, 0
