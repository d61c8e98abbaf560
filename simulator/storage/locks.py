"""Locks that keep two processes from writing one file. They hold back no reader, and end with their process."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simulator.core.errors import InputError

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        os.lseek(descriptor, 1 << 40, os.SEEK_SET)  # nobody can read a locked byte, so it lies far past the end
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def lock(descriptor: int, doing: str) -> None:
    """Until the descriptor is closed. `doing` completes "another process is ..."."""
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):
        raise InputError(f"another process is {doing}") from None


@contextmanager
def locked_beside(path: Path, doing: str) -> Iterator[None]:
    """For a database. On macOS and NFS, a lock on the file itself would clash with SQLite's."""
    token = Path(f"{path.resolve()}-lock")
    token.parent.mkdir(parents=True, exist_ok=True)
    with token.open("ab") as file:
        lock(file.fileno(), doing)
        try:
            yield
        finally:
            file.close()  # Windows removes no open file
            with suppress(OSError):
                token.unlink()
