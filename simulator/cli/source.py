"""Opens the game that a command names: a replay, a match of a saved run, or the latest saved game."""

from pathlib import Path

from simulator.cli.output import note
from simulator.core.errors import InputError
from simulator.match.match import Match
from simulator.match.reading import ContradictionError, glance, read_replay
from simulator.storage.files import is_saved_run
from simulator.storage.home import latest_save
lazy from simulator.batch.saved.reading import open_run, open_saved_match


def source_path(path: Path | None) -> Path:
    if path is None:
        path = latest_save()
        note(f"Opening the latest saved game, {path}")
    return path


def recorded_turns(path: Path, number: int | None) -> int | None:
    """A game's length as its file states it, if it does. That is quick to get, however long the game."""
    if number is not None and is_saved_run(path):
        with open_run(path) as run:
            return run.turns_of(number)
    end = glance(path) if path.is_file() else None
    return end.turns if end else None


def open_match(path: Path, number: int | None) -> tuple[Match, InputError | None]:
    """The match as far as it holds, and the fault that cut it short, if one did."""
    if is_saved_run(path):
        if number is None:
            raise InputError("this is a saved run; choose one of its games with --match K", source=str(path))
        try:
            return open_saved_match(path, number), None
        except ContradictionError as fault:
            return fault.match, fault
    reading = read_replay(path)
    if number is not None:
        raise InputError("--match is for a saved run, and this is a replay", source=str(path))
    if reading.tear:
        note(reading.tear)
    return reading.match, reading.fault
