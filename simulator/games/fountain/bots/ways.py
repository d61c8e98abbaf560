"""Ways through the rooms that are known to be safe."""

from attrs import define, field

from simulator.core.grid import Direction
from simulator.core.primitives import Ints, ints
from simulator.games.fountain.bots.notes import NO_ROOM, ROCK, ROOMS, UNVISITED, Notes

_START = len(Direction) + 1


@define
class Ways:
    """A breadth-first search. `rooms[:reached]` holds the safe rooms that it met, and the suspect ones beside them."""

    rooms: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    arrivals: bytearray = field(factory=lambda: bytearray(ROOMS), repr=False)  # 1 + the step into each room
    reached: int = 0
    route: bytearray = field(factory=lambda: bytearray(ROOMS), repr=False)  # directions, the last one first
    steps_left: int = 0

    @property
    def heading(self) -> Direction:
        return Direction(self.route[self.steps_left - 1])

    def step_somewhere_new(self, notes: Notes, start: int) -> bool:
        """Head for a safe, unvisited room next door, if there is one. Mostly there is, and it spares a search."""
        steps = notes.steps()
        for direction in range(len(steps)):
            room = start + steps[direction]
            if notes.ground[room] == UNVISITED and not notes.suspects[room]:
                self.route[0], self.steps_left = direction, 1
                return True
        return False

    def search(self, notes: Notes, start: int, goal: int) -> int:
        """The goal if a safe way leads there, else the nearest safe room that is unvisited, else `NO_ROOM`."""
        rooms, arrivals, ground, suspects = self.rooms, self.arrivals, notes.ground, notes.suspects
        for index in range(self.reached):
            arrivals[rooms[index]] = 0
        rooms[0], arrivals[start] = start, _START
        steps, index, reached, found = notes.steps(), 0, 1, NO_ROOM
        while index < reached:
            room = rooms[index]
            index += 1
            if suspects[room] and room != start:
                continue
            if room == goal or (found == NO_ROOM and ground[room] == UNVISITED):
                found = room
                if goal in (room, NO_ROOM):
                    break
            for direction in range(len(steps)):
                # Written without a branch, because the processor cannot guess this one.
                neighbour = rooms[reached] = room + steps[direction]
                is_new = (arrivals[neighbour] == 0) & (ground[neighbour] != ROCK)
                arrivals[neighbour] += is_new * (direction + 1)
                reached += is_new
        self.reached = reached
        return found

    def head_for(self, notes: Notes, room: int) -> None:
        """Lay the route to a room that the search has met."""
        length = 0
        while self.arrivals[room] != _START:
            self.route[length] = self.arrivals[room] - 1
            room -= notes.steps()[self.route[length]]
            length += 1
        self.steps_left = length
