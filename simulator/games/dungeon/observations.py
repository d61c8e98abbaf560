"""The dungeon as a learning agent gets it. `docs/learning.md` gives every index."""

from attrs import define, field

from simulator.core.buffers import lazy_ints
from simulator.core.game import BOT
from simulator.core.grid import COLUMN_STEP, ROW_STEP, Position
from simulator.core.observations import (
    FLAGS,
    NEWS_REWARD,
    PLANES,
    PRIZE_REWARD,
    RADIUS,
    SIDE,
    Observations,
    check_room,
    clear,
    flag,
    mark,
    point,
)
from simulator.core.primitives import Ints
from simulator.games.dungeon.board import MAX_GOLD, SIGHT_RADIUS, SIGHT_SIDE, Tile
from simulator.games.dungeon.rules import Answer, Event, Reply, Setup, State
from simulator.games.dungeon.sight import Sight

VIEW, VIEW_SIZE = 2, SIGHT_SIDE**2  # where the view begins in a reply's numbers
SHOWN_HUMAN = len(Tile) + 1  # a tile is shown as 1 + its number, and the bot follows the human

UNSEEN, FLOOR, WALL, GOLD, EXIT = range(5)
# Open, wall, gold, exit. There is an entry for all that three bits can hold.
TILE_PLANES = (0, PLANES[0], PLANES[1], PLANES[0] + PLANES[2], PLANES[0] + PLANES[3], 0, 0, 0)
TILE_BITS, TILE_MASK = 3, 7
# The grid is cut into blocks that each fill one line of the processor's cache, with a word for each row.
BLOCK_ROWS, BLOCK_COLUMNS = 16, 8
START = 520  # the largest dungeon fits on every side, and the middle of a block is the best place to begin
BLOCKS_DOWN, BLOCKS_ACROSS = 2 * START // BLOCK_ROWS, 2 * START // BLOCK_COLUMNS
GROUP = 64  # games that share a buffer
NOT_ASKED, LONG_AGO = -1, -99


def _write_view(sight: Sight, numbers: Ints, at: int) -> None:
    check_room(numbers, at, VIEW_SIZE)
    for row in range(SIGHT_SIDE):
        for column in range(SIGHT_SIDE):
            numbers[at + row * SIGHT_SIDE + column] = 1 + sight.tile(row - SIGHT_RADIUS, column - SIGHT_RADIUS)
    centre = at + VIEW_SIZE // 2
    numbers[centre] = SHOWN_HUMAN + sight.seat
    if sight.rival is not None:
        numbers[centre + sight.rival.row * SIGHT_SIDE + sight.rival.column] = SHOWN_HUMAN + 1 - sight.seat


