from attrs import define, field

from simulator.core.chance import draw
from simulator.games.dungeon.bots.scouting.chart import SEARCHED
from simulator.games.dungeon.bots.scouting.scout import NO_BERTH, Scout
from simulator.games.dungeon.bots.scouting.sheet import NOWHERE, STEPS
from simulator.games.dungeon.rules import Event, Reply

CAST = 3  # steps from a lost trail, to the middle of each patch that is searched again
LONGEST_PURSUIT = 20  # steps
PATIENCE = 3  # lost trails, after which it begins to lie in wait


@define
class Hunter:
    """Searches where a look shows the most, runs down a rival that it sees, and casts about where it lost one."""

    scout: Scout = field(factory=Scout)
    quarry: int = NOWHERE  # where the rival was last seen, until the hunter has been there
    lost_trails: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.scout.begin(seed)
        self.quarry, self.lost_trails = NOWHERE, 0

    def act(self) -> Event:
        return self.scout.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        scout = self.scout
        scout.hear(event, reply)
        if scout.here == self.quarry:
            self._lose_the_trail()
        if scout.has_just_looked:
            scout.chart.note(scout.here, SEARCHED)
            if scout.rival != NOWHERE:
                self.quarry = scout.rival
            if self._lies_in_wait():
                scout.route.length = 0
            elif not self._pursue() and not scout.head_for_view(NO_BERTH):
                scout.chart.doubt_everything()  # the rival has slipped by, so search it all again

    def _lies_in_wait(self) -> bool:
        """Now and then. Else it could follow a rival round a loop for ever, always a step behind."""
        return self.lost_trails >= PATIENCE and draw(self.scout.seed, -self.scout.turns, 4) == 0

    def _pursue(self) -> bool:
        if self.quarry != NOWHERE and not self.scout.head_for_cell(self.quarry, LONGEST_PURSUIT):
            self.quarry = NOWHERE
        return self.quarry != NOWHERE

    def _lose_the_trail(self) -> None:
        """The rival has moved on, but it cannot be far."""
        for step in STEPS:
            self.scout.chart.doubt_around(self.quarry + CAST * step)
        self.quarry = NOWHERE
        self.lost_trails += 1
