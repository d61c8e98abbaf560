"""Reads a replay while another process writes it."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from simulator.core.errors import InputError, blaming
from simulator.core.game import BOT, HUMAN
from simulator.core.text import printable
from simulator.match.match import Entry, Match, Played, Undone
from simulator.match.reading import read_header, read_on
from simulator.match.transcript import opening_lines, title, turn_lines, verdict
from simulator.storage.replay_file import ReplayReader

POLL_SECONDS = 0.1
PATIENCE_SECONDS = 5  # for the file of a game that was started at the same time
COMPARED_BYTES = 512


class Follower:
    """It takes no lock and writes nothing, so the game never notices it. A half-written line waits for its rest."""

    def __init__(self, path: Path) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _has_begun(path) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        self._reader = ReplayReader(path)
        with blaming(path):
            if path.exists() and not path.is_file():
                raise InputError("only a regular file can be followed")
            self.reading = read_header(self._reader, iter(self._reader))
            self._ends = self._read_ends()

    @property
    def is_done(self) -> bool:
        return self.reading.is_closed or self.reading.fault is not None

    def catch_up(self) -> None:
        for _ in self.new_entries():
            pass

    def new_entries(self) -> Iterator[tuple[Match, Entry]]:
        """Each entry that the file has gained, after the match that it was applied to."""
        if self.is_done:
            return
        try:
            with blaming(self.reading.path):
                if self._read_ends() != self._ends:
                    raise InputError("the file was replaced while it was followed")
                for before, entry, _ in read_on(self.reading, iter(self._reader)):
                    yield before, entry
                self._ends = self._read_ends()
        except InputError as error:
            self.reading.damage = error

    def _read_ends(self) -> tuple[bytes, bytes]:
        """The first and the last bytes of what has been folded. Appending leaves them as they are."""
        size = self._reader.whole_bytes
        count = min(size, COMPARED_BYTES)
        with self.reading.path.open("rb") as file:
            first = file.read(count)
            file.seek(size - count)
            return first, file.read(count)


def followed_transcript(follower: Follower, seat: int | None) -> Iterator[list[str]]:
    """The lines of each entry as it comes, with those that are later undone, until the game ends."""
    reading = follower.reading
    yield ([title(reading.match)] if seat is None else []) + opening_lines(reading.match, seat or HUMAN)
    while True:
        for before, entry in follower.new_entries():
            if isinstance(entry, Played) and (step := reading.match.timeline.latest):
                yield turn_lines(reading.match, step, seat)
            elif isinstance(entry, Undone):
                command = "a turn" if seat == BOT else printable(before.timeline.moves[entry.turn].command)
                yield [f"Undo: took back {command}" + ("." if seat is not None else f", to turn {entry.turn}.")]
        if follower.is_done:
            break
        time.sleep(POLL_SECONDS)
    if seat is None and not reading.fault:
        yield [f"Outcome: {verdict(reading.match)}"]


def _has_begun(path: Path) -> bool:
    """Whether waiting can change nothing."""
    return os.path.exists(path) and (not path.is_file() or path.stat().st_size > 0)
