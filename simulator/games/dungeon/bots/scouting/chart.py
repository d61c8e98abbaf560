"""What a player knows of the walls, and where it has searched."""

from attrs import define, field

from simulator.games.dungeon.bots.scouting.outline import Outline
from simulator.games.dungeon.bots.scouting.sheet import Sheet
from simulator.games.dungeon.patches import ALL, CENTRE, holding, near_centre

# What a chart says of a cell. Those that a LOOK can add nothing to are the odd ones.
UNKNOWN, WALL, OPEN, SEARCHED = range(4)
LIKELY = 4  # a tile within the outline counts for so many beyond it


@define
class Chart:
    sheet: Sheet = field(factory=Sheet)
    outline: Outline = field(factory=Outline)

    def wipe(self) -> None:
        self.sheet.wipe()
        self.outline.wipe()

    def note_look(self, cell: int, walls: int, hidden: int) -> None:
        """The `hidden` tiles are open, but a player stands on them, so this look does not search them."""
        still_unsearched = hidden & ~holding(self.sheet.around(cell), SEARCHED)
        searched = ALL ^ walls ^ still_unsearched
        self.sheet.write(cell, ALL, walls * WALL | still_unsearched * OPEN | searched * SEARCHED)
        self.outline.note_look(cell, ALL ^ walls)

    def note(self, cell: int, mark: int) -> None:
        self.sheet.write(cell, CENTRE, CENTRE * mark)

    def doubt_around(self, cell: int) -> None:
        """What was searched around the cell is worth searching again."""
        self.sheet.write(cell, holding(self.sheet.around(cell), SEARCHED), ALL * OPEN)

    def doubt_everything(self) -> None:
        self.sheet.lower_threes()

    def news_from(self, cell: int, to_beat: int) -> int:
        """What the tiles count for that a look from the cell would search, or 0 if no more than `to_beat`.

        What lies behind known walls is left out: mostly it is rock.
        """
        patch = self.sheet.around(cell)
        tiles = ~patch & (ALL ^ CENTRE)
        if LIKELY * tiles.bit_count() <= to_beat:
            return 0
        tiles &= near_centre(ALL ^ holding(patch, WALL))
        if LIKELY * tiles.bit_count() <= to_beat:
            return 0
        news = tiles.bit_count() + (LIKELY - 1) * (tiles & self.outline.inside(cell)).bit_count()
        return news if news > to_beat else 0
