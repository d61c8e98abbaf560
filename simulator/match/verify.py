"""Checks that a replay still holds, and rewrites one that is meant to change."""

from pathlib import Path

from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import SEATS
from simulator.core.text import counted
from simulator.core.timeline import Step
from simulator.match.differences import DifferenceSummary
from simulator.match.header import MatchConfig
from simulator.match.line_up import built_in_player
from simulator.match.match import Match, Played
from simulator.match.reading import read_replay
from simulator.match.recording import replay_bytes
from simulator.match.seats import Seats, built_in_seats
from simulator.storage.files import replacing

MOST_DIFFERENCES_SUMMED_UP = 10_000  # of one replay, which bounds the memory


def verify_replay(path: Path, players: bool = False, summary: DifferenceSummary | None = None) -> Match:
    """Raise an `InputError` that names the first line that does not hold. `summary` is told of what differs."""
    bots = _BotChecker(path, summary)
    reading = read_replay(path, bots.check if players else None, 1 if summary is None else MOST_DIFFERENCES_SUMMED_UP)
    if summary is not None:
        summary.add(path, reading.differences)
    if problem := reading.fault or reading.tear:
        raise problem
    return reading.match


def update_replay(path: Path, force: bool = False) -> list[str]:
    """Rewrite the recorded results from the recorded commands. Gives what changed, in words."""
    with blaming(path):
        size = path.stat().st_size
    reading = read_replay(path, most_differences=None)
    if problem := reading.damage or (reading.tear if reading.torn_line or not reading.differences else None):
        raise problem
    if not reading.differences:
        return []
    match, first = reading.match, reading.differences[0]
    changes = [f"{counted(len(reading.differences), 'line')} changed; the first is line {first.line}: {first}"]
    if (reading.recorded_outcome, reading.recorded_turns) != (match.ending.name, match.timeline.turns):
        was = f"{reading.recorded_outcome} after {counted(reading.recorded_turns, 'turn')}"
        change = f"from {was} to {match.ending.name} after {counted(match.timeline.turns, 'turn')}"
        if not force:
            raise InputError(f"the game would change {change}; give --force to accept that", source=str(path))
        changes.append(f"the game changed {change}")
    with replacing(path, force=True) as draft, draft.open("wb") as file:
        file.writelines(replay_bytes(match))
        if path.stat().st_size != size:
            raise InputError("the game was played on meanwhile")
    return changes


class _BotChecker:
    """Runs the built-in players beside the record, and compares what they would send."""

    def __init__(self, path: Path, summary: DifferenceSummary | None) -> None:
        self._path, self._summary = path, summary
        self._seats: Seats = {}
        self._as_of: tuple[MatchConfig, int] | None = None
        self._events = 0

    def check(self, match: Match, step: Step, line: int) -> None:
        self._events += 1
        if match.header.parent and self._events <= match.header.parent.turn:
            return  # somebody else played the turns that a branch inherits
        if self._as_of != (match.config, match.undos):
            self._as_of, self._seats = (match.config, match.undos), built_in_seats(match)
        if seat := self._seats.get(step.seat):
            entry = seat.next_entry(match)
            now = entry.command if isinstance(entry, Played) else None
            if now is None or match.game.vocabulary.event(now) != step.event:
                spec = built_in_player(match, step.seat)
                who = f"{SEATS[step.seat]} {spec and spec.argument()}"
                cause = f"turn {step.turn} differs: the {who} sent {quoted(step.command)}, and now sends {now!r}"
                if self._summary is not None:
                    self._summary.add_one(who, self._path, step.turn, f"line {line}: {cause}")
                raise InputError(cause, line)
            seat.hear(step)
