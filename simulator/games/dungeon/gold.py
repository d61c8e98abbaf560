"""The set of gold that has been picked up, as a value: one bit for each piece on the board."""

from attrs import frozen

from simulator.core.primitives import replaced


@frozen
class Taken:
    words: tuple[int, int, int, int, int, int, int, int] = (0, 0, 0, 0, 0, 0, 0, 0)

    def holds(self, number: int) -> bool:
        return self.words[number >> 6] >> (number & 63) & 1 == 1

    def including(self, number: int) -> "Taken":
        return Taken(replaced(self.words, number >> 6, self.words[number >> 6] | 1 << (number & 63)))
