"""A table of guesses at what the rival is doing, with a chance for each."""

from attrs import define, field

from simulator.core.primitives import Floats, Ints, floats, ints

RANGE = 7  # steps from the player, within which no two cells share a slot
_SLOTS = 256
_MOST_GUESSES = 200


@define
class Guesses:
    """Guess number n, from 1 to `count`: the rival is in `cells[n]`, and on its way to `targets[n]`."""

    cells: Ints = field(factory=lambda: ints(1 + _MOST_GUESSES), repr=False)
    targets: Ints = field(factory=lambda: ints(1 + _MOST_GUESSES), repr=False)
    chances: Floats = field(factory=lambda: floats(1 + _MOST_GUESSES), repr=False)
    count: int = 0
    # A hash table by cell. A slot has the total chance of its guesses, and the last one, which links to the others.
    totals: Floats = field(factory=lambda: floats(_SLOTS), repr=False)
    last: Ints = field(factory=lambda: ints(_SLOTS), repr=False)
    links: Ints = field(factory=lambda: ints(1 + _MOST_GUESSES), repr=False)

    def chance(self, cell: int) -> float:
        slot = cell % _SLOTS
        return self.totals[slot] * (self.cells[self.last[slot]] == cell)

    def add(self, cell: int, target: int, chance: float) -> None:
        if chance <= 0 or self.count == _MOST_GUESSES:
            return
        slot = cell % _SLOTS
        number = self.last[slot]
        while number and self.targets[number] != target:
            number = self.links[number]
        if not number:
            number = self.count = self.count + 1
            self.cells[number], self.targets[number], self.chances[number] = cell, target, 0.0
            self.links[number], self.last[slot] = self.last[slot], number
        self.chances[number] += chance
        self.totals[slot] += chance

    def clear(self) -> None:
        cells, totals, last = self.cells, self.totals, self.last
        for number in range(1, self.count + 1):
            totals[cells[number] % _SLOTS], last[cells[number] % _SLOTS] = 0.0, 0
        self.count = 0
