"""How many steps each cell lies from the nearest of some origins."""

from attrs import define, field

from simulator.core.buffers import lazy_ints, scratch
from simulator.core.primitives import Ints
from simulator.games.dungeon.kit.cells import FAR, MOST_CELLS, NOWHERE, SIDE
from simulator.games.dungeon.kit.memory import Memory
from simulator.games.dungeon.kit.search import Search


@define
class DistanceField:
    """The answers hold until the next measurement. Walks go over tiles that are known to be open."""

    steps: Ints = field(factory=lambda: lazy_ints(SIDE * SIDE), repr=False)  # 1 + the distance, or 0
    cells: Ints = field(factory=lambda: lazy_ints(MOST_CELLS), repr=False)  # those that have a distance
    count: int = 0
    search: Search = field(factory=scratch(Search), eq=False, repr=False)

    def at(self, cell: int) -> int:
        """`FAR` for a cell that the measurement did not reach."""
        return self.steps[cell] - 1 if self.steps[cell] else FAR

    def measure(self, memory: Memory, origin: int, within: int = FAR) -> None:
        self.search.start(0)
        self._add_origin(origin)
        self._spread(memory, within)

    def measure_from_all(self, memory: Memory, origins: list[int], within: int = FAR) -> None:
        self.search.start(0)
        for origin in origins:
            self._add_origin(origin)
        self._spread(memory, within)

    def wipe(self) -> None:
        steps, cells = self.steps, self.cells
        for index in range(self.count):
            steps[cells[index]] = 0
        self.count = 0

    def _add_origin(self, cell: int) -> None:
        if cell != NOWHERE and not self.search.has_reached(cell):
            self.search.add_start(cell)

    def _spread(self, memory: Memory, within: int) -> None:
        self.wipe()
        search, steps, cells = self.search, self.steps, self.cells
        while search.ring < search.reached:
            for index in range(search.ring, search.reached):
                cell = cells[index] = search.cells[index]
                steps[cell] = search.distance + 1
            self.count = search.reached
            if search.distance >= within:
                return
            search.spread(memory.chart, False)
