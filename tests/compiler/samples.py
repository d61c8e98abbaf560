"""Plain Python that uses everything the bridge carries, and nothing of any game."""

from enum import IntEnum

from attrs import define, evolve, frozen

from simulator.core.chance import draw, splitmix
from simulator.core.primitives import Ints, Longs, lowest_bit, replaced


class Colour(IntEnum):
    RED = 0
    GREEN = 1


@frozen
class Point:
    x: int
    is_lit: bool = False
    colour: Colour = Colour.GREEN

    @property
    def doubled(self) -> int:
        return 2 * self.x

    def plus(self, step: int = 1) -> Point:
        return evolve(self, x=self.x + step)


@frozen
class Line:
    name: str
    start: Point
    end: Point | None
    words: tuple[int, int, int]


@define
class Adder:
    total: int = 0

    def take(self, number: int) -> int:
        self.total += number
        return self.total


@define
class Doubler(Adder):
    def take(self, number: int) -> int:
        self.total += 2 * number
        return self.total


@define
class Slot[Held]:
    held: Held
    spare: tuple[Held | None, Held | None] = (None, None)


@define
class Work:
    line: Line
    points: tuple[Point, ...]
    takers: tuple[Adder | Doubler, Adder | Doubler]
    small: bytes
    medium: Ints
    results: Longs
    index: int = 0
    slots: tuple[Slot[Point], ...] = ()


ORIGIN = Point(0, True, Colour.RED)


def feed(taker, number):
    return taker.take(number)


def brightness(point):
    match point.colour:
        case Colour.RED:
            return 10
        case _:
            return 20 if point.is_lit else 30


def work(job):
    line, results = job.line, job.results
    longer = evolve(line, end=line.start.plus(5), words=replaced(line.words, 1, -7))
    results[0] = line.start.plus().doubled
    results[1] = (
        (line.end is None) + 2 * (longer.end == Point(x=8)) + 4 * (line.end != ORIGIN) + 8 * (line.start != longer.end)
    )
    results[2] = longer.words[0] + longer.words[1] + line.words[1]
    results[3] = brightness(ORIGIN) + brightness(job.points[1]) + brightness(Point(1, True, Colour(job.small[0])))
    results[4] = feed(job.takers[0], 3) + 100 * feed(job.takers[1], 4)
    results[5] = job.small[1] - job.medium[job.index] + len(job.points)
    results[6] = splitmix(10**15 - 1, -3)
    results[7] = draw(5, 6, 1000) + 1000 * lowest_bit(-(1 << 63))
    for index in range(len(job.slots)):
        slot = job.slots[index]
        slot.spare = (None, slot.held)
        slot.held = slot.held.plus(index + 1)


def compare_text(job):
    job.results[0] = job.line == job.line
