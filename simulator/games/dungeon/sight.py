"""What a `LOOK` shows, and no more."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.core.primitives import lowest_bit
from simulator.games.dungeon.board import SIGHT_RADIUS, SIGHT_SIDE, Board
from simulator.games.dungeon.gold import Taken

_LOW_BITS = int("01" * SIGHT_SIDE**2, 2)


@frozen
class Sight:
    """Five by five tiles. Rows and columns count from the caller, from -2 to 2. Under a player is plain floor."""

    tiles: int  # two bits a tile
    rival: Position | None
    seat: int  # the caller's

    def tile(self, row: int, column: int) -> int:
        return self.tiles >> _shift(row, column) & 3


def look(board: Board, taken: Taken, seat: int, caller: Position, rival: Position) -> Sight:
    centre = board.cell(caller)
    tiles = _as_floor(board.surroundings[centre], 0, 0)
    if tiles >> 1 & ~tiles & _LOW_BITS:  # some tile began as gold
        tiles = _without_taken_gold(board, taken, centre, tiles)
    row, column = rival.row - caller.row, rival.column - caller.column
    if abs(row) <= SIGHT_RADIUS and abs(column) <= SIGHT_RADIUS:
        return Sight(_as_floor(tiles, row, column), Position(row, column), seat)
    return Sight(tiles, None, seat)


def _without_taken_gold(board: Board, taken: Taken, centre: int, tiles: int) -> int:
    gold = tiles >> 1 & ~tiles & _LOW_BITS
    while gold:
        index = lowest_bit(gold) >> 1
        row, column = index // SIGHT_SIDE - SIGHT_RADIUS, index % SIGHT_SIDE - SIGHT_RADIUS
        if taken.holds(board.gold_numbers[centre + row * board.stride + column]):
            tiles = _as_floor(tiles, row, column)
        gold &= gold - 1
    return tiles


def _as_floor(tiles: int, row: int, column: int) -> int:
    return tiles & ~(3 << _shift(row, column))


def _shift(row: int, column: int) -> int:
    return 2 * ((row + SIGHT_RADIUS) * SIGHT_SIDE + column + SIGHT_RADIUS)
