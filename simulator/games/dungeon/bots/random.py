"""The weakest player, as a baseline."""

from attrs import define

from simulator.games.dungeon.kit import Direction, Event, Kind, Reply, draw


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
