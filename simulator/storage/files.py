"""Reading and writing users' files: within limits, in one step, and never over something that was there."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simulator.core import limits
from simulator.core.errors import InputError, blaming, nearest
from simulator.storage.locks import lock, refuse_if_locked
from simulator.storage.replay_format import FORMAT

HERE = Path()
RUN_MARK = b"SimR"  # SQLite's application id
NOT_UTF_8 = "this is not UTF-8 text; save it as UTF-8"
_BINARY = getattr(os, "O_BINARY", 0)


def read_text(path: Path) -> str:
    with blaming(path), path.open("rb") as file:
        data = file.read(limits.TEXT_FILE_BYTES + 1)
        if len(data) > limits.TEXT_FILE_BYTES:
            raise InputError(f"the file is over the limit of {limits.TEXT_FILE_BYTES >> 20} MiB")
        return decode(data)


def decode(data: bytes, first_line: int = 1) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(NOT_UTF_8, first_line + data.count(b"\n", 0, error.start)) from None


def refuse_to_overwrite(path: Path, force: bool, sources: Iterable[Path | str | None] = ()) -> None:
    """The guard of every writer. Call it before the work too, so that no work is lost to a name.

    Only `force` replaces a file. Nothing replaces one that is being written, or one of the command's own `sources`.
    """
    with blaming(path):
        if any(source and is_same_file(path, source) for source in sources):
            raise InputError("the command needs this file for something else; choose another name")
        refuse_if_locked(path)
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                raise InputError("this is a folder; name a file")
            if not (force or stat.S_ISCHR(mode) or stat.S_ISFIFO(mode)):  # a terminal or a pipe has nothing to lose
                raise already_there(path)


def already_there(path: Path) -> InputError:
    return InputError("the file exists; give --force to replace it", source=str(path))


def is_same_file(one: Path, other: Path | str) -> bool:
    """By any name, and whether it exists yet or not."""
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == Path(other).resolve()


def write_atomically(path: Path, parts: Iterable[bytes], force: bool = False) -> None:
    with replacing(path, force) as draft, draft.open("wb") as file:
        file.writelines(parts)


@contextmanager
def replacing(path: Path, force: bool = False) -> Iterator[Path]:
    """Give a file to write in place of `path`, and swap it in only if the block succeeds and the guard allows."""
    refuse_to_overwrite(path, force)
    with drafting(path) as draft:
        yield draft
        refuse_to_overwrite(path, force)  # the name may have been taken meanwhile


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """`replacing`, for a writer that has passed the guard and holds the file's lock itself."""
    with blaming(path):
        target = path.resolve()
        if path.exists() and not target.is_file():
            raise InputError("this is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.draft")
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def open_afresh(path: Path, force: bool) -> int:
    """For a file that grows as a game goes. Gives the descriptor of an empty one, locked, to append to."""
    refuse_to_overwrite(path, force)
    with blaming(path):
        if path.exists() and not path.is_file():
            return os.open(path, os.O_WRONLY | _BINARY)
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        if force and target.exists() and target.stat().st_nlink > 1:
            target.unlink()  # its other names keep what it held
        descriptor = open_locked(target, os.O_CREAT if force else os.O_CREAT | os.O_EXCL)
        os.ftruncate(descriptor, 0)
        return descriptor


def open_locked(path: Path, flags: int = 0) -> int:
    """A descriptor to append to, which holds the file's lock until it is closed."""
    descriptor = os.open(path, os.O_RDWR | os.O_APPEND | _BINARY | flags, 0o666)
    try:
        lock(descriptor)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


def is_saved_run(path: Path) -> bool:
    with blaming(path):
        if path.suffix.lower() == ".db" or not path.is_file():
            return path.is_file()
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"


def is_ours(path: Path) -> bool:
    """Whether a file begins as a replay or a saved run does."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(256)
            return f'"{FORMAT}"'.encode() in head or head[68:72] == RUN_MARK
    return False


def nearest_file(path: Path) -> str | None:
    with suppress(OSError):
        return nearest(path.name, [file.name for file in path.parent.iterdir()])
    return None
