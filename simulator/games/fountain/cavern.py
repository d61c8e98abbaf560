"""A cavern as a game begins in it."""

from attrs import frozen

from simulator.core.grid import Position
from simulator.games.fountain.hazards import Monsters, Pits


@frozen
class Setup:
    name: str
    rows: int
    columns: int
    arrows: int
    entrance: Position
    fountain: Position
    pits: Pits
    pit_count: int
    maelstroms: Monsters
    amaroks: Monsters

    def has_room(self, at: Position) -> bool:
        return 0 <= at.row < self.rows and 0 <= at.column < self.columns

    def nearest_room(self, row: int, column: int) -> Position:
        """Stop at the edge, on each axis."""
        return Position(min(max(row, 0), self.rows - 1), min(max(column, 0), self.columns - 1))

    def has_pit(self, at: Position) -> bool:
        return self.pits.holds(at.row * self.columns + at.column)

    def has_pit_around(self, at: Position) -> bool:
        """`at` has no pit itself, or the game would be over."""
        if not self.pit_count:
            return False
        west, east, found = max(at.column - 1, 0), min(at.column + 2, self.columns), False
        for row in (max(at.row - 1, 0), at.row, min(at.row + 1, self.rows - 1)):
            found |= self.pits.holds_any(row * self.columns + west, row * self.columns + east)
        return found
