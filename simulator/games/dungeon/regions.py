"""The connected parts of a board."""

from attrs import frozen

from simulator.games.dungeon.board import Board, Tile

_IS_OPEN = bytes(tile != Tile.WALL for tile in range(256))


@frozen
class Region:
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
