"""Reads a replay by folding it again, and compares every line with what the rules give now."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from attrs import define, evolve, field, frozen

from simulator.core.errors import InputError, blaming, quoted, raised
from simulator.core.game import UNFINISHED, Json
from simulator.core.text import printable
from simulator.core.timeline import Step
from simulator.match.codec import entry_from_json, entry_to_json, header_from_json
from simulator.match.match import Closed, Entry, GameOverError, Match, Played, Undone, apply, closing, undoing
from simulator.match.recording import as_recorded
from simulator.storage.replay_file import ReplayReader, last_lines
from simulator.storage.replay_format import canonical

SHOWN_LENGTH = 300


class ContradictionError(InputError):
    """A sound record that today's rules do not give."""

    match: Match  # as far as they do

    @classmethod
    def after(cls, match: Match, cause: str, line: int | None = None, source: str | None = None) -> Self:
        error = cls(cause, line, source=source)
        error.match = match
        return error


@frozen
class Difference:
    """A line that is well formed, and that the rules contradict."""

    line: int
    turn: int
    recorded: Json
    now: Json

    @property
    def keys(self) -> list[str]:
        """Those whose values differ."""
        recorded, now = self.recorded, self.now
        return [key for key in recorded | now if canonical(recorded.get(key)) != canonical(now.get(key))]

    def __str__(self) -> str:
        command = f" ({shown(self.recorded['command'])})" if "command" in self.recorded else ""
        parts = [f"turn {self.turn}{command} differs"]
        for key in self.keys:
            parts.append(f"  {printable(key)} recorded: {shown(self.recorded.get(key))}")
            parts.append(f"  {printable(key)} now:      {shown(self.now.get(key))}")
        return "\n".join(parts)


def shown(value: object) -> str:
    text = printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "..."


@define
class Reading:
    """A replay, as far as it could be read."""

    path: Path
    match: Match
    damage: InputError | None = None
    differences: list[Difference] = field(factory=list)
    torn_line: int | None = None
    whole_bytes: int = 0
    is_closed: bool = False
    recorded_outcome: str = UNFINISHED.name
    recorded_turns: int = 0

    @property
    def fault(self) -> InputError | None:
        """Why the match stops short of the end of the file."""
        if self.differences:
            first = self.differences[0]
            return ContradictionError.after(self.match, str(first), first.line, str(self.path))
        return self.damage

    @property
    def tear(self) -> InputError | None:
        """What a crash or a cut took from the end of the file."""
        if self.torn_line:
            cause = f"the tail was torn; the {self.match.timeline.turns} whole turns before this line are intact"
            return InputError(cause, self.torn_line, source=str(self.path))
        if self.match.is_over and not self.is_closed and not self.fault:
            return InputError("the tail was torn: the closing line is missing", source=str(self.path))
        return None


Watcher = Callable[[Match, Step, int], None]


def read_replay(path: Path, watcher: Watcher | None = None, most_differences: int | None = 1) -> Reading:
    """Only a file without a sound header raises. `watcher` gets the match before each turn, and its line."""
    reader = ReplayReader(path)
    with blaming(path):
        lines = iter(reader)
        reading = read_header(reader, lines)
        for before, entry, line in read_on(reading, lines, most_differences):
            if watcher and not reading.differences and isinstance(entry, Played) and reading.match.timeline.latest:
                watcher(before, reading.match.timeline.latest, line)
    reading.torn_line, reading.whole_bytes = reader.torn_line, reader.whole_bytes
    return reading


def read_header(reader: ReplayReader, lines: Iterator[tuple[int, Json]]) -> Reading:
    line, first = next(lines, (0, None))
    if first is None:
        raise InputError("the header was torn, so there is no game" if reader.torn_line else "the file is empty")
    try:
        return Reading(reader.path, Match.of(header_from_json(first)))
    except InputError as error:
        raise InputError(error.cause, line) from None


def read_on(
    reading: Reading, lines: Iterator[tuple[int, Json]], most_differences: int | None = 1
) -> Iterator[tuple[Match, Entry, int]]:
    """Fold more lines into a reading, up to a fault. Gives each entry with the match before it, and its line."""
    line = 1
    try:
        for line, data in lines:
            entry, before = entry_from_json(data), reading.match
            _check_place(reading, entry)
            after, now = _by_the_rules(before, entry)
            if now != entry:
                reading.differences.append(_difference(line, entry, after, now))
                if len(reading.differences) == most_differences:
                    return
            reading.match = after
            yield before, entry, line
    except InputError as error:
        reading.damage = InputError(error.cause, error.line or line, source=str(reading.path))


def read_whole(path: Path) -> Reading:
    """Refuse a replay that is damaged or contradicted. A torn tail is left for the caller to mention."""
    reading = read_replay(path)
    if reading.fault:
        raise reading.fault
    return reading


def glance(path: Path) -> Closed | None:
    """A replay's outcome and length as its last lines give them, without a fold."""
    for data in last_lines(path):
        with suppress(InputError):
            match Undone(0) if "format" in data else entry_from_json(data):
                case Closed() as closed:
                    return closed
                case Played(turn) | Undone(turn):
                    return Closed(UNFINISHED.name, turn)
    return None


def _check_place(reading: Reading, entry: Entry) -> None:
    """The file's own count of turns must hold, whatever the rules now make of them."""
    turns = reading.recorded_turns
    if reading.is_closed:
        raise InputError("there is more after the closing line")
    match entry:
        case Played():
            if entry.turn != turns + 1:
                cause = f"turn {turns + 1} should stand here, not {quoted(entry.turn)}"
                raise InputError(f"{cause}: a line is missing, doubled or out of order")
            reading.recorded_turns = entry.turn
        case Undone():
            if not 0 <= entry.turn < turns:
                raise InputError(f"no undo can go from turn {turns} to turn {quoted(entry.turn)}")
            reading.recorded_turns = entry.turn
        case Closed():
            if entry.turns != turns:
                raise InputError(f"the closing line counts {quoted(entry.turns)} turns, but {turns} stand above")
            reading.is_closed, reading.recorded_outcome = True, printable(entry.outcome)


def _by_the_rules(match: Match, entry: Entry) -> tuple[Match, Entry | None]:
    """The match after a recorded entry, and what would be written in its place today, if anything."""
    now: Entry | None = entry
    if isinstance(entry, Played):
        vocabulary = match.timeline.game.vocabulary
        if entry.command not in vocabulary.commands:
            now = evolve(entry, command=vocabulary.spellings.get(entry.command.lower(), entry.command))
    elif isinstance(entry, Undone):
        now = undoing(match)
    elif isinstance(entry, Closed):
        after = apply(match, entry)
        return after, closing(after)
    try:
        after = match if now is None else apply(match, now)
        return after, now and as_recorded(now, after)
    except GameOverError:
        return match, None
    except InputError:
        raise
    except Exception as error:  # a slip in the rules, which the replays are there to find
        command = f" ({shown(entry.command)})" if isinstance(entry, Played) else ""
        raise InputError(f"turn {match.timeline.turns + 1}{command}: {match.game.name} {raised(error)}") from error


def _difference(line: int, entry: Entry, after: Match, now: Entry | None) -> Difference:
    standing = {"game": f"over: {after.ending.name} at turn {after.timeline.turns}" if after.is_over else "goes on"}
    if isinstance(entry, Played) and now is None:
        return Difference(line, entry.turn, {"game": "goes on"}, standing)
    turn = entry.turn if isinstance(entry, Played) else after.timeline.turns
    return Difference(line, turn, entry_to_json(entry), entry_to_json(now) if now else standing)
