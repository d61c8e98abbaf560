"""The user's data folder, where games are saved unless a file is named."""

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from simulator.core.errors import InputError, blaming


def home() -> Path:
    if chosen := os.environ.get("SIMULATOR_HOME"):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_data_path("simulator", appauthor=False)


def saved_games() -> list[Path]:
    """The latest first."""
    games = filter(os.path.isfile, (home() / "saves").glob("*.jsonl"))
    return sorted(games, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def remember_as_latest(path: Path) -> None:
    """A game that was recorded elsewhere is a saved game too. It must not need a data folder, though."""
    with suppress(OSError):
        if path.is_file():
            home().mkdir(parents=True, exist_ok=True)
            (home() / "latest").write_bytes(os.fsencode(os.path.realpath(path)))


def latest_save() -> Path:
    with suppress(OSError):
        if (path := Path(os.fsdecode((home() / "latest").read_bytes()))).is_file():
            return path
    if games := saved_games():
        return games[0]
    raise InputError(f"there is no saved game in {home() / 'saves'}; name a replay, or play one first")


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
