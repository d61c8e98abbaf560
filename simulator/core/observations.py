"""What a game supplies to be learnt: its replies as numbers, and what a seat can remember of them. It all compiles."""

from collections.abc import Callable, Sequence, Sized
from typing import Any, Generic, Protocol

from attrs import frozen

from simulator.core.game import State
from simulator.core.primitives import Ints

RADIUS = 4
SIDE = 2 * RADIUS + 1  # of the window on a seat's memory
# A memory observation is bytes of 0 or 1, written four to a word: the tiles, a plane that marks one place, and flags.
PLANES = (1, 1 << 8, 1 << 16, 1 << 24)
MARKER = len(PLANES) * SIDE**2
FLAGS = MARKER + SIDE**2
MEMORY_WORDS = (FLAGS + 27) // len(PLANES)

PRIZE_REWARD, NEWS_REWARD = 0.2, 0.005  # for gold and the like; for a place that is seen for the first time


class SeatMemory(Protocol):
    """It is fed by one seat's replies alone."""

    @classmethod
    def many(cls, count: int) -> Sequence["SeatMemory"]:
        """For games that are played side by side."""

    def begin(self, opening: Any) -> None: ...

    def hear(self, event: Any, reply: Any) -> float:
        """Gives the shaped reward."""

    def write_reply(self, reply: Any, numbers: Ints, at: int) -> None:
        """The reply alone, over zeros or over an earlier one."""

    def write_tiles(self, words: Ints, at: int) -> None:
        """The window around the seat, row by row, as sums of `PLANES`."""

    def write_flags(self, words: Ints, at: int) -> None:
        """The marker and the flags, where all is 0."""

    def write_mask(self, mask: bytearray, at: int) -> None:
        """For each command in the vocabulary's order, whether it is sensible."""


@frozen(kw_only=True)
class Observations(Generic[State]):
    highest: tuple[int, ...]  # of each number that a reply becomes
    memory: type[SeatMemory]
    has_left: Callable[[State, int], bool]  # whether a seat is out of a game that goes on, and so has lost


def check_room(buffer: Sized, at: int, count: int) -> None:
    """After this one check, compiled code can drop those of the single indexes."""
    if at < 0 or at + count > len(buffer):
        raise IndexError


def clear(words: Ints, at: int, count: int) -> None:
    check_room(words, at, count)
    for index in range(count):
        words[at + index] = 0


def flag(words: Ints, at: int, index: int, value: bool = True) -> None:
    """Set a byte of the observation that begins at the word `at`."""
    words[at + index // len(PLANES)] |= value * PLANES[index % len(PLANES)]


def mark(words: Ints, at: int, rows: int, columns: int) -> None:
    """Set the marker so far from the seat, if that is in the window."""
    if abs(rows) <= RADIUS and abs(columns) <= RADIUS:
        flag(words, at, MARKER + (rows + RADIUS) * SIDE + columns + RADIUS)


def point(words: Ints, at: int, index: int, rows: int, columns: int) -> None:
    """Four flags, for whether a place lies to the north, south, east and west."""
    flag(words, at, index, rows < 0)
    flag(words, at, index + 1, rows > 0)
    flag(words, at, index + 2, columns > 0)
    flag(words, at, index + 3, columns < 0)
