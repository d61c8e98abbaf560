"""Between the lines that players type, the commands that logs hold, and the events that reducers take."""

from collections.abc import Mapping
from typing import Protocol

from simulator.core.grid import Direction
from simulator.core.limits import COMMAND_LENGTH


class Coded(Protocol):
    @property
    def code(self) -> int:
        """A number from 0 to 255 that no other event of the game has. Batches keep an event as this byte."""


class Vocabulary[Event: Coded]:
    """A game's commands as the log spells them, the other ways to type them, and the event for anything else."""

    def __init__(self, commands: Mapping[str, Event], invalid: Event, aliases: Mapping[str, str] | None = None):
        self.commands = dict(commands)
        self.invalid = invalid
        self.spellings = {command.lower(): command for command in commands} | dict(aliases or {})
        self.by_code = {event.code: command for command, event in commands.items()}
        events = {event.code: event for event in commands.values()}
        self.events = tuple(events.get(code, invalid) for code in range(max(invalid.code, *events) + 1))

    def spell(self, line: str) -> str:
        """What the log holds for a typed line: a command, the tidied line if it is none, or "" if it is blank."""
        if line in self.commands:
            return line
        tidy = " ".join(line.split())[:COMMAND_LENGTH].rstrip()
        return self.spellings.get(tidy.lower(), tidy)

    def event(self, command: str) -> Event:
        return self.commands.get(command, self.invalid)


def direction_aliases(verb: str, direction: Direction, command: str) -> dict[str, str]:
    """`verb` with the direction's word or its letter. A direction alone means the move."""
    word = direction.name.lower()
    prefixes = ("move ", "") if verb == "move" else (f"{verb} ",)
    return {prefix + ending: command for prefix in prefixes for ending in (word, word[0])}
