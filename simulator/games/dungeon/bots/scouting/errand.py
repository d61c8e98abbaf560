"""Gather the gold and leave: the job that the collector and the looter share."""

from attrs import define, field

from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.bots.scouting.scout import ANY_DISTANCE, Berth, Scout
from simulator.games.dungeon.bots.scouting.sheet import Sheet
from simulator.games.dungeon.commands import HELLO, PICKUP, QUIT
from simulator.games.dungeon.patches import ALL, CENTRE, holding
from simulator.games.dungeon.rules import Answer, Event, Reply

NOT_ASKED = -1
NEARBY = 8
CELLS_A_TURN = 8  # after a search in vain, the next waits a turn for every so many cells that it covered


@define
class Errand:
    scout: Scout = field(factory=Scout)
    finds: Sheet = field(factory=Sheet)  # each tile as it was last seen
    gold_known: int = 0  # how much that sheet holds
    exits_known: int = 0
    gold: int = 0
    gold_to_win: int = NOT_ASKED
    next_far_search: int = 0  # a turn

    def begin(self, seed: int) -> None:
        self.scout.begin(seed)
        self.finds.wipe()
        self.gold_known = self.exits_known = self.gold = self.next_far_search = 0
        self.gold_to_win = NOT_ASKED

    @property
    def wanted(self) -> int:
        return Tile.EXIT if 0 <= self.gold_to_win <= self.gold else Tile.GOLD

    @property
    def can_leave(self) -> bool:
        return self.wanted == Tile.EXIT and self.finds.at(self.scout.here) == Tile.EXIT

    def next_step(self) -> Event:
        if self.finds.at(self.scout.here) == self.wanted:
            return QUIT if self.wanted == Tile.EXIT else PICKUP
        return HELLO if self.gold_to_win == NOT_ASKED and self.scout.turns else self.scout.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        scout = self.scout
        scout.hear(event, reply)
        if reply.sight is not None:
            self._note_finds(ALL ^ scout.hidden, reply.sight.tiles)
        elif reply.answer == Answer.GOLD_TO_WIN:
            self.gold_to_win = reply.gold
        elif reply.answer == Answer.PICKED_UP or reply.answer == Answer.NO_GOLD_HERE:
            self.gold = reply.gold
            if self.finds.at(scout.here) == Tile.GOLD:
                self._note_finds(CENTRE, CENTRE * Tile.FLOOR)

    @property
    def needs_plan(self) -> bool:
        return self.scout.has_just_looked and not self.scout.route.length

    def plan(self, berth: Berth) -> bool:
        """Head for what is wanted, or else explore. Says whether there is anywhere to go."""
        if self._head_for_wanted(berth) or self.scout.head_for_view(berth):
            return True
        self.next_far_search = 0
        if not berth.radius + berth.growth:
            self.scout.chart.doubt_everything()  # a player hid something, or stood in the way
        return False

    def _head_for_wanted(self, berth: Berth) -> bool:
        """What is seen may be out of reach, and searching the whole chart for it at every look would be slow."""
        scout, wanted = self.scout, self.wanted
        if not (self.exits_known if wanted == Tile.EXIT else self.gold_known):
            return False
        is_due = scout.turns >= self.next_far_search
        if not is_due and not holding(self.finds.around(scout.here), wanted):
            return False
        if scout.head_for_nearest(self.finds, wanted, ANY_DISTANCE if is_due else NEARBY, NEARBY, berth):
            return True
        if is_due:
            self.next_far_search = scout.turns + scout.search.reached // CELLS_A_TURN
        return False

    def _note_finds(self, tiles: int, patch: int) -> None:
        before = self.finds.around(self.scout.here)
        self.gold_known += _count(patch, tiles, Tile.GOLD) - _count(before, tiles, Tile.GOLD)
        self.exits_known += _count(patch, tiles, Tile.EXIT) - _count(before, tiles, Tile.EXIT)
        self.finds.write(self.scout.here, tiles & ~holding(patch, Tile.WALL), patch)


def _count(patch: int, tiles: int, kind: int) -> int:
    return (holding(patch, kind) & tiles).bit_count()
