"""What every player has in common whose code is somebody else's, and may do anything."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

from attrs import frozen

from simulator.core.game import Ending

DEFAULT_TURN_TIMEOUT = 2.0


@frozen
class ProcessOptions:
    turn_timeout: float = DEFAULT_TURN_TIMEOUT
    trace: Callable[[str], None] | None = None  # gets each line of the protocol and of standard error


@frozen
class Fault:
    reason: str  # completes "the bot ..."
    details: str = ""
    was_mute: bool = False  # it has not answered once since it was started


class ExternalPlayer(ABC):
    """When it fails, `act` gives None and `fault` says why. Its process lives as long as the `with` block."""

    said: str  # the text of the last command
    invalid: list[str]  # what it sent in this match that was no command
    fault: Fault | None

    @abstractmethod
    def begin(self, seed: int, opening: Any) -> None: ...

    @abstractmethod
    def act(self) -> Any: ...

    @abstractmethod
    def hear(self, event: Any, reply: Any) -> None: ...

    @abstractmethod
    def end(self, ending: Ending, forfeited: int | None) -> None:
        """The match is over. `forfeited` is the seat that failed, if one did."""

    @abstractmethod
    def kill(self) -> None:
        """Stop for good, at once. Any thread may call this."""

    @abstractmethod
    def __enter__(self) -> Self: ...

    @abstractmethod
    def __exit__(self, *error: object) -> None: ...
