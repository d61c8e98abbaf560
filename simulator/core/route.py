"""The steps that a bot has yet to take across a grid."""

from attrs import define, field

from simulator.core.buffers import lazy_bytes
from simulator.core.grid import Direction

_MOST_STEPS = 1 << 18  # more than the largest map has tiles
_PACKED_STEPS = 31


@define
class Route:
    """A stack of directions. Most routes fit in one word, and so never touch the buffer."""

    length: int = 0
    last_steps: int = 0  # two bits each
    other_steps: bytearray = field(factory=lambda: lazy_bytes(_MOST_STEPS), repr=False)

    @property
    def heading(self) -> Direction:
        """The next step, of a route that has one."""
        return self.step(0)

    def step(self, number: int) -> Direction:
        """The direction of the step that comes after `number` others."""
        if not 0 <= number < self.length:
            raise IndexError("the route has no such step; check its length first")
        index = self.length - 1 - number
        return Direction(self.last_steps >> 2 * index & 3 if index < _PACKED_STEPS else self.other_steps[index])

    def clear(self) -> None:
        self.length = 0

    def wipe(self) -> None:
        self.clear()

    def put_first(self, direction: int) -> None:
        index = self.length
        if index < _PACKED_STEPS:
            self.last_steps = self.last_steps & (1 << 2 * index) - 1 | direction << 2 * index
        else:
            self.other_steps[index] = direction
        self.length += 1

    def follow(self, direction: int) -> None:
        """The player has moved that way."""
        self.length = self.length - 1 if self.length and self.heading == direction else 0
