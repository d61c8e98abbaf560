"""Keeps track of a player's whereabouts, and plans its walks."""

from attrs import define, field, frozen

from simulator.core.chance import draw
from simulator.games.dungeon.board import Tile
from simulator.games.dungeon.bots.scouting.chart import LIKELY, WALL, Chart
from simulator.games.dungeon.bots.scouting.search import Route, Search
from simulator.games.dungeon.bots.scouting.sheet import NOWHERE, ORIGIN, SIDE, STEPS, Sheet, shifted
from simulator.games.dungeon.commands import LOOK, MOVES
from simulator.games.dungeon.patches import ALL, CENTRE, holding, near_centre, only
from simulator.games.dungeon.rules import Answer, Event, Reply

ANY_DISTANCE = SIDE * SIDE
STRIDE = 3  # steps from look to look. More would be in the dark, and lose to walls what they save in looks
FAIR_VIEW = 5 * LIKELY
DETOUR = 3  # how much farther to seek, when the nearest view is less than fair


@frozen
class Berth:
    """A route keeps more than `radius` steps from `centre`, and one more with each of its first `growth` steps."""

    centre: int = NOWHERE
    radius: int = 0
    growth: int = 0


NO_BERTH = Berth()


@define
class Scout:
    """Each `head_for` lays a route if it finds one, and says whether it did."""

    chart: Chart = field(factory=Chart)
    search: Search = field(factory=Search)
    route: Route = field(factory=Route)
    seed: int = 0
    turns: int = 0
    here: int = ORIGIN
    # What this turn showed, if it was a look.
    has_just_looked: bool = False
    hidden: int = CENTRE  # the set of tiles that the players stand on
    rival: int = NOWHERE
    rival_is_near: bool = False  # a short walk away, not behind a wall

    def begin(self, seed: int) -> None:
        self.chart.wipe()
        self.seed, self.turns, self.here, self.route.length = seed, 0, ORIGIN, 0
        self.has_just_looked, self.rival, self.rival_is_near = False, NOWHERE, False

    def next_step(self) -> Event:
        """Every route ends with a look."""
        return MOVES[self.route.heading] if self.route.length else LOOK

    def hear(self, event: Event, reply: Reply) -> None:
        route, sight = self.route, reply.sight
        self.turns += 1
        self.has_just_looked, self.rival, self.rival_is_near = sight is not None, NOWHERE, False
        if reply.answer == Answer.SUCCESS:
            self.here += STEPS[event.direction]
            is_on_course = route.length > 0 and route.heading == event.direction
            route.length = route.length - 1 if is_on_course else 0
        elif sight is not None:
            walls, self.hidden = holding(sight.tiles, Tile.WALL), CENTRE
            if sight.rival is not None:
                self.hidden |= only(sight.rival)
                self.rival = shifted(self.here, sight.rival)
                self.rival_is_near = near_centre(ALL ^ walls) & self.hidden != CENTRE
            self.chart.note_look(self.here, walls, self.hidden)
        elif reply.answer == Answer.FAIL:
            self.chart.note(self.here + STEPS[event.direction], WALL)
            route.length = 0

    def head_for_view(self, berth: Berth) -> bool:
        """To where a look searches the most tiles for the turns spent."""
        search, chart = self._start_search(), self.chart
        best, best_news, best_turns, horizon = NOWHERE, 0, 1, ANY_DISTANCE
        while search.distance < horizon and self._spread(STRIDE, berth):
            if search.distance < berth.growth:  # too soon to stop
                continue
            turns = search.distance + 1
            to_beat = best_news * turns // best_turns
            for index in range(search.ring, search.reached):
                news = chart.news_from(search.cells[index], to_beat)
                if news:
                    best, best_news, best_turns, to_beat = search.cells[index], news, turns, news
            if best_news:
                horizon = min(horizon, max(STRIDE, search.distance + (DETOUR if best_news < FAIR_VIEW else 0)))
        return self._head_for_found(best)

    def head_for_cell(self, goal: int, within: int) -> bool:
        """By the shortest way that no known wall bars."""
        search = self._start_search()
        while not search.arrivals[goal]:
            if search.distance == within or not self._spread(within, NO_BERTH):
                return False
        return self._head_for_found(goal)

    def head_for_nearest(self, sheet: Sheet, value: int, within: int, daring: int, berth: Berth) -> bool:
        search = self._start_search()
        while search.distance < within and self._spread(daring, berth):
            for index in range(search.ring, search.reached):
                if sheet.at(search.cells[index]) == value:
                    return self._head_for_found(search.cells[index])
        return False

    def _start_search(self) -> Search:
        self.search.start(self.here, draw(self.seed, self.turns, len(STEPS)))
        return self.search

    def _spread(self, daring: int, berth: Berth) -> bool:
        search = self.search
        search.spread(self.chart, daring)
        if berth.centre != NOWHERE:
            search.keep_off(berth.centre, berth.radius + min(search.distance, berth.growth))
        return search.ring < search.reached

    def _head_for_found(self, cell: int) -> bool:
        if cell != NOWHERE:
            self.search.trace(cell, self.route)
        return cell != NOWHERE
