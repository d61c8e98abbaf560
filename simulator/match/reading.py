"""Reads a replay by folding it again, and compares every line with what the rules give now."""

import json
from collections.abc import Callable
from pathlib import Path

from attrs import define, field, frozen

from simulator.core import limits
from simulator.core.errors import InputError, blaming, quoted
from simulator.core.game import FORFEIT, UNFINISHED, Json
from simulator.core.strict import structure
from simulator.core.text import printable
from simulator.core.timeline import Step
from simulator.match.match import Forfeit, Match
from simulator.storage.replay_file import DamageError, ReplayReader
from simulator.storage.replay_format import Header, MatchConfig

SHOWN_LENGTH = 300
_EVENT_KEYS = {"turn", "by", "command", "reply", "changes"}


@frozen
class Difference:
    """A line that is well formed, and that the rules contradict."""

    line: int
    turn: int
    recorded: Json
    now: Json

    def __str__(self) -> str:
        keys = [key for key in self.recorded | self.now if self.recorded.get(key) != self.now.get(key)]
        command = f" ({_shown(self.recorded['command'])})" if "command" in self.recorded else ""
        parts = [f"turn {self.turn}{command} differs"]
        for key in keys:
            parts.append(f"  {printable(key)} recorded: {_shown(self.recorded.get(key))}")
            parts.append(f"  {printable(key)} now:      {_shown(self.now.get(key))}")
        return "\n".join(parts)


def _shown(value: object) -> str:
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
            return InputError(str(self.differences[0]), self.differences[0].line, source=str(self.path))
        return self.damage

    @property
    def tear(self) -> InputError | None:
        """What a crash or a cut took from the end of the file."""
        if self.torn_line:
            cause = f"the tail was torn; the {self.match.timeline.turns} whole turns before this line are intact"
            return InputError(cause, self.torn_line, source=str(self.path))
        if self.match.ending and not self.is_closed and not self.fault:
            return InputError("the tail was torn: the closing line is missing", source=str(self.path))
        return None


Watcher = Callable[[Match, Step, int], None]


def read_replay(path: Path, watcher: Watcher | None = None, past_differences: bool = False) -> Reading:
    """Only a file without a sound header raises. `watcher` sees each turn as it is folded, with its line's number."""
    reader = ReplayReader(path)
    with blaming(path):
        entries = iter(reader)
        line, first = next(entries, (0, None))
        if first is None:
            raise InputError("the header was torn, so there is no game" if reader.torn_line else "the file is empty")
        try:
            reading = Reading(path, Match(Header.from_json(first)))
        except InputError as error:
            raise InputError(error.cause, line) from None
        try:
            for line, entry in entries:
                difference = _take(reading, entry, line, watcher)
                if difference:
                    reading.differences.append(difference)
                    if not past_differences:
                        _drop_contradicted_turn(reading.match, difference)
                        break
        except InputError as error:
            reading.damage = InputError(error.cause, error.line or line, source=str(path))
    reading.torn_line, reading.whole_bytes = reader.torn_line, reader.whole_bytes
    return reading


def read_whole(path: Path) -> Reading:
    """Refuse a replay that is damaged or contradicted. A torn tail is left for the caller to mention."""
    reading = read_replay(path)
    if reading.fault:
        raise reading.fault
    return reading


def _drop_contradicted_turn(match: Match, difference: Difference) -> None:
    if "command" in difference.now:
        match.timeline.rewind(difference.turn - 1)


def _take(reading: Reading, entry: Json, line: int, watcher: Watcher | None) -> Difference | None:
    match = reading.match
    if reading.is_closed:
        raise DamageError("there is more after the closing line")
    if "turn" in entry:
        return _take_event(reading, entry, line, watcher)
    now: Json | None
    if "outcome" in entry:
        now = _take_closing(reading, entry)
    elif set(entry) == {"undo"} and type(entry["undo"]) is int and 0 <= entry["undo"] < reading.recorded_turns:
        reading.recorded_turns = entry["undo"]
        now = None if match.ending else match.undo()
    elif set(entry) == {"resumed"}:
        now = None if match.ending else match.change_terms(structure(entry["resumed"], MatchConfig))
    else:
        raise DamageError(f"the line is no event, undo or closing line that could stand here: {quoted(entry)}")
    return None if now == entry else Difference(line, match.timeline.turns, entry, now or _standing(match))


def _take_event(reading: Reading, entry: Json, line: int, watcher: Watcher | None) -> Difference | None:
    match, turn, command = reading.match, entry["turn"], entry.get("command")
    reading.recorded_turns += 1
    if turn != reading.recorded_turns or type(turn) is not int:
        cause = f"turn {reading.recorded_turns} should stand here, not {quoted(turn)}"
        raise DamageError(f"{cause}: a line is missing, doubled or out of order")
    if entry.keys() != _EVENT_KEYS:
        raise DamageError("an event has exactly the keys turn, by, command, reply and changes")
    vocabulary = match.game.vocabulary
    if type(command) is not str or not 0 < len(command) <= limits.COMMAND_LENGTH:
        raise DamageError(f"the command must be text of 1 to {limits.COMMAND_LENGTH} characters")
    if match.ending:
        return Difference(line, turn, _standing(None), _standing(match))
    step = match.play(vocabulary.spellings.get(command.lower(), command))
    if watcher:
        watcher(match, step, line)
    now = match.timeline.record(step)
    return None if now == entry else Difference(line, turn, entry, now)


def _take_closing(reading: Reading, entry: Json) -> Json:
    match = reading.match
    if entry.get("turns") != reading.recorded_turns:
        cause = f"the closing line counts {quoted(entry.get('turns'))} turns, but {reading.recorded_turns} stand above"
        raise DamageError(cause)
    reading.is_closed, reading.recorded_outcome = True, printable(str(entry["outcome"]))
    if entry["outcome"] == FORFEIT.name and not match.ending and isinstance(entry.get("reason"), str):
        match.forfeit = Forfeit(match.timeline.state.seat, entry["reason"])
    return match.closing() or {"outcome": match.outcome, "turns": match.timeline.turns}


def _standing(match: Match | None) -> Json:
    if match is None or not match.ending:
        return {"game": "goes on"}
    return {"game": f"over: {match.outcome} at turn {match.timeline.turns}"}
