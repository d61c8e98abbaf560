"""Where the hazards are, as immutable values that need no memory of their own in compiled code."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.core.primitives import multiply_add, replaced

MAX_MONSTERS = 60
_DEAD = Position(126, 126)  # far from every room, and with all its bits set
_WORD_ROOMS = 64
_A_ROW = 128  # wider than any cavern, so the ends of two rows are never neighbours
# A word holds four monsters. Each has a lane: 14 bits for its room, and above those one for a carry.
_LANES, _LANE_BITS, _ROOM_MASK = 4, 15, 0x3FFF
_EACH_LANE = sum(1 << lane * _LANE_BITS for lane in range(_LANES))
_ALL_DEAD = _ROOM_MASK * _EACH_LANE


@frozen
class RoomSet:
    """A set of rooms, numbered in reading order. A drawn cavern fits in the first word."""

    first: int = 0  # a bit for each of the first 64 rooms
    rest: bytes = b""  # a byte for each later room

    @staticmethod
    def of(rooms: bytes) -> RoomSet:
        """From a byte for each room, 1 for a member."""
        first = sum(pit << room for room, pit in enumerate(rooms[:_WORD_ROOMS]))
        return RoomSet(0, rooms[_WORD_ROOMS:]).with_first(first)

    def with_first(self, bits: int) -> RoomSet:
        """As a signed word, which is all that compiled code can hold."""
        return RoomSet(multiply_add(bits, 1, 0), self.rest)

    def holds(self, room: int) -> bool:
        return (self.first >> room & 1 if room < _WORD_ROOMS else self.rest[room - _WORD_ROOMS]) == 1


@frozen
class MonsterSet:
    """Some of the monsters of one kind, by number."""

    bits: int = 0

    def holds(self, number: int) -> bool:
        return self.bits >> number & 1 == 1

    def including(self, number: int) -> MonsterSet:
        return MonsterSet(self.bits | 1 << number)


NO_MONSTERS, ALL_MONSTERS = MonsterSet(), MonsterSet((1 << MAX_MONSTERS) - 1)


@frozen
class Monsters:
    """The monsters of one kind, numbered as they came in the map. Most caverns need only the first word."""

    count: int = 0
    first: int = _ALL_DEAD
    rest: tuple[int, int, int, int, int, int, int, int, int, int, int, int, int, int] = (_ALL_DEAD,) * 14

    def room(self, number: int) -> Position:
        bits = self._bits(number)
        return Position(bits // _A_ROW - 1, bits % _A_ROW - 1)

    def living(self) -> list[Position]:
        return [room for room in map(self.room, range(self.count)) if room != _DEAD]

    def moved(self, number: int, to: Position) -> Monsters:
        change = (self._bits(number) ^ _bits_of(to)) << number % _LANES * _LANE_BITS
        if number < _LANES:
            return Monsters(self.count, self.first ^ change, self.rest)
        index = number // _LANES - 1
        return Monsters(self.count, self.first, replaced(self.rest, index, self.rest[index] ^ change))

    def with_another(self, at: Position) -> Monsters:
        return Monsters(self.count + 1, self.first, self.rest).moved(self.count, at)

    def first_in(self, room: Position, skipped: MonsterSet) -> int:
        """The number of the first monster in the room that is not among the `skipped`, or -1."""
        if self.any_in(room):
            for number in range(self.count):
                if self._bits(number) == _bits_of(room) and not skipped.holds(number):
                    return number
        return -1

    def any_in(self, room: Position) -> bool:
        found = _holds(self.first, room)
        for index in range((self.count - 1) // _LANES):
            found |= _holds(self.rest[index], room)
        return found

    def any_around(self, room: Position) -> bool:
        found = _holds_neighbour(self.first, room)
        for index in range((self.count - 1) // _LANES):
            found |= _holds_neighbour(self.rest[index], room)
        return found

    def killed_in(self, room: Position) -> Monsters:
        left = self
        while left.any_in(room):
            left = left.moved(left.first_in(room, NO_MONSTERS), _DEAD)
        return left

    def _bits(self, number: int) -> int:
        word = self.first if number < _LANES else self.rest[number // _LANES - 1]
        return word >> number % _LANES * _LANE_BITS & _ROOM_MASK


def _bits_of(room: Position) -> int:
    """Never negative, though an arrow may fly one room past the edge."""
    return (room.row + 1) * _A_ROW + room.column + 1


def _holds(word: int, room: Position) -> bool:
    """Every lane that differs from the room carries."""
    carries = (_ROOM_MASK + 1) * _EACH_LANE
    return (word ^ _bits_of(room) * _EACH_LANE) + _ALL_DEAD & carries != carries


def _holds_neighbour(word: int, room: Position) -> bool:
    """A neighbour's number differs by one, or by a row give or take one. No branch, as none could be guessed."""
    here, found = _bits_of(room), False
    for lane in range(_LANES):
        gap = abs((word >> lane * _LANE_BITS & _ROOM_MASK) - here)
        found |= (gap == 1) | (abs(gap - _A_ROW) <= 1)
    return found
