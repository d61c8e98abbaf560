"""Cavern files, and caverns whose layout is left to the seed."""

from collections.abc import Sequence

from attrs import field, frozen

from simulator.core.errors import InputError
from simulator.core.grid import Position
from simulator.core.maptext import (
    LARGEST_NUMBER,
    Grid,
    Line,
    check_grid,
    filled_lines,
    map_name,
    positions_of,
    take_header,
    whole_number,
)
from simulator.core.text import counted
from simulator.games.fountain.cavern import Setup
from simulator.games.fountain.hazards import MAX_MONSTERS, SLAIN, WORD_ROOMS, Monsters, Pits

MAX_SIDE = 100
DEFAULT_ARROWS = 5
ROOM_CHARS = ".EFPMA"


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
            fountain=SLAIN if self.scatter else _the_one("F", "Fountain", rows),
            pits=Pits(sum(pit << room for room, pit in enumerate(pits[:WORD_ROOMS])), pits[WORD_ROOMS:]),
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


def _monsters(char: str, what: str, rows: Sequence[str]) -> Monsters:
    monsters = Monsters()
    for at in positions_of(char, rows):
        if monsters.count == MAX_MONSTERS:
            raise InputError(f"more than the limit of {MAX_MONSTERS} {what}")
        monsters = monsters.with_another(at)
    return monsters


def read_cavern(text: str) -> Cavern:
    lines = filled_lines(text, MAX_SIDE)
    header = take_header(lines, ("name", "arrows"))
    arrows = whole_number("arrows", header["arrows"]) if "arrows" in header else None
    indent = min((len(line.text) - len(line.text.lstrip()) for line in lines), default=0)
    grid = Grid.read([Line(line.number, line.text[indent:]) for line in lines], ROOM_CHARS, MAX_SIDE)
    width = len(grid.rows[0])
    for index, row in enumerate(grid.rows):
        if len(row) != width:
            rooms = counted(len(row), "room")
            cause = f"a cavern must be a full rectangle, but this row has {rooms} and the first has {width}"
            raise grid.fault(cause, Position(index, min(len(row), width)))
    grid.at_most_one("E")
    grid.at_most_one("F")
    if arrows is None:
        arrows = DEFAULT_ARROWS if any("M" in row or "A" in row for row in grid.rows) else 0
    return Cavern(map_name(header), arrows, grid.rows)


def layout(setup: Setup) -> list[str]:
    """A set-up's rows, as a cavern file draws them."""
    rooms = [
        ["P" if setup.has_pit(Position(row, column)) else "." for column in range(setup.columns)]
        for row in range(setup.rows)
    ]
    marks = [("E", setup.entrance), ("F", setup.fountain)]
    for char, monsters in (("M", setup.maelstroms), ("A", setup.amaroks)):
        marks += [(char, monsters.room(number)) for number in range(monsters.count)]
    for char, at in marks:
        rooms[at.row][at.column] = char
    return ["".join(row) for row in rooms]


def _drawn(name: str, side: int, scatter: Scatter) -> Cavern:
    return Cavern(name, DEFAULT_ARROWS, ("E".ljust(side, "."), *["." * side] * (side - 1)), scatter)


BUILT_IN: dict[str, Cavern | str] = {
    "classic": "name classic\nE.F.\n....\n....\n....\n",
    "small": _drawn("small", 4, Scatter(pits=1, maelstroms=1, amaroks=1)),
    "medium": _drawn("medium", 6, Scatter(pits=2, maelstroms=1, amaroks=2)),
    "large": _drawn("large", 8, Scatter(pits=4, maelstroms=2, amaroks=3)),
}
