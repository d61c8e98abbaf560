"""Compares pairings that differ in one thing, match by match, since match i has the same seed in both."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from attrs import define, frozen
from numpy.typing import NDArray

from simulator.batch.results.sequential import ConfidenceSequence, Verdict
from simulator.batch.results.statistics import RISK, Estimate, mean_difference, paired_share_difference
from simulator.batch.results.winners import wins_of
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.core.game import BOT, HUMAN, SEATS, Json
from simulator.storage.chunk import Chunk, Numbers

MOST_COMPARED_IN_FULL = 4  # more alternatives than this are each compared with the first


@frozen
class _Scores:
    """What a comparison needs of a chunk."""

    first: int
    wins: dict[int, NDArray[np.bool_]]  # by seat
    lengths: Numbers
    is_fixed: bool  # so any one of its matches stands for every seed

    @property
    def end(self) -> int:
        return self.first + len(self.lengths)

    def between(self, start: int, end: int, seat: int) -> tuple[NDArray[np.bool_], Numbers]:
        span = slice(1) if self.is_fixed else slice(start - self.first, end - self.first)
        return self.wins[seat][span], self.lengths[span]


@define(eq=False)
class Comparison:
    """`second` minus `first`."""

    key: str  # what differs: "map", "human" or "bot"
    first: Pairing
    second: Pairing
    margin: float | None = None  # in points. With one, it takes no more matches once it has a verdict
    sequence_risk: float = RISK
    verdict: Verdict = "open"
    matches: int = 0
    gains: int = 0
    losses: int = 0
    turns: int = 0
    squared_turns: int = 0

    @property
    def seat(self) -> int:
        """Whose wins are counted. Verdicts stand side by side, so there an absent bot counts as one that never wins."""
        has_two_bots = self.first.has_bot and self.second.has_bot
        return BOT if self.key == "bot" and (has_two_bots or self.margin is not None) else HUMAN

    @property
    def is_fixed(self) -> bool:
        return self.first.is_fixed and self.second.is_fixed

    def wins(self, risk: float = RISK) -> Estimate:
        """With a margin, the interval is the one that the verdict came from."""
        if self.is_fixed:
            return Estimate.exact((self.gains - self.losses) / self.matches)
        if self.margin is not None:
            return self._sequence().estimate()
        return paired_share_difference(self.gains, self.losses, self.matches, risk)

    def length(self, risk: float = RISK) -> Estimate | None:
        """The interval of a mean does not hold where the results chose when to stop."""
        if self.is_fixed:
            return Estimate.exact(self.turns / self.matches)
        return mean_difference(self.turns, self.squared_turns, self.matches, risk) if self.margin is None else None

    def add(self, first: _Scores, second: _Scores) -> None:
        """Count the seeds that both have, and that were not counted yet."""
        end = min((each.end for each in (first, second) if not each.is_fixed), default=1)
        if end <= self.matches or self.verdict != "open":
            return
        won_first, first_lengths = first.between(self.matches, end, self.seat)
        won_second, second_lengths = second.between(self.matches, end, self.seat)
        self.matches = end
        self.gains += int(np.count_nonzero(won_second > won_first))
        self.losses += int(np.count_nonzero(won_first > won_second))
        longer = np.subtract(second_lengths, first_lengths, dtype=np.int64)
        self.turns += int(longer.sum())
        self.squared_turns += int(longer @ longer)
        if self.margin is not None and self.is_fixed:
            self.verdict = "better" if self.gains else "worse" if self.losses else "same"
        elif self.margin is not None:
            self.verdict = self._sequence().verdict(self.margin / 100)

    def as_json(self) -> Json:
        estimates = {f"{SEATS[self.seat]}_wins": self.wins(), "turns": self.length()}
        rounded = {
            name: each and [round(x, 9) for x in (each.value, each.low, each.high)] for name, each in estimates.items()
        }
        return {self.key: self.first.labels[self.key], **rounded}

    def _sequence(self) -> ConfidenceSequence:
        return ConfidenceSequence(self.gains, self.losses, self.matches, self.sequence_risk)


class Comparisons:
    """Those of one scenario.

    Chunks come in the order of their first match. So however they were cut, a chunk can share seeds only with the
    latest of another pairing, and no other is kept.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.all = [] if scenario.is_tournament else list(_comparisons(scenario))
        self._of: dict[Pairing, list[Comparison]] = defaultdict(list)
        for comparison in self.all:
            self._of[comparison.first].append(comparison)
            self._of[comparison.second].append(comparison)
        self._latest: dict[Pairing, _Scores] = {}

    def add(self, pairing: Pairing, chunk: Chunk) -> list[Pairing]:
        """Gives the pairings whose last open comparison this chunk has decided."""
        if not (undecided := [each for each in self._of.get(pairing, ()) if each.verdict == "open"]):
            return []
        wins = {seat: wins_of(pairing, chunk, seat) for seat in {each.seat for each in undecided}}
        self._latest[pairing] = _Scores(chunk.first, wins, chunk.lengths, pairing.is_fixed)
        for each in undecided:
            if each.first in self._latest and each.second in self._latest:
                each.add(self._latest[each.first], self._latest[each.second])
        decided = {side for each in undecided if each.verdict != "open" for side in (each.first, each.second)}
        return [side for side in decided if all(each.verdict != "open" for each in self._of[side])]


def _comparisons(scenario: Scenario) -> Iterator[Comparison]:
    """With a margin, a pairing has one verdict: for its bot, or else its human, or for its map if no player varies."""
    keys, margin = scenario.varying, scenario.margin
    if margin is not None:
        keys = [key for key in keys if key != "map"] or keys
    pairings = list(scenario.pairings)
    for key in keys:
        alike = defaultdict(list)
        for pairing in pairings:
            alike[*(label for other, label in pairing.labels.items() if other != key)].append(pairing)
        for group in alike.values():
            in_full = len(group) <= MOST_COMPARED_IN_FULL and margin is None
            for first, second in combinations(group, 2) if in_full else ((group[0], each) for each in group[1:]):
                yield Comparison(key, first, second, margin)
        if margin is not None:
            pairings = [group[0] for group in alike.values()]
