"""Where the players may start, and the draw that places them."""

from array import array

from attrs import field, frozen

from simulator.core.chance import draw
from simulator.core.errors import InputError
from simulator.core.grid import Position
from simulator.core.primitives import Ints
from simulator.games.dungeon.board import Board, Region, Tile, find_regions
from simulator.games.dungeon.rules import OUTSIDE, Setup

Deal = tuple[int, int, int, int]  # the human's row and column, then the bot's


@frozen
class Dungeon:
    """A board, and the starts that its file fixes."""

    board: Board
    human: Position | None = None
    bot: Position | None = None

    cells: Ints = field(init=False, eq=False, repr=False)  # those of the regions where a game can start, by region
    # For each start of the human: its index in `cells`, and where its region begins there and how long it is.
    starts: Ints = field(init=False, eq=False, repr=False)
    region_begins: Ints = field(init=False, eq=False, repr=False)
    region_sizes: Ints = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for table in ("cells", "starts", "region_begins", "region_sizes"):
            object.__setattr__(self, table, array("i"))
        if not all(self.board.can_stand_on(at) for at in (self.human, self.bot) if at):
            raise InputError("a player starts in a wall")
        for region in self._winnable_regions():
            begin, size = len(self.cells), len(region.cells)
            starts = [begin + index for index in self._free_tiles(region)]
            self.cells.extend(region.cells)
            self.starts.extend(starts)
            self.region_begins.extend([begin] * len(starts))
            self.region_sizes.extend([size] * len(starts))
        if not self.starts:
            raise InputError("no free tile for a player")

    def _winnable_regions(self) -> list[Region]:
        regions = find_regions(self.board)
        if not any(region.exits for region in regions):
            raise InputError("no exit; mark one with E")
        if self.human:
            regions = [region for region in regions if self.board.cell(self.human) in region.cells]
            if not regions[0].exits:
                raise StartError("no exit within reach of P")
        most = max(region.gold for region in regions if region.exits)
        if most < self.board.win:
            cause = f"too little gold within reach of an exit: {most}, and it takes {self.board.win} to win"
            raise StartError(cause) if self.human else InputError(cause)
        return [region for region in regions if region.exits and region.gold >= self.board.win]

    def _free_tiles(self, region: Region) -> list[int]:
        """Where in the region the human may start. The bot needs room too, whether or not it plays."""
        if len(region.cells) == 1 and not self.bot:
            return []
        if self.human:
            return [region.cells.index(self.board.cell(self.human))]
        tiles, gold, bot = self.board.tiles, Tile.GOLD, self.bot and self.board.cell(self.bot)
        return [index for index, cell in enumerate(region.cells) if tiles[cell] != gold and cell != bot]


class StartError(InputError):
    """The fault lies with where `P` stands."""


def deal(dungeon: Dungeon, seed: int, has_bot: bool) -> Deal:
    start = draw(seed, 0, len(dungeon.starts))
    human = dungeon.board.position(dungeon.cells[dungeon.starts[start]])
    if not has_bot:
        return human.row, human.column, OUTSIDE.row, OUTSIDE.column
    if dungeon.bot is not None:
        return human.row, human.column, dungeon.bot.row, dungeon.bot.column
    other = dungeon.region_begins[start] + draw(seed, 1, dungeon.region_sizes[start] - 1)
    bot = dungeon.board.position(dungeon.cells[other if other < dungeon.starts[start] else other + 1])
    return human.row, human.column, bot.row, bot.column


def set_up(dungeon: Dungeon, deal: Deal) -> Setup:
    return Setup(dungeon.board, Position(deal[0], deal[1]), Position(deal[2], deal[3]))


def has_chance(dungeon: Dungeon, has_bot: bool) -> bool:
    return len(dungeon.starts) > 1 or (has_bot and dungeon.bot is None and dungeon.region_sizes[0] > 2)
