"""What a `LOOK` shows, and no more."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.games.dungeon.board import SIGHT_RADIUS, Board, TakenGold, Tile
from simulator.games.dungeon.patches import cleared, first_of, holding, value_at


@frozen
class Sight:
    """Five by five tiles. Rows and columns count from the caller, from -2 to 2. Under a player is plain floor."""

    tiles: int  # a patch
    rival: Position | None
    seat: int  # the caller's

    def tile(self, row: int, column: int) -> int:
        return value_at(self.tiles, row, column)


def look(board: Board, taken: TakenGold, seat: int, caller: Position, rival: Position) -> Sight:
    centre = board.cell(caller)
    tiles = cleared(board.surroundings[centre], 0, 0)
    if holding(tiles, Tile.GOLD):
        tiles = _without_taken_gold(board, taken, centre, tiles)
    row, column = rival.row - caller.row, rival.column - caller.column
    if max(abs(row), abs(column)) <= SIGHT_RADIUS:
        return Sight(cleared(tiles, row, column), Position(row, column), seat)
    return Sight(tiles, None, seat)


def _without_taken_gold(board: Board, taken: TakenGold, centre: int, tiles: int) -> int:
    gold = holding(tiles, Tile.GOLD)
    while gold:
        at = first_of(gold)
        if taken.holds(board.gold_numbers[centre + at.row * board.stride + at.column]):
            tiles = cleared(tiles, at.row, at.column)
        gold = cleared(gold, at.row, at.column)
    return tiles
