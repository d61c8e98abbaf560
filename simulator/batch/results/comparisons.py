"""Compares pairings that differ in one thing, match by match, since match i has the same seed in both."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from attrs import define, evolve
from numpy.typing import NDArray

from simulator.batch.results.statistics import Estimate, mean_difference, paired_share_difference
from simulator.batch.results.winners import winners_of
from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import BOT, HUMAN, SEATS, Json
from simulator.storage.chunk import Chunk, Numbers

MOST_COMPARED_IN_FULL = 4  # more alternatives than this are each compared with the first


@define(eq=False)
class Comparison:
    """`second` minus `first`."""

    key: str  # what differs: "map", "human" or "bot"
    first: Pairing
    second: Pairing
    matches: int = 0
    gains: int = 0
    losses: int = 0
    turns: int = 0
    squared_turns: int = 0

    @property
    def seat(self) -> int:
        """Whose wins are counted."""
        return BOT if self.key == "bot" and self.first.has_bot and self.second.has_bot else HUMAN

    @property
    def wins(self) -> Estimate:
        return paired_share_difference(self.gains, self.losses, self.matches)

    @property
    def length(self) -> Estimate | None:
        return mean_difference(self.turns, self.squared_turns, self.matches)

    def add(self, first: Chunk, second: Chunk) -> None:
        won_first, won_second = wins_of(self.first, first, self.seat), wins_of(self.second, second, self.seat)
        self.matches += len(first)
        self.gains += int(np.count_nonzero(won_second & ~won_first))
        self.losses += int(np.count_nonzero(won_first & ~won_second))
        longer = second.lengths.astype(np.int64) - first.lengths
        self.turns += int(longer.sum())
        self.squared_turns += int((longer * longer).sum())

    def as_json(self) -> Json:
        estimates = {f"{SEATS[self.seat]}_wins": self.wins, "turns": self.length}
        rounded = {
            name: each and [round(x, 9) for x in (each.value, each.low, each.high)] for name, each in estimates.items()
        }
        return {self.key: self.first.labels[self.key], **rounded}


def wins_of(pairing: Pairing, chunk: Chunk, seat: int) -> NDArray[np.bool_]:
    wins: NDArray[np.bool_] = winners_of(pairing, chunk) == seat
    return wins


class Comparisons:
    """Those of one scenario. Chunks arrive in rounds, so only each pairing's latest is kept."""

    def __init__(self, pairings: Sequence[Pairing]) -> None:
        self.all: list[Comparison] = []
        for key in ("bot", "human", "map"):
            alike = defaultdict(list)
            for pairing in pairings:
                alike[pairing.matches, *(label for other, label in pairing.labels.items() if other != key)].append(
                    pairing
                )
            for group in alike.values():
                pairs = combinations(group, 2)
                few = len(group) <= MOST_COMPARED_IN_FULL
                self.all += [
                    Comparison(key, *pair) for pair in (pairs if few else ((group[0], each) for each in group[1:]))
                ]
        self._by_second = defaultdict(list)
        for comparison in self.all:
            self._by_second[comparison.second.number].append(comparison)
        self._firsts = {comparison.first.number for comparison in self.all}
        self._latest: dict[int, Chunk] = {}

    def add(self, chunk: Chunk) -> None:
        for comparison in self._by_second[chunk.pairing]:
            comparison.add(self._latest[comparison.first.number], chunk)
        if chunk.pairing in self._firsts:
            empty: Numbers = np.zeros(0, np.int64)
            self._latest[chunk.pairing] = evolve(chunk, seeds=empty, deals=empty, columns=empty, events=None)
