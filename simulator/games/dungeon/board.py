"""A dungeon's tiles, gold and regions, laid out for quick look-up."""

from array import array
from enum import IntEnum

from attrs import field, frozen

from simulator.core.errors import InputError
from simulator.core.grid import Position
from simulator.core.maptext import LARGEST_NUMBER, check_grid, positions_of
from simulator.core.primitives import Ints, Longs, ints, replaced

MAX_SIDE = 500
MAX_GOLD = 500
SIGHT_RADIUS = 2
SIGHT_SIDE = 2 * SIGHT_RADIUS + 1


class Tile(IntEnum):
    FLOOR = 0
    WALL = 1
    GOLD = 2
    EXIT = 3


TILE_CHARS = ".#GE"
_TILE_CODES = bytes.maketrans(f"{TILE_CHARS} ".encode(), bytes([*Tile, Tile.WALL]))
_IS_OPEN = bytes(tile != Tile.WALL for tile in range(256))
_BASE_4_DIGITS = bytes.maketrans(bytes(Tile), b"0123")


@frozen
class Board:
    """`rows` holds `.#GE` and spaces. The tables have a border of walls, so a `LOOK` never leaves them."""

    name: str
    win: int
    rows: tuple[str, ...]

    stride: int = field(init=False, eq=False, repr=False)
    tiles: bytes = field(init=False, eq=False, repr=False)
    surroundings: Longs = field(init=False, eq=False, repr=False)  # for each cell, the patch around it
    gold: tuple[Position, ...] = field(init=False, eq=False, repr=False)
    gold_numbers: Ints = field(init=False, eq=False, repr=False)  # for each cell of gold, its place in `gold`

    def __attrs_post_init__(self) -> None:
        check_grid(self.rows, f"{TILE_CHARS} ", MAX_SIDE)
        if (count := sum(row.count("G") for row in self.rows)) > MAX_GOLD:
            raise InputError(f"the map has {count} gold; the limit is {MAX_GOLD}")
        if not 0 <= self.win <= LARGEST_NUMBER:
            raise InputError(f"win must be a whole number from 0 to {LARGEST_NUMBER:,}")
        derive = object.__setattr__
        derive(self, "stride", max(map(len, self.rows)) + 2 * SIGHT_RADIUS)
        border = [""] * SIGHT_RADIUS
        lines = [(" " * SIGHT_RADIUS + row).ljust(self.stride) for row in (*border, *self.rows, *border)]
        derive(self, "tiles", "".join(lines).encode().translate(_TILE_CODES))
        derive(self, "surroundings", _surroundings(self.tiles, self.stride))
        derive(self, "gold", tuple(positions_of("G", self.rows)))
        derive(self, "gold_numbers", ints(len(self.tiles)))
        for number, at in enumerate(self.gold):
            self.gold_numbers[self.cell(at)] = number

    def cell(self, at: Position) -> int:
        """The index of a position in the tables."""
        return (at.row + SIGHT_RADIUS) * self.stride + at.column + SIGHT_RADIUS

    def position(self, cell: int) -> Position:
        return Position(cell // self.stride - SIGHT_RADIUS, cell % self.stride - SIGHT_RADIUS)

    def tile(self, at: Position) -> int:
        return self.tiles[self.cell(at)]

    def can_stand_on(self, at: Position) -> bool:
        inside = 0 <= at.row < len(self.rows) and 0 <= at.column < len(self.rows[at.row])
        return inside and self.tile(at) != Tile.WALL


@frozen
class TakenGold:
    """The gold that has been picked up, by its place in `Board.gold`. Each piece has a bit."""

    words: tuple[int, int, int, int, int, int, int, int] = (0, 0, 0, 0, 0, 0, 0, 0)

    def holds(self, number: int) -> bool:
        return self.words[number >> 6] >> (number & 63) & 1 == 1

    def including(self, number: int) -> TakenGold:
        return TakenGold(replaced(self.words, number >> 6, self.words[number >> 6] | 1 << (number & 63)))


@frozen
class Region:
    """A connected part of a board."""

    cells: list[int]  # in reading order
    gold: int
    exits: int


def find_regions(board: Board) -> list[Region]:
    """Every region, in the reading order of its first tile."""
    unvisited = bytearray(board.tiles.translate(_IS_OPEN))
    steps = (-board.stride, board.stride, -1, 1)
    regions = []
    first = 0
    while (first := unvisited.find(1, first)) >= 0:
        unvisited[first] = 0
        cells = [first]
        for cell in cells:
            for step in steps:
                if unvisited[cell + step]:
                    unvisited[cell + step] = 0
                    cells.append(cell + step)
        tiles = bytes(board.tiles[cell] for cell in cells)
        regions.append(Region(sorted(cells), tiles.count(Tile.GOLD), tiles.count(Tile.EXIT)))
    return regions


def _surroundings(tiles: bytes, stride: int) -> Longs:
    """Slide a window down the rows. The top left tile takes the lowest bits."""
    row_bits = 2 * SIGHT_SIDE
    table = array("q")
    windows = [0] * stride
    for start in range(0, len(tiles), stride):
        row = int(tiles[start : start + stride].translate(_BASE_4_DIGITS)[::-1], 4) << 2 * SIGHT_RADIUS
        windows = [
            window >> row_bits | (row >> 2 * column & (1 << row_bits) - 1) << row_bits * (SIGHT_SIDE - 1)
            for column, window in enumerate(windows)
        ]
        table.extend(windows)
    # A window is complete two rows below its centre.
    return table[SIGHT_RADIUS * stride :]
