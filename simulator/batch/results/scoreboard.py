"""The wins of each alternative over all its pairings, seed by seed, so that any two can be compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.batch.results.statistics import Estimate, paired_share_difference, pooled_share
from simulator.batch.results.winners import wins_of
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.core.game import BOT, HUMAN, SEATS
from simulator.storage.chunk import Chunk

PLAYER = "player"  # in place of "human" and "bot", where the same players take both seats
SEEDS_A_PRODUCT = 4096  # bounds the memory of one multiplication


def scoreboards_of(scenario: Scenario) -> list[Scoreboard]:
    """One for each seat that has a choice of players, or else for the maps."""
    if scenario.is_tournament:
        return [Scoreboard(PLAYER if scenario.pairings[0].has_bot else "human", scenario.pairings)]
    keys = [key for key in scenario.varying if key != "map"] or scenario.varying
    if len(keys) == 2 and set(scenario.names("human")) == set(scenario.names("bot")):
        keys = [PLAYER]
    return [Scoreboard(key, scenario.pairings) for key in keys]


def seat_boards_of(scenario: Scenario) -> list[Scoreboard]:
    """A tournament's standings are also given for each seat."""
    seats = scenario.pairings[0].game.seats if scenario.is_tournament else ()
    return [Scoreboard(seat, scenario.pairings) for seat in seats]


class Scoreboard:
    """Only the seeds that every pairing has played are counted. Chunks must come in the order of their first match."""

    def __init__(self, key: str, pairings: Sequence[Pairing]) -> None:
        self.key = key  # "map", "human", "bot" or PLAYER
        self.seat = BOT if key == "bot" and all(each.has_bot for each in pairings) else HUMAN
        seats = {name: seat for seat, name in enumerate(SEATS)} if key == PLAYER else {key: self.seat}
        self.names = list(dict.fromkeys(each.labels[label] for label in seats for each in pairings))
        rows = {name: row for row, name in enumerate(self.names)}
        self._entries = {each: [(rows[each.labels[label]], seats[label]) for label in seats] for each in pairings}
        count = len(self.names)
        self.pairings = [0] * count  # how many each alternative plays in
        self._has_chance = [False] * count
        for pairing, entries in self._entries.items():
            for row, _ in entries:
                self.pairings[row] += 1
                self._has_chance[row] |= not pairing.is_fixed
        self._wins_so_far, self._matches_so_far = [0] * count, [0] * count

        # A pairing with nothing left to chance gives the same on every seed.
        self._fixed_to_come = {each for each in pairings if each.is_fixed and any(self._has_chance)}
        self._others = len(pairings) - len(self._fixed_to_come)
        self._fixed_wins = np.zeros((count, 1))

        self._seeds = 0  # counted so far
        self._sums, self._products = np.zeros(count), np.zeros((count, count))  # whole numbers, so they are exact
        self._open_wins: NDArray[np.int32] = np.zeros((count, 0), np.int32)  # on the seeds after those
        self._open_pairings: NDArray[np.int32] = np.zeros(0, np.int32)  # how many have played each of them

    def add(self, pairing: Pairing, chunk: Chunk) -> None:
        wins = [(row, wins_of(pairing, chunk, seat)) for row, seat in self._entries[pairing]]
        for row, won in wins:
            self._wins_so_far[row] += int(np.count_nonzero(won))
            self._matches_so_far[row] += len(won)
        if pairing in self._fixed_to_come:
            self._fixed_to_come.remove(pairing)
            for row, won in wins:
                self._fixed_wins[row] += won[0]
        elif not (pairing.is_fixed and any(self._has_chance)):
            self._add_to_open_seeds(chunk, wins)

    @property
    def is_of_players(self) -> bool:
        """Else it counts the human's wins on each map, or against each bot."""
        return self.key in (PLAYER, SEATS[self.seat])

    @property
    def seeds(self) -> int:
        self._count_whole_seeds()
        return self._seeds

    def shares_so_far(self) -> dict[str, float]:
        """Over every match that has come, for a glance."""
        rows = zip(self.names, self._wins_so_far, self._matches_so_far, strict=True)
        return {name: wins / matches for name, wins, matches in rows if matches}

    @property
    def leaves_matches_out(self) -> bool:
        """As of the last look at `seeds`. Some pairings of an interrupted run are ahead of the others."""
        return any(self.matches(row) < played for row, played in enumerate(self._matches_so_far))

    def matches(self, row: int) -> int:
        return min(self._seeds * self.pairings[row], self._matches_so_far[row])

    def share(self, row: int) -> Estimate:
        """As of the last look at `seeds`, like `lead`."""
        pairings = self.pairings[row]
        total, squares = self._sums.item(row) / pairings, self._products.item(row, row) / pairings**2
        if not self._has_chance[row]:
            return Estimate.exact(total / self._seeds)
        return pooled_share(total, squares, self._seeds, self._seeds * pairings)

    def lead(self, row: int, other: int, risk: float) -> Estimate:
        mine, theirs, product = self.pairings[row], self.pairings[other], self._products.item
        total = self._sums.item(row) / mine - self._sums.item(other) / theirs
        if not (self._has_chance[row] or self._has_chance[other]):
            return Estimate.exact(total / self._seeds)
        squares = product(row, row) / mine**2 - 2 * product(row, other) / (mine * theirs)
        squares += product(other, other) / theirs**2
        # With one pairing each, these are the seeds on which only the one won, and only the other.
        return paired_share_difference((squares + total) / 2, (squares - total) / 2, self._seeds, risk)

    def _add_to_open_seeds(self, chunk: Chunk, wins: list[tuple[int, NDArray[np.bool_]]]) -> None:
        if chunk.first > self._seeds and chunk.first > self.seeds:
            return  # some pairing has stopped, so no later seed will be whole
        span = slice(chunk.first - self._seeds, chunk.first - self._seeds + len(chunk))
        if (more := span.stop - len(self._open_pairings)) > 0:
            self._open_wins = np.pad(self._open_wins, ((0, 0), (0, more)))
            self._open_pairings = np.pad(self._open_pairings, (0, more))
        self._open_pairings[span] += 1
        for row, won in wins:
            self._open_wins[row, span] += won

    def _count_whole_seeds(self) -> None:
        whole = 0 if self._fixed_to_come else int(np.count_nonzero(self._open_pairings == self._others))
        for start in range(0, whole, SEEDS_A_PRODUCT):
            wins = self._open_wins[:, start : min(start + SEEDS_A_PRODUCT, whole)] + self._fixed_wins
            self._sums += wins.sum(axis=1)
            self._products += wins @ wins.T
        self._open_wins, self._open_pairings = self._open_wins[:, whole:], self._open_pairings[whole:]
        self._seeds += whole
