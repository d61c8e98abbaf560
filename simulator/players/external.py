"""What every player has in common whose code is somebody else's, and may do anything."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Self

from attrs import define, frozen

from simulator.core.answer_times import AnswerTimes
from simulator.core.errors import Note, quoted
from simulator.core.result import Result
from simulator.core.text import counted

DEFAULT_TURN_TIMEOUT = 2.0


class Pace(Enum):
    """How a program's answer to a GO is told from whatever else it writes."""

    QUICK = auto()  # The next line is the answer. `OutOfStepError` says, at the latest on leaving, if that was wrong.
    CAREFUL = auto()  # Wait until it has read the reply, and drop what it wrote till then. STRICT once it wrote any.
    STRICT = auto()  # Wait until it has also asked for more, which shows that it is done with the reply.


class OutOfStepError(Exception):
    """A program wrote more than it was asked for, so its answers so far may not be the ones that it meant."""


@frozen
class ProcessOptions:
    turn_timeout: float = DEFAULT_TURN_TIMEOUT
    trace: Callable[[str], None] | None = None  # gets each line of the protocol and of standard error
    prompt: Callable[[str], str] | None = None  # shows what a bot's debugger says, and gives the line that is typed
    warn: Note | None = None
    pace: Pace = Pace.CAREFUL
    is_in_tournament: bool = False  # so no failure of this player may stop the others, or hold them up for long


@frozen
class Forfeit:
    reason: str  # completes "the bot ..."
    details: str = ""
    was_mute: bool = False  # it has not answered once since it was started

    @property
    def is_for_time(self) -> bool:
        return bool(re.search(r" within \S+ s\b", self.reason))


def prompt_for_debugger(text: str) -> str:
    shown, newline, prompt = text.rpartition("\n")
    print(shown, end=newline)
    try:
        return input(prompt) + "\n"
    except EOFError:
        return ""


@define
class ExtraOutput:
    """The lines that a program wrote beyond one for each GO."""

    count: int = 0
    first: str = ""

    def __str__(self) -> str:
        """It completes "the bot ..."."""
        return (
            f"wrote {counted(self.count, 'extra line')}, beyond one command for each GO. They were ignored. "
            f"The first: {quoted(self.first)}. Write anything else to standard error."
        )


class ExternalPlayer(ABC):
    """When it fails, `act` gives None and `forfeit` says why. Its process lives as long as the `with` block."""

    said: str  # the text of the last command
    notes: list[str]  # what came with each command of this match, for people to read
    invalid: list[str]  # what it sent in this match that was no command
    forfeit: Forfeit | None
    times: AnswerTimes
    extra: ExtraOutput
    remembers = False  # whether, once started, it can be told its earlier turns as a built-in player is

    @abstractmethod
    def begin(self, seed: int, opening: Any) -> None: ...

    @abstractmethod
    def act(self) -> Any: ...

    @abstractmethod
    def hear(self, event: Any, reply: Any) -> None: ...

    @abstractmethod
    def end(self, result: Result) -> None:
        """The match is over."""

    @abstractmethod
    def retire(self) -> None:
        """End its process between two matches. The next match starts another."""

    @abstractmethod
    def kill(self) -> None:
        """Stop for good, at once. Any thread may call this."""

    @abstractmethod
    def __enter__(self) -> Self: ...

    @abstractmethod
    def __exit__(self, *error: object) -> None: ...
