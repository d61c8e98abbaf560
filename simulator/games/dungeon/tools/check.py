"""Describes a dungeon, in words or as its file."""

from simulator.core.grid import Position
from simulator.core.maptools import Report, map_text
from simulator.core.text import counted
from simulator.games.dungeon.board import Board, Region, find_regions
from simulator.games.dungeon.starts import Dungeon

MOST_POCKETS = 10  # that are listed one by one


def check(dungeon: Dungeon) -> Report:
    """A dungeon that cannot be won does not load, so all that is left is to describe it."""
    board = dungeon.board
    regions, starts = find_regions(board), {dungeon.cells[start] for start in dungeon.starts}
    pockets = [region for region in regions if starts.isdisjoint(region.cells)]
    remarks = [_describe(board, pocket) for pocket in pockets[:MOST_POCKETS]]
    if len(pockets) > MOST_POCKETS:
        remarks.append(f"and {counted(len(pockets) - MOST_POCKETS, 'more sealed pocket')}")
    if len(regions) - len(pockets) > 1:
        remarks.append(f"the human may start in any of {len(regions) - len(pockets)} separate regions")
    if dungeon.bot:
        bot_region = next(region for region in regions if board.cell(dungeon.bot) in region.cells)
        if shut_out := len(starts.difference(bot_region.cells)):
            which = "the human" if shut_out == len(starts) else "some of the human's starts"
            remarks.append(f"the bot at {_place(dungeon.bot)} is walled off from {which}")
    size = f"{max(map(len, board.rows))}x{len(board.rows)}"
    exits = counted(sum(region.exits for region in regions), "exit")
    return Report(True, f"{size}, {len(board.gold)} gold, {board.win} to win, {exits}; can be won", tuple(remarks))


def _describe(board: Board, pocket: Region) -> str:
    contents = f"{counted(len(pocket.cells), 'tile')}, {pocket.gold} gold, {counted(pocket.exits, 'exit')}"
    return f"sealed pocket at {_place(board.position(pocket.cells[0]))}: {contents}"


def _place(at: Position) -> str:
    return f"({at.row}, {at.column})"


def show(dungeon: Dungeon, seed: int) -> str:
    rows = list(dungeon.board.rows)
    for char, at in (("P", dungeon.human), ("B", dungeon.bot)):
        if at:
            rows[at.row] = rows[at.row][: at.column] + char + rows[at.row][at.column + 1 :]
    return map_text(dungeon.board.name, f"win {dungeon.board.win}", rows)
