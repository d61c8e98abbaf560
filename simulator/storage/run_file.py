"""A saved run: an SQLite file of pairings and chunks, every row under a checksum. `docs/formats.md` has the tables."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from simulator.core.errors import InputError, blaming
from simulator.storage.files import RUN_MARK, drafting
from simulator.storage.replay_format import check_version

APPLICATION_ID = int.from_bytes(RUN_MARK)
VERSION = 2  # the newest. A file has the oldest that can hold its run
Row = tuple[Any, ...]

# The files that SQLite keeps beside a database, and how each starts.
_SIDE_FILES = {"-wal": b"\x37\x7f\x06", "-shm": b"\x18\xe2\x2d", "-journal": b"\xd9\xd5\x05"}

_SCHEMA = {
    "run": "CREATE TABLE run (pairings INTEGER, finished INTEGER, checksum INTEGER)",
    "pairings": "CREATE TABLE pairings (pairing INTEGER PRIMARY KEY, scenario TEXT, game TEXT, map TEXT, human TEXT,"
    " bot TEXT, first_match INTEGER, matches INTEGER, seed INTEGER, max_turns INTEGER, details TEXT, checksum INTEGER)",
    "chunks": "CREATE TABLE chunks (pairing INTEGER, first INTEGER, matches INTEGER, totals TEXT, seeds BLOB,"
    " outcomes BLOB, lengths BLOB, deals BLOB, columns BLOB, incidents TEXT, events BLOB, checksum INTEGER,"
    " UNIQUE (pairing, first))",
    "totals": "CREATE VIEW totals AS SELECT pairing, key AS outcome, sum(value) AS matches"
    " FROM chunks, json_each(chunks.totals) GROUP BY pairing, key",
}


def _checksum(row: Row) -> int:
    """CRC-32 over each value's length, a colon, and the value. Numbers count as their decimal digits."""
    total = 0
    for value in row:
        data = value if isinstance(value, bytes) else str(value).encode()
        total = zlib.crc32(data, zlib.crc32(b"%d:" % len(data), total))
    return total


def _insert(database: sqlite3.Connection, table: str, row: Row) -> None:
    database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * (len(row) + 1))})", (*row, _checksum(row)))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    with blaming(path):
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            causes = {
                "SQLITE_NOTADB": "this is no saved run",
                "SQLITE_BUSY": "another program has the saved run locked; close it there, and try again",
            }
            cause = causes.get(getattr(error, "sqlite_errorname", ""), f"the saved run cannot be used: {error}")
            raise InputError(cause) from None


def without_host(address: str) -> str:
    """SQLite refuses a host, as in `file://host/share`, and takes `file:////host/share`."""
    return address if address.startswith("file:///") else address.replace("file:", "file://", 1)


def _side_files(path: Path) -> dict[Path, bytes]:
    return {Path(f"{path.resolve()}{ending}"): start for ending, start in _SIDE_FILES.items()}


def _connect(path: Path) -> sqlite3.Connection:
    path.stat()  # SQLite would not say why it cannot open the file
    real = path.resolve()
    # In a read-only folder SQLite cannot make a log, and would refuse a whole file that was left asking for one.
    is_read_only = not os.access(real.parent, os.W_OK)
    is_fixed = is_read_only and not any(map(Path.exists, _side_files(path)))
    log, index = (Path(f"{real}{ending}") for ending in ("-wal", "-shm"))
    if is_read_only and log.exists() and not index.exists():
        raise InputError(f"a part of the run is in {log.name}; copy both files to a folder that can be written")
    mode = "immutable=1" if is_fixed else "mode=rw"
    return sqlite3.connect(f"{without_host(real.as_uri())}?{mode}", uri=True, isolation_level=None)


def _remove_side_files(path: Path) -> None:
    """An older run's would be taken for this one's. A file that only has such a name is somebody's own."""
    found = {file: start for file, start in _side_files(path).items() if file.exists()}
    for file, start in found.items():
        with file.open("rb") as opened:
            if opened.read(len(start)).strip(b"\0") not in (start, b""):
                raise InputError(f"a saved run needs the name {file.name} too; choose another name")
    for file in found:
        file.unlink()


