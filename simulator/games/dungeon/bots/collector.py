from attrs import define, field

from simulator.games.dungeon.bots.scouting.chart import SEARCHED
from simulator.games.dungeon.bots.scouting.errand import Errand
from simulator.games.dungeon.bots.scouting.scout import NO_BERTH, Berth
from simulator.games.dungeon.bots.scouting.sheet import NOWHERE, STEPS, are_in_sight, steps_between
from simulator.games.dungeon.commands import LOOK
from simulator.games.dungeon.rules import Answer, Event, Reply

FLIGHT = 3  # steps without a stop, which take a player out of the sight of whoever comes to where it stood
WARY_TURNS = 6
WIDE_BERTH = 2
NERVE = 12  # frights without any gold to show for them, after which it is time to squeeze past


@define
class Collector:
    """Explores, gathers the gold and leaves. It runs from a rival that moves, and walks round one that does not."""

    errand: Errand = field(factory=Errand)
    evades: bool = True  # turned off only to measure what evasion is worth
    threat: int = NOWHERE  # where the rival was seen, until that tile is seen empty
    stands_its_ground: bool = False
    seen_at: int = 0
    frights: int = 0

    def begin(self, seed: int, opening: Reply) -> None:
        self.errand.begin(seed)
        self.threat, self.stands_its_ground, self.seen_at, self.frights = NOWHERE, False, 0, 0

    def act(self) -> Event:
        scout = self.errand.scout
        if self.threat != NOWHERE and scout.route.length and not self.errand.can_leave:
            if scout.turns - self.seen_at < FLIGHT and not self.stands_its_ground:
                return scout.next_step()  # no time to pick anything up
            if scout.here + STEPS[scout.route.heading] == self.threat:
                return LOOK
        return self.errand.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        errand, scout = self.errand, self.errand.scout
        errand.hear(event, reply)
        if reply.answer == Answer.PICKED_UP:
            self.frights = 0
        if scout.has_just_looked and self.evades:
            self._watch_rival()
        if errand.needs_plan:
            berth = self._berth()
            while not errand.plan(berth) and berth.radius + berth.growth:
                berth = Berth(self.threat)  # cornered, so any way past will do

    def _watch_rival(self) -> None:
        scout = self.errand.scout
        if scout.rival_is_near:
            self.frights += 1
            self.stands_its_ground = scout.rival == self.threat or self.frights > NERVE
            self.threat, self.seen_at, scout.route.length = scout.rival, scout.turns, 0
            scout.chart.note(scout.rival, SEARCHED)  # or the tile that it hides would be a lure
        elif scout.rival != self.threat and are_in_sight(scout.here, self.threat):
            self.threat = NOWHERE

    def _berth(self) -> Berth:
        scout = self.errand.scout
        if self.threat == NOWHERE or self.stands_its_ground:
            return Berth(self.threat)
        gap = steps_between(scout.here, self.threat) - 1
        if scout.turns == self.seen_at:
            return Berth(self.threat, min(gap, 1), FLIGHT)  # keep to the tiles that the rival cannot reach first
        if scout.turns - self.seen_at <= WARY_TURNS:
            return Berth(self.threat, max(min(gap, WIDE_BERTH), 0))
        return NO_BERTH
