"""What a player knows of the walls, and where it has searched."""

from attrs import define, field

from simulator.games.dungeon.kit.bounds import NO_BOUNDS, Bounds
from simulator.games.dungeon.kit.packed_grid import PackedGrid
from simulator.games.dungeon.patches import ALL, CENTRE, holding, near_centre

# What a chart says of a cell. Those that a look can add nothing to are the odd ones.
UNSEEN, WALL, OPEN, SEARCHED = range(4)
INSIDE_WEIGHT = 4  # a tile within the bounds counts for so many beyond them


@define
class Chart:
    marks: PackedGrid = field(factory=PackedGrid)
    bounds: Bounds = NO_BOUNDS

    def wipe(self) -> None:
        self.marks.wipe()
        self.bounds = NO_BOUNDS

    def note_look(self, cell: int, walls: int, hidden: int) -> None:
        """The `hidden` tiles are open, but a player stands on them, so this look does not search them."""
        still_unsearched = hidden & ~holding(self.marks.around(cell), SEARCHED)
        searched = ALL ^ walls ^ still_unsearched
        self.marks.write(cell, ALL, walls * WALL | still_unsearched * OPEN | searched * SEARCHED)
        self.bounds = self.bounds.after_look(cell, ALL ^ walls)

    def note_wall(self, cell: int) -> None:
        self.marks.put(cell, WALL)

    def mark_searched(self, cell: int) -> None:
        self.marks.put(cell, SEARCHED)

    def search_again_around(self, cell: int) -> None:
        """Mark every searched cell within sight of this one as open."""
        self.marks.write(cell, holding(self.marks.around(cell), SEARCHED), ALL * OPEN)

    def search_again(self) -> None:
        """Mark every searched cell as open."""
        self.marks.replace_all(SEARCHED, OPEN)

    def view_score(self, cell: int, to_beat: int) -> int:
        """The weight of the tiles that a look from the cell would search, or 0 if it is no more than `to_beat`.

        What lies behind known walls is left out: mostly it is rock.
        """
        patch = self.marks.around(cell)
        tiles = ~patch & (ALL ^ CENTRE)
        if INSIDE_WEIGHT * tiles.bit_count() <= to_beat:
            return 0
        tiles &= near_centre(ALL ^ holding(patch, WALL))
        score = tiles.bit_count() + (INSIDE_WEIGHT - 1) * (tiles & self.bounds.inside(cell)).bit_count()
        return score if score > to_beat else 0
