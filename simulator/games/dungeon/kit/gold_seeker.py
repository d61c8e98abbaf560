"""Explore, gather the gold and leave: the job that most humans share."""

from attrs import define, field

from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.commands import HELLO, PICKUP, QUIT
from simulator.games.dungeon.kit.cells import FAR
from simulator.games.dungeon.kit.memory import UNKNOWN
from simulator.games.dungeon.kit.navigator import Navigator
from simulator.games.dungeon.rules import Event

NEARBY = 8  # steps
CELLS_A_TURN = 8  # after a search in vain, the next waits a turn for every so many cells that it covered


@define
class GoldSeeker:
    """Its owner passes each reply to `navigator`, and calls `plan` when it wants a new route."""

    navigator: Navigator = field(factory=Navigator)
    next_far_search: int = 0  # a turn

    def begin(self, seed: int) -> None:
        self.navigator.begin(seed)
        self.next_far_search = 0

    @property
    def wanted(self) -> int:
        return Tile.EXIT if self.navigator.has_enough_gold else Tile.GOLD

    def next_step(self) -> Event:
        navigator = self.navigator
        if navigator.can_leave:
            return QUIT
        if navigator.is_on_gold and not navigator.has_enough_gold:
            return PICKUP
        return HELLO if navigator.gold_to_win == UNKNOWN and navigator.turns else navigator.next_step()

    def plan(self) -> bool:
        """Head for what is wanted, or else explore. Says whether there is anywhere to go."""
        if self._head_for_wanted() or self.navigator.head_for_view():
            return True
        self.next_far_search = 0
        if not self.navigator.avoid.is_wide:
            self.navigator.search_again()  # a player hid something, or stood in the way
        return False

    def _head_for_wanted(self) -> bool:
        """What is seen may be out of reach, and searching the whole chart for it at every look would be slow."""
        navigator, wanted = self.navigator, self.wanted
        is_due = navigator.turns >= self.next_far_search
        if not navigator.knows_of(wanted) or not (is_due or navigator.sees(wanted)):
            return False
        if navigator.head_for_nearest(wanted, FAR if is_due else NEARBY):
            return True
        if is_due:
            self.next_far_search = navigator.turns + navigator.search.reached // CELLS_A_TURN
        return False
