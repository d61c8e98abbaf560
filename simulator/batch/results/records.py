"""A tournament's forfeits, draws and cross-table."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from attrs import define, field, frozen

from simulator.batch.results.scoreboard import Scoreboard
from simulator.batch.results.winners import winner_of
from simulator.batch.scenarios.plan import Pairing
from simulator.core.game import BOT, FORFEIT_CODE, HUMAN, NO_SEAT
from simulator.storage.chunk import Chunk, Numbers


@define
class Wins:
    wins: int = 0
    matches: int = 0

    @property
    def share(self) -> float:
        return self.wins / self.matches


@define
class Record:
    """What one entrant's matches came to."""

    forfeits: int = 0
    draws: int = 0
    against: dict[str, Wins] = field(factory=lambda: defaultdict(Wins))  # by rival, over both seats and all maps
    on: dict[str, Wins] = field(factory=lambda: defaultdict(Wins))  # by map


Endings = Counter[tuple[int, int]]  # matches, by their outcome and the seat that forfeited


@frozen
class _Stretch:
    """What the records need of a chunk."""

    first: int
    outcomes: Numbers
    forfeiters: dict[int, int]  # by offset

    def endings_before(self, seeds: int) -> Endings:
        counts = np.bincount(self.outcomes[: max(seeds - self.first, 0)]).tolist()
        endings = Counter({(code, NO_SEAT): count for code, count in enumerate(counts) if code != FORFEIT_CODE})
        return endings + Counter(
            (FORFEIT_CODE, seat) for at, seat in self.forfeiters.items() if self.first + at < seeds
        )


class Records:
    """They count the seeds that the board counts, so that all the figures of an interrupted tournament agree."""

    def __init__(self, board: Scoreboard, pairings: Sequence[Pairing]) -> None:
        self._board = board
        self._counted: dict[Pairing, Endings] = defaultdict(Counter)
        self._waiting: dict[Pairing, list[_Stretch]] = {each: [] for each in pairings}  # until all have their seeds

    def add(self, pairing: Pairing, chunk: Chunk) -> None:
        waiting, seeds = self._waiting[pairing], self._board.seeds
        forfeiters = {each.offset: each.seat for each in chunk.incidents if each.forfeit}
        waiting.append(_Stretch(chunk.first, chunk.outcomes.copy(), forfeiters))
        while waiting and waiting[0].first + len(waiting[0].outcomes) <= seeds:
            self._counted[pairing] += waiting.pop(0).endings_before(seeds)

    def by_entrant(self) -> dict[str, Record]:
        records: dict[str, Record] = defaultdict(Record)
        seeds = self._board.seeds
        for pairing, waiting in self._waiting.items():
            endings = sum((each.endings_before(seeds) for each in waiting), self._counted[pairing])
            for seat in (HUMAN, BOT) if pairing.has_bot else (HUMAN,):
                _enter(records[pairing.players[seat].label], pairing, seat, endings)
        return records


def _enter(record: Record, pairing: Pairing, seat: int, endings: Endings) -> None:
    game, rival = pairing.game, [record.against[pairing.players[1 - seat].label]] if pairing.has_bot else []
    for (outcome, forfeiter), matches in endings.items():
        is_decided = outcome == FORFEIT_CODE or (outcome in game.endings and game.losers[outcome] != NO_SEAT)
        record.forfeits += matches * (forfeiter == seat)
        record.draws += matches * (not is_decided)
        for each in (record.on[pairing.map.label], *rival):
            each.wins += matches * (winner_of(pairing, outcome, forfeiter) == seat)
            each.matches += matches
