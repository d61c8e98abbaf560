"""The user's data folder, where games are saved unless a file is named."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

lazy import platformdirs

from simulator.core.errors import InputError, blaming

REMEMBERED_GAMES = 100


def home() -> Path:
    if chosen := os.environ.get("SIMULATOR_HOME"):
        return Path(os.path.expanduser(chosen))
    return platformdirs.user_data_path("simulator", appauthor=False)


def saved_games() -> list[Path]:
    """The latest first."""
    games = filter(os.path.isfile, (home() / "saves").glob("*.jsonl"))
    return sorted(games, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def remember_as_latest(path: Path) -> None:
    """A game that was recorded elsewhere is a saved game too. It must not need a data folder, though."""
    with suppress(OSError):
        if path.is_file():
            paths = list(dict.fromkeys([Path(os.path.realpath(path)), *_remembered()]))[:REMEMBERED_GAMES]
            home().mkdir(parents=True, exist_ok=True)
            (home() / "latest").write_bytes(b"\0".join(map(os.fsencode, paths)))


def recent_games() -> Iterator[Path]:
    """Wherever they were recorded, the latest first. One may come twice."""
    yield from filter(os.path.isfile, _remembered())
    yield from saved_games()


def latest_save() -> Path:
    if path := next(recent_games(), None):
        return path
    raise InputError(f"there is no saved game in {home() / 'saves'}; name a replay, or play one first")


def _remembered() -> list[Path]:
    try:
        return [Path(os.fsdecode(name)) for name in (home() / "latest").read_bytes().split(b"\0") if name]
    except OSError, UnicodeError:
        return []


def claim_new_save(game: str) -> Path:
    """Make an empty file that no other process has."""
    folder, stem = home() / "saves", f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for attempt in count(1):
            path = folder / (f"{stem}.jsonl" if attempt == 1 else f"{stem}-{attempt}.jsonl")
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    return path
