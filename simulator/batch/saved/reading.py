"""Reads a saved run: its scenarios, its chunks, and any one of its matches."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from attrs import asdict

from simulator.batch.saved.rows import ScenarioRecord, StoredPairing
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.batch.work.unpacking import match_of
from simulator.core.errors import InputError, blaming
from simulator.match.match import Match
from simulator.storage.chunk import Chunk
from simulator.storage.run_file import RunFile


class SavedRun:
    def __init__(self, file: RunFile) -> None:
        self.file = file
        shared: dict[object, Any] = {}
        with blaming(file.path):
            self.stored = [StoredPairing(row, shared) for row in file.pairings]
        self.pairings = [each.pairing for each in self.stored]
        self.planned = sum(pairing.matches for pairing in self.pairings)

    @property
    def last_number(self) -> int:
        """Pairings that stopped once clear leave gaps in the numbers below it."""
        return max((pairing.match_number(pairing.matches - 1) for pairing in self.pairings), default=0)

    @cached_property
    def scenarios(self) -> list[Scenario]:
        in_order = sorted(self.stored, key=lambda each: each.details.position or each.pairing.number)
        scenarios = []
        for _, group in groupby(in_order, lambda each: each.details.scenario_number):
            first, *rest = group
            pairings = tuple(each.pairing for each in (first, *rest))
            record = asdict(first.details.scenario or ScenarioRecord(), recurse=False)
            scenarios.append(Scenario(pairings[0].scenario, pairings, **record))
        return scenarios

    @cached_property
    def cuts(self) -> list[tuple[int, int, int]]:
        """Each chunk's pairing, first match and count, in the order of the first match.

        A gap is an error, and so is an early end to a finished run.
        """
        with blaming(self.file.path):
            cuts, done = self.file.cuts(), dict.fromkeys(range(1, len(self.stored) + 1), 0)
            for number, first, count in cuts:
                if number not in done or type(count) is not int:
                    raise InputError("a chunk belongs to no pairing")
                if first != done[number]:
                    raise self._missing(number, done[number])
                done[number] += count
            for number, count in done.items():
                if self.file.is_finished and count < self.pairings[number - 1].matches:
                    raise self._missing(number, count)
        return cuts

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many matches the file holds of each pairing, by its number."""
        ends = {number: first + count for number, first, count in self.cuts}
        return {pairing.number: ends.get(pairing.number, 0) for pairing in self.pairings}

    def chunks(self) -> Iterator[tuple[Pairing, Chunk]]:
        """In the order of their first match in the pairing, which is the one that `Results` takes them in."""
        for number, first, _ in self.cuts:
            yield self.pairings[number - 1], self.chunk_at(number, first)

    def chunks_by_number(self) -> Iterator[tuple[Pairing, Chunk]]:
        """In the order of the matches' numbers in the run."""
        for number, first, _ in sorted(self.cuts, key=lambda cut: self.pairings[cut[0] - 1].match_number(cut[1])):
            yield self.pairings[number - 1], self.chunk_at(number, first)

    def chunk_at(self, number: int, index: int) -> Chunk:
        """The chunk that has this match of this pairing."""
        with blaming(self.file.path):
            stored, row = self.stored[number - 1], self.file.chunk_with(number, index)
            if row is None:
                match = stored.pairing.match_number(index)
                raise InputError(f"match {match} is not in the file; --continue finishes an interrupted run")
            return stored.chunk(row)

    def place_of(self, number: int) -> tuple[Pairing, int]:
        """A match's pairing, and its index there."""
        for pairing in self.pairings:
            if (index := pairing.index_of(number)) is not None:
                return pairing, index
        gaps = ", with gaps that `simulator list` shows" if self.last_number > self.planned else ""
        raise InputError(f"there is no match {number}; this run has matches 1 to {self.last_number}{gaps}")

    def match(self, number: int) -> Match:
        with blaming(self.file.path):
            pairing, index = self.place_of(number)
            chunk = self.chunk_at(pairing.number, index)
            with blaming(f"match {number}"):
                return match_of(pairing, chunk, index - chunk.first)

    def turns_of(self, number: int) -> int:
        """A match's length as it was saved, without a fold."""
        with blaming(self.file.path):
            pairing, index = self.place_of(number)
            chunk = self.chunk_at(pairing.number, index)
            return int(chunk.lengths[index - chunk.first])

    def _missing(self, number: int, index: int) -> InputError:
        return InputError(f"the chunk with match {self.pairings[number - 1].match_number(index)} is missing")


@contextmanager
def open_run(path: Path) -> Iterator[SavedRun]:
    with RunFile(path) as file:
        yield SavedRun(file)


def open_saved_match(path: Path, number: int) -> Match:
    with open_run(path) as run:
        return run.match(number)
