"""Searches a folder for the files that a command reads, and tells of whatever it leaves out."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from simulator.core.errors import InputError, blaming


def files_under(path: Path, endings: tuple[str, ...], what: str, note: Callable[[str], None]) -> list[Path]:
    """A file by itself, or a folder's files with these endings, at any depth and through links."""
    if not os.path.isdir(path):
        return [path]
    if found := found_under(path, endings, note):
        return found
    raise InputError(f"the folder holds no {what} ({', '.join(endings)})", source=str(path))


def found_under(folder: Path, endings: tuple[str, ...], note: Callable[[str], None]) -> list[Path]:
    """The same, for a folder that may hold none."""
    found = []
    for entry in _entries(folder):
        is_wanted = entry.name.lower().endswith(endings)
        if entry.name.startswith("."):
            if is_wanted or _holds_any(entry, endings):
                note(f"skipped {entry}: it is hidden; name it to include it")
        elif is_wanted and os.path.exists(entry) and not os.path.isfile(entry):
            note(f"skipped {entry}: it is no ordinary file")  # a pipe would be waited on for ever
        elif is_wanted:
            found.append(entry)
        elif not os.path.exists(entry):
            note(f"skipped {entry}: it is a link that leads nowhere")
    return sorted(found)


def _entries(top: Path) -> Iterator[Path]:
    """The files and the hidden folders. Each folder is searched once, and links last, so it goes by its own name."""
    waiting, seen = deque([top]), set()
    while waiting:
        folder = waiting.popleft()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        with blaming(folder):
            entries = sorted(folder.iterdir())
        for entry in entries:
            if entry.name.startswith(".") or not os.path.isdir(entry):
                yield entry
            elif entry.is_symlink():
                waiting.append(entry)
            else:
                waiting.appendleft(entry)


def _holds_any(folder: Path, endings: tuple[str, ...]) -> bool:
    """Or may hold, behind a link."""
    return any(
        any(name.lower().endswith(endings) for name in files)
        or any(Path(parent, name).is_symlink() for name in folders)
        for parent, folders, files in os.walk(folder)
    )
