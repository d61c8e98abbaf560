"""The dungeon as a learning agent gets it. `docs/learning.md` gives every index."""

import mmap
from collections.abc import Sequence

from attrs import define, field

from simulator.core.buffers import lazy_bytes
from simulator.core.game import BOT
from simulator.core.grid import COLUMN_STEP, ROW_STEP, Position
from simulator.core.observations import (
    FLAGS,
    NEWS_REWARD,
    PRIZE_REWARD,
    RADIUS,
    Observations,
    flag,
    mark,
    point,
    write_window,
)
from simulator.core.primitives import Ints, clear, section
from simulator.games.dungeon.board import MAX_GOLD, MAX_SIDE, SIGHT_RADIUS, SIGHT_SIDE, Tile
from simulator.games.dungeon.commands import VOCABULARY
from simulator.games.dungeon.rules import Answer, Event, Reply, Setup, State
from simulator.games.dungeon.sight import Sight
from simulator.games.dungeon.starts import Dungeon

VIEW, VIEW_SIZE = 2, SIGHT_SIDE**2  # where the view begins in a reply's numbers
SHOWN_HUMAN = len(Tile) + 1  # a tile is shown as 1 + its number, and the bot follows the human
COMMANDS = len(VOCABULARY.commands)

UNSEEN, FLOOR, WALL, GOLD, EXIT = 0, 0b0001, 0b0010, 0b0101, 0b1001  # a bit for each plane: open, wall, gold, exit
SEEN = (FLOOR, WALL, GOLD, EXIT)  # by `Tile`
NOT_ASKED, LONG_AGO = -1, -99


def _write_view(sight: Sight, view: Ints) -> None:
    for row in range(SIGHT_SIDE):
        for column in range(SIGHT_SIDE):
            view[row * SIGHT_SIDE + column] = 1 + sight.tile(row - SIGHT_RADIUS, column - SIGHT_RADIUS)
    centre = VIEW_SIZE // 2
    view[centre] = SHOWN_HUMAN + sight.seat
    if sight.rival is not None:
        view[centre + sight.rival.row * SIGHT_SIDE + sight.rival.column] = SHOWN_HUMAN + 1 - sight.seat


