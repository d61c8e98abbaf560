"""A breadth-first search that spreads a ring at a time, so that whoever asks can stop it early."""

from attrs import define, field

from simulator.core.grid import Direction
from simulator.core.primitives import Ints, ints
from simulator.games.dungeon.board import MAX_SIDE
from simulator.games.dungeon.bots.scouting.chart import OPEN, UNKNOWN, Chart
from simulator.games.dungeon.bots.scouting.sheet import MARGIN, SIDE, STEPS, steps_between

_MOST_CELLS = MAX_SIDE**2 + (2 * MARGIN) ** 2
_NO_STEP = len(STEPS) + 1


@define
class Route:
    steps: bytearray = field(factory=lambda: bytearray(_MOST_CELLS), repr=False)  # directions, the last one first
    length: int = 0

    @property
    def heading(self) -> Direction:
        return Direction(self.steps[self.length - 1])


@define
class Search:
    """The cells that are `distance` steps away are `cells[ring:reached]`."""

    cells: Ints = field(factory=lambda: ints(_MOST_CELLS), repr=False)
    arrivals: bytearray = field(factory=lambda: bytearray(SIDE * SIDE), repr=False)  # 1 + the step onto each cell
    ring: int = 0
    reached: int = 0
    distance: int = 0
    first_direction: int = 0  # decides between ways of equal length

    def start(self, cell: int, first_direction: int) -> None:
        arrivals, cells = self.arrivals, self.cells
        for index in range(self.reached):
            arrivals[cells[index]] = 0
        cells[0], arrivals[cell] = cell, _NO_STEP
        self.ring, self.reached, self.distance, self.first_direction = 0, 1, 0, first_direction

    def spread(self, chart: Chart, daring: int) -> None:
        """Go on to the next ring. For the first `daring` steps, unknown tiles are taken for floor."""
        arrivals, cells, sheet = self.arrivals, self.cells, chart.sheet
        begin, end, reached = self.ring, self.reached, self.reached
        passable = 0b11 << OPEN | (1 << UNKNOWN if self.distance < daring else 0)
        for turn in range(len(STEPS)):
            direction = turn ^ self.first_direction
            step = STEPS[direction]
            for index in range(begin, end):
                # Written without a branch, because the processor cannot guess this one.
                cell = cells[reached] = cells[index] + step
                is_new = (arrivals[cell] == 0) & passable >> sheet.at(cell)
                arrivals[cell] += is_new * (direction + 1)
                reached += is_new
        self.ring, self.reached = end, reached
        self.distance += 1

    def keep_off(self, centre: int, radius: int) -> None:
        """Drop from the ring whatever lies within so many steps of a cell."""
        cells = self.cells
        for index in range(self.ring, self.reached):
            if steps_between(cells[index], centre) <= radius:
                cells[self.ring], cells[index] = cells[index], cells[self.ring]
                self.ring += 1

    def trace(self, cell: int, route: Route) -> None:
        """Lay the route to a cell that the search has reached."""
        arrivals, steps, length = self.arrivals, route.steps, 0
        while arrivals[cell] != _NO_STEP:
            steps[length] = arrivals[cell] - 1
            cell -= STEPS[steps[length]]
            length += 1
        route.length = length
