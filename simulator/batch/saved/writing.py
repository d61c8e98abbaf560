"""Writes a run as it goes, into a new file or one that holds a part of it."""

import os
import pickle
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO, Self

from attrs import evolve

from simulator.batch.saved.fingerprint import fingerprints
from simulator.batch.saved.growing import grown
from simulator.batch.saved.reading import SavedRun
from simulator.batch.saved.replaying import Play, check_players, fresh_starts
from simulator.batch.saved.rows import chunk_row, pairing_rows
from simulator.batch.scenarios.plan import Scenario, pairings_of
from simulator.core.errors import InputError, Note, blaming
from simulator.players.code_files import code_named_by, files_of_players
from simulator.storage.chunk import Chunk
from simulator.storage.files import is_saved_run, refuse_to_overwrite
from simulator.storage.locks import locked_beside
from simulator.storage.run_file import RunFile


class Saving:
    """Nothing is written until every new player has played, so a run that cannot start changes and leaves nothing.

    With `at_the_end`, a new file is written only when play has stopped, so that no bot can read the seed from it.
    """

    def __init__(
        self, path: Path, scenarios: Sequence[Scenario], go_on: bool, force: bool, at_the_end: bool = False
    ) -> None:
        self.scenarios = scenarios  # once the file is open, with the numbers that it gives them
        self.earlier: SavedRun | None = None  # what the file held
        self._path, self._go_on, self._force = path, go_on, force
        self._exits = ExitStack()
        self._file: RunFile | None = None
        self._has_begun = False
        self._at_the_end = at_the_end
        self._held = _HeldChunks()
        self._exits.callback(self._held.close)

    def __enter__(self) -> Self:
        if os.path.exists(self._path) and not is_saved_run(self._path):
            refuse_to_overwrite(self._path, force=True, sources=_inputs_of(self.scenarios))
        refuse_to_replace(self._path, self._force or self._go_on)
        with ExitStack() as exits:
            exits.push(self._exits)
            if self._go_on and self._path.exists():
                self._lock()
                self._file = self._exits.enter_context(RunFile(self._path, is_writer=True))
                self.earlier = SavedRun(self._file)
                self.scenarios = grown(self.earlier, self.scenarios)
                self._at_the_end = False
            elif self._at_the_end:
                self._lock()
            self._pairings = pairings_of(self.scenarios)
            self._digests = fingerprints(self._pairings)
            exits.pop_all()
        self.counts = dict(self.earlier.counts) if self.earlier else {}  # of the matches in the file, by pairing
        # Only flags name outside players, so the first scenario has them all.
        outside = [each for each in self.scenarios[0].pairings if each.has_external_player]
        self._untried = {player for each in outside for player in enumerate(each.players)}
        self._untried -= {
            player for each in outside if self.counts.get(each.number) for player in enumerate(each.players)
        }
        return self

    def __exit__(self, error_type: object, *error: object) -> None:
        with self._exits:
            if self._held.count and (error_type is KeyboardInterrupt or self._at_the_end):
                self._write_held()

    @property
    def has_file(self) -> bool:
        """False while an old file that is to be replaced is still there."""
        return self._file is not None

    def check_players(self, play: Play, note: Note) -> str | None:
        assert self.earlier is not None
        changed = {
            number
            for number, stored in enumerate(self.earlier.stored, 1)
            if [player.code for player in stored.details.players] != self._digests[number]
        }
        return check_players(self.earlier, self._pairings, changed, play, note)

    def fresh_starts(self, play: Play) -> set[tuple[int, int]]:
        return fresh_starts(self.earlier, self._pairings, play) if self.earlier else set()

    def add(self, chunk: Chunk) -> None:
        if self._untried:
            self._untried -= set(enumerate(self._pairings[chunk.pairing - 1].players))
        if self._untried or self._at_the_end:
            self._held.add(chunk)
        else:
            self._write_held(chunk)

    def finish(self) -> None:
        """A pairing that stopped once it was clear is recorded with the matches that it has."""
        file = self._write_held() if self._held.count or not self._file else self._file
        played = {each: each.shortened(self.counts[each.number]) for each in self._pairings}
        scenarios = [evolve(each, pairings=tuple(map(played.__getitem__, each.pairings))) for each in self.scenarios]
        file.set_pairings(*pairing_rows(scenarios, self._digests), is_finished=True)

    def _write_held(self, *more: Chunk) -> RunFile:
        held = chain(self._held.take(), more)
        if self._file is None:
            if not self._at_the_end:
                refuse_to_replace(self._path, self._force)
                self._lock()
            RunFile.create(self._path, *pairing_rows(self.scenarios, self._digests))
            self._file = self._exits.enter_context(RunFile(self._path, is_writer=True))
        elif not self._has_begun:
            self._file.set_pairings(*pairing_rows(self.scenarios, self._digests), is_finished=False)
        self._has_begun = True
        for chunk in held:
            self._file.add_chunk(*chunk_row(chunk, self._pairings[chunk.pairing - 1].game))
            self.counts[chunk.pairing] = chunk.first + len(chunk)
        return self._file

    def _lock(self) -> None:
        with blaming(self._path):
            self._exits.enter_context(locked_beside(self._path, "writing this run"))


def refuse_to_replace(path: Path, may_exist: bool) -> None:
    refuse_to_overwrite(path, force=True)
    if path.exists() and not may_exist:
        cause = "the file exists; give --continue to go on with its run, or --force to replace it"
        raise InputError(cause, source=str(path))


def _inputs_of(scenarios: Sequence[Scenario]) -> Iterator[str]:
    yield from (file for each in scenarios for file in each.files)
    pairings = pairings_of(scenarios)
    yield from {each.map.arguments[1] for each in pairings if each.map.arguments}
    for spec in {spec for each in pairings for spec in each.players}:
        yield from (*files_of_players(spec.argument()), *spec.command_line, *code_named_by(spec.command_line))


class _HeldChunks:
    """They wait in a file that has no name."""

    def __init__(self) -> None:
        self.count = 0
        self._file: IO[bytes] | None = None

    def add(self, chunk: Chunk) -> None:
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        pickle.dump(chunk, self._file)
        self.count += 1

    def take(self) -> Iterator[Chunk]:
        """No more are added afterwards."""
        count, self.count, file = self.count, 0, self._file
        if not (file and count):
            return iter(())
        file.seek(0)
        return (pickle.load(file) for _ in range(count))

    def close(self) -> None:
        if self._file:
            self._file.close()
