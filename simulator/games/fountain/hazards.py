"""Where the hazards are, as immutable values that need no memory of their own in compiled code."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.core.primitives import replaced

MAX_MONSTERS = 60
SLAIN = Position(127, 127)  # far from every room
WORD_ROOMS = 64


@frozen
class Pits:
    """A set of rooms, numbered in reading order. A drawn cavern fits in the first word."""

    first: int = 0  # a bit for each of the first 64 rooms
    rest: bytes = b""  # a byte for each later room

    def holds(self, room: int) -> bool:
        return (self.first >> room & 1 if room < WORD_ROOMS else self.rest[room - WORD_ROOMS]) == 1


@frozen
class Monsters:
    """The monsters of one kind, numbered as they came in the map. Each takes 16 bits: its row and its column."""

    count: int = 0
    words: tuple[int, int, int, int, int, int, int, int, int, int, int, int, int, int, int] = (0,) * 15

    def room(self, number: int) -> Position:
        bits = self.words[number >> 2] >> 16 * (number & 3)
        return Position(bits >> 8 & 0xFF, bits & 0xFF)

    def moved(self, number: int, to: Position) -> "Monsters":
        shift = 16 * (number & 3)
        word = self.words[number >> 2] & ~(0xFFFF << shift) | (to.row << 8 | to.column) << shift
        return Monsters(self.count, replaced(self.words, number >> 2, word))

    def with_another(self, at: Position) -> "Monsters":
        return Monsters(self.count + 1, self.words).moved(self.count, at)

    def first_in(self, room: Position, passed_over: int = 0) -> int:
        """The number of the first monster in the room whose bit is not set in `passed_over`, or -1."""
        for number in range(self.count):
            if self.room(number) == room and not passed_over >> number & 1:
                return number
        return -1

    def any_in(self, room: Position) -> bool:
        return self.first_in(room) >= 0

    def any_around(self, room: Position) -> bool:
        for number in range(self.count):
            lair = self.room(number)
            if max(abs(lair.row - room.row), abs(lair.column - room.column)) == 1:
                return True
        return False

    def slain_in(self, room: Position) -> "Monsters":
        left = self
        for number in range(self.count):
            if self.room(number) == room:
                left = left.moved(number, SLAIN)
        return left