@define
class SeenTiles:
    """The games of a group take turns in one buffer, block by block, and so share its pages."""

    tiles: Ints = field(repr=False)
    first: int  # where this game's first block lies
    stride: int  # from each of its blocks to the next
    row: int = START
    column: int = START
    # The box of the places from which something was noted.
    top: int = START
    bottom: int = START
    left: int = START
    right: int = START
    gold: int = 0
    gold_to_win: int = NOT_ASKED
    turns: int = 0
    look_turn: int = LONG_AGO
    last_step: int = -1  # its direction
    rival_turn: int = LONG_AGO
    rival_row: int = START
    rival_column: int = START
    has_seen_exit: bool = False
    exit_row: int = START
    exit_column: int = START

    @classmethod
    def many(cls, count: int) -> list["SeenTiles"]:
        stride, memories = min(count, GROUP) * BLOCK_ROWS, list[SeenTiles]()
        while len(memories) < count:
            tiles = lazy_ints(BLOCKS_DOWN * BLOCKS_ACROSS * stride)
            memories += [cls(tiles, first, stride) for first in range(0, stride, BLOCK_ROWS)]
        return memories[:count]

    def begin(self, opening: Reply) -> None:
        for row in range(self.top - SIGHT_RADIUS, self.bottom + SIGHT_RADIUS + 1):
            for column in range(self.left - SIGHT_RADIUS, self.right + SIGHT_RADIUS + BLOCK_COLUMNS, BLOCK_COLUMNS):
                self.tiles[self._word(row, column)] = UNSEEN
        self.row = self.column = self.top = self.bottom = self.left = self.right = START
        self.gold = self.turns = 0
        self.gold_to_win, self.last_step, self.has_seen_exit = NOT_ASKED, -1, False
        self.look_turn = self.rival_turn = LONG_AGO

    def hear(self, event: Event, reply: Reply) -> float:
        self.turns += 1
        if reply.answer == Answer.SUCCESS:
            self.row, self.column = self.row + ROW_STEP[event.direction], self.column + COLUMN_STEP[event.direction]
            self.last_step = event.direction
            return 0.0
        self.top, self.bottom = min(self.top, self.row), max(self.bottom, self.row)
        self.left, self.right = min(self.left, self.column), max(self.right, self.column)
        if reply.answer == Answer.FAIL:
            self._note(ROW_STEP[event.direction], COLUMN_STEP[event.direction], WALL)
        elif reply.sight is not None:
            return NEWS_REWARD * self._see(reply.sight)
        elif reply.answer == Answer.GOLD_TO_WIN:
            self.gold_to_win = reply.gold
        elif reply.answer == Answer.PICKED_UP or reply.answer == Answer.NO_GOLD_HERE:
            self.gold = reply.gold
            if self._beside(0, 0) != EXIT:
                self._note(0, 0, FLOOR)
        return PRIZE_REWARD if reply.answer == Answer.PICKED_UP else 0.0

    def write_reply(self, reply: Reply, numbers: Ints, at: int) -> None:
        numbers[at], numbers[at + 1] = reply.answer, reply.gold
        if reply.sight is not None:
            _write_view(reply.sight, numbers, at + VIEW)
        elif numbers[at + VIEW]:
            clear(numbers, at + VIEW, VIEW_SIZE)

    def write_tiles(self, words: Ints, at: int) -> None:
        check_room(words, at, SIDE**2)
        for row in range(SIDE):
            tiles = self._line(row - RADIUS, -RADIUS)
            for column in range(SIDE):
                words[at + row * SIDE + column] = TILE_PLANES[tiles >> column * TILE_BITS & TILE_MASK]

    def write_flags(self, words: Ints, at: int) -> None:
        rival_age = self.turns - self.rival_turn
        flag(words, at, FLAGS + (0 if self.gold_to_win == NOT_ASKED else 1 + min(self._gold_missing, 3)))
        flag(words, at, FLAGS + 5 + min(self.turns - self.look_turn, 5))
        if rival_age < 8:
            mark(words, at, self.rival_row - self.row, self.rival_column - self.column)
            flag(words, at, FLAGS + 11 + rival_age)
        if self.last_step >= 0:
            flag(words, at, FLAGS + 19 + self.last_step)
        if self.has_seen_exit:
            point(words, at, FLAGS + 23, self.exit_row - self.row, self.exit_column - self.column)

    def write_mask(self, mask: bytearray, at: int) -> None:
        check_room(mask, at, 9)
        north, south, east, west = self._beside(-1, 0), self._beside(1, 0), self._beside(0, 1), self._beside(0, -1)
        underfoot, may_ask = self._beside(0, 0), self.gold_to_win == NOT_ASKED
        has_enough = not may_ask and self.gold >= self.gold_to_win
        mask[at], mask[at + 1], mask[at + 2], mask[at + 3] = north != WALL, south != WALL, east != WALL, west != WALL
        mask[at + 4], mask[at + 5], mask[at + 6] = True, may_ask, False  # LOOK, HELLO, GOLD
        mask[at + 7] = (underfoot == GOLD) | (underfoot == UNSEEN)
        mask[at + 8] = (underfoot == EXIT) & has_enough

    @property
    def _gold_missing(self) -> int:
        return max(self.gold_to_win - self.gold, 0)

    def _beside(self, rows: int, columns: int) -> int:
        return self.tiles[self._word(self.row + rows, self.column + columns)] >> self._shift(columns) & TILE_MASK

    def _line(self, rows: int, columns: int) -> int:
        """The tile so far from the seat, in the lowest bits, and at least eight more to the east of it."""
        word = self._word(self.row + rows, self.column + columns)
        return (self.tiles[word] | self.tiles[word + self.stride] << BLOCK_COLUMNS * TILE_BITS) >> self._shift(columns)

    def _note(self, rows: int, columns: int, tile: int) -> None:
        word, shift = self._word(self.row + rows, self.column + columns), self._shift(columns)
        self.tiles[word] = self.tiles[word] & ~(TILE_MASK << shift) | tile << shift

    def _word(self, row: int, column: int) -> int:
        block = row // BLOCK_ROWS * BLOCKS_ACROSS + column // BLOCK_COLUMNS
        return self.first + block * self.stride + row % BLOCK_ROWS

    def _shift(self, columns: int) -> int:
        return (self.column + columns) % BLOCK_COLUMNS * TILE_BITS

    def _see(self, sight: Sight) -> int:
        """Gives the number of tiles that are new. A player hides the tile beneath it."""
        news, hidden_row, hidden_column, self.look_turn = 0, 0, 0, self.turns
        if sight.rival is not None:
            hidden_row, hidden_column, self.rival_turn = sight.rival.row, sight.rival.column, self.turns
            self.rival_row, self.rival_column = self.row + hidden_row, self.column + hidden_column
        for row in range(-SIGHT_RADIUS, SIGHT_RADIUS + 1):
            for column in range(-SIGHT_RADIUS, SIGHT_RADIUS + 1):
                if (row or column) and (row != hidden_row or column != hidden_column):
                    news += self._beside(row, column) == UNSEEN
                    self._note(row, column, FLOOR + sight.tile(row, column))
                    if sight.tile(row, column) == Tile.EXIT:
                        self.has_seen_exit, self.exit_row, self.exit_column = True, self.row + row, self.column + column
        return news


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
