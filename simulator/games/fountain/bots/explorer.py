"""The default player in batches."""

from attrs import define, field

from simulator.games.fountain.kit import (
    AMAROK,
    CERTAIN,
    ENABLE,
    MAELSTROM,
    MONSTER,
    NOWHERE,
    PIT,
    QUIT,
    Event,
    Kind,
    Navigator,
    Odds,
    Reply,
)

HOPELESS = 256 * CERTAIN
UNEXPLAINED = CERTAIN // 16  # a room may hold a hazard though others explain every warning
SWEEP = CERTAIN // 8  # the risk in landing somewhere
FUTILE_SWEEPS = 40


@define
class Explorer:
    """Walks safe rooms while there are any, then takes the least risk, and shoots first where a monster may be."""

    navigator: Navigator = field(init=False, factory=Navigator)
    odds: Odds = field(init=False, factory=Odds)
    frontier: list[int] = field(init=False, factory=list)
    risks: list[int] = field(init=False, factory=list)  # of those rooms
    futile_sweeps: int = field(init=False, default=0)  # since the last new room

    def begin(self, seed: int, opening: Reply) -> None:
        self.navigator.begin(opening)
        self.futile_sweeps = 0
        self._plan()

    def act(self) -> Event:
        navigator = self.navigator
        if navigator.can_enable:
            return ENABLE
        if not navigator.route.length:
            return QUIT  # only certain death is left
        shoots = navigator.arrows > 0 and navigator.may_hold(navigator.next_room, MONSTER)
        return Event(Kind.SHOOT if shoots else Kind.MOVE, navigator.route.heading)

    def hear(self, event: Event, reply: Reply) -> None:
        navigator, visited = self.navigator, self.navigator.rooms_visited
        navigator.hear(event, reply)
        self.futile_sweeps = 0 if navigator.rooms_visited > visited else self.futile_sweeps + reply.sweeps
        if reply.room is not None and not navigator.route.length:
            self._plan()

    def _plan(self) -> None:
        navigator = self.navigator
        goal = navigator.entrance if navigator.is_flowing else navigator.fountain
        if goal == navigator.here or (navigator.is_safe(goal) and navigator.head_for_room(goal)):
            return
        if not navigator.head_for_unvisited():
            navigator.list_frontier(self.frontier)
            room = self._least_risky(self.frontier)
            if room != NOWHERE:
                navigator.head_for_room(room)

    def _least_risky(self, rooms: list[int]) -> int:
        """The first, if several are as good."""
        navigator, risks = self.navigator, self.risks
        risks.clear()
        for room in rooms:
            if navigator.arrows and not navigator.may_hold(room, PIT):
                return room  # an arrow makes it safe
            risks.append(0)
        for hazard in (PIT, MAELSTROM, AMAROK):
            if hazard == PIT or not navigator.arrows:
                self._add_risks(rooms, hazard)
        best, least = NOWHERE, HOPELESS
        for index, room in enumerate(rooms):
            if risks[index] < least:
                best, least = room, risks[index]
        return best

    def _add_risks(self, rooms: list[int], hazard: int) -> None:
        self.odds.weigh(self.navigator, hazard)
        for index, room in enumerate(rooms):
            if self.navigator.may_hold(room, hazard):
                self.risks[index] += self._risk_of(hazard, self.odds.at(room))

    def _risk_of(self, hazard: int, chance: int) -> int:
        if hazard != MAELSTROM:
            return HOPELESS if chance == CERTAIN else UNEXPLAINED + chance
        if self.futile_sweeps >= FUTILE_SWEEPS:
            return HOPELESS
        return (UNEXPLAINED + chance) * SWEEP // CERTAIN * (1 + self.futile_sweeps)
