"""The set-up of one game: a cavern with everything placed."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.games.fountain.hazards import Monsters, RoomSet


@frozen
class Setup:
    name: str
    rows: int
    columns: int
    arrows: int
    entrance: Position
    fountain: Position
    pits: RoomSet
    drafts: RoomSet  # the pits, and the rooms around them
    pit_count: int
    maelstroms: Monsters
    amaroks: Monsters

    def has_room(self, at: Position) -> bool:
        return 0 <= at.row < self.rows and 0 <= at.column < self.columns

    def has_pit(self, at: Position) -> bool:
        return self.pits.holds(at.row * self.columns + at.column)

    def has_pit_around(self, at: Position) -> bool:
        """`at` has no pit itself, or the game would be over."""
        return self.drafts.holds(at.row * self.columns + at.column)


def layout(setup: Setup) -> list[str]:
    """A set-up's rows, as a cavern file draws them."""
    rooms = [
        ["P" if setup.has_pit(Position(row, column)) else "." for column in range(setup.columns)]
        for row in range(setup.rows)
    ]
    marks = [("E", setup.entrance), ("F", setup.fountain)]
    for char, monsters in (("M", setup.maelstroms), ("A", setup.amaroks)):
        marks += [(char, room) for room in monsters.living()]
    for char, at in marks:
        rooms[at.row][at.column] = char
    return ["".join(row) for row in rooms]
