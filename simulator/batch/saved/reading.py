"""Reads a saved run: its scenarios, its chunks, and any one of its matches."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from simulator.batch.saved.rows import StoredPairing
from simulator.batch.scenarios.plan import Pairing, Scenario
from simulator.batch.work.unpacking import match_of
from simulator.core.errors import InputError, blaming
from simulator.match.match import Match
from simulator.storage.chunk import Chunk
from simulator.storage.run_file import RunFile


class SavedRun:
    def __init__(self, file: RunFile) -> None:
        self.file = file
        maps: dict[str, Any] = {}
        with blaming(file.path):
            self.stored = [StoredPairing(row, maps) for row in file.pairings]
        self.pairings = [each.pairing for each in self.stored]
        self.planned = sum(pairing.matches for pairing in self.pairings)

    @property
    def scenarios(self) -> list[Scenario]:
        groups = groupby(self.stored, lambda each: each.details.scenario_number)
        grouped = [tuple(each.pairing for each in group) for _, group in groups]
        return [Scenario(pairings[0].scenario, pairings) for pairings in grouped]

    def chunks(self, only: Pairing | None = None) -> Iterator[tuple[Pairing, Chunk]]:
        """In the order that they were played in. A gap is an error, and so is an early end to a finished run."""
        done = dict.fromkeys([only.number] if only else range(1, len(self.stored) + 1), 0)
        with blaming(self.file.path):
            for row in self.file.chunks(only.number if only else None):
                if row[0] not in done:
                    raise InputError("a chunk belongs to no pairing")
                stored = self.stored[row[0] - 1]
                if row[1] != done[row[0]]:
                    raise self._missing(stored.pairing, done[row[0]])
                chunk = stored.chunk(row)
                done[row[0]] += len(chunk)
                yield stored.pairing, chunk
            for number, count in done.items():
                if self.file.is_finished and count < self.pairings[number - 1].matches:
                    raise self._missing(self.pairings[number - 1], count)

    def match(self, number: int) -> Match:
        with blaming(self.file.path):
            holders = [each for each in self.stored if 0 <= number - each.pairing.first_match < each.pairing.matches]
            if not holders:
                raise InputError(f"there is no match {number}; this run has matches 1 to {self.planned}")
            pairing = holders[0].pairing
            index = number - pairing.first_match
            row = self.file.chunk_with(pairing.number, index)
            if row is None:
                raise InputError(f"match {number} is not in the file; --continue finishes an interrupted run")
            chunk = holders[0].chunk(row)
            with blaming(f"match {number}"):
                return match_of(pairing, chunk, index - chunk.first)

    @staticmethod
    def _missing(pairing: Pairing, index: int) -> InputError:
        return InputError(f"the chunk with match {pairing.first_match + index} is missing")


@contextmanager
def open_run(path: Path) -> Iterator[SavedRun]:
    with RunFile(path) as file:
        yield SavedRun(file)


def open_saved_match(path: Path, number: int) -> Match:
    with open_run(path) as run:
        return run.match(number)
