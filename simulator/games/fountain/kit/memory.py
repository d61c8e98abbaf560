"""What a player's senses have proved about a cavern."""

from attrs import define, field

from simulator.core.buffers import lazy_bytes, lazy_ints
from simulator.core.grid import Position
from simulator.core.primitives import Ints
from simulator.games.fountain.cavern import MAX_SIDE
from simulator.games.fountain.replies import Reply, Result, Room, Survey
from simulator.games.fountain.rules import Event, Kind, maelstrom_after_sweep, player_after_sweep

PIT, MAELSTROM, AMAROK = 1, 2, 4  # a set of hazards is their sum
MONSTER = MAELSTROM + AMAROK
ROCK, UNVISITED, VISITED = range(3)
MOST_ROOMS = (MAX_SIDE + 2) ** 2
NOWHERE = 0  # a corner of the rock


@define
class Memory:
    """Rooms are numbered in reading order, with a border of rock around the cavern."""

    ground: bytearray = field(factory=lambda: lazy_bytes(MOST_ROOMS), repr=False)
    suspects: bytearray = field(factory=lambda: lazy_bytes(MOST_ROOMS), repr=False)  # the hazards that it may hold
    warnings: bytearray = field(factory=lambda: lazy_bytes(MOST_ROOMS), repr=False)  # those known to be near a room
    visits: Ints = field(factory=lambda: lazy_ints(MOST_ROOMS), repr=False)  # the visited rooms
    rooms_visited: int = 0
    rows: int = 0
    columns: int = 0
    here: int = NOWHERE
    entrance: int = NOWHERE
    fountain: int = NOWHERE
    is_flowing: bool = False
    arrows: int = 0
    maelstroms: int = 0  # at most so many are alive
    amaroks: int = 0
    have_maelstroms_moved: bool = False

    @property
    def can_enable(self) -> bool:
        return self.here == self.fountain and not self.is_flowing

    @property
    def stride(self) -> int:
        return self.columns + 2

    @property
    def size(self) -> int:
        return (self.rows + 2) * self.stride

    def room_at(self, at: Position) -> int:
        return (at.row + 1) * self.stride + at.column + 1

    def position_of(self, room: int) -> Position:
        return Position(room // self.stride - 1, room % self.stride - 1)

    def beside(self, room: int, direction: int) -> int:
        return self.neighbours(room)[direction]

    def neighbours(self, room: int) -> tuple[int, int, int, int]:
        """To the north, south, east and west, which is the order of `MOVES`. Some may be rock."""
        return room - self.stride, room + self.stride, room + 1, room - 1

    def around(self, room: int) -> tuple[int, int, int, int, int, int, int, int]:
        """Where a hazard is sensed from the room."""
        above, below = room - self.stride, room + self.stride
        return above - 1, above, above + 1, room - 1, room + 1, below - 1, below, below + 1

    def is_rock(self, room: int) -> bool:
        return self.ground[room] == ROCK

    def is_visited(self, room: int) -> bool:
        return self.ground[room] == VISITED

    def is_safe(self, room: int) -> bool:
        """Whether it is a room, and proved to hold no hazard."""
        return self.suspects[room] == 0 and self.ground[room] != ROCK

    def may_hold(self, room: int, hazard: int) -> bool:
        """`hazard` is `PIT`, `MAELSTROM`, `AMAROK`, or `MONSTER` for either of the last two."""
        return self.suspects[room] & hazard != 0

    def has_warning(self, room: int, hazard: int) -> bool:
        """Whether the hazard was sensed in the room, and is still near it."""
        return self.warnings[room] & hazard != 0

    def wipe(self) -> None:
        for room in range(self.size):
            self.ground[room] = self.suspects[room] = self.warnings[room] = 0

    def remember_opening(self, opening: Reply) -> None:
        """Forget the last match."""
        self.here = self.entrance = self.fountain = NOWHERE
        self.is_flowing = False
        if opening.survey is not None and opening.room is not None:
            self._note_survey(opening.survey)
            self._note_entry(self.room_at(opening.room.at), 0)
            self._note_senses(opening.room)

    def remember(self, event: Event, reply: Reply) -> None:
        ahead = self.beside(self.here, event.direction)
        if event.kind == Kind.MOVE and reply.result != Result.WALL:
            self._note_entry(ahead, reply.sweeps)
        elif event.kind == Kind.SHOOT and reply.result != Result.NO_ARROWS:
            self._note_shot(ahead, reply.result)
        if reply.room is not None:
            self._note_senses(reply.room)

    def _note_survey(self, survey: Survey) -> None:
        self.rows, self.columns, self.rooms_visited = survey.rows, survey.columns, 0
        self.maelstroms, self.amaroks, self.have_maelstroms_moved = survey.maelstroms, survey.amaroks, False
        hazards = _set_of(survey.pits > 0, survey.maelstroms > 0, survey.amaroks > 0)
        ground, suspects, warnings, room = self.ground, self.suspects, self.warnings, 0
        for row in range(survey.rows + 2):
            for column in range(survey.columns + 2):
                is_room = 0 < row <= survey.rows and 0 < column <= survey.columns
                ground[room] = UNVISITED if is_room else ROCK
                suspects[room], warnings[room] = hazards if is_room else 0, 0
                room += 1

    def _note_senses(self, senses: Room) -> None:
        room, suspects = self.room_at(senses.at), self.suspects
        self.here, self.arrows = room, 0 if senses.arrows is None else senses.arrows
        if senses.light:
            self.entrance = room
        if senses.dripping or senses.rushing:
            self.fountain, self.is_flowing = room, senses.rushing
        if self.ground[room] == UNVISITED:
            self.ground[room], self.visits[self.rooms_visited] = VISITED, room
            self.rooms_visited += 1
        warning = self.warnings[room] = _set_of(senses.draft, senses.roar, senses.smell)
        for neighbour in self.around(room):
            suspects[neighbour] &= warning

    def _note_entry(self, room: int, sweeps: int) -> None:
        """The player walked into a room, and lived. The rules tell where each maelstrom that it met has gone."""
        self.suspects[room] = 0
        for _ in range(sweeps):
            at = self.position_of(room)
            landing = self.room_at(player_after_sweep(at, self.rows, self.columns))
            self._drop_warnings(room, MAELSTROM)
            self.suspects[landing] &= MAELSTROM if sweeps > 1 else 0  # one that has acted already may lie there
            self.suspects[self.room_at(maelstrom_after_sweep(at, self.rows, self.columns))] |= MAELSTROM
            self.have_maelstroms_moved, room = True, landing

    def _note_shot(self, room: int, result: Result) -> None:
        self.suspects[room] &= PIT
        if result == Result.KILLED_MAELSTROM or result == Result.KILLED_BOTH:
            self.maelstroms -= 1
            self._note_kill(room, MAELSTROM, self.maelstroms)
        if result == Result.KILLED_AMAROK or result == Result.KILLED_BOTH:
            self.amaroks -= 1
            self._note_kill(room, AMAROK, self.amaroks)

    def _note_kill(self, room: int, monster: int, left: int) -> None:
        if monster == AMAROK or not self.have_maelstroms_moved:
            self.suspects[room] = 0  # no monster starts in a pit
        self._drop_warnings(room, monster)
        if not left:
            for other in range(self.size):
                self.suspects[other] &= ~monster

    def _drop_warnings(self, room: int, monster: int) -> None:
        for neighbour in self.around(room):
            self.warnings[neighbour] &= ~monster


def _set_of(pit: bool, maelstrom: bool, amarok: bool) -> int:
    return pit * PIT | maelstrom * MAELSTROM | amarok * AMAROK
