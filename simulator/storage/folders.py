"""Searches a folder for the files that a command reads, and tells of whatever it leaves out."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from simulator.core.errors import InputError, Note, blaming

Test = Callable[[Path], bool]


def files_under(
    path: Path, endings: tuple[str, ...], what: str, note: Note, if_hidden: Test | None = None
) -> list[Path]:
    """A file by itself, or a folder's files with these endings, at any depth and through links.

    Hidden files are mostly other programs', so one counts only if it passes the test `if_hidden`.
    """
    if not os.path.isdir(path):
        return [path]
    if found := found_under(path, endings, note, if_hidden):
        return found
    raise InputError(f"the folder holds no {what} ({', '.join(endings)})", source=str(path))


def found_under(folder: Path, endings: tuple[str, ...], note: Note, if_hidden: Test | None = None) -> list[Path]:
    """The same, for a folder that may hold none."""
    found: list[Path] = []
    for entry in _entries(folder):
        is_wanted = entry.name.lower().endswith(endings)
        if entry.name.startswith("."):
            hidden = _hidden_at(entry, endings)
            taken = set(filter(if_hidden, hidden)) if if_hidden else set()
            found += taken
            for skipped in [entry] if hidden and not taken else sorted(hidden - taken):
                note(f"skipped {skipped}: it is hidden; name it to include it")
        elif not os.path.exists(entry):
            if is_wanted or not entry.suffix:  # it may have led to a folder, so reading it must fail
                found.append(entry)
        elif is_wanted and os.path.isfile(entry):
            found.append(entry)
        elif is_wanted:
            note(f"skipped {entry}: it is no ordinary file")  # a pipe would be waited on for ever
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


def _hidden_at(entry: Path, endings: tuple[str, ...]) -> set[Path]:
    """The files with these endings, and the links to folders, which may lead anywhere and are not followed."""
    hidden = {entry} if entry.name.lower().endswith(endings) else set()
    for parent, folders, files in os.walk(entry):
        hidden.update(Path(parent, name) for name in files if name.lower().endswith(endings))
        hidden.update(filter(os.path.islink, (Path(parent, name) for name in folders)))
    return hidden