class RunFile:
    """Rows come out only after their checksum has held. A writer holds the run's lock, and leaves one whole file."""

    def __init__(self, path: Path, is_writer: bool = False) -> None:
        self.path = path
        self._exits = ExitStack()
        self._is_writer = is_writer
        self._is_writing = False
        self._version = 0

    def __enter__(self) -> Self:
        with ExitStack() as exits, _explained(self.path):
            self._database = exits.enter_context(closing(_connect(self.path)))
            self._check_format()
            runs = list(self._rows("run"))
            if len(runs) != 1:
                raise InputError("the table run is damaged")
            count, self.is_finished = runs[0]
            self.pairings = list(self._rows("pairings", "ORDER BY pairing"))
            if [row[0] for row in self.pairings] != list(range(1, count + 1)):
                raise InputError("a row of the table pairings is missing")
            self._exits = exits.pop_all()
        return self

    def __exit__(self, error_type: object, *error: object) -> None:
        with self._exits:
            try:
                if self._is_writer or self._is_writing:
                    self._merge_log()
            except (sqlite3.Error, InputError) as trouble:
                if error_type is None:
                    log, why = f"{self.path.resolve().name}-wal", getattr(trouble, "cause", trouble)
                    cause = f"the run is saved, but a part is still in {log} ({why}); --continue makes one file of both"
                    raise InputError(cause, source=str(self.path)) from None

    @staticmethod
    def create(path: Path, pairings: Sequence[Row], version: int) -> None:
        with (
            _explained(path),
            drafting(path) as draft,
            closing(sqlite3.connect(draft, isolation_level=None)) as database,
        ):
            pragmas = ("page_size = 1024", "journal_mode = OFF", f"application_id = {APPLICATION_ID}")
            for statement in (*(f"PRAGMA {each}" for each in (*pragmas, f"user_version = {version}")), "BEGIN"):
                database.execute(statement)
            for statement in _SCHEMA.values():
                database.execute(statement)
            _insert(database, "run", (len(pairings), 0))
            for row in pairings:
                _insert(database, "pairings", row)
            database.execute("COMMIT")
            _remove_side_files(path)

    def cuts(self) -> list[Row]:
        """Each chunk's pairing, first match and count, in the order of the first match. No checksum is read."""
        with _explained(self.path):
            return self._database.execute(
                "SELECT pairing, first, matches FROM chunks ORDER BY first, pairing"
            ).fetchall()

    def chunk_with(self, pairing: int, index: int) -> Row | None:
        clause = "WHERE pairing = ? AND first <= ? ORDER BY first DESC LIMIT 1"
        return next(
            (row for row in list(self._rows("chunks", clause, pairing, index)) if index < row[1] + row[2]), None
        )

    def check_structure(self) -> None:
        with _explained(self.path):
            (verdict,) = self._database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise InputError(f"the file is damaged: {verdict}")

    def add_chunk(self, row: Row, version: int) -> None:
        with _explained(self.path):
            self._begin_writing()
            self._raise_version(version)
            _insert(self._database, "chunks", row)

    def set_pairings(self, pairings: list[Row], version: int, is_finished: bool) -> None:
        """In one step, and only if that changes something."""
        if (pairings, is_finished) == (self.pairings, self.is_finished):
            return
        with _explained(self.path):
            self._begin_writing()
            with self._database:
                self._database.execute("BEGIN")
                run = (len(pairings), int(is_finished))
                self._database.execute(
                    "UPDATE run SET pairings = ?, finished = ?, checksum = ?", (*run, _checksum(run))
                )
                if pairings != self.pairings:
                    self._raise_version(version)
                    self._database.execute("DELETE FROM pairings")
                    for row in pairings:
                        _insert(self._database, "pairings", row)
        self.pairings, self.is_finished = pairings, is_finished

    def _raise_version(self, version: int) -> None:
        if version > self._version:
            self._database.execute(f"PRAGMA user_version = {version}")
            self._version = version

    def _begin_writing(self) -> None:
        """With a write-ahead log, a chunk needs no wait for the disk, and no crash can damage the earlier ones."""
        if not self._is_writing:
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = NORMAL")
            self._is_writing = True

    def _merge_log(self) -> None:
        """A reader keeps SQLite from merging in place. It then keeps the old file, and a whole copy takes the name."""
        self._database.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):
            self._database.execute("PRAGMA journal_mode = DELETE")
            return
        with drafting(self.path) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            self._database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            self._database.close()
        with blaming(self.path):
            _remove_side_files(self.path)

    def _check_format(self) -> None:
        if self._database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise InputError("this is no saved run")
        self._version = self._database.execute("PRAGMA user_version").fetchone()[0]
        check_version("saved run", self._version, VERSION)
        found = dict(self._database.execute("SELECT name, sql FROM sqlite_master"))
        for name, statement in _SCHEMA.items():
            if found.get(name) != statement:
                raise InputError(f"the table {name} is missing or altered")

    def _rows(self, table: str, clause: str = "", *values: int) -> Iterator[Row]:
        with _explained(self.path):
            for *row, checksum in self._database.execute(f"SELECT * FROM {table} {clause}", values):
                if _checksum(tuple(row)) != checksum:
                    where = (
                        f"the chunk of pairing {row[0]} at index {row[1]}" if table == "chunks" else f"a row of {table}"
                    )
                    raise InputError(f"{where} is damaged: its checksum does not hold")
                yield tuple(row)
