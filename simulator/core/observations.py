"""What a game supplies to be learnt: its replies as numbers, and what a seat can remember of them. It all compiles."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from attrs import frozen

from simulator.core.game import GameState
from simulator.core.primitives import Ints, section

RADIUS = 4
SIDE = 2 * RADIUS + 1  # of the window on a seat's memory
# A memory observation is bytes of 0 or 1, written four to a word: the tiles, a plane that marks one place, and flags.
PLANES = (1, 1 << 8, 1 << 16, 1 << 24)
_SPREAD = tuple(sum(plane for bit, plane in enumerate(PLANES) if cell >> bit & 1) for cell in range(16))
MARKER = len(PLANES) * SIDE**2
FLAGS = MARKER + SIDE**2
MEMORY_WORDS = (FLAGS + 27) // len(PLANES)

PRIZE_REWARD, NEWS_REWARD = 0.2, 0.005  # for gold and the like; for a place that is seen for the first time


class SeatMemory(Protocol):
    """It is fed by one seat's replies alone."""

    @classmethod
    def many(cls, count: int, maps: Sequence[Any]) -> Sequence[SeatMemory]:
        """Each has room for any of the maps, and without them for the largest that there can be."""

    def begin(self, opening: Any) -> None: ...

    def hear(self, event: Any, reply: Any) -> float:
        """Gives the shaped reward."""

    def write_reply(self, reply: Any, numbers: Ints, row: int) -> None:
        """The reply alone, over zeros or over an earlier one."""

    def write_memory(self, words: Ints) -> None:
        """The window around the seat, the marker and the flags, over zeros."""

    def write_mask(self, masks: bytearray, row: int) -> None:
        """For each command in the vocabulary's order, whether it is sensible."""


@frozen(kw_only=True)
class Observations[State: GameState]:
    highest: tuple[int, ...]  # of each number that a reply becomes
    memory: type[SeatMemory]
    has_left: Callable[[State, int], bool]  # whether a seat is out of a game that goes on, and so has lost


def write_window(words: Ints, cells: bytearray, centre: int, stride: int) -> None:
    """The cells around the centre, row by row. Each has a bit for each plane."""
    for row in range(SIDE):
        line, shown = section(cells, centre + (row - RADIUS) * stride - RADIUS, SIDE), section(words, row * SIDE, SIDE)
        for column in range(SIDE):
            shown[column] = _SPREAD[line[column] & 15]


def flag(words: Ints, index: int, value: bool = True) -> None:
    """Set a byte of the observation."""
    words[index // len(PLANES)] |= value * PLANES[index % len(PLANES)]


def mark(words: Ints, rows: int, columns: int) -> None:
    """Set the marker so far from the seat, if that is in the window."""
    if abs(rows) <= RADIUS and abs(columns) <= RADIUS:
        flag(words, MARKER + (rows + RADIUS) * SIDE + columns + RADIUS)


def point(words: Ints, index: int, rows: int, columns: int) -> None:
    """Four flags, for whether a place lies to the north, south, east and west."""
    flag(words, index, rows < 0)
    flag(words, index + 1, rows > 0)
    flag(words, index + 2, columns > 0)
    flag(words, index + 3, columns < 0)
