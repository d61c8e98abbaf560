"""All that a run has come to so far."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb

from simulator.batch.results.comparisons import Comparison, Comparisons
from simulator.batch.results.records import Records
from simulator.batch.results.scoreboard import Scoreboard, scoreboards_of, seat_boards_of
from simulator.batch.results.statistics import RISK
from simulator.batch.results.tally import Tally
from simulator.batch.scenarios.plan import Pairing, Scenario, pairings_of
from simulator.core.game import Json
from simulator.storage.chunk import Chunk

ANSWERS_RISK = 0.04  # of `RISK`; the rest is for the verdicts in the detail


class Results:
    """A scenario's chunks must come in the order of their first match."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self.scenarios = scenarios
        self.tallies = [Tally(pairing) for pairing in pairings_of(scenarios)]
        self.matches = 0
        self.latest_scenario = scenarios[0]
        self._scenario_of = {pairing.number: scenario for scenario in scenarios for pairing in scenario.pairings}
        self._comparisons = {scenario: Comparisons(scenario) for scenario in scenarios}
        self._scoreboards = {scenario: scoreboards_of(scenario) for scenario in scenarios}
        self._seat_boards = {scenario: seat_boards_of(scenario) for scenario in scenarios}
        self.records = {
            each: Records(self._scoreboards[each][0], each.pairings) for each in scenarios if each.is_tournament
        }

        # The risk is shared out among all the verdicts of the run, so that they hold together (Bonferroni).
        comparisons = [each for group in self._comparisons.values() for each in group.all]
        self.deciding = [each for each in comparisons if each.margin is not None]
        for comparison in self.deciding:
            comparison.sequence_risk = RISK / len(self.deciding)
        pairs = sum(comb(len(board.names), 2) for boards in self._scoreboards.values() for board in boards)
        self.answer_risk = ANSWERS_RISK / max(pairs, 1)
        self.detail_risk = (RISK - ANSWERS_RISK) / max(2 * len(comparisons), 1)

    @property
    def turns(self) -> int:
        return sum(tally.turns for tally in self.tallies)

    @property
    def planned(self) -> int:
        """A pairing that was stopped once clear counts with the matches that it played."""
        return self.matches + sum(tally.missing for tally in self.tallies)

    @property
    def passed(self) -> bool:
        return all(tally.passed for tally in self.tallies)

    def add(self, chunk: Chunk) -> None:
        tally = self.tallies[chunk.pairing - 1]
        scenario = self.latest_scenario = self._scenario_of[chunk.pairing]
        self.matches += len(chunk)
        tally.add(chunk)
        for scoreboard in (*self._scoreboards[scenario], *self._seat_boards[scenario]):
            scoreboard.add(tally.pairing, chunk)
        if scenario.is_tournament:
            self.records[scenario].add(tally.pairing, chunk)
        for pairing in self._comparisons[scenario].add(tally.pairing, chunk):
            self.tally_of(pairing).is_clear = True

    def needs(self, pairing: Pairing) -> bool:
        """Once this is false, it stays so."""
        return not self.tally_of(pairing).is_complete

    def tally_of(self, pairing: Pairing) -> Tally:
        return self.tallies[pairing.number - 1]

    def tallies_of(self, scenario: Scenario) -> list[Tally]:
        """Those that have a match to show."""
        return [tally for tally in map(self.tally_of, scenario.pairings) if tally.matches]

    def scoreboards_of(self, scenario: Scenario) -> list[Scoreboard]:
        return self._scoreboards[scenario]

    def seat_boards_of(self, scenario: Scenario) -> list[Scoreboard]:
        return self._seat_boards[scenario]

    def comparisons_of(self, scenario: Scenario) -> list[Comparison]:
        """One match by itself says nothing about chance."""
        return [each for each in self._comparisons[scenario].all if each.matches > (0 if each.is_fixed else 1)]

    def as_json(self) -> list[Json]:
        rows = []
        verdicts = {each.second: {"verdict": each.verdict} for each in self.deciding}
        for scenario in self.scenarios:
            minus = defaultdict(list)
            for comparison in self.comparisons_of(scenario):
                minus[comparison.second].append(comparison.as_json())
            skipped = {"skipped": [each.as_skipped() for each in scenario.skipped]} if scenario.skipped else {}
            for tally in self.tallies_of(scenario):
                pairing = tally.pairing
                rows.append({**tally.as_json(), "minus": minus[pairing], **verdicts.get(pairing, {}), **skipped})
        return rows
