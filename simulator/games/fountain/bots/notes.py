"""What the senses have proved about a cavern."""

from attrs import define, field

from simulator.core.grid import Direction, Position
from simulator.core.primitives import Ints, ints
from simulator.games.fountain.cavern import MAX_SIDE
from simulator.games.fountain.replies import Result, Room, Survey
from simulator.games.fountain.rules import maelstrom_after_sweep, player_after_sweep

PIT, MAELSTROM, AMAROK = 1, 2, 4  # a set of hazards is their sum
MONSTERS = MAELSTROM | AMAROK
ROCK, UNVISITED, VISITED = range(3)
ROOMS = (MAX_SIDE + 2) ** 2
NO_ROOM = 0  # a corner of the rock


@define
class Notes:
    """Rooms are numbered in reading order, with a border of rock around the cavern."""

    ground: bytearray = field(factory=lambda: bytearray(ROOMS), repr=False)
    suspects: bytearray = field(factory=lambda: bytearray(ROOMS), repr=False)  # the hazards that may be in each room
    warnings: bytearray = field(factory=lambda: bytearray(ROOMS), repr=False)  # those known to be near each room
    visits: Ints = field(factory=lambda: ints(ROOMS), repr=False)  # the visited rooms
    visited: int = 0
    rows: int = 0
    columns: int = 0
    maelstroms: int = 0  # at most so many are alive
    amaroks: int = 0
    have_maelstroms_moved: bool = False

    def begin(self, survey: Survey) -> None:
        self.rows, self.columns, self.visited = survey.rows, survey.columns, 0
        self.maelstroms, self.amaroks, self.have_maelstroms_moved = survey.maelstroms, survey.amaroks, False
        hazards = _set_of(survey.pits > 0, survey.maelstroms > 0, survey.amaroks > 0)
        ground, suspects, warnings, room = self.ground, self.suspects, self.warnings, 0
        for row in range(survey.rows + 2):
            for column in range(survey.columns + 2):
                is_room = 0 < row <= survey.rows and 0 < column <= survey.columns
                ground[room] = UNVISITED if is_room else ROCK
                suspects[room], warnings[room] = hazards if is_room else 0, 0
                room += 1

    @property
    def stride(self) -> int:
        return self.columns + 2

    @property
    def size(self) -> int:
        return (self.rows + 2) * self.stride

    def number(self, at: Position) -> int:
        return (at.row + 1) * self.stride + at.column + 1

    def steps(self) -> tuple[int, int, int, int]:
        """What each direction adds to a room's number."""
        return -self.stride, self.stride, 1, -1

    def beside(self, room: int, direction: Direction) -> int:
        return room + self.steps()[direction]

    def around(self, room: int) -> tuple[int, int, int, int, int, int, int, int]:
        above, below = room - self.stride, room + self.stride
        return above - 1, above, above + 1, room - 1, room + 1, below - 1, below, below + 1

    def note_senses(self, senses: Room) -> None:
        room, suspects = self.number(senses.at), self.suspects
        if self.ground[room] == UNVISITED:
            self.ground[room], self.visits[self.visited] = VISITED, room
            self.visited += 1
        warning = self.warnings[room] = _set_of(senses.draft, senses.roar, senses.smell)
        for neighbour in self.around(room):
            suspects[neighbour] &= warning

    def note_entry(self, room: int, sweeps: int) -> None:
        """The player walked into a room, and lived. The rules tell where each maelstrom that it met has gone."""
        self.suspects[room] = 0
        for _ in range(sweeps):
            at = Position(room // self.stride - 1, room % self.stride - 1)
            lair, landing = (
                self.number(maelstrom_after_sweep(at, self.rows, self.columns)),
                self.number(player_after_sweep(at, self.rows, self.columns)),
            )
            self._drop_warnings(room, MAELSTROM)
            self.suspects[landing] &= MAELSTROM if sweeps > 1 else 0  # one that has acted already may lie there
            self.suspects[lair] |= MAELSTROM
            self.have_maelstroms_moved, room = True, landing

    def note_shot(self, room: int, result: Result) -> None:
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
