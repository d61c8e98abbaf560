from attrs import define, field

from simulator.games.dungeon.bots.scouting.errand import Errand
from simulator.games.dungeon.bots.scouting.scout import NO_BERTH
from simulator.games.dungeon.rules import Event, Reply

POUNCE = 4  # steps


@define
class Looter:
    """Gathers the gold and leaves with it, but pounces on a rival that comes close."""

    errand: Errand = field(factory=Errand)

    def begin(self, seed: int, opening: Reply) -> None:
        self.errand.begin(seed)

    def act(self) -> Event:
        return self.errand.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        scout = self.errand.scout
        self.errand.hear(event, reply)
        pounces = scout.rival_is_near and scout.head_for_cell(scout.rival, POUNCE)
        if not pounces and self.errand.needs_plan:
            self.errand.plan(NO_BERTH)
