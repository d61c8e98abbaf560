"""How likely a hazard is in the rooms that the senses have not cleared."""

from attrs import define, field

from simulator.core.primitives import Ints, ints
from simulator.games.fountain.bots.notes import NO_ROOM, ROOMS, Notes

CERTAIN = 1 << 12
ROUNDS = 5


@define
class Odds:
    """Each warning shares its blame among the suspects around it, in proportion to the blame that they bear already.

    After a few rounds the blame gathers on the fewest rooms that explain every warning.
    """

    accused: Ints = field(factory=lambda: ints(9 * ROOMS), repr=False)  # each warning's suspects, then `NO_ROOM`
    length: int = 0
    blame: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    new_blame: Ints = field(factory=lambda: ints(ROOMS), repr=False)
    chances: Ints = field(factory=lambda: ints(ROOMS), repr=False)  # out of `CERTAIN`, for the accused

    def weigh(self, notes: Notes, hazard: int) -> None:
        self._accuse(notes, hazard)
        accused = self.accused
        for _ in range(ROUNDS):
            for index in range(self.length):
                self.blame[accused[index]] = self.new_blame[accused[index]] + 1
            for index in range(self.length):
                self.new_blame[accused[index]] = self.chances[accused[index]] = 0
            first = 0
            while first < self.length:
                first = self._share_blame(first) + 1

    def _accuse(self, notes: Notes, hazard: int) -> None:
        accused, length = self.accused, 0
        for visit in range(notes.visited):
            if notes.warnings[notes.visits[visit]] & hazard:
                for room in notes.around(notes.visits[visit]):
                    if notes.suspects[room] & hazard:
                        accused[length], self.new_blame[room] = room, 0
                        length += 1
                accused[length] = NO_ROOM
                length += 1
        self.length = length

    def _share_blame(self, first: int) -> int:
        """For the warning whose suspects begin at this index. Gives the index where they end."""
        accused, blame, end, total = self.accused, self.blame, first, 0
        while accused[end] != NO_ROOM:
            total += blame[accused[end]]
            end += 1
        for index in range(first, end):
            room = accused[index]
            share = CERTAIN * blame[room] // total
            self.new_blame[room] += share
            self.chances[room] = max(self.chances[room], share)
        return end
