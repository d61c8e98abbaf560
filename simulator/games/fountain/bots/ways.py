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

    def search(self, notes: Notes, start: int, goal: int) -> int:
        """The goal if a safe way leads there, else the nearest safe room that is unvisited, else `NO_ROOM`."""
        rooms, arrivals, ground, suspects, steps = (
            self.rooms,
            self.arrivals,
            notes.ground,
            notes.suspects,
            notes.steps(),
        )
        for index in range(self.reached):
            arrivals[rooms[index]] = 0
        rooms[0], arrivals[start] = start, _START
        index, reached, found = 0, 1, NO_ROOM
        while index < reached:
            room = rooms[index]
            index += 1
            if suspects[room] and room != start:
                continue
            for direction in range(len(steps)):
                neighbour = room + steps[direction]
                if not arrivals[neighbour] and ground[neighbour] != ROCK:
                    rooms[reached], arrivals[neighbour] = neighbour, direction + 1
                    reached += 1
                    is_new = found == NO_ROOM and ground[neighbour] == UNVISITED
                    if (is_new or neighbour == goal) and not suspects[neighbour]:
                        found = neighbour
                        if goal in (neighbour, NO_ROOM):
                            self.reached = reached
                            return found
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
