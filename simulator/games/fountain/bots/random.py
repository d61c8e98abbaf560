from attrs import define

from simulator.core.chance import draw
from simulator.core.grid import Direction
from simulator.games.fountain.commands import ENABLE
from simulator.games.fountain.replies import Reply
from simulator.games.fountain.rules import Event, Kind


@define
class Random:
    """Makes one of the four moves at random, and enables the Fountain when it hears it drip."""

    seed: int = 0
    turns: int = 0
    hears_dripping: bool = False

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns, self.hears_dripping = seed, 0, False

    def act(self) -> Event:
        return ENABLE if self.hears_dripping else Event(Kind.MOVE, Direction(draw(self.seed, self.turns, 4)))

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
        self.hears_dripping = reply.room is not None and reply.room.dripping
