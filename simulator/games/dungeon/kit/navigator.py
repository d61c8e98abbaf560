"""Plans a player's walks over what it remembers."""

from attrs import define, field, frozen

from simulator.core.buffers import scratch
from simulator.core.chance import draw
from simulator.core.route import Route
from simulator.games.dungeon.commands import LOOK, MOVES
from simulator.games.dungeon.kit.cells import FAR, NOWHERE, STEPS
from simulator.games.dungeon.kit.chart import INSIDE_WEIGHT
from simulator.games.dungeon.kit.memory import Memory
from simulator.games.dungeon.kit.search import Search
from simulator.games.dungeon.rules import Answer, Event, Reply

# How many of a route's first steps may cross unseen tiles. More would lose to walls what they save in looks.
BLIND_STEPS_TO_VIEW, BLIND_STEPS_TO_ITEM, BLIND_STEPS_TO_CELL = 3, 8, 20
FAIR_VIEW = 5 * INSIDE_WEIGHT
DETOUR = 3  # how much farther to seek, when the nearest view is less than fair


@frozen
class AvoidZone:
    """A route keeps more than `radius` steps from `centre`, and one more with each of its first `growth` steps."""

    centre: int = NOWHERE
    radius: int = 0
    growth: int = 0

    @property
    def is_wide(self) -> bool:
        """Whether it holds more than its centre."""
        return self.radius + self.growth > 0


NO_ZONE = AvoidZone()


@define
class Navigator(Memory):
    """A memory with a route. Each `head_for` lays a new route if it finds one, and says whether it did."""

    route: Route = field(factory=Route)
    avoid: AvoidZone = NO_ZONE
    seed: int = 0
    search: Search = field(factory=scratch(Search), eq=False, repr=False)

    def begin(self, seed: int) -> None:
        self.forget()
        self.route.clear()
        self.seed, self.avoid = seed, NO_ZONE

    def hear(self, event: Event, reply: Reply) -> None:
        """A step along the route shortens it. Any other move ends it."""
        self.remember(event, reply)
        if reply.answer == Answer.SUCCESS:
            self.route.follow(event.direction)
        elif reply.answer == Answer.FAIL:
            self.route.clear()

    def next_step(self) -> Event:
        """The route's next move, or `LOOK` at its end."""
        return MOVES[self.route.heading] if self.route.length else LOOK

    @property
    def needs_route(self) -> bool:
        """Whether the route has ended, and the look after it is done."""
        return self.has_just_looked and not self.route.length

    def head_for_cell(self, cell: int, within: int = FAR) -> bool:
        search = self._start_search()
        while not search.has_reached(cell):
            if search.distance == within or not self._spread(BLIND_STEPS_TO_CELL):
                return False
        return self._head_for_reached(cell)

    def head_for_nearest(self, tile: int, within: int = FAR) -> bool:
        """`tile` is `Tile.GOLD` or `Tile.EXIT`."""
        if not self.knows_of(tile):
            return False
        search = self._start_search()
        while search.distance < within and self._spread(BLIND_STEPS_TO_ITEM):
            for index in range(search.ring, search.reached):
                if self.items.at(search.cells[index]) == tile:
                    return self._head_for_reached(search.cells[index])
        return False

    def head_for_view(self) -> bool:
        return self._head_for_reached(self.best_view())

    def best_view(self) -> int:
        """The cell from which a look searches the most tiles for the turns spent, or `NOWHERE` if none is left."""
        search, chart = self._start_search(), self.chart
        best, best_score, best_turns, horizon = NOWHERE, 0, 1, FAR
        while search.distance < horizon and self._spread(BLIND_STEPS_TO_VIEW):
            if search.distance < self.avoid.growth:  # too soon to stop
                continue
            turns = search.distance + 1
            to_beat = best_score * turns // best_turns
            for index in range(search.ring, search.reached):
                score = chart.view_score(search.cells[index], to_beat)
                if score:
                    best, best_score, best_turns, to_beat = search.cells[index], score, turns, score
            if best_score:
                detour = DETOUR if best_score < FAIR_VIEW else 0
                horizon = min(horizon, max(BLIND_STEPS_TO_VIEW, search.distance + detour))
        return best

    def search_again(self) -> None:
        """Let `best_view` count every open tile as unsearched."""
        self.chart.search_again()

    def search_again_around(self, cell: int) -> None:
        """The same, for the tiles within sight of a cell."""
        self.chart.search_again_around(cell)

    def mark_searched(self, cell: int) -> None:
        """Let `best_view` pass over an open tile, such as one that a player hid."""
        self.chart.mark_searched(cell)

    def _start_search(self) -> Search:
        self.search.start(draw(self.seed, self.turns, len(STEPS)))
        self.search.add_start(self.here)
        return self.search

    def _spread(self, blind_steps: int) -> bool:
        """Says whether the search has anywhere left to go."""
        search, zone = self.search, self.avoid
        search.spread(self.chart, search.distance < blind_steps)
        if zone.centre != NOWHERE:
            search.keep_off(zone.centre, zone.radius + min(search.distance, zone.growth))
        return search.ring < search.reached

    def _head_for_reached(self, cell: int) -> bool:
        if cell != NOWHERE:
            self.search.trace(cell, self.route)
        return cell != NOWHERE
