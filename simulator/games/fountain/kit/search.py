"""A breadth-first search through the rooms that are known to be safe. It stops early, and can go on later."""

from attrs import define, field

from simulator.core.buffers import lazy_bytes, lazy_ints
from simulator.core.grid import Direction
from simulator.core.primitives import Ints
from simulator.games.fountain.kit.memory import MOST_ROOMS, NOWHERE, ROCK, UNVISITED, Memory

_NO_STEP = len(Direction) + 1
ANY_UNVISITED = -1


@define
class Search:
    """`rooms[:reached]` holds the safe rooms that it has met, and the unsafe ones beside them, the nearest first."""

    rooms: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)
    arrivals: bytearray = field(factory=lambda: lazy_bytes(MOST_ROOMS), repr=False)  # 1 + the step into each room
    reached: int = 0
    expanded: int = 0  # how many of those it has gone on from

    def wipe(self) -> None:
        rooms, arrivals = self.rooms, self.arrivals
        for index in range(self.reached):
            arrivals[rooms[index]] = 0
        self.reached = self.expanded = 0

    def start(self, room: int) -> None:
        self.wipe()
        self.rooms[0], self.arrivals[room], self.reached = room, _NO_STEP, 1

    def has_reached(self, room: int) -> bool:
        return self.arrivals[room] != 0

    def step_into(self, room: int) -> int:
        """The direction of the last step to a room that it has reached, other than the first."""
        return self.arrivals[room] - 1

    def spread(self, memory: Memory, goal: int) -> int:
        """Go on until the goal is next to be expanded, and give that room, or else `NOWHERE`."""
        rooms, arrivals, ground, suspects = self.rooms, self.arrivals, memory.ground, memory.suspects
        steps, index, reached, found = memory.neighbours(0), self.expanded, self.reached, NOWHERE
        while index < reached:
            room = rooms[index]
            is_safe = index == 0 or not suspects[room]
            if room == goal or (goal == ANY_UNVISITED and is_safe and ground[room] == UNVISITED):
                found = room
                break
            index += 1
            if is_safe:
                for direction in range(len(steps)):
                    # Written without a branch, because the processor cannot guess this one.
                    neighbour = rooms[reached] = room + steps[direction]
                    is_new = (arrivals[neighbour] == 0) & (ground[neighbour] != ROCK)
                    arrivals[neighbour] += is_new * (direction + 1)
                    reached += is_new
        self.expanded, self.reached = index, reached
        return found
