"""The first line of a replay: all that is fixed before the first turn."""

from functools import cached_property

from attrs import field, frozen

from simulator.core import limits
from simulator.core.errors import InputError
from simulator.core.game import BOT, NOBODY, SEATS, Json


@frozen(slots=False)
class MatchConfig:
    """Who plays, and for how long."""

    max_turns: int | None
    players: dict[str, str]  # labels, by seat
    built_in: dict[str, str | None] = field(factory=dict)  # only where a label does not tell which player it is
    parameters: dict[str, str] = field(factory=dict)  # of the players that were given any

    def __attrs_post_init__(self) -> None:
        if self.max_turns is not None:
            limits.check_range("max_turns", self.max_turns, 1, limits.TURNS)
        if set(self.players) != set(SEATS):
            raise InputError("players must name the human and the bot")

    @cached_property
    def has_bot(self) -> bool:
        return self.players[SEATS[BOT]] != NOBODY

    def check_room_after(self, turn: int) -> None:
        if self.max_turns is not None and self.max_turns <= turn:
            raise InputError(f"a limit of {self.max_turns} turns leaves none after turn {turn}; raise --max-turns")


@frozen
class Parent:
    """Where a branch came from. Its first `turn` events were copied from there."""

    file: str
    turn: int
    match: int | None = None


@frozen(kw_only=True)
class Header:
    game: str
    seed: int
    config: MatchConfig
    parent: Parent | None = None
    setup: Json

    def __attrs_post_init__(self) -> None:
        limits.check_range("seed", self.seed, 0, limits.SEEDS - 1)
