"""What a player's replies have told it."""

from attrs import define, field

from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.kit.cells import FAR, NOWHERE, START, beside, shifted
from simulator.games.dungeon.kit.chart import OPEN, UNSEEN, WALL, Chart
from simulator.games.dungeon.kit.packed_grid import PackedGrid
from simulator.games.dungeon.patches import ALL, CENTRE, holding, near_centre, only
from simulator.games.dungeon.rules import Answer, Event, Reply
from simulator.games.dungeon.sight import Sight

UNKNOWN = -1


@define
class Memory:
    """The map as far as it was seen, the player's place and gold, and the last sight of its rival."""

    tracks_gold: bool = True  # and exits. A player that has no use for them is smaller and quicker without
    chart: Chart = field(factory=Chart)
    items: PackedGrid = field(factory=PackedGrid)  # the gold and the exits, as they were last seen
    turns: int = 0
    here: int = START
    gold: int = 0
    gold_to_win: int = UNKNOWN  # until the reply to HELLO
    gold_known: int = 0  # how many pieces `items` holds
    exits_known: int = 0
    last_rival: int = NOWHERE  # where the rival was last seen
    last_rival_turn: int = -FAR
    # What this turn showed, if it was a look.
    has_just_looked: bool = False
    rival: int = NOWHERE
    rival_is_near: bool = False  # a short walk away, and not behind a wall

    @property
    def has_enough_gold(self) -> bool:
        return self.gold_to_win != UNKNOWN and self.gold >= self.gold_to_win

    @property
    def can_leave(self) -> bool:
        """Whether `QUIT` would win."""
        return self.has_enough_gold and self.items.at(self.here) == Tile.EXIT

    @property
    def is_on_gold(self) -> bool:
        return self.items.at(self.here) == Tile.GOLD

    @property
    def turns_since_rival(self) -> int:
        """0 right after a look that showed it, and at least `FAR` if none has."""
        return self.turns - self.last_rival_turn

    def tile(self, cell: int) -> int:
        """The `Tile` that was last seen there, or `UNKNOWN`."""
        mark = self.chart.marks.at(cell)
        if mark == UNSEEN:
            return UNKNOWN
        return int(Tile.WALL) if mark == WALL else self.items.at(cell)

    def is_wall(self, cell: int) -> bool:
        """Whether it is known to be one."""
        return self.chart.marks.at(cell) == WALL

    def is_open(self, cell: int) -> bool:
        """Whether it is known to be no wall."""
        return self.chart.marks.at(cell) >= OPEN

    def knows_of(self, tile: int) -> bool:
        """Whether gold, or an exit, is known anywhere."""
        return (self.exits_known if tile == Tile.EXIT else self.gold_known) > 0

    def list_known(self, tile: int, cells: list[int]) -> None:
        """Make the list hold the cells of all the gold, or all the exits, that are known."""
        cells.clear()
        self.items.list_cells(tile, cells)

    def sees(self, tile: int) -> bool:
        """Whether gold, or an exit, is known within sight of here."""
        return holding(self.items.around(self.here), tile) != 0

    def forget(self) -> None:
        self.chart.wipe()
        self.items.wipe()
        self.turns, self.here, self.gold, self.gold_to_win = 0, START, 0, UNKNOWN
        self.gold_known = self.exits_known = 0
        self.last_rival, self.last_rival_turn = NOWHERE, -FAR
        self.has_just_looked, self.rival, self.rival_is_near = False, NOWHERE, False

    def remember(self, event: Event, reply: Reply) -> None:
        sight = reply.sight
        self.turns += 1
        self.has_just_looked, self.rival, self.rival_is_near = sight is not None, NOWHERE, False
        if reply.answer == Answer.SUCCESS:
            self.here = beside(self.here, event.direction)
        elif sight is not None:
            self._note_look(sight)
        elif reply.answer == Answer.FAIL:
            self.chart.note_wall(beside(self.here, event.direction))
        elif reply.answer == Answer.GOLD_TO_WIN:
            self.gold_to_win = reply.gold
        elif reply.answer == Answer.PICKED_UP or reply.answer == Answer.NO_GOLD_HERE:
            self.gold = reply.gold
            if self.is_on_gold:
                self._note_items(CENTRE, CENTRE * Tile.FLOOR)

    def _note_look(self, sight: Sight) -> None:
        walls, hidden = holding(sight.tiles, Tile.WALL), CENTRE  # a player hides the tile that it stands on
        if sight.rival is not None:
            hidden |= only(sight.rival)
            self.rival = self.last_rival = shifted(self.here, sight.rival.row, sight.rival.column)
            self.rival_is_near = near_centre(ALL ^ walls) & hidden != CENTRE
            self.last_rival_turn = self.turns
        self.chart.note_look(self.here, walls, hidden)
        if self.tracks_gold:
            self._note_items(ALL ^ hidden ^ walls, sight.tiles)

    def _note_items(self, tiles: int, patch: int) -> None:
        before = self.items.around(self.here)
        self.gold_known += _count(patch, tiles, Tile.GOLD) - _count(before, tiles, Tile.GOLD)
        self.exits_known += _count(patch, tiles, Tile.EXIT) - _count(before, tiles, Tile.EXIT)
        self.items.write(self.here, tiles, patch)


def _count(patch: int, tiles: int, kind: int) -> int:
    return (holding(patch, kind) & tiles).bit_count()
