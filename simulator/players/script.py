"""A player that sends a fixed list of commands, once or over and over."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

from attrs import define

from simulator.core.errors import InputError, nearest, quoted
from simulator.core.vocabulary import Coded, Vocabulary


@define
class Script[Event: Coded]:
    commands: tuple[str, ...]
    codes: bytes
    events: tuple[Event, ...]  # by code
    loops: bool
    position: int = 0

    @classmethod
    def of(cls, commands: Iterable[str], vocabulary: Vocabulary[Event], loops: bool = False) -> Script[Event]:
        commands = tuple(commands)
        return cls(commands, bytes(vocabulary.event(command).code for command in commands), vocabulary.events, loops)

    @property
    def said(self) -> str:
        """The text of what `act` gives now."""
        return self.commands[self.position]

    def begins_with(self, commands: Iterable[str]) -> bool:
        own = cycle(self.commands) if self.loops else iter(self.commands)
        return all(command == next(own, None) for command in commands)

    def begin(self, seed: int, opening: Any) -> None:
        self.position = 0

    def act(self) -> Event | None:
        return self.events[self.codes[self.position]] if self.position < len(self.codes) else None

    def hear(self, event: Event, reply: Any) -> None:
        self.position += 1
        if self.loops and self.position == len(self.codes):
            self.position = 0


def read_script(lines: Iterable[str], vocabulary: Vocabulary[Any]) -> tuple[str, ...]:
    """A command a line. `#` starts a comment, and `!` sends the rest of its line as it is."""
    commands = []
    for number, line in enumerate(lines, 1):
        is_verbatim = line.lstrip().startswith("!")
        command = vocabulary.spell(line.lstrip()[1:] if is_verbatim else line.partition("#")[0])
        if command and not is_verbatim and command not in vocabulary.commands:
            guess = nearest(command, vocabulary.spellings)
            hint = (
                f"did you mean {vocabulary.spellings[guess]!r}?" if guess else "start the line with ! to send it anyway"
            )
            raise InputError(f"{quoted(command)} is no command; {hint}", number)
        if command:
            commands.append(command)
    return tuple(commands)
