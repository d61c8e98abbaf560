"""A dungeon human to start from: `simulator run dungeon --human python:gatherer.py:Gatherer`."""

from attrs import define, field

from simulator.games.dungeon.kit import HELLO, PICKUP, QUIT, UNKNOWN, Event, Navigator, Reply, Tile


@define
class Gatherer:
    """Explores, gathers the gold and leaves. It takes no notice of its rival."""

    navigator: Navigator = field(factory=Navigator)

    def begin(self, seed: int, opening: Reply) -> None:
        self.navigator.begin(seed)

    def act(self) -> Event:
        navigator = self.navigator
        if navigator.gold_to_win == UNKNOWN:
            return HELLO
        if navigator.can_leave:
            return QUIT
        if navigator.is_on_gold:
            return PICKUP
        return navigator.next_step()  # along the route, and a LOOK at its end

    def hear(self, event: Event, reply: Reply) -> None:
        navigator = self.navigator
        navigator.hear(event, reply)
        if navigator.needs_route:
            wanted = Tile.EXIT if navigator.has_enough_gold else Tile.GOLD
            if not navigator.head_for_nearest(wanted) and not navigator.head_for_view():
                navigator.search_again()  # a player stood on what it seeks
