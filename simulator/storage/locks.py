"""Locks that keep two processes from writing one file. They hold back no reader, and end with their process."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simulator.core.errors import InputError

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int, is_shared: bool) -> None:
        os.lseek(descriptor, 1 << 40, os.SEEK_SET)  # nobody can read a locked byte, so it lies far past the end
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(descriptor, 0, os.SEEK_SET)

else:
    import fcntl

    def _take(descriptor: int, is_shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)


def lock(descriptor: int, doing: str = "writing this file", is_shared: bool = False) -> None:
    """Until the descriptor is closed. `doing` completes "another process is ...".

    NFS gives an exclusive lock only on a file that is open for writing, and a shared one on one open for reading.
    """
    try:
        _take(descriptor, is_shared)
    except BlockingIOError, PermissionError:
        raise InputError(f"another process is {doing}") from None


@contextmanager
def locked_beside(path: Path, doing: str) -> Iterator[None]:
    """For a database. On macOS and NFS, a lock on the file itself would clash with SQLite's."""
    token = Path(f"{os.path.realpath(path)}-lock")
    token.parent.mkdir(parents=True, exist_ok=True)
    with token.open("ab") as file:
        lock(file.fileno(), doing)
        try:
            yield
        finally:
            file.close()  # Windows removes no open file
            with suppress(OSError):
                if not token.stat().st_size:  # else it is somebody's own file
                    token.unlink()


def refuse_if_locked(path: Path) -> None:
    """Raise an `InputError` for a file that is being written, and for any part of a run that is under way."""
    real = os.path.realpath(path)
    for database in dict.fromkeys((real, re.sub("-(wal|shm|journal|lock)$", "", real))):
        _probe(f"{database}-lock", "writing this run")
    _probe(real, "writing this file")


def _probe(name: str, doing: str) -> None:
    if os.path.isfile(name):
        with Path(name).open("rb") as file:
            lock(file.fileno(), doing, is_shared=True)
