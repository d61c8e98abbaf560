from attrs import define

from simulator.core.chance import draw
from simulator.core.grid import Direction
from simulator.games.dungeon.rules import Event, Kind, Reply


@define
class Random:
    """Makes one of the four moves at random."""

    seed: int = 0
    turns: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns = seed, 0

    def act(self) -> Event:
        return Event(Kind.MOVE, Direction(draw(self.seed, self.turns, 4)))

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
