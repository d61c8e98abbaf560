"""What it takes to play a seat."""

from typing import Any, Protocol


class Player(Protocol):
    """A player learns only through `begin` and `hear`.

    `act` changes nothing, so a built-in player's memory is a fold of its own history, and can be rebuilt from a log.
    That history may hold commands that somebody else chose for the seat.
    """

    def begin(self, seed: int, opening: Any) -> None:
        """Forget the last match."""

    def act(self) -> Any:
        """The next event, or None if the player has no more to say."""

    def hear(self, event: Any, reply: Any) -> None:
        """Learn the reply to this seat's event."""
