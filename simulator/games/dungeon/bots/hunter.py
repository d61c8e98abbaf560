"""The default bot."""

from attrs import define, field

from simulator.games.dungeon.kit import NOWHERE, Event, Navigator, Reply, ahead, draw

SEARCH_AGAIN_STEPS = 3  # from where the rival was lost, to the middle of each square that is searched again
LONGEST_PURSUIT = 20  # steps
LOSSES_BEFORE_WAITING = 3


@define
class Hunter:
    """Searches where a look shows the most, runs to a rival that it sees, and searches nearby when it loses one."""

    navigator: Navigator = field(init=False, factory=lambda: Navigator(tracks_gold=False))
    target: int = field(init=False, default=NOWHERE)  # where the rival was last seen, until the hunter has been there
    times_lost: int = field(init=False, default=0)

    def begin(self, seed: int, opening: Reply) -> None:
        self.navigator.begin(seed)
        self.target, self.times_lost = NOWHERE, 0

    def act(self) -> Event:
        return self.navigator.next_step()

    def hear(self, event: Event, reply: Reply) -> None:
        navigator = self.navigator
        navigator.hear(event, reply)
        if navigator.here == self.target:
            self._search_nearby()
        if navigator.has_just_looked:
            navigator.mark_searched(navigator.here)
            if navigator.rival != NOWHERE:
                self.target = navigator.rival
            if self._waits():
                navigator.route.clear()
            elif not self._pursue() and not navigator.head_for_view():
                navigator.search_again()  # the rival has slipped by

    def _waits(self) -> bool:
        """Now and then. Else it could follow a rival round a loop for ever, always a step behind."""
        return self.times_lost >= LOSSES_BEFORE_WAITING and draw(self.navigator.seed, -self.navigator.turns, 4) == 0

    def _pursue(self) -> bool:
        if self.target != NOWHERE and not self.navigator.head_for_cell(self.target, LONGEST_PURSUIT):
            self.target = NOWHERE
        return self.target != NOWHERE

    def _search_nearby(self) -> None:
        """The rival has moved on, but it cannot be far."""
        for direction in range(4):
            self.navigator.search_again_around(ahead(self.target, direction, SEARCH_AGAIN_STEPS))
        self.target = NOWHERE
        self.times_lost += 1
