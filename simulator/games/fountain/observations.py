"""The cavern as a learning agent gets it. `docs/learning.md` gives every index."""

from collections.abc import Sequence

from attrs import define, field

from simulator.core.buffers import lazy_bytes
from simulator.core.grid import COLUMN_STEP, ROW_STEP, Position
from simulator.core.maptext import LARGEST_NUMBER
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
from simulator.core.primitives import Ints, section
from simulator.games.fountain.cavern import MAX_SIDE
from simulator.games.fountain.commands import VOCABULARY
from simulator.games.fountain.hazards import MAX_MONSTERS
from simulator.games.fountain.replies import Reply, Result, Room
from simulator.games.fountain.rules import Event, State

ROOM, SURVEY = 2, 11  # where these parts begin in a reply's numbers
HIGHEST = (
    *(max(Result), MAX_MONSTERS),
    *(MAX_SIDE - 1, MAX_SIDE - 1, 1, 1, 1, 1, 1, 1, LARGEST_NUMBER),
    *(MAX_SIDE, MAX_SIDE, MAX_SIDE**2, MAX_MONSTERS, MAX_MONSTERS),
)
REPLY_SIZE, COMMANDS = len(HIGHEST), len(VOCABULARY.commands)

ROCK, VISITED, DRAFT, MONSTER = 1, 2, 4, 8  # a room's byte is their sum
NO_ROOM = Room(Position(0, 0), False, False, False, False, False, False, None)


def _write_reply(reply: Reply, numbers: Ints) -> None:
    numbers[0], numbers[1] = reply.result, reply.sweeps
    room, survey = NO_ROOM, reply.survey
    if reply.room is not None:
        room = reply.room
    senses = (room.light, room.dripping, room.rushing, room.draft, room.roar, room.smell)
    numbers[ROOM], numbers[ROOM + 1], numbers[SURVEY - 1] = room.at.row, room.at.column, _arrows(room)
    for index in range(len(senses)):
        numbers[ROOM + 2 + index] = senses[index]
    counts = (0, 0, 0, 0, 0)
    if survey is not None:
        counts = (survey.rows, survey.columns, survey.pits, survey.maelstroms, survey.amaroks)
    for index in range(len(counts)):
        numbers[SURVEY + index] = counts[index]


def _arrows(room: Room) -> int:
    return 0 if room.arrows is None else room.arrows


@define
class SensedRooms:
    """What was last sensed in each room, within a border of rock that is as wide as the window reaches."""

    rooms: bytearray = field(factory=lambda: lazy_bytes((MAX_SIDE + 2 * RADIUS) ** 2), repr=False)
    stride: int = 0
    room: Room = NO_ROOM
    entrance: Position = NO_ROOM.at
    fountain: Position = NO_ROOM.at
    has_found_fountain: bool = False
    has_flowed: bool = False
    is_flowing: bool = False

    @classmethod
    def many(cls, count: int, maps: Sequence[object]) -> list[SensedRooms]:
        return [cls() for _ in range(count)]

    def begin(self, opening: Reply) -> None:
        self.has_found_fountain = self.has_flowed = self.is_flowing = False
        if opening.survey is not None and opening.room is not None:
            rows, columns = opening.survey.rows, opening.survey.columns
            self.stride = columns + 2 * RADIUS
            for row in range(-RADIUS, rows + RADIUS):
                for column in range(-RADIUS, columns + RADIUS):
                    self.rooms[self._index(row, column)] = 0 if 0 <= row < rows and 0 <= column < columns else ROCK
            self._sense(opening.room)

    def hear(self, event: Event, reply: Reply) -> float:
        return 0.0 if reply.room is None else self._sense(reply.room)

    def write_reply(self, reply: Reply, numbers: Ints, row: int) -> None:
        _write_reply(reply, section(numbers, row * REPLY_SIZE, REPLY_SIZE))

    def write_memory(self, words: Ints) -> None:
        write_window(words, self.rooms, self._index(self.room.at.row, self.room.at.column), self.stride)
        room, goal = self.room, self.entrance if self.is_flowing else self.fountain
        facts = (self.has_found_fountain, self.is_flowing, room.dripping, room.roar, room.smell, _arrows(room) > 0)
        for index in range(len(facts)):
            flag(words, FLAGS + index, facts[index])
        if self.has_found_fountain:
            mark(words, goal.row - room.at.row, goal.column - room.at.column)
            point(words, FLAGS + len(facts), goal.row - room.at.row, goal.column - room.at.column)

    def write_mask(self, masks: bytearray, row: int) -> None:
        room, mask = self.room, section(masks, row * COMMANDS, COMMANDS)
        may_hit = (room.roar or room.smell) and _arrows(room) > 0
        for direction in range(len(ROW_STEP)):
            ahead = self.rooms[self._index(room.at.row + ROW_STEP[direction], room.at.column + COLUMN_STEP[direction])]
            mask[direction], mask[4 + direction] = ahead != ROCK, may_hit and ahead != ROCK
        mask[8], mask[9], mask[10] = room.dripping, False, False  # enable, disable, quit

    def _sense(self, room: Room) -> float:
        index = self._index(room.at.row, room.at.column)
        reward = 0.0 if self.rooms[index] else NEWS_REWARD
        self.room, self.rooms[index] = room, VISITED + DRAFT * room.draft + MONSTER * (room.roar or room.smell)
        if room.light:
            self.entrance = room.at
        if room.dripping or room.rushing:
            self.fountain, self.has_found_fountain, self.is_flowing = room.at, True, room.rushing
        if room.rushing and not self.has_flowed:
            self.has_flowed, reward = True, PRIZE_REWARD
        return reward

    def _index(self, row: int, column: int) -> int:
        return (row + RADIUS) * self.stride + column + RADIUS


def has_left(state: State, seat: int) -> bool:
    return False


OBSERVATIONS = Observations(
    highest=HIGHEST,
    memory=SensedRooms,
    has_left=has_left,
)
