"""The weakest player, as a baseline."""

from attrs import define, field

from simulator.games.dungeon.kit import Direction, Event, Kind, Reply, draw


@define
class Random:
    """Makes one of the four moves at random."""

    seed: int = field(init=False, default=0)
    turns: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.seed, self.turns = seed, 0

    def act(self) -> Event:
        return Event(Kind.MOVE, Direction(draw(self.seed, self.turns, 4)))

    def hear(self, event: Event, reply: Reply) -> None:
        self.turns += 1
