"""The weakest player, as a baseline."""

from attrs import define, field

from simulator.games.fountain.kit import ENABLE, Direction, Event, Kind, Reply, draw


@define
class Random:
    """Makes one of the four moves at random, and enables the Fountain when it hears it drip."""

    seed: int = field(init=False, default=0)
    turns: int = field(init=False, default=0)
    hears_dripping: bool = field(init=False, default=False)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns, self.hears_dripping = seed, 0, False

    def act(self) -> Event:
        return ENABLE if self.hears_dripping else Event(Kind.MOVE, Direction(draw(self.seed, self.turns, 4)))

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
        self.hears_dripping = reply.room is not None and reply.room.dripping
