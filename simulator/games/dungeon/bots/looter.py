from attrs import define, field

from simulator.games.dungeon.bots.scouting.errand import Errand
from simulator.games.dungeon.bots.scouting.scout import NO_BERTH
from simulator.games.dungeon.rules import Event, Reply

POUNCE = 4  # steps
FREE_POUNCES, TURNS_A_POUNCE = 3, 12  # so that a rival who always gets away cannot keep it from the gold


@define
class Looter:
    """Gathers the gold and leaves with it, but pounces on a rival that comes close."""

    errand: Errand = field(factory=Errand)
    pounces: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.errand.begin(seed)
        self.pounces = 0

    def act(self) -> Event:
        return self.errand.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        scout = self.errand.scout
        self.errand.hear(event, reply)
        has_time = self.pounces < FREE_POUNCES + scout.turns // TURNS_A_POUNCE
        if scout.rival_is_near and has_time and scout.head_for_cell(scout.rival, POUNCE):
            self.pounces += 1
        elif self.errand.needs_plan:
            self.errand.plan(NO_BERTH)
