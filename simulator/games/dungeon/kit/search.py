"""A breadth-first search that spreads a ring at a time, so that whoever asks can stop it early."""

from attrs import define, field

from simulator.core.buffers import lazy_bytes, lazy_ints
from simulator.core.primitives import Ints, section
from simulator.core.route import Route
from simulator.games.dungeon.kit.cells import MOST_CELLS, SIDE, STEPS, steps_between
from simulator.games.dungeon.kit.chart import OPEN, SEARCHED, UNSEEN, Chart
from simulator.games.dungeon.kit.packed_grid import WORDS, value_in

_NO_STEP = len(STEPS) + 1


@define
class Search:
    """The cells that are `distance` steps away are `cells[ring:reached]`."""

    cells: Ints = field(factory=lambda: lazy_ints(MOST_CELLS), repr=False)
    arrivals: bytearray = field(factory=lambda: lazy_bytes(SIDE * SIDE), repr=False)  # 1 + the step onto each cell
    ring: int = 0
    reached: int = 0
    distance: int = 0
    first_direction: int = 0  # decides between ways of equal length

    def wipe(self) -> None:
        arrivals, cells = self.arrivals, self.cells
        for index in range(self.reached):
            arrivals[cells[index]] = 0
        self.ring = self.reached = self.distance = 0

    def start(self, first_direction: int) -> None:
        self.wipe()
        self.first_direction = first_direction

    def add_start(self, cell: int) -> None:
        self.cells[self.reached], self.arrivals[cell] = cell, _NO_STEP
        self.reached += 1

    def has_reached(self, cell: int) -> bool:
        return self.arrivals[cell] != 0

    def spread(self, chart: Chart, crosses_unseen: bool) -> None:
        """Go on to the next ring."""
        # With their sizes written out, one check of a cell does for both grids.
        arrivals, marks = section(self.arrivals, 0, SIDE * SIDE), section(chart.marks.words, 0, WORDS)
        cells, end, reached = self.cells, self.reached, self.reached
        ring = section(cells, self.ring, end - self.ring)
        passable = 1 << OPEN | 1 << SEARCHED | (1 << UNSEEN if crosses_unseen else 0)
        for turn in range(len(STEPS)):
            direction = turn ^ self.first_direction
            step = STEPS[direction]
            for origin in ring:
                # Written without a branch, because the processor cannot guess this one.
                cell = origin + step
                is_new = (arrivals[cell] == 0) & passable >> value_in(marks, cell)
                arrivals[cell] |= is_new * (direction + 1)
                cells[reached] = cell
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
        arrivals = self.arrivals
        route.clear()
        while arrivals[cell] != _NO_STEP:
            direction = arrivals[cell] - 1
            route.put_first(direction)
            cell -= STEPS[direction]