@define
class SeenTiles:
    """A seat does not know where it starts. So it starts in the middle of a grid that has room on every side."""

    tiles: bytearray = field(repr=False)
    stride: int
    here: int = 0
    turns: int = 0
    last_step: int = -1  # its direction
    gold: int = 0
    gold_to_win: int = NOT_ASKED
    # All that was noted lies among these cells.
    noted_from: int = 0
    noted_to: int = 0
    look_turn: int = LONG_AGO
    rival_turn: int = LONG_AGO
    rival: int = 0
    exit: int = 0  # 0 until one is seen

    @classmethod
    def many(cls, count: int, maps: Sequence[Dungeon]) -> list[SeenTiles]:
        height, width = size_of(maps) if maps else (MAX_SIDE, MAX_SIDE)
        rows, stride = 2 * (height + RADIUS) + 1, 2 * (width + RADIUS) + 1
        make = bytearray if rows * stride < mmap.PAGESIZE else lazy_bytes
        return [cls(make(rows * stride), stride) for _ in range(count)]

    def begin(self, opening: Reply) -> None:
        clear(section(self.tiles, self.noted_from, self.noted_to - self.noted_from))
        self.here = self.noted_from = self.noted_to = len(self.tiles) // 2
        self.gold = self.turns = self.exit = 0
        self.gold_to_win, self.last_step = NOT_ASKED, -1
        self.look_turn = self.rival_turn = LONG_AGO

    def hear(self, event: Event, reply: Reply) -> float:
        self.turns += 1
        ahead = self._beside(ROW_STEP[event.direction], COLUMN_STEP[event.direction])
        if reply.answer == Answer.SUCCESS:
            self.here, self.last_step = ahead, event.direction
        elif reply.answer == Answer.FAIL:
            self._to_note(ahead, 1)[0] = WALL
        elif reply.sight is not None:
            return NEWS_REWARD * self._see(reply.sight)
        elif reply.answer == Answer.GOLD_TO_WIN:
            self.gold_to_win = reply.gold
        elif reply.answer == Answer.PICKED_UP or reply.answer == Answer.NO_GOLD_HERE:
            self.gold = reply.gold
            if self.tiles[self.here] != EXIT:
                self._to_note(self.here, 1)[0] = FLOOR
        return PRIZE_REWARD if reply.answer == Answer.PICKED_UP else 0.0

    def write_reply(self, reply: Reply, numbers: Ints, row: int) -> None:
        shown = section(numbers, row * (VIEW + VIEW_SIZE), VIEW + VIEW_SIZE)
        shown[0], shown[1] = reply.answer, reply.gold
        if reply.sight is not None:
            _write_view(reply.sight, section(shown, VIEW, VIEW_SIZE))
        elif shown[VIEW]:
            clear(section(shown, VIEW, VIEW_SIZE))

    def write_memory(self, words: Ints) -> None:
        write_window(words, self.tiles, self.here, self.stride)
        rival_age, gold_missing = self.turns - self.rival_turn, max(self.gold_to_win - self.gold, 0)
        flag(words, FLAGS + (0 if self.gold_to_win == NOT_ASKED else 1 + min(gold_missing, 3)))
        flag(words, FLAGS + 5 + min(self.turns - self.look_turn, 5))
        if rival_age < 8:
            way = self._way_to(self.rival)
            mark(words, way.row, way.column)
            flag(words, FLAGS + 11 + rival_age)
        if self.last_step >= 0:
            flag(words, FLAGS + 19 + self.last_step)
        if self.exit:
            way = self._way_to(self.exit)
            point(words, FLAGS + 23, way.row, way.column)

    def write_mask(self, masks: bytearray, row: int) -> None:
        across = section(self.tiles, self.here - 1, 3)
        north, south = self.tiles[self.here - self.stride], self.tiles[self.here + self.stride]
        west, underfoot, east = across[0], across[1], across[2]
        may_ask = self.gold_to_win == NOT_ASKED
        may_leave = underfoot == EXIT and not may_ask and self.gold >= self.gold_to_win
        mask = section(masks, row * COMMANDS, COMMANDS)
        mask[0], mask[1], mask[2], mask[3] = north != WALL, south != WALL, east != WALL, west != WALL
        mask[4], mask[5], mask[6] = True, may_ask, False  # LOOK, HELLO, GOLD
        mask[7], mask[8] = (underfoot == GOLD) | (underfoot == UNSEEN), may_leave  # PICKUP, QUIT

    def _beside(self, rows: int, columns: int) -> int:
        return self.here + rows * self.stride + columns

    def _way_to(self, cell: int) -> Position:
        stride = self.stride
        return Position(cell // stride - self.here // stride, cell % stride - self.here % stride)

    def _to_note(self, first: int, count: int) -> bytearray:
        """Some cells to write to, which the next episode will clear."""
        self.noted_from, self.noted_to = min(self.noted_from, first), max(self.noted_to, first + count)
        return section(self.tiles, first, count)

    def _see(self, sight: Sight) -> int:
        """Gives the number of tiles that are new. A player hides the tile beneath it."""
        news, hidden, self.look_turn = 0, Position(0, 0), self.turns
        if sight.rival is not None:
            hidden = sight.rival
            self.rival, self.rival_turn = self._beside(hidden.row, hidden.column), self.turns
        for row in range(-SIGHT_RADIUS, SIGHT_RADIUS + 1):
            line = self._to_note(self._beside(row, -SIGHT_RADIUS), SIGHT_SIDE)
            for column in range(-SIGHT_RADIUS, SIGHT_RADIUS + 1):
                if (row or column) and (row != hidden.row or column != hidden.column):
                    news += line[column + SIGHT_RADIUS] == UNSEEN
                    line[column + SIGHT_RADIUS] = SEEN[sight.tile(row, column)]
                    if sight.tile(row, column) == Tile.EXIT:
                        self.exit = self._beside(row, column)
        return news


def size_of(maps: Sequence[Dungeon]) -> tuple[int, int]:
    """The height and the width that each of them fits in."""
    grids = [each.board.rows for each in maps]
    return max(map(len, grids)), max(len(row) for rows in grids for row in rows)


def has_left(state: State, seat: int) -> bool:
    return seat == BOT and not state.bot.is_inside


def whole_state(setup: Setup, state: State, height: int, width: int) -> list[int]:
    """The map within walls of this size, numbered as a view is; then each seat's gold, and the seat that is to move."""
    board = setup.board
    places = (Position(row, column) for row in range(height) for column in range(width))
    tiles = {at: 1 + (board.tile(at) if board.can_stand_on(at) else Tile.WALL) for at in places}
    tiles |= {at: 1 + Tile.FLOOR for number, at in enumerate(board.gold) if state.taken.holds(number)}
    tiles |= {player.at: SHOWN_HUMAN + seat for seat, player in enumerate((state.human, state.bot)) if player.is_inside}
    return [*tiles.values(), state.human.gold, state.bot.gold, state.seat]


OBSERVATIONS = Observations(
    highest=(max(Answer), MAX_GOLD, *[SHOWN_HUMAN + BOT] * VIEW_SIZE),
    memory=SeenTiles,
    has_left=has_left,
)
