"""How likely a hazard is in the rooms that the senses have not cleared."""

from attrs import define, field

from simulator.core.buffers import lazy_ints
from simulator.core.primitives import Ints
from simulator.games.fountain.kit.memory import MOST_ROOMS, Memory

CERTAIN = 4096
ROUNDS = 3


@define
class Odds:
    """An estimate for one hazard at a time, which holds until the next `weigh`.

    A warning with one candidate room proves that room. Any warning that no proved room explains divides its weight
    among its candidates, in proportion to what they have. So weight gathers on the fewest rooms that explain them all.
    """

    chances: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)  # for each room, out of `CERTAIN`
    weights: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)
    new_weights: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)
    # The candidates of warning number n are `candidates[bounds[n]:bounds[n + 1]]`.
    candidates: Ints = field(factory=lambda: lazy_ints(8 * MOST_ROOMS), repr=False)
    bounds: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)
    warnings: int = 0
    size: int = 0  # of the cavern that was weighed

    def wipe(self) -> None:
        for room in range(self.size):
            self.chances[room] = self.new_weights[room] = 0

    def at(self, room: int) -> int:
        """Out of `CERTAIN`. A room that no warning points to has 0, which does not prove it safe."""
        return self.chances[room]

    def weigh(self, memory: Memory, hazard: int) -> None:
        chances, candidates = self.chances, self.candidates
        self.wipe()
        self.size = memory.size
        self._list_candidates(memory, hazard)
        self._drop_explained()
        for _ in range(ROUNDS):
            for index in range(self.bounds[self.warnings]):
                self.weights[candidates[index]] = self.new_weights[candidates[index]] + 1
            for index in range(self.bounds[self.warnings]):
                self.new_weights[candidates[index]] = chances[candidates[index]] = 0
            for warning in range(self.warnings):
                self._divide_weight(self.bounds[warning], self.bounds[warning + 1])

    def _list_candidates(self, memory: Memory, hazard: int) -> None:
        candidates, count, end = self.candidates, 0, 0
        for visit in range(memory.rooms_visited):
            if memory.has_warning(memory.visits[visit], hazard):
                first = end
                for room in memory.around(memory.visits[visit]):
                    candidates[end] = room
                    end += memory.may_hold(room, hazard)
                if end == first + 1:
                    self.chances[candidates[first]], end = CERTAIN, first
                else:
                    count += 1
                    self.bounds[count] = end
        self.warnings = count

    def _drop_explained(self) -> None:
        candidates, bounds, count, first = self.candidates, self.bounds, 0, 0
        for warning in range(self.warnings):
            end, kept, highest = bounds[warning + 1], bounds[count], 0
            for index in range(first, end):
                highest = max(highest, self.chances[candidates[index]])
                candidates[kept] = candidates[index]
                kept += 1
            if highest < CERTAIN:
                count += 1
                bounds[count] = kept
            first = end
        self.warnings = count

    def _divide_weight(self, first: int, end: int) -> None:
        candidates, weights, total = self.candidates, self.weights, 0
        for index in range(first, end):
            total += weights[candidates[index]]
        for index in range(first, end):
            room = candidates[index]
            share = CERTAIN * weights[room] // total
            self.new_weights[room] += share
            self.chances[room] = max(self.chances[room], share)
