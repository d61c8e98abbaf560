"""A cavern as its map describes it, before the seed has placed anything."""

from collections.abc import Sequence

from attrs import field, frozen

from simulator.core.errors import InputError
from simulator.core.grid import Position
from simulator.core.maptext import LARGEST_NUMBER, check_grid, positions_of
from simulator.games.fountain.hazards import MAX_MONSTERS, Monsters, RoomSet
from simulator.games.fountain.setup import Setup

MAX_SIDE = 100
ROOM_CHARS = ".EFPMA"
_NOT_PLACED = Position(-1, -1)  # the Fountain of a drawn cavern, until the deal


@frozen
class Scatter:
    """How many hazards the seed places, along with the Fountain."""

    pits: int
    maelstroms: int
    amaroks: int

    def fits(self, empty: Setup) -> bool:
        counts, sides = (self.pits, self.maelstroms, self.amaroks), (empty.rows, empty.columns)
        is_small = min(counts) >= 0 and sum(counts) <= 9 and min(sides) >= 4 and max(sides) <= 8
        return is_small and empty.entrance == Position(0, 0)


@frozen
class Cavern:
    """With a `scatter`, `rows` gives only the size and the entrance."""

    name: str
    arrows: int
    rows: tuple[str, ...]
    scatter: Scatter | None = None

    setup: Setup = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        rows = self.rows
        check_grid(rows, ROOM_CHARS, MAX_SIDE)
        if len({len(row) for row in rows}) > 1:
            raise InputError("a cavern must be a full rectangle")
        if not 0 <= self.arrows <= LARGEST_NUMBER:
            raise InputError(f"arrows must be a whole number from 0 to {LARGEST_NUMBER:,}")
        pits = bytes(char == "P" for row in rows for char in row)
        setup = Setup(
            name=self.name,
            rows=len(rows),
            columns=len(rows[0]),
            arrows=self.arrows,
            entrance=_the_one("E", "entrance", rows),
            fountain=_NOT_PLACED if self.scatter else _the_one("F", "Fountain", rows),
            pits=RoomSet.of(pits),
            drafts=_around_pits(rows),
            pit_count=sum(pits),
            maelstroms=_monsters("M", "maelstroms", rows),
            amaroks=_monsters("A", "amaroks", rows),
        )
        if self.scatter and not self.scatter.fits(setup):
            raise InputError("a drawn cavern has 4 to 8 rows and columns, its entrance at (0, 0), and up to 9 hazards")
        object.__setattr__(self, "setup", setup)


def _the_one(char: str, what: str, rows: Sequence[str]) -> Position:
    found = list(positions_of(char, rows))
    if len(found) != 1:
        raise InputError(f"{'more than one' if found else 'no'} {what}; mark one room with {char}")
    return found[0]


def _around_pits(rows: Sequence[str]) -> RoomSet:
    height, width = len(rows), len(rows[0])
    rooms = bytearray(height * width)
    for pit in positions_of("P", rows):
        for row in range(max(pit.row - 1, 0), min(pit.row + 2, height)):
            for column in range(max(pit.column - 1, 0), min(pit.column + 2, width)):
                rooms[row * width + column] = 1
    return RoomSet.of(bytes(rooms))


def _monsters(char: str, what: str, rows: Sequence[str]) -> Monsters:
    monsters = Monsters()
    for at in positions_of(char, rows):
        if monsters.count == MAX_MONSTERS:
            raise InputError(f"more than the limit of {MAX_MONSTERS} {what}")
        monsters = monsters.with_another(at)
    return monsters
