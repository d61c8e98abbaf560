"""A replay on disk: read a line at a time, and only ever appended to."""

import codecs
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec.json

from simulator.core import limits
from simulator.core.errors import InputError, blaming
from simulator.core.game import Json
from simulator.storage.files import decode, open_afresh, open_locked
from simulator.storage.replay_format import encode_line

_parse: Callable[[bytes], Json | None] = msgspec.json.Decoder(dict).decode


class ReplayReader:
    """Gives each entry with the number of its line. A last line that was cut short is left out, and noted.

    Going through it again gives what the file has gained since.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn_line: int | None = None
        self.whole_bytes = 0  # the length of the file without its torn line
        self._whole_lines = 0

    def __iter__(self) -> Iterator[tuple[int, Json]]:
        with self.path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limits.REPLAY_BYTES:
                raise InputError(f"the file is over the limit of {limits.REPLAY_BYTES >> 30} GiB")
            if self.whole_bytes:
                file.seek(self.whole_bytes)
            number, self.torn_line = self._whole_lines, None
            while line := file.readline(limits.LINE_BYTES + 1):
                number += 1
                if len(line) > limits.LINE_BYTES:
                    raise InputError(f"the line is over the limit of {limits.LINE_BYTES >> 20} MiB", number)
                try:
                    entry = _parse(line)
                except ValueError, RecursionError:
                    entry = self._second_look(line, number)
                if self.torn_line:
                    return
                self.whole_bytes, self._whole_lines = self.whole_bytes + len(line), number
                if entry is not None:
                    yield number, entry

    def _second_look(self, line: bytes, number: int) -> Json | None:
        bare = line.removeprefix(codecs.BOM_UTF8).strip()
        try:
            return _parse(bare) if bare else None
        except RecursionError:
            raise InputError("the line is nested too deeply", number) from None
        except ValueError as error:
            if not line.endswith(b"\n") and (number > 1 or bare.startswith(b"{")):
                self.torn_line = number
                return None
            decode(line, number)
            what = "this is no replay: the line" if number == 1 else "the line is damaged: it"
            raise InputError(f"{what} is no JSON object ({error})", number) from None


class ReplayWriter:
    """Holds a replay's lock while it appends. An entry is written whole or not at all."""

    def __init__(self, path: Path, descriptor: int | None = None) -> None:
        self.path = path
        self.syncs = False  # whether each entry is on the disk before `append` returns
        with blaming(path):
            self._file = open_locked(path) if descriptor is None else descriptor
            status = os.fstat(self._file)
        self._size, self._is_on_disk = status.st_size, stat.S_ISREG(status.st_mode)

    @classmethod
    def create(cls, path: Path, force: bool) -> Self:
        return cls(path, open_afresh(path, force))

    def keep_only(self, size: int) -> None:
        """Drop what lies past `size` bytes, and end the last line if it was left open."""
        with blaming(self.path):
            if self._size > size:
                os.ftruncate(self._file, size)
            self._size = size
            if size:
                os.lseek(self._file, size - 1, os.SEEK_SET)
                if os.read(self._file, 1) != b"\n":
                    self._size += os.write(self._file, b"\n")

    def append(self, entry: Json) -> None:
        line = encode_line(entry)
        try:
            written = os.write(self._file, line)
            while written < len(line):
                written += os.write(self._file, line[written:])
            if self.syncs:
                self._sync()
        except OSError as error:
            if self._is_on_disk:
                os.ftruncate(self._file, self._size)
            cause = f"{str(error.strerror).lower()}; the turns before this one are saved"
            raise InputError(cause, source=str(self.path)) from None
        self._size += written

    def _sync(self) -> None:
        if self._is_on_disk:
            os.fsync(self._file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        try:
            with blaming(self.path):
                self._sync()
        finally:
            os.close(self._file)


def last_lines(path: Path) -> Iterator[Json]:
    """Those near the end of a file that can be read, the last one first."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - limits.LINE_BYTES, 0))
        for line in reversed(file.read().split(b"\n")):
            with suppress(ValueError, RecursionError):
                yield _parse(line) or {}
