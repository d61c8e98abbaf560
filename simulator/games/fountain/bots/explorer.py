from attrs import define, field

from simulator.core.primitives import Ints, ints
from simulator.games.fountain.bots.notes import AMAROK, MAELSTROM, MONSTERS, NO_ROOM, PIT, ROOMS, Notes
from simulator.games.fountain.bots.odds import CERTAIN, Odds
from simulator.games.fountain.bots.ways import Ways
from simulator.games.fountain.commands import ENABLE, QUIT
from simulator.games.fountain.replies import Reply, Result, Room
from simulator.games.fountain.rules import Event, Kind

HOPELESS = 1 << 20
UNEXPLAINED = CERTAIN // 16  # a room may hold a hazard though others explain every warning
SWEEP = CERTAIN // 8  # the risk in landing somewhere
FUTILE_SWEEPS = 40


@define
class Explorer:
    """Walks safe rooms while there are any, then takes the least risk, and shoots first where a monster may be."""

    notes: Notes = field(factory=Notes)
    ways: Ways = field(factory=Ways)
    odds: Odds = field(factory=Odds)
    risks: Ints = field(factory=lambda: ints(ROOMS), repr=False)  # as `ways.rooms` lists the rooms
    here: int = NO_ROOM
    entrance: int = NO_ROOM
    fountain: int = NO_ROOM
    is_flowing: bool = False
    arrows: int = 0
    futile_sweeps: int = 0  # since the last new room

    def begin(self, seed: int, opening: Reply) -> None:
        self.here = self.entrance = self.fountain = NO_ROOM
        self.is_flowing, self.futile_sweeps, self.ways.steps_left = False, 0, 0
        if opening.survey is not None and opening.room is not None:
            self.notes.begin(opening.survey)
            self.notes.note_entry(self.notes.number(opening.room.at), 0)
        self._take_in(opening)

    def act(self) -> Event:
        if self.here == self.fountain and not self.is_flowing:
            return ENABLE
        if not self.ways.steps_left:
            return QUIT  # only certain death is left
        heading = self.ways.heading
        may_meet_monster = self.notes.suspects[self.notes.beside(self.here, heading)] & MONSTERS
        return Event(Kind.SHOOT if may_meet_monster and self.arrows else Kind.MOVE, heading)

    def hear(self, event: Event, reply: Reply) -> None:
        ways, ahead = self.ways, self.notes.beside(self.here, event.direction)
        has_moved = event.kind == Kind.MOVE and reply.result != Result.WALL
        if has_moved:
            self.notes.note_entry(ahead, reply.sweeps)
        elif event.kind == Kind.SHOOT and reply.result != Result.NO_ARROWS:
            self.notes.note_shot(ahead, reply.result)
        is_on_course = has_moved and not reply.sweeps and ways.steps_left > 0 and event.direction == ways.heading
        ways.steps_left = ways.steps_left - 1 if is_on_course else 0
        self.futile_sweeps += reply.sweeps
        self._take_in(reply)

    def _take_in(self, reply: Reply) -> None:
        if reply.room is not None:
            self._sense(reply.room)
            if not self.ways.steps_left:
                self._plan()

    def _sense(self, room: Room) -> None:
        visited = self.notes.visited
        self.notes.note_senses(room)
        if self.notes.visited > visited:
            self.futile_sweeps = 0
        self.here = self.notes.number(room.at)
        self.arrows = 0 if room.arrows is None else room.arrows
        if room.light:
            self.entrance = self.here
        if room.dripping or room.rushing:
            self.fountain, self.is_flowing = self.here, room.rushing

    def _plan(self) -> None:
        if self.fountain == NO_ROOM and self.ways.step_somewhere_new(self.notes, self.here):
            return
        room = self.ways.search(self.notes, self.here, self.entrance if self.is_flowing else self.fountain)
        if room == NO_ROOM:
            room = self._least_risky_room()
        if room != NO_ROOM:
            self.ways.head_for(self.notes, room)

    def _least_risky_room(self) -> int:
        """Of the suspect rooms that the search has met; the nearest, if several are as good."""
        rooms, reached, risks, suspects = self.ways.rooms, self.ways.reached, self.risks, self.notes.suspects
        feared = PIT if self.arrows else PIT | MONSTERS
        for index in range(1, reached):
            room = rooms[index]
            if suspects[room] and not suspects[room] & feared:
                return room  # an arrow makes it safe
            risks[index] = 0 if suspects[room] else HOPELESS
        for hazard in (PIT, MAELSTROM, AMAROK):
            if hazard & feared:
                self._add_risks(hazard)
        best, least = NO_ROOM, HOPELESS
        for index in range(1, reached):
            if risks[index] < least:
                best, least = rooms[index], risks[index]
        return best

    def _add_risks(self, hazard: int) -> None:
        rooms, reached, chances = self.ways.rooms, self.ways.reached, self.odds.chances
        self.odds.weigh(self.notes, hazard)
        for index in range(1, reached):
            if self.notes.suspects[rooms[index]] & hazard:
                self.risks[index] += self._risk_of(hazard, chances[rooms[index]])

    def _risk_of(self, hazard: int, chance: int) -> int:
        if hazard != MAELSTROM:
            return HOPELESS if chance == CERTAIN else UNEXPLAINED + chance
        if self.futile_sweeps >= FUTILE_SWEEPS:
            return HOPELESS
        return (UNEXPLAINED + chance) * SWEEP // CERTAIN * (1 + self.futile_sweeps)
