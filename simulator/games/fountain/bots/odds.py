"""How likely a hazard is in the rooms that the senses have not cleared."""

from attrs import define, field

from simulator.core.primitives import Ints, ints
from simulator.games.fountain.bots.notes import ROOMS, Notes

CERTAIN = 1 << 12
ROUNDS = 3


@define
class Odds:
    """A warning with one suspect convicts it. A warning that no convict explains shares its blame among its suspects,
    in proportion to the blame that they bear already. So blame gathers on the fewest rooms that explain every warning.
    """

    chances: Ints = field(factory=lambda: ints(ROOMS), repr=False)  # for each room, out of `CERTAIN`
    blame: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    new_blame: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    # The suspects of warning number n are `accused[bounds[n]:bounds[n + 1]]`.
    accused: Ints = field(factory=lambda: ints(8 * ROOMS), repr=False)
    bounds: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    warnings: int = 0

    def weigh(self, notes: Notes, hazard: int) -> None:
        chances, accused = self.chances, self.accused
        for room in range(notes.size):
            chances[room] = self.new_blame[room] = 0
        self._accuse(notes, hazard)
        self._drop_explained()
        for _ in range(ROUNDS):
            for index in range(self.bounds[self.warnings]):
                self.blame[accused[index]] = self.new_blame[accused[index]] + 1
            for index in range(self.bounds[self.warnings]):
                self.new_blame[accused[index]] = chances[accused[index]] = 0
            for warning in range(self.warnings):
                self._share_blame(self.bounds[warning], self.bounds[warning + 1])

    def _accuse(self, notes: Notes, hazard: int) -> None:
        accused, suspects, count, end = self.accused, notes.suspects, 0, 0
        for visit in range(notes.visited):
            if notes.warnings[notes.visits[visit]] & hazard:
                first = end
                for room in notes.around(notes.visits[visit]):
                    accused[end] = room
                    end += suspects[room] & hazard != 0
                if end == first + 1:
                    self.chances[accused[first]], end = CERTAIN, first
                else:
                    count += 1
                    self.bounds[count] = end
        self.warnings = count

    def _drop_explained(self) -> None:
        accused, bounds, count, first = self.accused, self.bounds, 0, 0
        for warning in range(self.warnings):
            end, kept, highest = bounds[warning + 1], bounds[count], 0
            for index in range(first, end):
                highest = max(highest, self.chances[accused[index]])
                accused[kept] = accused[index]
                kept += 1
            if highest < CERTAIN:
                count += 1
                bounds[count] = kept
            first = end
        self.warnings = count

    def _share_blame(self, first: int, end: int) -> None:
        accused, blame, total = self.accused, self.blame, 0
        for index in range(first, end):
            total += blame[accused[index]]
        for index in range(first, end):
            room = accused[index]
            share = CERTAIN * blame[room] // total
            self.new_blame[room] += share
            self.chances[room] = max(self.chances[room], share)
