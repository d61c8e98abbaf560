"""How many steps each room lies from an origin."""

from attrs import define, field

from simulator.core.buffers import lazy_ints
from simulator.core.primitives import Ints
from simulator.games.fountain.kit.memory import MOST_ROOMS, NOWHERE, Memory
from simulator.games.fountain.kit.search import Search

FAR = MOST_ROOMS  # more steps than any walk has


@define
class DistanceField:
    """The answers hold until the next measurement. Walks go through safe rooms, and may end in an unsafe one."""

    steps: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)
    search: Search = field(factory=Search, repr=False)

    def wipe(self) -> None:
        self.search.wipe()

    def at(self, room: int) -> int:
        """`FAR` for a room that the measurement did not reach."""
        return self.steps[room] if self.search.has_reached(room) else FAR

    def measure(self, memory: Memory, origin: int) -> None:
        search = self.search
        if origin == NOWHERE:
            search.wipe()
            return
        search.start(origin)
        search.spread(memory, NOWHERE)
        self.steps[origin] = 0
        for index in range(1, search.reached):
            room = search.rooms[index]
            self.steps[room] = self.steps[room - memory.beside(0, search.step_into(room))] + 1
