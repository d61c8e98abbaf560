"""Writes a run as it goes, and goes on with one that was interrupted."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Self

from attrs import fields

from simulator.batch.saved.fingerprint import fingerprint
from simulator.batch.saved.reading import SavedRun
from simulator.batch.saved.rows import PAIRING_KEYS, Details, StoredPairing, chunk_row, pairing_row
from simulator.batch.scenarios.plan import ChunkRequest, Scenario, pairings_of
from simulator.batch.work.kernels import player_modules
from simulator.core.errors import InputError, blaming, quoted
from simulator.storage.chunk import Chunk
from simulator.storage.files import refuse_to_overwrite
from simulator.storage.locks import locked_beside
from simulator.storage.run_file import Row, RunFile


class Saving:
    """The file is made once every player has played, so a run that cannot start replaces and leaves nothing."""

    def __init__(self, path: Path, scenarios: Sequence[Scenario], go_on: bool, force: bool) -> None:
        self._path, self._go_on, self._force = path, go_on, force
        self._pairings = pairings_of(scenarios)
        self._missing = sum(pairing.matches for pairing in self._pairings)
        digest = cache(fingerprint)
        self._rows = [
            pairing_row(
                each, number, [digest(spec, tuple(player_modules(each)), each.turn_timeout) for spec in each.players]
            )
            for number, scenario in enumerate(scenarios, 1)
            for each in scenario.pairings
        ]
        self._exits = ExitStack()
        self._file: RunFile | None = None
        self._held: list[Chunk] = []
        # Only flags name outside players, so the first scenario has them all.
        self._untried = {each.number for each in scenarios[0].pairings if each.has_external_player}

    def __enter__(self) -> Self:
        self._refuse_to_overwrite(self._force or self._go_on)
        return self

    def __exit__(self, error_type: object, *error: object) -> None:
        with self._exits:
            if error_type is KeyboardInterrupt and self._held:
                self._write_held()
            if self._file and not self._missing and not self._file.is_finished:
                self._file.finish()

    def earlier_chunks(self, requests: Iterator[ChunkRequest]) -> Iterator[Chunk]:
        """The chunks that the file already holds. Their requests are used up."""
        if not (self._go_on and self._path.exists()):
            return
        self._lock()
        self._file = self._exits.enter_context(RunFile(self._path, is_writer=True))
        saved = SavedRun(self._file)
        if difference := _first_difference(saved, self._file.pairings, self._rows):
            raise self._other_run(difference)
        for _, chunk in saved.chunks():
            request, cut = next(requests, None), (chunk.pairing, chunk.first, len(chunk))
            if not request or (request.pairing.number, request.first, request.count) != cut:
                raise self._other_run("its work was cut into other chunks")
            self._missing -= len(chunk)
            yield chunk

    def add(self, chunk: Chunk) -> None:
        self._held.append(chunk)
        self._untried.discard(chunk.pairing)
        if self._file or not self._untried:
            self._write_held()

    def _write_held(self) -> None:
        held, self._held = self._held, []
        if self._file is None:
            self._refuse_to_overwrite(self._force)
            self._lock()
            RunFile.create(self._path, self._rows)
            self._file = self._exits.enter_context(RunFile(self._path, is_writer=True))
        for chunk in held:
            self._file.add_chunk(chunk_row(chunk, self._pairings[chunk.pairing - 1].game))
            self._missing -= len(chunk)

    def _lock(self) -> None:
        with blaming(self._path):
            self._exits.enter_context(locked_beside(self._path, "writing this run"))

    def _refuse_to_overwrite(self, may_exist: bool) -> None:
        refuse_to_overwrite(self._path, force=True)
        if self._path.exists() and not may_exist:
            cause = "the file exists; give --continue to go on with its run, or --force to replace it"
            raise InputError(cause, source=str(self._path))

    def _other_run(self, difference: str) -> InputError:
        return InputError(f"the file holds a different run: {difference}", source=str(self._path))


def _first_difference(saved: SavedRun, stored: Sequence[Row], wanted: Sequence[Row]) -> str | None:
    if len(stored) != len(wanted):
        return f"it has {len(stored)} pairings, not {len(wanted)}"
    for old, new in zip(stored, wanted, strict=True):
        for key, was, now in zip(PAIRING_KEYS, old, new, strict=False):
            if was != now:
                return f"its {key} is {quoted(was)}, not {quoted(now)}"
        if old != new:
            was, now = saved.stored[old[0] - 1].details, StoredPairing(new, {}).details
            key = next(
                (field.name for field in fields(Details) if getattr(was, field.name) != getattr(now, field.name)), ""
            )
            what = {"map": "the map has", "players": "the rules, a player's code or the turn timeout have"}
            return f"in pairing {old[0]}, {what.get(key, 'the game has')} changed"
    return None
