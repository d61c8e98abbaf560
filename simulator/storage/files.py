"""Reading and writing users' files: within limits, in one step, and never over something that was there."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from simulator.core import limits
from simulator.core.errors import InputError, blaming, nearest
from simulator.storage.locks import lock

HERE = Path()
NOT_UTF_8 = "this is not UTF-8 text; save it as UTF-8"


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


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise already_there(path)


def already_there(path: Path) -> InputError:
    return InputError("the file exists; give --force to replace it", source=str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write in place of `path`, and swap it in only if the block succeeds."""
    with blaming(path):
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise InputError("this is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.draft")
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
                with target.open("rb") as file:
                    lock(file.fileno(), "playing this game")  # its next turns would go to a file that is gone
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_atomically(path: Path, parts: Iterable[bytes]) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        file.writelines(parts)


def files_under(path: Path, endings: Sequence[str], what: str) -> list[Path]:
    """A file by itself, or a folder's files with these endings, at any depth. Hidden ones are passed over."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in endings
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(f"the folder holds no {what} ({', '.join(endings)})", source=str(path))
    return found


def is_saved_run(path: Path) -> bool:
    with blaming(path):
        if path.suffix.lower() == ".db" or not path.is_file():
            return path.is_file()
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"


def nearest_file(path: Path) -> str | None:
    return nearest(path.name, [file.name for file in path.parent.glob("*")])
