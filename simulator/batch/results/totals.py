"""All that a run has come to so far."""

from collections.abc import Sequence

from simulator.batch.results.comparisons import Comparison, Comparisons
from simulator.batch.results.tally import Tally
from simulator.batch.scenarios.plan import Scenario, pairings_of
from simulator.core.game import Json
from simulator.storage.chunk import Chunk


class Results:
    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self.scenarios = scenarios
        self.tallies = [Tally(pairing) for pairing in pairings_of(scenarios)]
        self.planned = sum(tally.pairing.matches for tally in self.tallies)
        self.matches = 0
        self._comparisons: dict[int, Comparisons] = {}  # by the number of each pairing that they concern
        for scenario in scenarios:
            self._comparisons |= dict.fromkeys(
                [each.number for each in scenario.pairings], Comparisons(scenario.pairings)
            )

    @property
    def turns(self) -> int:
        return sum(tally.turns for tally in self.tallies)

    @property
    def passed(self) -> bool:
        return all(tally.passed for tally in self.tallies)

    def add(self, chunk: Chunk) -> None:
        self.matches += len(chunk)
        self.tallies[chunk.pairing - 1].add(chunk)
        self._comparisons[chunk.pairing].add(chunk)

    def tallies_of(self, scenario: Scenario) -> list[Tally]:
        """Those that have a match to show."""
        return [tally for pairing in scenario.pairings if (tally := self.tallies[pairing.number - 1]).matches]

    def comparisons_of(self, scenario: Scenario) -> list[Comparison]:
        """One match by itself says nothing about chance."""
        return [each for each in self._comparisons[scenario.pairings[0].number].all if each.matches > 1]

    def as_json(self) -> list[Json]:
        rows = []
        for scenario in self.scenarios:
            comparisons = self.comparisons_of(scenario)
            skipped = {"skipped": [each.as_skipped() for each in scenario.skipped]} if scenario.skipped else {}
            for tally in self.tallies_of(scenario):
                minus = [each.as_json() for each in comparisons if each.second is tally.pairing]
                rows.append({**tally.as_json(), "minus": minus, **skipped})
        return rows
