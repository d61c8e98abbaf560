from attrs import define, field

from simulator.games.dungeon.bots.scouting.chart import SEARCHED
from simulator.games.dungeon.bots.scouting.scout import NO_BERTH, Scout
from simulator.games.dungeon.bots.scouting.sheet import NOWHERE, STEPS
from simulator.games.dungeon.rules import Event, Reply

CAST = 3  # steps from a lost trail, to the middle of each patch that is searched again
LONGEST_PURSUIT = 20  # steps


@define
class Hunter:
    """Searches where a look shows the most, runs down a rival that it sees, and casts about where it lost one."""

    scout: Scout = field(factory=Scout)
    quarry: int = NOWHERE  # where the rival was last seen, until the hunter has been there

    def begin(self, seed: int, opening: Reply) -> None:
        self.scout.begin(seed)
        self.quarry = NOWHERE

    def act(self) -> Event:
        return self.scout.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        scout = self.scout
        scout.hear(event, reply)
        if scout.here == self.quarry:
            self._lose_the_trail()
        if scout.has_just_looked:
            scout.chart.note(scout.here, SEARCHED)
            if not self._pursue() and not scout.head_for_view(NO_BERTH):
                scout.chart.doubt_everything()  # the rival has slipped by, so search it all again

    def _pursue(self) -> bool:
        if self.scout.rival != NOWHERE:
            self.quarry = self.scout.rival
        if self.quarry != NOWHERE and not self.scout.head_for_cell(self.quarry, LONGEST_PURSUIT):
            self.quarry = NOWHERE
        return self.quarry != NOWHERE

    def _lose_the_trail(self) -> None:
        """The rival has moved on, but it cannot be far."""
        for step in STEPS:
            self.scout.chart.doubt_around(self.quarry + CAST * step)
        self.quarry = NOWHERE
